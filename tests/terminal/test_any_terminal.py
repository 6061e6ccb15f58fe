import os
import subprocess
import time
from pathlib import Path

import pytest
from driving import showing

from mazetui.tui.screens.home import HomeScreen
from mazetui.tui.terminal.link import Link
from scripts.console import DOWN, MAZETUI, RIGHT, UP, Console

PLAY = [*MAZETUI, "play", "cross"]


async def test_the_terminal_ends_up_showing_what_the_app_drew():
    keys = {"down": DOWN, "right": RIGHT, "up": UP, "question_mark": "?"}
    with Console(MAZETUI) as console:
        async with showing(HomeScreen()) as app:
            console.expect("Campaign")
            for key in ("down", "down", "right", "right", "up", "question_mark", "question_mark"):
                await app.press(key)
                await app.pilot.pause(0.1)
                console.type(keys[key])
                end = time.monotonic() + 10
                while "\n".join(map(str.rstrip, console.text.splitlines())) != app.text and time.monotonic() < end:
                    console.listen(0.05)
                assert "\n".join(map(str.rstrip, console.text.splitlines())) == app.text


def test_a_move_is_small_and_a_resting_screen_is_silent():
    with Console(PLAY) as console:
        console.expect("Steps 0")
        console.listen(0.7)
        assert console.listen(0.5) == 0
        before = len(console.received)
        console.type(UP)
        console.expect("Steps 1")
        console.listen(0.2)
        assert len(console.received) - before < 1000


def test_frames_wait_for_a_slow_terminals_answers():
    link = Link()
    link.sent(10)
    link.answered(1)
    link.key_pressed()
    link.sent(5000)
    assert link.wait() > 0
    link.answered(1)
    link.key_pressed()
    assert link.wait() == 0


def test_stray_bytes_and_resizing_do_no_harm():
    with Console(PLAY) as console:
        console.expect("Steps 0")
        console.type(b"\xff\xfe\x1b[M q\xc3")
        console.resize(30, 8)
        console.expect("too small")
        console.resize(100, 30)
        console.type(UP)
        console.expect("Steps 1")
        console.type("q")
        assert console.wait() == 0


@pytest.mark.parametrize(
    ("option", "env"), [(["--ascii"], {}), ([], {"LC_ALL": "C"}), ([], {"LC_ALL": "", "LC_CTYPE": "", "LANG": "C"})]
)
def test_ascii_covers_everything(option, env):
    with Console([*MAZETUI, "watch", "complex-looped-q", *option], env=env) as console:
        console.expect("(?s)####.*Steps [1-9]")
        console.type("o?")
        console.expect("esc closes")
        assert console.received.isascii()


@pytest.mark.parametrize(("term", "absent"), [("xterm-256color", b"8;2;"), ("screen", b"8;5;")])
def test_only_the_colours_that_the_terminal_has_are_sent(term, absent):
    with Console(PLAY, env={"TERM": term, "COLORTERM": ""}) as console:
        console.expect("Steps 0")
        assert absent not in console.received


def test_names_from_files_are_never_markup_or_escape_codes():
    Path("m.txt").write_text("name: [/x][@click=quit]迷路\x1b]0;owned\x07\nS.E\n", encoding="utf-8")
    with Console([*MAZETUI, "play", "m.txt"]) as console:
        console.expect(r"\[/x\]\[@click=quit\]迷路\]0;owned +Round 1")
        assert b"\x1b]0;" not in console.received


def test_a_damaged_cache_and_an_unwritable_home_still_run(tmp_path):
    (tmp_path / "file").touch()
    env = os.environ | {"NUMBA_CACHE_DIR": str(tmp_path / "cache"), "MAZETUI_HOME": str(tmp_path / "file" / "home")}
    for _ in range(2):
        done = subprocess.run([*MAZETUI, "train", "cross"], capture_output=True, text=True, env=env)
        assert "32 steps (reached)" in done.stdout and not done.stderr
        for index in (tmp_path / "cache").rglob("*.nbi"):
            index.write_bytes(index.read_bytes()[:30])
    with Console([*MAZETUI, "play", "small-corridor", "--seed", "1"], env=env) as console:
        console.expect("Steps 0")
        console.type("add")
        console.expect("Scores cannot be kept")


def test_a_closed_pipe_ends_quietly():
    with subprocess.Popen(
        [*MAZETUI, "show", "random:801x801:1"], stdout=subprocess.PIPE, stderr=subprocess.PIPE
    ) as show:
        show.stdout.readline()
        show.stdout.close()
        assert show.stderr.read().splitlines() == [b"Read as a spec: a 801x801 maze with 1 goal."]
