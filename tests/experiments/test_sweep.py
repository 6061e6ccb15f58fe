import csv
import json
import statistics
import subprocess
import sys
import threading
import time
from pathlib import Path

import psutil
import pytest
from distributed import Client

import mazetui
from mazetui.experiments import batches
from scripts.console import MAZETUI


def results(runs):
    return [{key: value for key, value in row.items() if key != "train_seconds"} for row in runs]


def wait_until(condition, timeout=60):
    end = time.monotonic() + timeout
    while not condition():
        assert time.monotonic() < end
        time.sleep(0.01)


def test_each_row_is_what_train_gives_whatever_the_jobs(cli):
    line = "sweep cross lake-4x4 --alpha 0.05,0.5 --agent q,mapper --episodes 300 --seeds 3 --json --jobs"
    one, two = cli(f"{line} 1").json, cli(f"{line} 2").json
    assert results(one["runs"]) == results(two["runs"]) and len(one["runs"]) == 2 * 3 * 3
    alone = cli("train cross --alpha 0.05 --episodes 300 --seed 2 --json").json
    assert all(one["runs"][2][key] == alone[key] for key in alone.keys() - {"train_seconds", "save"})
    scores = [row["total_steps"] for row in one["runs"][:3]]
    assert one["summary"][0]["mean"] == pytest.approx(statistics.mean(scores))
    assert one["summary"][0]["stderr"] == pytest.approx(statistics.stdev(scores) / 3**0.5)
    assert one["env_steps"] == two["env_steps"] == sum(row["env_steps"] for row in one["runs"])


def test_files_are_written_and_a_formula_stays_text(cli):
    Path("m.txt").write_text("name: =1+1 $x^$\nE.S.E\n")
    assert "S.e." in cli("sweep m.txt --seeds 2 --jobs 1 --out out").out
    rows = list(csv.DictReader(Path("out/runs.csv").read_text().splitlines()))
    assert (
        [row["maze"] for row in rows] == ["'=1+1 $x^$"] * 2 and rows[0]["versions.numpy"] and rows[0]["settings.alpha"]
    )
    assert json.loads(Path("out/results.json").read_text())["runs"][0]["maze"] == "=1+1 $x^$"
    assert Path("out/curves.png").read_bytes().startswith(b"\x89PNG") and "<svg" in Path("out/curves.svg").read_text()


def test_someone_elses_files_are_not_replaced(cli):
    Path("runs.csv").write_text("mine")
    assert cli("sweep cross --out .").refuses("already exists") and Path("runs.csv").read_text() == "mine"


def test_one_failed_run_does_not_lose_the_others(cli, monkeypatch):
    finished = batches._finished
    with monkeypatch.context() as patch:
        patch.setattr(batches, "_finished", lambda job, run: finished(job, run) if job[1] != 1 else 1 / 0)
        first = cli("sweep cross --seeds 3 --jobs 1 --json")
    assert first.status == 1 and "1 run failed" in first.err
    assert ["error" in row for row in json.loads(first.out)["runs"]] == [False, True, False]
    assert cli("sweep cross --seeds 3 --jobs 1 --json").json["resumed"] == 2


def test_a_killed_sweep_repeats_only_unfinished_runs(cli):
    line = "sweep cross --seeds 120 --episodes 100000 --json --jobs 2 --out"
    with subprocess.Popen(
        [*MAZETUI, *line.split(), "out"], stdout=subprocess.DEVNULL, stderr=subprocess.DEVNULL
    ) as sweep:
        journal = Path("out/journal.jsonl")
        wait_until(lambda: journal.exists() and journal.stat().st_size)
        workers = psutil.Process(sweep.pid).children()
        sweep.kill()
    wait_until(lambda: all(not each.is_running() or each.status() == "zombie" for each in workers))
    journal.write_bytes(journal.read_bytes()[:-20])
    resumed, unbroken = cli(f"{line} out").json, cli(f"{line} other").json
    assert 0 < resumed["resumed"] < 120 and resumed["env_steps"] < unbroken["env_steps"]
    assert results(resumed["runs"]) == results(unbroken["runs"]) and resumed["summary"] == unbroken["summary"]


