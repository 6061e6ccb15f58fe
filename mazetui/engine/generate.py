"""Random mazes and lakes. The same recipe gives everyone the same map."""

from dataclasses import dataclass

import numpy as np

from mazetui.engine.arrays import Bytes, Ints
from mazetui.engine.carvers import CARVERS, Chance, all_passages
from mazetui.engine.errors import MazetuiError, suggestion
from mazetui.engine.grid import EXIT, FLOOR, GOAL, HOLE, ICE, START, WALL, Grid, check_size
from mazetui.engine.world import MOST_EXITS

LAKE = "lake"
ALGORITHMS = (*CARVERS, LAKE)


@dataclass(frozen=True)
class Recipe:
    rows: int = 21
    cols: int = 21
    seed: int = 0
    algorithm: str = "backtracker"
    exits: int = 1
    #: The share of the walls between rooms that are knocked through afterwards.
    loops: float = 0.0
    #: The share of a lake that is holes.
    holes: float = 0.2

    def __post_init__(self) -> None:
        if self.algorithm not in ALGORITHMS:
            hint = suggestion(self.algorithm, ALGORITHMS, f"Choose from {', '.join(ALGORITHMS)}.")
            raise MazetuiError(f"There is no algorithm called {self.algorithm!r}. {hint}")
        check_size(self.rows, self.cols)
        is_lake, rooms = self.algorithm == LAKE, ((self.rows - 1) // 2) * ((self.cols - 1) // 2)
        if min(self.rows, self.cols) < (2 if is_lake else 5):
            raise MazetuiError(f"The smallest {'lake is 2x2' if is_lake else 'maze is 5x5'}.")
        if not 0 <= self.seed < 2**32:
            raise MazetuiError(f"The seed must be from 0 to {2**32 - 1:,}, not {self.seed}.")
        if not (0 <= self.loops <= 1 and 0 <= self.holes <= 1):
            raise MazetuiError("Loops and holes are shares, from 0 to 1.")
        if (self.exits, self.loops) != (1, 0) if is_lake else self.holes != Recipe.holes:
            raise MazetuiError("Exits and loops are for mazes, and holes are for lakes.")
        if not is_lake and not 1 <= self.exits <= min(rooms - 1, MOST_EXITS):
            raise MazetuiError(f"A {self.rows}x{self.cols} maze has room for 1 to {min(rooms - 1, MOST_EXITS)} exits.")

    @property
    def spec(self) -> str:
        """The short name that makes this map again."""
        kind = "random" if self.algorithm == Recipe.algorithm else self.algorithm
        changed = [name for name in ("exits", "loops", "holes") if getattr(self, name) != getattr(Recipe, name)]
        return ":".join(
            [kind, f"{self.rows}x{self.cols}", str(self.seed), *(f"{n}={getattr(self, n)}" for n in changed)]
        )


def generate(recipe: Recipe) -> Grid:
    chance = np.random.RandomState(recipe.seed)
    return Grid((_lake if recipe.algorithm == LAKE else _maze)(recipe, chance), recipe.spec)


def _maze(recipe: Recipe, chance: Chance) -> Bytes:
    """Rooms stand on odd rows and columns. With an even size, the last wall is two cells thick."""
    rows, cols = (recipe.rows - 1) // 2, (recipe.cols - 1) // 2
    rooms: Ints = np.add.outer((2 * np.arange(rows) + 1) * recipe.cols, 2 * np.arange(cols) + 1).ravel()
    tiles = np.full(recipe.rows * recipe.cols, WALL, np.uint8)
    tiles[rooms] = tiles[rooms[CARVERS[recipe.algorithm](rows, cols, chance)].sum(1) // 2] = FLOOR
    if recipe.loops:
        between = rooms[all_passages(rows, cols)].sum(1) // 2
        standing = chance.permutation(between[tiles[between] == WALL])
        tiles[standing[: max(1, round(recipe.loops * len(standing)))]] = FLOOR

    if recipe.exits == 1:
        tiles[rooms[0]], tiles[rooms[-1]] = START, GOAL
    else:
        start = rooms[rows // 2 * cols + cols // 2]
        others = chance.permutation(rooms[rooms != start])
        ways_out = sum(tiles[others + step] != WALL for step in (-1, 1, -recipe.cols, recipe.cols))
        # Dead ends first: an exit on the way to another would be tried for free.
        tiles[others[np.argsort(np.greater(ways_out, 1), kind="stable")[: recipe.exits]]] = EXIT
        tiles[start] = START
    return tiles.reshape(recipe.rows, recipe.cols)


def _lake(recipe: Recipe, chance: Chance) -> Bytes:
    """Scattered holes, and one random staircase of ice from corner to corner that is kept clear."""
    tiles = np.where(chance.random_sample(recipe.rows * recipe.cols) < recipe.holes, HOLE, ICE).astype(np.uint8)
    tiles[np.cumsum(chance.permutation([1] * (recipe.cols - 1) + [recipe.cols] * (recipe.rows - 1)))] = ICE
    tiles[0], tiles[-1] = START, GOAL
    return tiles.reshape(recipe.rows, recipe.cols)
