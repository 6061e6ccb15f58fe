"""A table of symbols for each family of maze files, and how to tell the families apart."""

from collections.abc import Mapping
from dataclasses import dataclass

from mazetui.engine.grid import EXIT, FLOOR, GOAL, HOLE, ICE, START, WALL


@dataclass(frozen=True)
class Family:
    name: str
    #: For each tile, its symbols, in upper case.
    symbols: Mapping[int, str]
    #: Whether a row may stop short, because its last spaces were trimmed.
    pads_rows: bool = False
    #: Whether its maps have a wall down the left side, so that spaces before that are indentation.
    is_walled: bool = False

    @property
    def tiles(self) -> dict[str, int]:
        return {symbol: tile for tile, symbols in self.symbols.items() for symbol in symbols}


OURS = Family("our format", {WALL: "#█", FLOOR: ".", START: "S", EXIT: "E", GOAL: "G", ICE: "F", HOLE: "H"})
OPEN_FLOOR = Family(
    "a # grid with spaces for floor", {WALL: "#█", FLOOR: " .+*", START: "S", EXIT: "E", GOAL: "G"}, True, True
)
CS50 = Family("a CS50 maze", {WALL: "#%█", FLOOR: " .", START: "A", GOAL: "B"}, pads_rows=True)
PACMAN = Family("a Pacman layout", {WALL: "%", FLOOR: " OG1234", START: "P", EXIT: "."}, is_walled=True)
MATRIX = Family("a 0/1 matrix", {WALL: "1", FLOOR: "0", START: "S2", EXIT: "E", GOAL: "FG3"})
MOVING_AI = Family("a Moving AI map", {WALL: "@OTW", FLOOR: ".GS"})
DRAWING = Family("a post-and-wall drawing", {WALL: "#-|_=", FLOOR: " ", START: "S", EXIT: "E", GOAL: "G"})

#: Where one of these is the floor, spaces between symbols are separators.
FLOOR_SYMBOLS = set(".0F*")
MARK_LETTERS = set("SGFH")


def recognise(rows: list[str], symbols: set[str]) -> Family:
    """`symbols` are those in `rows`, in upper case, without the ones that the user's legend explains."""
    if symbols & {"0", "1"} and not symbols & {"#", "%", "█"}:
        return MATRIX
    if symbols & {"A", "B"} and not symbols & {"S", "P"}:
        return CS50
    if "%" in symbols and "#" not in symbols:
        return PACMAN
    has_gaps = any(" " in row.strip() for row in rows)
    lacks_floor = not symbols & set(".FH")
    if lacks_floor and (symbols & set("+*") or any(row.startswith(" ") and row.strip() for row in rows)):
        return OPEN_FLOOR if symbols & set("#█") else OURS
    return OPEN_FLOOR if has_gaps and not symbols & set("FH") else OURS
