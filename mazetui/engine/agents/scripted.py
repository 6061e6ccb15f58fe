"""Opponents that need no training."""

import random
from collections import Counter
from collections.abc import Callable

from mazetui.engine import chances
from mazetui.engine.grid import HOLE
from mazetui.engine.memory import NO_MEMORY
from mazetui.engine.policy import FrozenPolicy, Player
from mazetui.engine.solve import solve
from mazetui.engine.world import ACTIONS, UP, World

_DISCOUNTS = (0.99, 0.998, 0.9995)


class Scripted(Player):
    """Follows a rule, and so can walk any map."""

    def __init__(self, world: World) -> None:
        self.world = world
        self.reset()

    def on(self, world: World) -> Player:
        return type(self)(world)

    def open_ways(self, cell: int) -> dict[int, int]:
        """Each action that meets neither a wall nor a hole, with where it leads."""
        ways = enumerate(self.world.moves[cell].tolist())
        return {action: after for action, after in ways if after != cell and self.world.grid.flat[after] != HOLE}


class RandomWalker(Scripted):
    kind = "random"
    is_random = True

    def reset(self, seed: int = 0) -> None:
        # Salted, because the slips of the same episode are drawn from the same seed.
        self._chance = random.Random(seed ^ 0xD1CE << 32)

    def act(self, cell: int) -> int:
        return self._chance.getrandbits(2)


class LeftHand(Scripted):
    """Keeps its left hand on the wall."""

    kind = "left-hand"

    def reset(self, seed: int = 0) -> None:
        self._heading = UP

    def act(self, cell: int) -> int:
        # Actions count anticlockwise, so one more is a left turn.
        ways, turns = self.open_ways(cell), ((self._heading + turn) % 4 for turn in (1, 0, -1, 2))
        self._heading = next((action for action in turns if action in ways), self._heading)
        return self._heading


class Tremaux(Scripted):
    """Chalks each passage that it takes, and takes none a third time."""

    kind = "tremaux"

    def reset(self, seed: int = 0) -> None:
        self._chalk: Counter[tuple[int, int]] = Counter()
        self._last: int | None = None

    def act(self, cell: int) -> int:
        if self._last is not None:
            self._chalk[min(cell, self._last), max(cell, self._last)] += 1
        ways = self.open_ways(cell)
        marks = {action: self._chalk[min(cell, after), max(cell, after)] for action, after in ways.items()}
        back = next((action for action, after in ways.items() if after == self._last), None)
        self._last = cell
        if back is not None and marks[back] == 1 and sum(marks.values()) > 1:
            return back  # A new passage has led to a known place.
        return min(marks, key=marks.__getitem__, default=UP)


class Optimal(Scripted):
    """Walks the solver's route."""

    kind = "optimal"

    def __init__(self, world: World) -> None:
        solve(world).check_reachable()
        self._routes: dict[int, list[int]] = {}
        super().__init__(world)

    def on(self, world: World) -> Player:
        return optimal(world)

    def reset(self, seed: int = 0) -> None:
        self._route: list[int] = []
        self._steps = 0

    def act(self, cell: int) -> int:
        if not self._route:
            self._route = self._routes[cell] = self._routes.get(cell) or solve(self.world).route(cell)
        self._steps += 1
        wanted = self._route[min(self._steps, len(self._route) - 1)]
        return next((action for action in ACTIONS if self.world.moves.item(cell, action) == wanted), UP)


def optimal(world: World) -> Player:
    """On slippery ice, value iteration, with whichever discount best suits the step limit."""
    if not world.slips:
        return Optimal(world)
    policies = (FrozenPolicy(NO_MEMORY, chances.discounted_values(world, gamma).copy()) for gamma in _DISCOUNTS)
    return max(policies, key=lambda policy: chances.policy_success(world, policy.actions))


SCRIPTED: dict[str, Callable[[World], Player]] = {
    "random": RandomWalker,
    "left-hand": LeftHand,
    "tremaux": Tremaux,
    "optimal": optimal,
}
