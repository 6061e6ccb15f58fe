"""What the user says about a map that its file does not."""

import re
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass, field

from mazetui.engine.errors import MazetuiError
from mazetui.engine.grid import EXIT, FLOOR, GOAL, HOLE, ICE, START, TILES, WALL, Grid

#: A cell as `(row, column)` or `"row,column"`, or several of them.
Places = str | Sequence[int] | Sequence[str] | Sequence[Sequence[int]]
#: `"W=wall,*=floor"`, several such, or a mapping.
LegendText = str | Sequence[str] | Mapping[str, str]
_MEANINGS = {"wall": WALL, "floor": FLOOR, "start": START, "exit": EXIT, "goal": GOAL, "ice": ICE, "hole": HOLE}
_LEGEND_ENTRY = re.compile(r"\s*([^\s=,]{1,20}|[ ,=])\s*[=:]\s*([A-Za-z]+|[#.])\s*(?:[,;]|$|(?=\S))")


@dataclass(frozen=True)
class Hints:
    #: For each mark that is given, where it goes.
    marks: Mapping[int, list[tuple[int, int]]] = field(default_factory=dict)
    #: From a symbol to its tile.
    legend: Mapping[str, int] = field(default_factory=dict)
    #: Which of several maps in one file.
    choice: str | None = None

    @classmethod
    def parse(cls, start: Places, exit: Places, goal: Places, legend: LegendText, map: str | int | None) -> Hints:
        given = {START: _places("start", start), EXIT: _places("exit", exit), GOAL: _places("goal", goal)}
        marks = {tile: places for tile, places in given.items() if places}
        return cls(marks, _legend(legend), None if map is None else str(map))

    def mark(self, grid: Grid) -> Grid:
        """Given starts replace the file's starts, and given exits or goals its exits and goals."""
        if not self.marks:
            return grid
        replaced = [START] * (START in self.marks) + [EXIT, GOAL] * bool(self.marks.keys() - {START})
        changes = dict.fromkeys(grid.find(*replaced).tolist(), ICE if grid.is_lake else FLOOR)
        for tile, places in self.marks.items():
            for row, col in places:
                option, cell = (
                    f"--{next(n for n, t in _MEANINGS.items() if t == tile)} {row},{col}",
                    row * grid.cols + col,
                )
                if not (0 <= row < grid.rows and 0 <= col < grid.cols):
                    raise MazetuiError(
                        f"{option} is off the {grid.rows}x{grid.cols} map. Rows and columns count from 0."
                    )
                now = changes.get(cell, grid.flat.item(cell))
                if now not in (FLOOR, ICE, tile):
                    what = next(name for name, each in _MEANINGS.items() if each == now)
                    flip = " If 0 is the wall in this file, add --legend 0=wall." * (
                        now == WALL and "0/1" in grid.origin
                    )
                    raise MazetuiError(f"{option} is on {'an' if now == EXIT else 'a'} {what}.{flip}")
                changes[cell] = tile
        return grid.painted(changes)


def _places(name: str, given: Places) -> list[tuple[int, int]]:
    is_one = isinstance(given, str) or (len(given) == 2 and not any(hasattr(part, "__len__") for part in given))
    places = []
    for place in [given] if is_one else given:
        text = (
            place if isinstance(place, str) else ",".join(map(str, place if isinstance(place, Iterable) else [place]))
        )
        if not (numbers := re.fullmatch(r"[\s(\[]*(-?\d{1,9})\s*,\s*(-?\d{1,9})[\s)\]]*", text)):
            raise MazetuiError(f"--{name} takes ROW,COLUMN counted from 0, such as 1,1, not {text!r}.")
        places.append((int(numbers[1]), int(numbers[2])))
    return places


def _legend(given: LegendText) -> dict[str, int]:
    pairs = [(str(symbol), meaning) for symbol, meaning in given.items()] if isinstance(given, Mapping) else []
    for text in () if isinstance(given, Mapping) else [given] if isinstance(given, str) else given:
        if _LEGEND_ENTRY.sub("", text) or not text:
            raise MazetuiError(f"--legend takes SYMBOL=MEANING pairs, such as 'W=wall,*=floor', not {text!r}.")
        pairs += _LEGEND_ENTRY.findall(text)
    legend = {}
    for symbol, meaning in pairs:
        tile = ord(meaning.upper()) if meaning.upper() in set(TILES) else _MEANINGS.get(meaning.lower())
        if tile is None:
            raise MazetuiError(f"In --legend, a symbol means one of {', '.join(_MEANINGS)}, not {meaning!r}.")
        legend[" " if symbol == "space" else symbol] = tile
    # Saying that 0 is the wall says that 1 is not, and the other way round.
    if legend.get("0") == WALL:
        legend.setdefault("1", FLOOR)
    if legend.get("1") == FLOOR:
        legend.setdefault("0", WALL)
    return legend
