import re
from pathlib import Path
from xml.etree import ElementTree

import pytest
from driving import assert_looks_as_recorded, showing

import mazetui
from mazetui.engine.agents.registry import make_plan
from mazetui.engine.live.pace import MAX
from mazetui.tui.screens.replay import ReplayScreen
from mazetui.tui.screens.watch import Entrant, WatchScreen

CROSS = mazetui.load_world("cross")


def watching(world=CROSS, speed=MAX, **options):
    return WatchScreen([Entrant.new(world, make_plan(world, **options))], speed)


def paused_replay(name, steps):
    screen = ReplayScreen(mazetui.load(name))
    screen.paused = True
    screen.advance(steps)
    return screen


@pytest.mark.parametrize(("name", "size"), [("cross-q", (80, 24)), ("lake-8x8-slippery-q", (200, 60))])
async def test_every_view_looks_as_recorded(name, size):
    async with showing(paused_replay(name, 1), size) as app:
        for _ in range(7 if name == "cross-q" else 6):
            assert_looks_as_recorded(f"{name}-{app.screen.panes[0].legend[0].lower().replace(' ', '-')}", app)
            await app.press("o")
        for view, keys in (("success", "c"), ("epsilon", "c"), ("microscope", "m")):
            await app.press(keys)
            assert_looks_as_recorded(f"{name}-{view}", app)


async def test_the_microscope_shows_the_engines_numbers():
    saved = mazetui.load("cross-q")
    async with showing(paused_replay("cross-q", 0), (200, 60)) as app:
        board = app.screen.panes[0].board
        await app.pilot.click(board, offset=(board.size.width // 2, board.size.height // 2))
        await app.expect("Cell 3,3")
        rows = re.findall(r"([N·][S·][E·][W·]) +((?:-?\d+\.\d+[* ] *){4})", app.text)
        assert len(rows) == 16 and "▸····" in app.text
        for name, numbers in rows:
            state = 24 * 16 + sum(bit for letter, bit in zip("NSEW", (8, 2, 4, 1), strict=True) if letter in name)
            shown = numbers.split()
            assert [float(n.rstrip("*")) for n in shown] == pytest.approx(
                saved.player.values[state, ::-1][[0, 2, 1, 3]], abs=1e-3
            )
            assert shown[[3, 1, 2, 0].index(saved.player.actions[state])].endswith("*")


@pytest.mark.parametrize(("maze", "optimum"), [("cross", "32"), ("lake-4x4", "0.0%")])
async def test_a_run_cut_short_by_the_step_limit_has_not_reached_the_optimum(maze, optimum):
    async with showing(watching(mazetui.load_world(maze, step_limit=3), episodes=200), (80, 24)) as app:
        await app.expect("Finished")
        assert f"{optimum} missed" in app.text
        await app.expect("The step limit, 3, is below the best")


async def test_a_replay_visits_each_exit():
    async with showing(paused_replay("t-shaped-q", 0)) as app:
        for steps in mazetui.load("t-shaped-q").score.steps_per_exit:
            await app.press("full_stop " * steps)
            assert f"Out, in {steps} steps." in app.text
            await app.press("full_stop")


async def test_stepping_and_driving_show_the_update():
    async with showing(watching(speed=1e-9, preset="paper")) as app:
        await app.expect("episode 0")
        await app.press("d w")
        await app.expect(re.escape("Q(3,3 ↑) ← 0.000 + 0.01·(-1 + 0.9·0.000 − 0.000) = -0.010"))
        assert_looks_as_recorded("watch-driving", app)
        await app.press("s")
        await app.expect("You drove: down from 2,3 to 3,3")
        await app.press("escape full_stop")
        await app.expect("Explo(red|ited): ")


async def test_tuning_walls_and_rewind():
    world = mazetui.load_world("t-shaped")
    async with showing(watching(world)) as app:
        await app.expect("Finished")
        assert re.search(r"Optimum +16 reached", app.text)
        await app.press("m right x")
        await app.expect("Wall removed at 1,4")
        await app.press("e escape")
        await app.expect(r"Optimum +9 reached")
        await app.expect("Finished")
        await app.press("left_square_bracket " * 70)
        await app.expect("Rewound to moment 1 of")
        assert "episode 0" in app.text and re.search(r"Optimum +16", app.text)
        await app.press("t down left")
        await app.expect(r"Discount γ.* \.950")
        assert_looks_as_recorded("watch-tuning", app)
        await app.press("space")
        await app.expect("Finished")
        await app.press("s")
        await app.expect("Saved as")
    saved = mazetui.load("my-t-shaped-q")
    assert [change.description for change in saved.changes] == ["gamma set to 0.95"]
    assert saved.score == mazetui.train(world, gamma=0.95).score


async def test_side_by_side_diagnoses_the_learner_without_memory():
    entrants = [Entrant.new(CROSS, make_plan(CROSS, memory=name), f"memory {name}") for name in ("direction", "none")]
    async with showing(WatchScreen(entrants, MAX)) as app:
        await app.expect("Finished")
        assert re.search(r"32 steps, optimum 32 +1,502 steps, optimum 32", app.text)
        await app.expect("b: This maze cannot be solved without memory")
        await app.press("tab")
        while app.screen.is_moving:
            app.screen.advance(20)
        app.screen.draw()
        await app.pilot.pause()
        assert_looks_as_recorded("watch-side-by-side", app)


async def test_export_and_the_command_palette():
    async with showing(paused_replay("cross-q", 0)) as app:
        titles = [command.title for command in app.app.get_system_commands(app.screen)]
        assert {"Export the view as SVG", "Show the next overlay"} <= set(titles)
        await app.press("ctrl+p s v g")
        await app.expect("Export the view")
        await app.press("enter")
        await app.expect("Exported")
    assert "Frozen" in "".join(ElementTree.fromstring(Path("cross-view.svg").read_bytes()).itertext())


@pytest.mark.parametrize(
    ("option", "words"), [("memory=none", "two or three"), ("gama=0.9,1", "--gamma"), ("alpha=1,7", "--alpha must")]
)
def test_a_bad_comparison_is_refused(cli, option, words):
    assert cli(f"watch cross --compare {option}").refuses(words)
