import shutil
from pathlib import Path

import pytest
from driving import assert_looks_as_recorded, showing

import mazetui
from mazetui.engine.game.campaign import LEVELS
from mazetui.engine.game.opponents import ready_opponent
from mazetui.engine.game.play import Game
from mazetui.engine.game.records import Records
from mazetui.tui.screens.editor import EditorScreen
from mazetui.tui.screens.home import HomeScreen
from mazetui.tui.screens.launch import race_screen
from mazetui.tui.screens.play import PlayScreen
from mazetui.tui.screens.race import RaceScreen, Terms

CROSS = mazetui.load_world("cross")


async def test_the_first_levels_open_each_other_and_progress_is_kept():
    async with showing(HomeScreen()) as app:
        assert_looks_as_recorded("home", app)
        await app.press("right")
        assert app.text.count("locked") == 11
        await app.press("enter")
        for level in LEVELS[:3]:
            await app.expect(f"Level {level.number}: ")
            await app.walk(mazetui.solve(level.world()).route(), level.world().grid.cols)
            assert "★★★ 100%" in app.text
            await app.press("n")
    async with showing(HomeScreen()) as app:
        await app.click_on("Campaign")
        assert app.text.count("★★★") == 3 and app.text.count("locked") == 8


async def test_the_ghost_walks_your_best_run_and_routes_compare():
    async with showing(PlayScreen(Game(LEVELS[0].world()))) as app:
        await app.press("D D b")
        assert "Left: your route" in app.text
        await app.press("n up")
        assert app.screen.game.ghost == 11 and app.text.count("◌") == 2 and "Your best" in app.text


@pytest.mark.parametrize("mode", ["play", "fog", "race"])
async def test_the_screen_is_the_same_whichever_exit_is_live(mode):
    pictures = set()
    for live_exit in CROSS.exits:
        screen = (
            RaceScreen(CROSS, ready_opponent(CROSS)) if mode == "race" else PlayScreen(Game(CROSS, fog=mode == "fog"))
        )
        for side in (screen.you, screen.race.rival) if mode == "race" else (screen.you,):
            side.episode.live_exit = live_exit
        async with showing(screen) as app:
            frames = []
            for key in ("x", "up", "m", "b", "question_mark"):
                await app.press(key)
                frames.append(repr([list(strip) for strip in app.strips]))
            pictures.add(tuple(frames))
    assert len(pictures) == 1


async def test_a_match_from_the_home_screen_and_up_the_ladder():
    async with showing(HomeScreen()) as app:
        await app.click_on("lake-4x4")
        await app.click_on("Race")
        await app.press("right right down down left left enter")
        await app.expect("race against Random walker +Round 1 of 1")
        await app.walk(mazetui.solve("lake-4x4").route(), 4)
        app.screen.race.finish_rival()
        await app.press("m")
        await app.expect("stronger rival")
        await app.press("u")
        await app.expect("race against Left-hand rule")


async def test_in_real_time_the_rival_does_not_wait():
    async with showing(race_screen(CROSS, "optimal", Terms(pace=30))) as app:
        await app.press("up")
        await app.expect("Your rival got there")
        assert "You    Steps 1" in app.text


async def test_an_opponent_is_trained_on_the_spot():
    world = mazetui.load_world("random:9x9:1:exits=2")
    async with showing(race_screen(world, "trained", Terms())) as app:
        await app.expect("race against trained Q-learning")
        assert mazetui.evaluate(app.screen.opponent.player, world).exits_found == 2


async def test_the_watch_form_checks_its_settings():
    async with showing(HomeScreen()) as app:
        await app.press("w right")
        await app.press("down down down down down 7 enter")
        assert "--alpha must be" in app.text
        await app.press("backspace 1 enter")
        await app.expect("SARSA")
        assert app.screen.entrants[0].plan.settings.alpha == 1


