import subprocess
import sys
from pathlib import Path

import pytest

import mazetui

EVAL_KEYS = {
    "total_steps",
    "steps_per_exit",
    "exits_found",
    "optimal_steps",
    "exact",
    "step_limit",
    "policy_sha256",
}
TRAIN_KEYS = {"agent", "memory", "seed", "settings", "finished", "episodes", "env_steps", "train_seconds"}


def test_solve(cli):
    report = cli("solve cross --json").json
    expected = {
        "rows": 7,
        "cols": 7,
        "open_cells": 9,
        "shortest": [2] * 4,
        "exact": True,
        "optimal_steps": 32,
    }
    assert report.items() >= (expected | {"exits": [[1, 3], [3, 1], [3, 5], [5, 3]]}).items()
    assert "0.744190" in cli("solve lake-4x4 --slippery").out


def test_train_then_eval(cli):
    trained, scored = cli("train cross --save c.npz --json").json, cli("eval c.npz --json").json
    assert trained.keys() >= EVAL_KEYS | TRAIN_KEYS and scored.keys() >= EVAL_KEYS
    assert trained.items() >= scored.items() and scored["total_steps"] == 32
    assert "32 steps (reached)" in cli("eval c.npz").out


def test_lake_keys(cli):
    assert cli("train lake-4x4 --json").json.items() >= {"success": 1, "optimal_success": 1, "steps": 6}.items()
    assert "steps" not in cli("eval lake-4x4-slippery-q --json").json


def test_a_time_limit_only_interrupts(cli):
    stopped = cli("train cross --seed 3 --time-limit 0 --json").json
    resumed = cli("train --json --resume", stopped["save"]).json
    assert (stopped["finished"], resumed["finished"]) == (False, True)
    assert resumed["policy_sha256"] == cli("train cross --seed 3 --json").json["policy_sha256"]
    assert cli("train --json --resume", stopped["save"]).json["env_steps"] == resumed["env_steps"]


def test_show_writes_a_file_that_reads_back(cli):
    Path("copy.txt").write_text(cli("show t-shaped").out)
    assert cli("solve copy.txt --json").json == cli("solve t-shaped --json").json


def test_list(cli):
    report = cli("list --json").json
    assert [world["name"] for world in report["worlds"]] == list(mazetui.BUILT_IN)
    assert "cross-q" in [save["name"] for save in report["saves"]]
    assert "complex-looped" in cli("list").out


@pytest.mark.parametrize(
    ("line", "words"),
    [
        ("solve cros", ["Did you mean 'cross'"]),
        ("solve bad.txt", ["bad.txt", "ine 2, column 2", "'~'"]),
        ("solve .", ["Cannot read"]),
        ("eval cut.npz", ["cut.npz", "damaged"]),
        ("eval cross-qq", ["Did you mean 'cross-q'"]),
        ("eval cross-q --maze t-shaped", ["trained on cross"]),
        ("train cross --save bad.txt", ["already exists", "--force"]),
        ("train cross --slippery", ["Only lakes slip"]),
        ("train cross --seed x", ["--seed"]),
        ("train", ["Name a maze"]),
        ("trian cross", ["Did you mean 'train'"]),
        ("play cross", ["needs a terminal"]),
    ],
)
def test_mistakes_get_a_short_message(cli, line, words):
    Path("bad.txt").write_text("S.E\n#~#\n")
    Path("cut.npz").write_bytes(mazetui.list_saves()["cross-q"].read_bytes()[:2000])
    assert cli(line).refuses(*words)


def test_help_imports_no_compiler():
    done = subprocess.run(
        [sys.executable, "-X", "importtime", "-m", "mazetui", "--help"], capture_output=True, text=True
    )
    assert "train" in done.stdout and "click" in done.stderr
    assert not [heavy for heavy in (" numba", " torch", " scipy", " textual") if heavy in done.stderr]