def test_a_cluster_that_loses_a_worker_gives_the_same_rows():
    def dask(*arguments):
        command = [sys.executable, "-m", "dask", *arguments, "--scheduler-file", "dask.json", "--host", "127.0.0.1"]
        return subprocess.Popen(
            [*command, "--no-dashboard", "--dashboard-address", "127.0.0.1:0"], stderr=subprocess.DEVNULL
        )

    processes = [dask("scheduler", "--port", "0"), *(dask("worker", "--nthreads", "1", "--no-nanny") for _ in range(2))]
    options, lost = {"seeds": 100, "episodes": 100_000}, threading.Event()

    def kill_a_worker(fraction):
        if fraction < 0.5:
            processes[1].kill()
            lost.set()

    try:
        with Client(scheduler_file="dask.json", timeout=60) as client:
            client.wait_for_workers(2, timeout=60)
            remote = mazetui.sweep("cross", scheduler=client.scheduler.address, on_progress=kill_a_worker, **options)
    finally:
        for process in processes:
            process.kill()
            process.wait()
    assert lost.is_set() and results(remote.runs) == results(mazetui.sweep("cross", jobs=1, **options).runs)


@pytest.mark.parametrize(
    ("options", "words"),
    [("--alpha 0.1,7", "--alpha must"), ("--seeds 9999999", "1,000,000"), ("--alpha ,", "no values")],
)
def test_mistakes_are_found_before_any_run(cli, options, words):
    assert cli(f"sweep cross {options}").refuses(words)


def test_rules_can_be_lists(cli):
    summary = cli("sweep lake-4x4 --agent optimal --success-rate 0.5,1 --step-limit 5,50 --seeds 1 --jobs 1 --json")
    rows = summary.json["summary"]
    assert [(row["success_rate"], row["label"]) for row in rows] == [
        (rate, f"step-limit={limit}") for rate in (0.5, 1) for limit in (5, 50)
    ]
    # The goal is six steps away.
    assert [row["mean"] > 0 for row in rows] == [False, True, False, True]
    assert cli("sweep lake-4x4 --step-limit 5,many").refuses("--step-limit", "many")
    with pytest.raises(mazetui.MazetuiError, match="whole numbers"):
        mazetui.sweep("lake-4x4", step_limit=5.7)


@pytest.mark.parametrize("jobs", [1, 2])
def test_progress_moves_within_a_batch(jobs):
    shares = []
    mazetui.sweep("complex-looped", preset="paper", episodes=300_000, seeds=2, jobs=jobs, on_progress=shares.append)
    assert shares == sorted(shares) and shares[-1] == 1
    assert set(shares) - {0, 0.5, 1}


def test_runs_cut_short_by_the_step_limit_do_not_beat_the_optimum(cli):
    line = "sweep cross --agent optimal --step-limit 3,500 --seeds 1 --jobs 1"
    assert [(row["mean"], row["gap"]) for row in cli(f"{line} --json").json["summary"]] == [(11, None), (32, 0)]
    assert cli(line).out.count("%") == 1
    on_a_lake = cli(f"{line.replace('cross', 'lake-4x4')} --json").json["summary"]
    assert [(row["mean"], row["gap"]) for row in on_a_lake] == [(0, None), (1, 0)]


def test_results_grow_but_are_not_dropped_without_force(cli):
    line = "sweep small-corridor --jobs 1 --out out --json"
    assert cli(f"{line} --seeds 1").json["resumed"] == 0
    assert cli(f"{line} --seeds 2").json["resumed"] == 1
    before = Path("out/summary.csv").read_text()
    assert cli(f"{line} --seeds 2 --memory none").refuses("--force")
    assert Path("out/summary.csv").read_text() == before
    assert cli(f"{line} --seeds 2 --memory none --force").json["summary"][0]["memory"] == "none"
