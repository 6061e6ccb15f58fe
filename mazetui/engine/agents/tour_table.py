"""Freeze a tour into a table of cell and memory.

A table cannot express every tour: once a cell repeats an action its bits stop changing, so it repeats
that action for good. Tours are therefore replayed against the table, from the best downwards.
"""

import itertools
import math
import random
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field

import numpy as np

from mazetui.engine import tours
from mazetui.engine.arrays import Floats, Ints
from mazetui.engine.memory import Memory, MemoryTable
from mazetui.engine.policy import FrozenPolicy
from mazetui.engine.routes import UNREACHABLE, Router

_ALL_ORDERS_UP_TO = 7
_ROUTES_PER_ORDER = 4
_MOST_STEPS_REPLAYED = 400_000


@dataclass
class _Replay:
    #: For each state met, the action and the place that it was heading for.
    choices: dict[int, tuple[int, int]] = field(default_factory=dict)
    arrivals: dict[int, int] = field(default_factory=dict)
    steps: int = 0


class TourFreezer:
    """Place 0 is the start, and the rest are the exits that can be reached."""

    def __init__(self, moves: Ints, start: int, exits: Sequence[int], memory: Memory, step_limit: int) -> None:
        self.moves, self.memory, self.step_limit = moves, memory, step_limit
        self._from_start = Router(moves).distances([start])
        self.places = [start, *(cell for cell in exits if self._from_start[cell] != UNREACHABLE)]
        self._router = Router(_reversed(moves))
        self._to_place = [self._router.distances([cell]) for cell in self.places]
        legs = np.array([distances[self.places] for distances in self._to_place]).T
        self.legs = np.where(legs == UNREACHABLE, step_limit, legs)

    def freeze(self) -> FrozenPolicy:
        best = self._search()
        values = np.zeros((len(self.moves) * self.memory.states, 4))
        actions = np.zeros(len(values), np.uint8)
        chosen = np.array([(state, *choice) for state, choice in best.choices.items()], np.intp).reshape(-1, 3)
        states, cells = chosen[:, 0], chosen[:, 0] // self.memory.states
        actions[states] = chosen[:, 1]
        left = np.stack(self._to_place)[chosen[:, 2:], self.moves[cells]]
        values[states] = np.where((self.moves[cells] == cells[:, None]) | (left == UNREACHABLE), -np.inf, -1.0 - left)
        return FrozenPolicy(self.memory, values, actions)

    def _search(self) -> _Replay:
        chance, best = random.Random(0), self._depth_first()
        replayed = 0
        for order in self._orders():
            bound = sum(min(arrival, self.step_limit) for arrival in tours.arrivals(self.legs, order))
            for _ in range(_ROUTES_PER_ORDER):
                if bound >= self._cost(best) or replayed > _MOST_STEPS_REPLAYED:
                    break
                replay = self._replay(order, chance)
                best, replayed = min(best, replay, key=self._cost), replayed + replay.steps
        return best

    def _cost(self, replay: _Replay) -> int:
        return sum(min(replay.arrivals.get(cell, self.step_limit), self.step_limit) for cell in self.places[1:])

    def _orders(self) -> Iterator[Sequence[int]]:
        count = len(self.places) - 1
        if count <= _ALL_ORDERS_UP_TO:
            orders = list(itertools.permutations(range(1, count + 1)))
        else:
            best = tours.best_order(self.legs)
            orders = [tuple(best)]
            for taken, put in itertools.islice(itertools.permutations(range(count), 2), 2000):
                rest = best[:taken] + best[taken + 1 :]
                orders.append((*rest[:put], best[taken], *rest[put:]))
        yield from sorted(orders, key=lambda order: sum(tours.arrivals(self.legs, order)))

    def _replay(self, order: Sequence[int], chance: random.Random) -> _Replay:
        """Walk shortest ways between the places, until the table would have to contradict itself."""
        replay, table, cell = _Replay(), MemoryTable(self.memory), self.places[0]
        moves, exits = self.moves.reshape(-1).data, set(self.places[1:])
        for place in order:
            left = self._to_place[place].data
            while self.places[place] not in replay.arrivals:
                closer = [action for action in range(4) if 0 <= left[moves[4 * cell + action]] < left[cell]]
                # A move that is new to the cell keeps its later choices open.
                fresh = [action for action in closer if self.memory.sets[action] & ~table.bits.get(cell, 0)]
                state = table.state(cell)
                if not closer or (state in replay.choices and replay.choices[state][0] not in closer):
                    return replay
                action, _ = replay.choices.setdefault(state, (chance.choice(fresh or closer), place))
                table.record(cell, action)
                cell, replay.steps = moves[4 * cell + action], replay.steps + 1
                if cell in exits:
                    replay.arrivals.setdefault(cell, replay.steps)
        return replay

    def _depth_first(self) -> _Replay:
        """A walk round a tree of shortest ways leaves no cell twice the same way, so direction bits can hold it."""
        start, moves = self.places[0], self.moves
        branches: dict[int, dict[int, int]] = {}
        for place in sorted(range(1, len(self.places)), key=lambda place: self.legs[0, place]):
            way = [self.places[place], *self._router.path(self.places[place], self._from_start)]
            for child, parent in itertools.pairwise(way):
                branches.setdefault(parent, {}).setdefault(child, place)

        replay, table, stack = _Replay(), MemoryTable(self.memory), [start]
        while stack and len(replay.arrivals) < len(self.places) - 1:
            cell, below = stack[-1], branches.get(stack[-1])
            if below:
                stack.append(next(iter(below)))
                place = below.pop(stack[-1])
            else:
                stack.pop()
                place = 0
            ways, state = moves[cell].tolist(), table.state(cell)
            if not stack or stack[-1] not in ways or state in replay.choices:
                break
            replay.choices[state] = (ways.index(stack[-1]), place)
            table.record(cell, ways.index(stack[-1]))
            replay.steps += 1
            if stack[-1] in self.places[1:]:
                replay.arrivals.setdefault(stack[-1], replay.steps)
        return replay


def goal_values(moves: Ints, goals: Sequence[int], is_lake: bool) -> Floats:
    """For each cell and action, minus the steps to the nearest goal; on a lake, a share that falls with them."""
    left = Router(_reversed(moves)).distances(goals)[moves] if goals else np.full(moves.shape, UNREACHABLE)
    if is_lake:
        return np.where(left == UNREACHABLE, 0, 1 / (1 + 0.01 * left))
    values = np.where(left == UNREACHABLE, -math.inf, -1.0 - left)
    return np.where((left == UNREACHABLE).all(1, keepdims=True), 0, values)


def _reversed(moves: Ints) -> Ints:
    """For each cell, the cells that are known to lead to it, so that distances count towards a place."""
    back = np.repeat(np.arange(len(moves), dtype=np.int32)[:, None], 4, 1)
    cells, actions = np.nonzero(moves != back)
    back[moves[cells, actions], actions] = cells
    return back
