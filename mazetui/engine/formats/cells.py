"""The one way to cut lines of text into cells."""

import re
from collections import Counter
from collections.abc import Callable, Sequence
from dataclasses import dataclass, field
from typing import NamedTuple

from mazetui.engine.errors import MazetuiError
from mazetui.engine.grid import LONGEST_SIDE

#: What spreadsheets and editors leave around a line.
FILLER = " \t,;\"'"
_SEPARATORS = {",": "commas", ";": "semicolons", "\t": "tabs"}
_MOST_LONG_SYMBOLS = 1000
_PRIVATE_USE = 0xF0000
_LINES_SAMPLED = 50


class Line(NamedTuple):
    #: What a message calls it, such as "line 3".
    name: str
    text: str


@dataclass
class Cells:
    """Rows with one character for each cell. A longer symbol, such as -1, is given a stand-in."""

    lines: Sequence[Line]
    #: How the cells were kept apart; empty if they were packed.
    separator: str = ""
    rows: list[str] = field(default_factory=list)
    long_symbols: dict[str, str] = field(default_factory=dict)
    #: The column in the file of the cell at a row and a column, counted from 0.
    column_in_file: Callable[[int, int], int] = lambda row, col: col

    @property
    def symbols(self) -> set[str]:
        return set().union(*self.rows)

    def spelled(self, symbol: str) -> str:
        return next((text for text, stand_in in self.long_symbols.items() if stand_in == symbol), symbol)

    def where(self, row: int, col: int) -> str:
        return f"{self.lines[row].name}, column {self.column_in_file(row, col) + 1}"

    def one_character(self, token: str) -> str:
        token = token.strip().strip("\"'") or " "
        # Spreadsheets and numpy.savetxt write whole numbers as 1.0 and as 1.000e+00.
        token = whole[1] if (whole := re.fullmatch(r"(-?\d+)(?:[.,]0*)?(?:[eE][+-]?0+)?", token)) else token
        token = {"true": "1", "false": "0"}.get(token.lower(), token)
        if len(token) == 1:
            return token
        if len(self.long_symbols) >= _MOST_LONG_SYMBOLS:
            raise MazetuiError("It has too many different symbols to be a map.")
        return self.long_symbols.setdefault(token, chr(_PRIVATE_USE + len(self.long_symbols)))


def cut(lines: Sequence[Line], floor_symbols: set[str]) -> Cells:
    """Packed rows keep their spaces, since only the family can say whether those are floor."""
    separator = find_separator([line.text for line in lines], floor_symbols)
    cells = Cells(lines, _SEPARATORS.get(separator, "spaces") if separator else "")
    known: dict[str, str] = {}
    for line in lines:
        tokens = split(line.text, separator)
        if len(tokens) > 5 * LONGEST_SIDE:
            raise MazetuiError(
                f"{line.name.capitalize()} is too long; the limit is {LONGEST_SIDE}x{LONGEST_SIDE} cells."
            )
        if separator:
            known |= {token: cells.one_character(token) for token in set(tokens) - known.keys()}
        cells.rows.append("".join(map(known.__getitem__, tokens)) if separator else str(tokens))
    return cells


def split(text: str, separator: str) -> Sequence[str]:
    most = 5 * LONGEST_SIDE
    if separator:
        return text.rstrip(FILLER).split(None, most) if separator == " " else text.split(separator, most)
    row = text.strip("\t")
    bare = row.rstrip(" \t,;")
    row = bare if row[len(bare) :].strip() else row
    return quoted[2] if (quoted := re.fullmatch(r"""\s*(["'])(.*)\1\s*""", row[: most + 1])) else row


def find_separator(texts: Sequence[str], floor_symbols: set[str]) -> str:
    """What stands between the cells in most lines, or nothing if they are packed."""
    inner = [bare for text in texts[-_LINES_SAMPLED:] if (bare := text[:200].strip(" \t,;"))]
    counts = Counter(mark for text in inner for mark in _SEPARATORS if mark in text)
    for mark in (";", ",", "\t"):
        if 2 * counts[mark] > len(inner):
            return mark
    # Spaces separate only if every cell is set apart, and something else is the floor.
    spaced = [words[: 99 if len(text) < 190 else -1] for text in inner if len(words := text.split()) > 1]
    apart = [
        words for words in spaced if all(len(word) == 1 or re.fullmatch(r"-?\d[\d.eE+-]*", word) for word in words)
    ]
    has_floor = any(word.upper() in floor_symbols or word[-1].isdigit() for words in apart for word in words)
    enough = len(apart) == len(inner) or (len(inner) > 3 and len(apart) >= 0.75 * len(inner))
    return " " if has_floor and enough else ""
