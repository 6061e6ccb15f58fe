"""Random keys, clicks and resizes. Set STRESS_EVENTS and STRESS_SEED for a longer or another run."""

import os
import random

import pytest
from driving import showing
from textual import events
from textual.geometry import Size

import mazetui
from mazetui.engine.agents.registry import make_plan
from mazetui.engine.game.play import Game
from mazetui.tui.screens.editor import EditorScreen
from mazetui.tui.screens.follow import FollowScreen
from mazetui.tui.screens.home import HomeScreen
from mazetui.tui.screens.launch import race_screen
from mazetui.tui.screens.play import PlayScreen
from mazetui.tui.screens.race import Terms
from mazetui.tui.screens.replay import ReplayScreen
from mazetui.tui.screens.watch import Entrant, WatchScreen

EVENTS, SEED = int(os.environ.get("STRESS_EVENTS", 120)), os.environ.get("STRESS_SEED", "0")
NAMED = "space enter tab full_stop plus minus question_mark ctrl+s backspace left_square_bracket right_square_bracket"
KEYS = [*["left", "right", "up", "down"] * 6, *["escape"] * 3, *"abcdefghijklmnoprstuvwxzWASDOU1234567", *NAMED.split()]


def watch(world, *variants):
    return WatchScreen([Entrant.new(world, make_plan(world, **options), str(options)) for options in variants], 3000)


def lake():
    return mazetui.load_world("lake-4x4", slippery=True)


SCREENS = {
    "home": HomeScreen,
    "play": lambda: PlayScreen(Game(mazetui.load_world("small-corridor"), 0)),
    "play large": lambda: PlayScreen(Game(mazetui.load_world("random:81x81:1:exits=3"), 0, fog=True)),
    "race": lambda: race_screen(lake(), "random", Terms(1, 0)),
    "watch": lambda: watch(mazetui.load_world("cross"), {"agent": "q-lambda"}),
    "watch lake": lambda: watch(mazetui.load_world("lake-4x4"), {}),
    "compare": lambda: watch(mazetui.load_world("t-shaped"), {}, {"agent": "mapper"}, {"agent": "wall-follower"}),
    "replay": lambda: ReplayScreen(mazetui.load("random", "cross")),
    "follow": lambda: FollowScreen(mazetui.list_saves()["lake-4x4-slippery-half"]),
    "editor": lambda: EditorScreen.of("small-corridor"),
}


@pytest.mark.parametrize("name", SCREENS)
async def test_no_input_crashes_a_screen(name):
    chance = random.Random(f"{name} {SEED}")
    async with showing(SCREENS[name]()) as driver:
        app = driver.app
        for _ in range(EVENTS):
            roll = chance.random()
            if roll < 0.04:
                size = Size(chance.choice([1, 20, 60, 80, 80, 133, 200]), chance.choice([1, 5, 16, 24, 24, 41, 60]))
                app._driver._size = size
                app.post_message(events.Resize(size, size))
            elif roll < 0.16 and app.size.height > 3:
                # Not on the last line, where a click would quit.
                x, y, button = (
                    chance.randrange(app.size.width),
                    chance.randrange(app.size.height - 1),
                    chance.choice([1, 1, 3]),
                )
                for kind in (events.MouseDown, events.MouseUp):
                    app.post_message(kind(None, x, y, 0, 0, button, False, False, False))
            else:
                driver.post(chance.choice(KEYS))
            if chance.random() < 0.5:
                await driver.pilot.pause(0)
        await driver.pilot.pause(0.05)
        assert app.is_running and app.failure is None
