import pytest
from driving import showing

import mazetui
from mazetui.engine.agents.registry import make_plan
from mazetui.engine.game.opponents import ready_opponent
from mazetui.engine.game.play import Game
from mazetui.engine.live.pace import MAX
from mazetui.tui.screens.play import PlayScreen
from mazetui.tui.screens.race import RaceScreen, Terms
from mazetui.tui.screens.watch import Entrant, WatchScreen
from scripts.console import LEFT, MAZETUI, Console

CROSS = mazetui.load_world("cross")


async def test_a_round_of_play():
    async with showing(PlayScreen(Game(CROSS, seed=1))) as app:
        await app.press("up s h l m")
        assert "Steps 4" in app.text and "Memory at 3,3   N■ S□ E□ W■" in app.text
        await app.walk(mazetui.solve(CROSS).route(), 7)
        assert "You found the way out" in app.text
        await app.press("n")
        assert "Round 2" in app.text and "Steps 0" in app.text


async def test_a_race_is_scored():
    world = mazetui.load_world("lake-4x4")
    async with showing(RaceScreen(world, ready_opponent(world), Terms(rounds=2))) as app:
        await app.walk(mazetui.solve(world).route(), 4)
        assert "The round is a draw" in app.text
        await app.press("n right down")
        await app.expect("Your rival wins the match")
        assert "You 0 : 1 Rival" in app.text


async def test_watch_trains_saves_and_races():
    async with showing(WatchScreen([Entrant.new(CROSS, make_plan(CROSS))], MAX)) as app:
        await app.expect("Finished")
        await app.press("s")
        await app.expect("Saved as my-cross-q")
        assert mazetui.load("my-cross-q").score == mazetui.train("cross").score
        await app.press("r up")
        await app.expect("Rival +Steps 1")


@pytest.mark.parametrize("command", ["play", "race"])
def test_games_run_in_a_real_terminal_without_numba(command, tmp_path):
    (tmp_path / "numba.py").write_text("raise SystemExit('numba was imported')")
    with Console([*MAZETUI, command, "cross"], env={"PYTHONPATH": str(tmp_path)}) as console:
        console.expect("Steps 0")
        console.type(LEFT)
        console.expect("Steps 1")
        console.type("q")
        assert console.wait() == 0
