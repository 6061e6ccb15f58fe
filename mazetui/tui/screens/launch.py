"""Getting into a race or a level, with a wait only where an opponent must first be trained."""

import threading

from textual.app import ComposeResult

from mazetui.engine.errors import MazetuiError
from mazetui.engine.game.campaign import RIVAL_ROUNDS, Level
from mazetui.engine.game.opponents import Opponent, on_ladder, ready_opponent, train_opponent
from mazetui.engine.game.play import Game
from mazetui.engine.solve import solve
from mazetui.engine.world import World
from mazetui.tui.drawing.frame import Ink
from mazetui.tui.screens.base import Page
from mazetui.tui.screens.play import PlayScreen
from mazetui.tui.screens.race import RaceScreen, Terms
from mazetui.tui.widgets.readout import Readout, inked

_BAR = 40


def race_screen(world: World, against: str, terms: Terms, level: Level | None = None) -> Page:
    solve(world).check_reachable()
    opponent = ready_opponent(world, against)
    return RaceScreen(world, opponent, terms, level) if opponent else PreparingScreen(world, against, terms)


def level_screen(level: Level) -> Page:
    if level.rival:
        return race_screen(level.world(), level.rival, Terms(RIVAL_ROUNDS), level)
    return PlayScreen(Game(level.world(), fog=level.fog), level)


class PreparingScreen(Page):
    ABOUT = "No opponent comes with this world, so one is being trained for you."

    def __init__(self, world: World, rung: str, terms: Terms) -> None:
        super().__init__()
        self.world, self.rung, self.terms = world, rung, terms
        self.message = Readout(id="waiting")
        self._fraction, self._wanted = 0.0, True
        self._outcome: Opponent | Exception | None = None

    def compose_body(self) -> ComposeResult:
        yield self.message

    def on_mount(self) -> None:
        # A daemon, because compiling cannot be interrupted and must not hold up quitting.
        threading.Thread(target=self._train, daemon=True).start()
        self.set_interval(0.1, self._check)

    def on_unmount(self) -> None:
        self._wanted = False

    def draw_body(self) -> None:
        done = round(_BAR * self._fraction)
        self.title_bar.announce(self.world.title, "race", [])
        bar = [inked("━" * done, Ink.RIVAL), inked("─" * (_BAR - done), Ink.WALL), f" {self._fraction:4.0%}"]
        self.message.show([["Training your opponent"], [""], bar])

    def _train(self) -> None:
        def keep_going(fraction: float) -> bool:
            self._fraction = fraction
            return self._wanted

        try:
            self._outcome = on_ladder(train_opponent(self.world, self.rung, keep_going), self.rung)
        except Exception as error:
            self._outcome = error

    def _check(self) -> None:
        outcome = self._outcome
        if outcome is None or not self.is_active:
            self.draw()
        elif isinstance(outcome, Opponent):
            self.open(lambda: RaceScreen(self.world, outcome, self.terms), replacing=True)
        elif isinstance(outcome, MazetuiError):
            self.give_up(outcome)
        else:
            raise outcome
