import io
import json
import os
import random
import resource
import shutil
import signal
import subprocess
import time
import zipfile
from pathlib import Path

import numpy as np
import pytest
from hypothesis import HealthCheck, given, settings
from hypothesis import strategies as st

import mazetui
from mazetui.engine import archive, keeper
from mazetui.engine.game.records import Best, Records
from scripts.console import MAZETUI

FIXTURES = Path(__file__).parents[1] / "fixtures"
UNFINISHED = FIXTURES / "format-1" / "dyna-q.npz"
sharing_a_folder = settings(suppress_health_check=[HealthCheck.function_scoped_fixture], max_examples=150)


@pytest.mark.parametrize(
    "path", sorted(FIXTURES.glob("format-*/*.npz")), ids=lambda path: f"{path.parent.name}-{path.stem}"
)
def test_saves_of_every_format_version_open_and_resume(path):
    saved, expected = mazetui.load(path), json.loads((path.parent / "expected.json").read_text())[path.stem]
    found = {
        "score": saved.score.value,
        "episodes": saved.progress.episodes,
        "policy_sha256": saved.score.policy_sha256,
    }
    assert found == expected and mazetui.resume(saved).progress.finished


def test_scores_of_every_format_version_open(home):
    home.mkdir()
    for path in FIXTURES.glob("format-*/scores.db"):
        shutil.copy(path, home)
        assert Records().stars() == {"first-steps": 3} and Records().preference("theme") == "mazetui-light"
        assert Records().best(mazetui.load_world("cross"), False) == Best(1.0, 2.5, [24, 17, 10])


@pytest.mark.parametrize("agent", ["q", "sarsa", "q-lambda", "dyna-q", "wall-follower"])
def test_tabular_runs_resume_bit_for_bit(agent):
    run = mazetui.start("cross", agent=agent, episodes=500, restarts=2)
    while not run.finished:
        run.advance(997)
        mazetui.save(run.to_save(), "run.npz", force=True)
        run = run if run.finished else mazetui.Run.resume(mazetui.load("run.npz"))
    resumed, unbroken = run.to_save(), mazetui.train("cross", agent=agent, episodes=500, restarts=2)
    assert resumed.player.values.tobytes() == unbroken.player.values.tobytes()
    assert (resumed.progress, resumed.curve.tobytes()) == (unbroken.progress, unbroken.curve.tobytes())


@sharing_a_folder
@given(data=st.data())
def test_a_damaged_save_is_refused_or_is_the_original(data):
    raw = bytearray(UNFINISHED.read_bytes())
    for _ in range(data.draw(st.integers(1, 3))):
        at = data.draw(st.integers(0, len(raw) - 1))
        raw[at : at + data.draw(st.sampled_from([0, 1, 1, 1, 50]))] = data.draw(st.binary(max_size=2))
    Path("damaged.npz").write_bytes(raw)
    try:
        assert mazetui.load("damaged.npz").to_json() == mazetui.load(UNFINISHED).to_json()
    except mazetui.MazetuiError as error:
        assert "damaged.npz" in str(error)


def rewrite(change):
    """A save that is altered and signed anew, as only someone who meant to could do."""
    arrays = {name: array.copy() for name, array in archive.read_archive(UNFINISHED).items()}
    change(arrays)
    with Path("forged.npz").open("wb") as file:
        archive.write_archive(file, arrays)
    return "forged.npz"


@sharing_a_folder
@given(data=st.data())
def test_a_forged_save_never_reaches_a_kernel_out_of_range(data):
    def scramble(arrays):
        raw = arrays[data.draw(st.sampled_from(sorted(arrays)))].reshape(-1).view(np.uint8)
        for _ in range(3 * bool(len(raw))):
            raw[data.draw(st.integers(0, len(raw) - 1))] = data.draw(st.sampled_from([0, 1, 57, 127, 255]))

    try:
        run = mazetui.Run.resume(mazetui.load(rewrite(scramble)))
    except mazetui.MazetuiError as error:
        assert "forged.npz" in str(error) or "cannot be reached" in str(error)
    else:
        run.advance(300)
        assert max(run.learner.mind().walker.trail) < 15 and run.learner.state()["trail"].max(initial=0) < 15 * 64


