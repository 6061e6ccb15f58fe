"""Shortest paths over a table of moves."""

from collections.abc import Sequence
from functools import cached_property
from typing import Any

import numpy as np
lazy from scipy.sparse import csr_array
lazy from scipy.sparse.csgraph import dijkstra

from mazetui.engine.arrays import Ints

UNREACHABLE = -1
# Up to this many cells, a search in Python ends sooner than SciPy takes to import.
_SMALL = 20_000


class Router:
    """Distances in a world's `moves`, or in the part of them that a learner has found."""

    def __init__(self, moves: Ints) -> None:
        self.moves = moves

    def distances(self, sources: Sequence[int]) -> Ints:
        """Steps from the nearest of `sources` to every cell, or `UNREACHABLE`."""
        if len(self.moves) <= _SMALL:
            return self._flood(sources)
        steps = dijkstra(self._graph, indices=list(sources), min_only=True)
        return np.where(np.isinf(steps), UNREACHABLE, steps).astype(np.int32)

    def path(self, start: int, distances: Ints) -> list[int]:
        """The cells after `start` on a shortest way down `distances` to their source."""
        path, cell = [], start
        moves, left = self.moves.reshape(-1).data, distances.data
        for wanted in range(left[start] - 1, -1, -1):
            for after in moves[4 * cell : 4 * cell + 4]:
                if left[after] == wanted and (wanted == 0 or self._has_way_out(after)):
                    break
            cell = after
            path.append(cell)
        return path

    def _has_way_out(self, cell: int) -> bool:
        """A hole has a distance too, but no path leads on from it."""
        return bool(self.moves.item(cell, 0) != cell or self.moves[cell].tolist() != [cell] * 4)

    def _flood(self, sources: Sequence[int]) -> Ints:
        steps = [UNREACHABLE] * len(self.moves)
        queue, neighbours = list(sources), self._neighbours
        for source in queue:
            steps[source] = 0
        for cell in queue:
            for after in neighbours[cell]:
                if steps[after] == UNREACHABLE:
                    steps[after] = steps[cell] + 1
                    queue.append(after)
        return np.array(steps, np.int32)

    @cached_property
    def _neighbours(self) -> list[list[int]]:
        neighbours: list[list[int]] = self.moves.tolist()
        return neighbours

    @cached_property
    def _graph(self) -> Any:
        cells = len(self.moves)
        leads_on = self.moves != np.arange(cells, dtype=np.int32)[:, None]
        bounds = np.zeros(cells + 1, np.int32)
        np.cumsum(np.bitwise_count(leads_on.view(np.uint32)), out=bounds[1:])
        return csr_array((np.ones(bounds[-1]), self.moves[leads_on], bounds), shape=(cells, cells))
