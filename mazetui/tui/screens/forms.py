"""The forms that lead from a world to a race or to training, and the one that makes a new world."""

import secrets
from collections.abc import Callable
from contextlib import suppress
from functools import partial

from mazetui.engine import catalog, specs
from mazetui.engine.agents import settings
from mazetui.engine.agents.registry import AGENTS, make_plan
from mazetui.engine.errors import MazetuiError
from mazetui.engine.game.opponents import LADDER, TRAINED
from mazetui.engine.generate import ALGORITHMS, LAKE
from mazetui.engine.memory import MEMORIES
from mazetui.engine.solve import solve
from mazetui.engine.world import MarksError, World
from mazetui.tui.screens.base import Page
from mazetui.tui.screens.dialogs import Answers, Field, Form, Question
from mazetui.tui.screens.editor import EditorScreen
from mazetui.tui.screens.launch import race_screen
from mazetui.tui.screens.race import Terms
from mazetui.tui.screens.watch import Entrant, WatchScreen

_PACES = {"turn by turn": 0, "real time, gentle": 2, "real time, brisk": 4, "real time, fierce": 8}


def race_form(page: Page, world: World) -> Form:
    fields = [
        Field("opponent", "From the weakest to the strongest.", TRAINED, LADDER),
        Field("pace", "By turns, lag cannot hurt you.", "turn by turn", list(_PACES)),
        Field("rounds", "Whoever wins more of them wins the match.", "5", ["1", "3", "5", "7", "9"]),
    ]

    def submit(answers: Answers) -> Callable[[], object]:
        terms = Terms(int(answers.get("rounds", 5)), pace=_PACES.get(answers.get("pace", ""), 0))
        return partial(page.app.push_screen, race_screen(world, answers.get("opponent", TRAINED), terms))

    return Form("Race", "Start", lambda answers: fields, submit)


def watch_form(page: Page, world: World) -> Form:
    def fields(answers: Answers) -> list[Field]:
        agent = AGENTS[answers.get("agent", "q")]
        preset = answers.get("preset", "") if answers.get("preset") in agent.presets else "default"
        found = [Field("agent", agent.summary, "q", [name for name, each in AGENTS.items() if each.learns])]
        if agent.takes_memory:
            found.append(Field("memory", "What it remembers in each cell.", world.default_memory.name, list(MEMORIES)))
        found.append(Field("preset", "Where the settings below come from.", "default", list(agent.presets)))
        found.append(Field("seed", "The same seed gives the same run.", "0"))
        with suppress(MazetuiError):
            defaults = vars(agent.settings(**agent.presets[preset](world, {})))
            for name, setting in settings.describe(agent.settings).items():
                found.append(Field(name, setting.help, settings.shown(defaults[name]), setting.choices))
        return found

    def submit(answers: Answers) -> Callable[[], object]:
        solve(world).check_reachable()
        return partial(page.app.push_screen, WatchScreen([Entrant.new(world, make_plan(world, **answers))]))

    return Form("Watch an agent learn", "Start", fields, submit)


def generate_form(then: Callable[[str], object]) -> Form:
    """`then` gets the new world's spec."""
    seed = str(secrets.randbelow(10**4))

    def fields(answers: Answers) -> list[Field]:
        found = [
            Field("algorithm", "Winding, unbiased, bristly, radiating, or a frozen lake.", ALGORITHMS[0], ALGORITHMS),
            Field("size", "Rows x columns, up to 2048x2048.", "8x8" if answers.get("algorithm") == LAKE else "19x23"),
            Field("seed", "The same seed gives everyone the same map.", seed),
        ]
        if answers.get("algorithm") == LAKE:
            return [*found, Field("holes", "The share of the lake that is holes.", "0.2")]
        exits = Field("exits", "With more than one, only one is live.", "1")
        return [*found, exits, Field("loops", "The share of inner walls that are opened, from 0 to 1.", "0")]

    def submit(answers: Answers) -> Callable[[], object]:
        values = [answers.get(field.name, field.default) for field in fields(answers)]
        extras = [f"{field.name}={value}" for field, value in zip(fields(answers)[3:], values[3:], strict=True)]
        return partial(then, specs.full_name(":".join([*values[:3], *extras])))

    return Form("A new random world", "Make it", fields, submit)


def open_form(page: Page, then: Callable[[str], object]) -> Form:
    def submit(answers: Answers) -> Callable[[], object]:
        if "maze" not in answers:
            raise MazetuiError("Type a path or a spec.")
        try:
            catalog.load_world(answers["maze"])
        except MarksError as error:
            edit = partial(page.open, partial(EditorScreen.of, answers["maze"]))
            return partial(page.app.push_screen, Question(error.fault, {"Edit it": edit}))
        return partial(then, answers["maze"])

    return Form(
        "Open a maze", "Open", lambda answers: [Field("maze", "A path, or a spec such as random:31x31:7.")], submit
    )
