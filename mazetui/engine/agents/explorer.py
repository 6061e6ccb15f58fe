"""Mapping a world by walking it. Nothing here can see the world: it is told only what its own steps did."""

from collections import deque

import numpy as np

from mazetui.engine.arrays import Array, Ints
from mazetui.engine.world import ACTIONS

UNKNOWN = -1


class Explorer:
    """Tries every move once. Exits take turns to be live, so it also sweeps the map once for each turn."""

    def __init__(self, cells: int, turns: int, step_limit: int, hides_exit: bool) -> None:
        self.step_limit = step_limit
        #: Where each move led.
        self.moves = np.full((cells, 4), UNKNOWN, np.int32)
        #: Cells that ended an episode badly, and cells that won one.
        self.holes, self.exits = np.zeros(cells, bool), np.zeros(cells, bool)
        #: For each turn: the cells stood in, the cell that won, and whether there is no more to find.
        self.swept = np.zeros((turns, cells), bool)
        self.winner = np.full(turns, UNKNOWN, np.int32)
        self.exhausted = np.zeros(turns, bool)
        self.turn = np.zeros((), np.int64)
        self.hides_exit = hides_exit
        self.forget_route()

    def arrays(self) -> dict[str, Array]:
        return {
            name: getattr(self, name) for name in ("moves", "holes", "exits", "swept", "winner", "exhausted", "turn")
        }

    def forget_route(self) -> None:
        self._route: list[int] = []
        self._last_action = 0
        self._moves = self.moves.reshape(-1).data

    @property
    def known_moves(self) -> Ints:
        """The map so far, with every untried move as a bump."""
        return np.where(self.moves == UNKNOWN, np.arange(len(self.moves), dtype=np.int32)[:, None], self.moves)

    def choose(self, cell: int, steps: int) -> int:
        turn = int(self.turn)
        self.swept[turn, cell] = True
        if not self._route:
            self._route = self._way_to_news(cell, turn, self.step_limit if not steps else len(self.moves))
        if not self._route:
            self.exhausted[turn] |= not steps
            self._route = self._way_out(cell, turn)
        self._last_action = self._route.pop()
        return self._last_action

    def observe(self, cell: int, action: int, after: int, ended: bool, won: bool) -> None:
        if action != self._last_action:
            self._route = []
        self._moves[4 * cell + action] = after
        self.swept[self.turn, after] = True
        if ended:
            (self.exits if won else self.holes)[after] = True
        if won:
            self.winner[self.turn] = after

    def end_episode(self) -> bool:
        """Returns whether every turn has nothing more to find."""
        self._route = []
        self.turn[...] = (self.turn + 1) % len(self.winner)
        return bool(self.exhausted.all())

    def _way_to_news(self, start: int, turn: int, reach: int) -> list[int]:
        """Actions, last first, to the nearest untried move or to a cell that this turn's exit may be in."""
        moves, swept, winner = self._moves, self.swept[turn].data, int(self.winner[turn])
        holes, exits = self.holes.data, self.exits.data
        sweeping = self.hides_exit and winner == UNKNOWN
        # Going back the way it came is tried last, which saves walking there and back.
        order = [(self._last_action + turned) % 4 for turned in (1, 3, 0, 2)]
        came_by, queue = {start: (start, 0)}, deque([(start, 0)])
        while queue:
            cell, steps = queue.popleft()
            for action in order if steps < reach else ():
                if moves[4 * cell + action] == UNKNOWN:
                    return [action, *_actions_to(cell, came_by)]
            for action in ACTIONS if steps < reach else ():
                after = moves[4 * cell + action]
                if sweeping and not swept[after]:
                    return [action, *_actions_to(cell, came_by)]
                ends = holes[after] or (after == winner if self.hides_exit else exits[after])
                if after not in came_by and not ends:
                    came_by[after] = (cell, action)
                    queue.append((after, steps + 1))
        return []

    def _way_out(self, start: int, turn: int) -> list[int]:
        """Actions, last first, to this turn's exit; if it knows none, it waits for the time-out."""
        came_by, queue = {start: (start, 0)}, [start]
        for cell in queue:
            if cell == self.winner[turn]:
                return _actions_to(cell, came_by) or [0]
            for action, after in enumerate(self._moves[4 * cell : 4 * cell + 4]):
                if after != UNKNOWN and after not in came_by:
                    came_by[after] = (cell, action)
                    queue.append(after)
        return [0] * self.step_limit


def _actions_to(cell: int, came_by: dict[int, tuple[int, int]]) -> list[int]:
    actions = []
    while (step := came_by[cell])[0] != cell:
        cell = step[0]
        actions.append(step[1])
    return actions