async def test_a_form_takes_a_burst_of_keys_in_order():
    async with showing(HomeScreen()) as app:
        await app.press("w")
        await app.expect("Alpha")
        for key in ["right", *["down"] * 5, "1", "enter"]:
            app.post(key)
        await app.expect("episode")
        plan = app.screen.entrants[0].plan
        assert (plan.agent.name, plan.settings.alpha) == ("sarsa", 1)


async def test_a_click_turns_a_choice_and_the_form_follows():
    async with showing(HomeScreen()) as app:
        await app.press("w")
        await app.expect("◀ q ▶")
        await app.click_on("▶")
        await app.expect("◀ sarsa ▶")
        await app.click_on("▶")
        await app.expect("(?s)◀ q-lambda ▶.*Trace decay")


async def test_the_watch_form_shows_every_learner_with_each_preset():
    async with showing(HomeScreen()) as app:
        await app.press("w")
        for name in ["q", "sarsa", "q-lambda", "dyna-q", "mapper", "wall-follower", "ppo", "a2c", "dqn", "lstm"]:
            await app.expect(f"(?s)◀ {name} ▶.*◀ default ▶.*Episodes")
            if name != "mapper":
                rows = 1 if name in ("wall-follower", "lstm") else 2
                await app.press("down " * rows + "right")
                await app.expect("(?s)◀ paper ▶.*Episodes")
                await app.press("left" + " up" * rows)
            await app.press("right")


async def test_saves_are_browsed_replayed_and_deleted(home):
    (home / "saves").mkdir(parents=True)
    shutil.copy(mazetui.list_saves()["t-shaped-q"], home / "saves" / "[b]mine.npz")
    async with showing(HomeScreen()) as app:
        await app.press("left")
        assert "[b]mine" in app.text
        await app.press("enter")
        await app.expect("Replay")
        await app.press("escape")
        await app.press("x")
        await app.press("d")
        assert "mine" not in app.text and not list((home / "saves").iterdir())


async def test_a_large_map_has_a_camera_a_minimap_and_a_far_view():
    async with showing(PlayScreen(Game(mazetui.load_world("random:201x201:1")))) as app:
        assert_looks_as_recorded("large-near", app)
        await app.press("z")
        assert_looks_as_recorded("large-far", app)


async def test_the_theme_is_remembered():
    async with showing(HomeScreen()) as app:
        app.app.theme = "mazetui-light"
        await app.press("down")
    assert Records().preference("theme") == "mazetui-light"
    async with showing(HomeScreen()) as app:
        assert app.app.theme == "mazetui-light" and app.app.palette.colours[0].brightness > 0.9


async def test_an_editing_round():
    async with showing(EditorScreen.of("new.txt")) as app:
        assert "Optimum 20 steps" in app.text
        await app.press("1 left S")
        assert "cannot be reached" in app.text
        await app.press("u")
        assert "Optimum 20 steps" in app.text
        await app.press("U u r")
        await app.press("5 x 5 enter")
        await app.press("down right right 5 p")
        await app.expect("Par +4")
        await app.press("escape")
        await app.press("q")
        await app.expect("unsaved changes")
        await app.press("s")
    assert mazetui.load_world("new.txt").grid.lines == ["#####", "#S#.#", "#...#", "#..G#", "#####"]


async def test_the_mouse_paints_and_erases():
    async with showing(EditorScreen.of("cross")) as app:
        board, middle = app.screen.board, (17, 10)
        await app.pilot.click(board, offset=middle)
        assert app.screen.draft.grid.lines[3] == "#E#S.E#"
        await app.pilot.click(board, offset=middle, button=3)
        assert not app.screen.draft.is_changed


async def test_ctrl_c_keeps_unsaved_work(home):
    async with showing(EditorScreen.of("cross")) as app:
        await app.press("left up up up 2 ctrl+c")
    (farewell,) = app.app.farewells
    assert mazetui.load_world(Path(farewell.split()[-1])).grid.lines[0] == "###.###"
