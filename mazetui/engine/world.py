"""The rules of the game, compiled to read-only tables that everything else looks things up in."""

import numpy as np

from mazetui.engine.arrays import Array, Floats, Ints, Mask, read_only
from mazetui.engine.errors import MazetuiError
from mazetui.engine.grid import EXIT, GOAL, HOLE, ICE, OFFSETS, START, WALL, Grid
from mazetui.engine.memory import DIRECTION, NO_MEMORY, Memory

LEFT, DOWN, RIGHT, UP = ACTIONS = range(4)
ACTION_NAMES = ("left", "down", "right", "up")
#: `TURNS[action]` holds the three directions that a move on ice may take, in Gymnasium's order.
TURNS = read_only((np.arange(4)[:, None] + np.array([-1, 0, 1])).astype(np.uint8) % 4)
#: The live exit of a world that hides none.
NO_EXIT = -1
SLIPPERY = 1 / 3
LARGEST_STEP_LIMIT = 20_000_000
MOST_EXITS = 1000


class MarksError(MazetuiError):
    """The starts or exits are wrong, which the editor can put right. `advice` is for the command line."""

    def __init__(self, fault: str, advice: str = "") -> None:
        super().__init__(f"{fault} {advice}".strip())
        self.fault = fault


class World:
    """A grid with its rules: where moves lead, what they pay and when an episode ends."""

    def __init__(self, grid: Grid, success_rate: float = 1.0, step_limit: int | None = None) -> None:
        _check_marks(grid)
        _check_slip(grid, success_rate)
        self.grid = grid
        self.is_lake = grid.is_lake
        self.cells = int(grid.tiles.size)
        self.open_cells = self.cells - int(grid.holds(WALL, HOLE).sum())
        self.starts: list[int] = grid.find(START).tolist()
        self.exits: list[int] = grid.find(EXIT, GOAL).tolist()
        self.hides_exit = len(self.exits) > 1 and bool(grid.flat[self.exits[0]] == EXIT)
        #: What the live exit can be; scoring and training go through these in turn.
        self.live_exits = self.exits if self.hides_exit else [NO_EXIT]

        self.success_rate = float(success_rate)
        self.slips = self.success_rate < 1
        sideways = (1 - self.success_rate) / 2
        self.turn_chances: Floats = read_only(np.array([sideways, self.success_rate, sideways]))
        #: A uniform draw below the first bound takes turn 0, and one from the second upwards turn 2.
        self.turn_bounds = (sideways, sideways + self.success_rate)

        #: `moves[cell, direction]` is the cell arrived in.
        self.moves: Ints = read_only(_compile_moves(grid))
        #: Where arriving wins, where it ends the episode, and what it pays, whichever exit is live.
        self.wins: Mask = read_only(grid.holds(GOAL) if self.hides_exit else grid.holds(GOAL, EXIT))
        self.ends: Mask = read_only(self.wins | grid.holds(HOLE))
        self.rewards: Floats = read_only(self.wins * 1.0 if self.is_lake else np.full(self.cells, -1.0))

        if step_limit is None:
            step_limit = self._default_step_limit() if grid.step_limit is None else grid.step_limit
        if not 1 <= step_limit <= LARGEST_STEP_LIMIT:
            raise MazetuiError(f"The step limit must be from 1 to {LARGEST_STEP_LIMIT:,}, not {step_limit}.")
        self.step_limit = int(step_limit)

    def __reduce__(self) -> tuple[object, ...]:
        """Another process compiles the tables itself, which is quicker than sending them."""
        return World, (self.grid, self.success_rate, self.step_limit)

    @property
    def name(self) -> str:
        return self.grid.name

    @property
    def title(self) -> str:
        """The name, with the slip if there is one."""
        if not self.slips:
            return self.name
        slip = "slippery" if self.success_rate == SLIPPERY else f"success rate {self.success_rate:.3g}"
        return f"{self.name} ({slip})"

    @property
    def default_memory(self) -> Memory:
        return DIRECTION if self.hides_exit else NO_MEMORY

    def turn(self, draw: float | Floats) -> int | Array:
        """The column of `TURNS` that a uniform draw selects; works on arrays of draws too."""
        return (draw >= self.turn_bounds[0]) * 1 + (draw >= self.turn_bounds[1])

    def outcomes(self) -> Ints:
        """`outcomes[cell, action, turn]`: the cells that a move reaches with `turn_chances`."""
        stay = np.arange(self.cells)[:, None, None]
        return np.where(self.ends[:, None, None], stay, self.moves[:, TURNS])

    def _default_step_limit(self) -> int:
        if self.is_lake:
            # Gymnasium's limits are 25 steps for each row; no path is longer than the ice.
            return max(100, 25 * max(self.grid.tiles.shape), self.open_cells)
        # A depth-first tour takes two steps a cell; the rest is room to explore.
        return max(500, 3 * self.open_cells)


def _compile_moves(grid: Grid) -> Ints:
    numbers = np.arange(grid.tiles.size, dtype=np.int32).reshape(grid.tiles.shape)
    passable = np.pad(grid.tiles != WALL, 1)
    can_leave = (grid.tiles != WALL) & (grid.tiles != HOLE)
    moves = np.empty((*grid.tiles.shape, 4), np.int32)
    for action, (down, across) in enumerate(OFFSETS):
        is_open = passable[1 + down : 1 + down + grid.rows, 1 + across : 1 + across + grid.cols]
        moves[..., action] = numbers + (is_open & can_leave) * np.int32(down * grid.cols + across)
    return moves.reshape(-1, 4)


def _check_marks(grid: Grid) -> None:
    starts, exits, goals = grid.find(START), grid.find(EXIT), grid.find(GOAL)
    if len(starts) > 1 and not grid.is_lake:
        first, second = map(grid.label, starts[:2])
        raise MarksError(f"A maze has one start, but this one has S at {first} and at {second}.")
    missing = {"start": "--start R,C"} if not len(starts) else {}
    missing |= {"exit": "--goal R,C (or --exit R,C for each candidate)"} if not len(exits) + len(goals) else {}
    if missing:
        finish = " If F is the finish, add --legend F=goal." * ("exit" in missing and len(grid.find(ICE)) == 1)
        advice = f"Give {' and '.join(missing.values())}, or mark the map with 'mazetui edit'.{finish}"
        raise MarksError(f"The map has no {' and no '.join(missing)}.", advice)
    if len(exits) and grid.is_lake:
        raise MarksError(f"A lake cannot have a candidate exit (E at {grid.label(exits[0])}).", "Use G, or --goal.")
    if len(exits) and len(goals):
        raise MazetuiError(
            f"Candidate exits (E at {grid.label(exits[0])}) do not mix with goals "
            f"(G at {grid.label(goals[0])}). Use one kind."
        )
    for marks, kind in ((starts, "starts"), (exits, "exits"), (goals, "goals")):
        if len(marks) > MOST_EXITS:
            raise MazetuiError(f"The map has {len(marks):,} {kind}; the limit is {MOST_EXITS:,}.")


def _check_slip(grid: Grid, success_rate: float) -> None:
    if not 0 < success_rate <= 1:
        raise MazetuiError(f"The success rate must be above 0 and at most 1, not {success_rate}.")
    if success_rate < 1 and not grid.is_lake:
        raise MazetuiError(f"Only lakes slip, and {grid.name} is a maze: it has no ice (F) or holes (H).")
