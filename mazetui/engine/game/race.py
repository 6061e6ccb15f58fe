"""A person against a player, over several rounds, with the same luck for both."""

import math
import random
from enum import Enum

from mazetui.engine.game.rounds import Deal, Side
from mazetui.engine.policy import Player
from mazetui.engine.solve import solve
from mazetui.engine.world import World

ROUNDS = 5


class Outcome(Enum):
    WON = "won"
    LOST = "lost"
    DRAWN = "drawn"


class Race:
    def __init__(
        self, world: World, player: Player, rounds: int = ROUNDS, seed: int | None = None, pace: float = 0
    ) -> None:
        """With a `pace`, in steps a second, the rival does not wait for you, and the first one out wins."""
        solve(world).check_reachable()
        self.world = world
        self.player = player
        self.rounds = rounds
        self.pace = pace
        self.outcomes: list[Outcome] = []
        self._chance = random.Random(seed)
        self.next_round()

    @property
    def round_over(self) -> bool:
        return len(self.outcomes) == self.round

    @property
    def rival_done(self) -> bool:
        return self.rival.episode.ended or self.rival.episode.timed_out

    @property
    def result(self) -> Outcome | None:
        """The match's outcome, once its last round is over."""
        if len(self.outcomes) < self.rounds:
            return None
        return _compare(-self.outcomes.count(Outcome.WON), -self.outcomes.count(Outcome.LOST))

    def next_round(self) -> None:
        """Deal the next round; after the last one, that begins a new match."""
        if self.result:
            self.outcomes = []
        self.round = len(self.outcomes) + 1
        deal = Deal(self.world, self._chance)
        self.you, self.rival = Side(deal), Side(deal)
        self._first_out: Side | None = None
        self.player.reset(deal.seed)

    def turn(self, action: int) -> None:
        """Both move."""
        if not self.you.episode.ended:
            self.move_you(action)
            self.move_rival()

    def move_you(self, action: int) -> None:
        if not self.you.episode.ended:
            self.you.step(action)
            self._settle()

    def move_rival(self) -> None:
        if not self.rival_done:
            self.rival.step(self.player.act(self.rival.episode.cell))
            self._settle()

    def finish_rival(self) -> None:
        while not self.rival_done:
            self.move_rival()

    def _settle(self) -> None:
        self._first_out = self._first_out or next((side for side in (self.you, self.rival) if side.episode.won), None)
        if self.you.episode.ended and self.rival_done:
            self.outcomes.append(_compare(self._cost(self.you), self._cost(self.rival)))

    def _cost(self, side: Side) -> float:
        if not side.episode.won:
            return math.inf
        return side is not self._first_out if self.pace else side.episode.steps


def _compare(yours: float, theirs: float) -> Outcome:
    return Outcome.WON if yours < theirs else Outcome.LOST if yours > theirs else Outcome.DRAWN
