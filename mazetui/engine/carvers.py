"""Four ways to join a lattice of rooms into a maze without loops. Each returns pairs of joined rooms.

They draw on NumPy's `RandomState`, whose stream is frozen, so a seed gives the same maze everywhere.
"""

from collections.abc import Callable, Iterator

import numpy as np
lazy from scipy.sparse import coo_array
lazy from scipy.sparse.csgraph import minimum_spanning_tree

from mazetui.engine.arrays import Ints

Chance = np.random.RandomState


def all_passages(rows: int, cols: int) -> Ints:
    rooms = np.arange(rows * cols).reshape(rows, cols)
    across = np.stack([rooms[:, :-1].ravel(), rooms[:, 1:].ravel()], 1)
    return np.concatenate([across, np.stack([rooms[:-1].ravel(), rooms[1:].ravel()], 1)])


def backtracker(rows: int, cols: int, chance: Chance) -> Ints:
    """Long winding corridors with few branches."""
    lattice, draws = _Lattice(rows, cols), _draws(chance)
    free, steps = lattice.is_room.copy(), lattice.steps
    stack = [lattice.room(next(draws))]
    joined: list[int] = []
    free[stack[0]] = False
    while stack:
        room = stack[-1]
        if options := [room + step for step in steps if free[room + step]]:
            chosen = options[int(next(draws) * len(options))]
            free[chosen] = False
            joined += (room, chosen)
            stack.append(chosen)
        else:
            stack.pop()
    return lattice.pairs(joined)


def wilson(rows: int, cols: int, chance: Chance) -> Ints:
    """Every possible maze is equally likely: loop-erased random walks."""
    lattice, draws = _Lattice(rows, cols), _draws(chance)
    is_room, free, steps = lattice.is_room, lattice.is_room.copy(), lattice.steps
    free[lattice.room(next(draws))] = False
    onward = [0] * len(free)
    joined: list[int] = []
    for first in range(len(free)):
        room = first
        while free[room]:
            if is_room[after := room + steps[int(next(draws) * 4)]]:
                onward[room], room = after, after
        room = first
        while free[room]:
            free[room] = False
            joined += (room, onward[room])
            room = onward[room]
    return lattice.pairs(joined)


def kruskal(rows: int, cols: int, chance: Chance) -> Ints:
    """Many short dead ends: the minimum spanning tree under shuffled weights."""
    passages = all_passages(rows, cols).astype(np.int32)
    graph = coo_array((chance.permutation(len(passages)) + 1.0, tuple(passages.T)), shape=(rows * cols,) * 2)
    return np.stack(minimum_spanning_tree(graph).nonzero(), 1)


def prim(rows: int, cols: int, chance: Chance) -> Ints:
    """Branches that radiate from one spot."""
    lattice, draws = _Lattice(rows, cols), _draws(chance)
    free, first = lattice.is_room.copy(), lattice.room(next(draws))
    frontier = [(first, first)]
    joined: list[int] = []
    while frontier:
        at = int(next(draws) * len(frontier))
        frontier[at], frontier[-1] = frontier[-1], frontier[at]
        source, room = frontier.pop()
        if free[room]:
            free[room] = False
            joined += (source, room)
            frontier += [(room, room + step) for step in lattice.steps if free[room + step]]
    return lattice.pairs(joined[2:])


CARVERS: dict[str, Callable[[int, int, Chance], Ints]] = {
    carver.__name__: carver for carver in (backtracker, wilson, kruskal, prim)
}


class _Lattice:
    """Rooms numbered with a rim around them, so that neighbours need no bounds checks."""

    def __init__(self, rows: int, cols: int) -> None:
        self.rows, self.cols, self.stride = rows, cols, cols + 2
        self.is_room: list[bool] = np.pad(np.ones((rows, cols), bool), 1).ravel().tolist()
        self.steps = (-1, self.stride, 1, -self.stride)

    def room(self, draw: float) -> int:
        row, col = divmod(int(draw * self.rows * self.cols), self.cols)
        return (row + 1) * self.stride + col + 1

    def pairs(self, joined: list[int]) -> Ints:
        rows, cols = np.divmod(np.array(joined, np.intp).reshape(-1, 2), self.stride)
        return np.asarray((rows - 1) * self.cols + cols - 1)


def _draws(chance: Chance) -> Iterator[float]:
    while True:
        yield from chance.random_sample(1024).tolist()
