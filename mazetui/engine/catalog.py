"""From what a user types for MAZE or SAVE to the thing itself. Built-in names win over files.

Names are looked up with `os.path`, which answers for any text; `Path` raises for overlong names and unknown users.
"""
# ruff: noqa: PTH110, PTH111, PTH113

import os
import re
import sys
from collections.abc import Iterable, Iterator
from contextlib import contextmanager, nullcontext
from dataclasses import replace
from pathlib import Path

from mazetui.engine import places, specs
from mazetui.engine.errors import MazetuiError, suggestion
from mazetui.engine.files import explained, unused
from mazetui.engine.formats import MOST_BYTES, OURS, Hints, read_grid
from mazetui.engine.formats.hints import LegendText, Places
from mazetui.engine.generate import generate
from mazetui.engine.grid import Grid
from mazetui.engine.text import printable
from mazetui.engine.world import SLIPPERY, World

BUILT_IN = ("small-corridor", "long-corridor", "t-shaped", "cross", "complex-looped", "lake-4x4", "lake-8x8")
STDIN = "-"
#: A built-in name, a spec, a path, or a map that is already loaded.
Maze = str | os.PathLike[str] | Grid | World


def load_world(
    maze: Maze,
    *,
    slippery: bool = False,
    success_rate: float | None = None,
    step_limit: int | None = None,
    start: Places = (),
    exit: Places = (),
    goal: Places = (),
    legend: LegendText = (),
    map: str | int | None = None,
) -> World:
    """A map with its rules. The keywords are the command line's options; a `World` keeps its other rules."""
    hints = Hints.parse(start, exit, goal, legend, map)
    success_rate = SLIPPERY if slippery and success_rate is None else success_rate
    if isinstance(maze, World):
        if success_rate is None and step_limit is None and not hints.marks:
            return maze
        rate = maze.success_rate if success_rate is None else success_rate
        return World(hints.mark(maze.grid), rate, maze.step_limit if step_limit is None else step_limit)
    grid = maze if isinstance(maze, Grid) else load_grid(os.fspath(maze), hints)
    with _blamed_on(grid.name if isinstance(maze, Grid) else os.fspath(maze)):
        return World(hints.mark(grid), 1.0 if success_rate is None else success_rate, step_limit)


def load_grid(source: str, hints: Hints, allow_two_starts: bool = False) -> Grid:
    if specs.is_spec(source):
        return replace(generate(specs.parse_spec(source)), name=specs.full_name(source), origin="a spec")
    if source == STDIN and sys.stdin.isatty():
        raise MazetuiError("- reads a map from standard input. Pipe one in, as in 'cat maze.txt | mazetui solve -'.")
    path = None if source == STDIN else find_maze(source)
    with explained("read", source), path.open("rb") if path else nullcontext(sys.stdin.buffer) as file:
        data = file.read(MOST_BYTES + 1)
    with _blamed_on(source):
        return read_grid(data, printable(path.stem) if path else "stdin", hints, allow_two_starts)


@contextmanager
def _blamed_on(source: str) -> Iterator[None]:
    try:
        yield
    except MazetuiError as error:
        error.args = (f"{'Standard input' if source == STDIN else source}: {error}",)
        raise


def find_maze(source: str) -> Path:
    if source in BUILT_IN:
        return places.SHIPPED_MAZES / f"{source}.txt"
    if os.path.exists(path := os.path.expanduser(source)):
        return Path(path)
    if source in (own := user_mazes()):
        return own[source]
    if source.lower().startswith("frozenlake"):
        raise MazetuiError(
            f"{source} is called lake-{'8x8' if '8x8' in source else '4x4'} here. Add --slippery for its slip."
        )
    hint = suggestion(source, [*BUILT_IN, *own, "daily"], "'mazetui list' shows the built-in ones.")
    raise MazetuiError(f"There is no maze or file called {source!r}. {hint}")


def is_new_file(source: str) -> bool:
    """Whether `source` is a path, and not a mistyped name, at which there is nothing yet."""
    is_path = ("." in source or "/" in source) and not specs.is_spec(source)
    return is_path and not os.path.exists(os.path.expanduser(source)) and source not in user_mazes()


def own_file(source: str, grid: Grid) -> Path | None:
    """The user's file behind `source`, if saving an edit in our format would lose nothing of it."""
    return None if source in (*BUILT_IN, STDIN) or grid.origin != OURS else find_maze(source)


def user_mazes() -> dict[str, Path]:
    """Those that the editor has saved in the user's folder."""
    return {path.stem: path for path in _files(places.user_mazes(), "*.txt")}


def saves() -> dict[str, Path]:
    """Every save that has a name: the user's, and the shipped ones."""
    folders = (places.user_saves(), places.autosaves(), places.SHIPPED_SAVES)
    return {path.stem: path for folder in folders for path in _files(folder, "*.npz")}


def find_save(source: str, also: Iterable[str] = ()) -> Path:
    """`also` are other names that the user may have meant."""
    known, path = saves(), Path(os.path.expanduser(source))
    is_shipped = source in known and known[source].parent == places.SHIPPED_SAVES
    if not is_shipped and os.path.isfile(path):
        return path
    if source in known:
        return known[source]
    hint = suggestion(source, [*known, *also], "'mazetui list' shows the saves that have names.")
    raise MazetuiError(f"There is no save called {source!r}. {hint}")


def names_a_save(source: str) -> bool:
    """For commands that take a maze or a save: which of the two `source` is."""
    if source in BUILT_IN or specs.is_spec(source):
        return False
    try:
        with find_save(source).open("rb") as file:
            return file.read(2) == b"PK" or source.endswith(".npz")
    except MazetuiError, OSError:
        return source.endswith(".npz")


def file_stem(name: str) -> str:
    return re.sub(r"[^\w-]+", "-", name).strip("-")[:50] or "maze"


def save_name(world: World, agent: str) -> str:
    """The name for an agent's save on a world; the shipped opponents are named so."""
    slip = "" if not world.slips else "-slippery" if world.success_rate == SLIPPERY else "-slipping"
    return f"{file_stem(world.name)}{slip}-{agent}"


def new_save_path(world: World, agent: str) -> Path:
    """A free name among the user's saves, which no shipped save hides."""
    return unused(places.user_saves() / f"my-{save_name(world, agent)}.npz")


def _files(folder: Path, pattern: str) -> list[Path]:
    try:
        return sorted(folder.glob(pattern))
    except OSError:
        return []