def test_each_refusal_names_its_cause(cli):
    def newer(arrays):
        arrays["header"] = np.frombuffer(arrays["header"].tobytes().replace(b'"format":1', b'"format":9'), np.uint8)

    assert cli("eval", rewrite(newer)).refuses("forged.npz", "format 9", "Upgrade")
    assert cli(
        "train --resume",
        rewrite(lambda arrays: arrays["learner.trail"].fill(10**6) or arrays["learner.lane"].__setitem__("cell", 99)),
    ).refuses("out of range")
    arrays = dict(np.load(UNFINISHED))
    np.savez("altered.npz", **arrays | {"player.actions": arrays["player.actions"] ^ 1})
    assert cli("eval altered.npz").refuses("checksum")
    np.savez("pickled.npz", header=np.array([{}]))
    assert cli("eval pickled.npz").refuses("pickled objects")
    with zipfile.ZipFile("huge.npz", "w") as file:
        claim = io.BytesIO()
        np.lib.format.write_array_header_1_0(claim, {"descr": "<f8", "fortran_order": False, "shape": (10**12,)})
        file.writestr("header.npy", claim.getvalue())
    assert cli("eval huge.npz").refuses("not the size that it claims")


def test_an_oversized_save_is_refused_before_it_is_unpacked(cli, monkeypatch):
    monkeypatch.setattr(archive, "MOST_BYTES", 1000)
    assert cli("eval", UNFINISHED).refuses("unpacks to more than")


def test_an_unwritable_target_is_found_before_training(cli):
    Path("file").touch()
    assert cli("train cross --episodes 1e15 --save file/run.npz").refuses("Cannot write file/run.npz")


def test_a_full_disk_leaves_the_old_save_whole():
    def limit_file_size():
        signal.signal(signal.SIGXFSZ, signal.SIG_IGN)
        resource.setrlimit(resource.RLIMIT_FSIZE, (2000, 2000))

    shutil.copy(UNFINISHED, "old.npz")
    command = [*MAZETUI, "train", "cross", "--save", "old.npz", "--force"]
    done = subprocess.run(command, capture_output=True, text=True, preexec_fn=limit_file_size)
    assert done.returncode == 1 and done.stderr == "Error: Cannot write old.npz: File too large.\n"
    assert Path("old.npz").read_bytes() == UNFINISHED.read_bytes() and not list(Path().glob(".*partial"))


def test_a_run_that_is_killed_while_checkpointing_always_opens():
    script = """if True:
        import mazetui
        from mazetui.engine import keeper
        keeper._NAMED_EVERY, keeper._SHARE_OF_TIME = 0, 1e9
        mazetui.train("random:61x61:1:exits=3", episodes=10**12, save="run.npz", force=True)
    """
    chance, path = random.Random(0), Path("run.npz")
    for _ in range(6):
        before = path.exists() and path.stat().st_mtime_ns
        with subprocess.Popen([MAZETUI[0], "-c", script]) as training:
            while (path.exists() and path.stat().st_mtime_ns) == before:
                assert training.poll() is None
                time.sleep(0.01)
            time.sleep(chance.uniform(0, 0.2))
            training.kill()
        assert mazetui.Run.resume(mazetui.load(path)).advance(10) == 10


def test_only_automatic_saves_are_pruned(home, monkeypatch):
    monkeypatch.setattr(keeper, "AUTOSAVES_KEPT", 2)
    mazetui.train("cross", save=home / "saves" / "auto-named.npz")
    os.utime(home / "saves" / "auto-named.npz", (0, 0))
    paths = []
    for age in range(4):
        paths.append(mazetui.train(f"random:9x9:{age}", time_limit=0, autosave=True).path)
        os.utime(paths[-1], (age + 1, age + 1))
    assert [path.exists() for path in paths] == [False, False, True, True] and "auto-named" in mazetui.list_saves()
