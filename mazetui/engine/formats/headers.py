"""What stands above and below a map: labels, a title, a size, a row of column numbers."""

import re
from collections.abc import Sequence
from dataclasses import dataclass, field

from mazetui.engine.errors import MazetuiError, suggestion
from mazetui.engine.formats.cells import FILLER, Line, find_separator, split
from mazetui.engine.formats.families import FLOOR_SYMBOLS, MARK_LETTERS
from mazetui.engine.grid import LONGEST_SIDE
from mazetui.engine.text import printable

LABELS = ("name", "description", "step-limit")
_MOST_HEADER_LINES = 50
_LABEL = re.compile(r"([A-Za-z][\w -]{1,20}?)\s*[:=](.*)")
_MOVING_AI = re.compile(r"(type|height|width)\s+(\w+)|map", re.IGNORECASE)
_SIZE = re.compile(r"(\d{1,5})(?:(?:\s*[x×X*,;]\s*|\s+)(\d{1,5}))?")


@dataclass
class Document:
    body: list[Line]
    labels: dict[str, str] = field(default_factory=dict)
    #: The numbers of a size line, which the map must agree with.
    size: list[int] = field(default_factory=list)
    is_moving_ai: bool = False
    #: What was set aside, for `show` to report.
    skipped: list[str] = field(default_factory=list)


def into_lines(text: str) -> list[Line]:
    text = re.sub(r"\r{1,2}\n|\r", "\n", text.replace("\u00a0", " ").replace("\ufeff", "").rstrip("\x1a"))
    leading = len(text) - len(text := text.lstrip("\n"))
    if (text := text.rstrip("\n")).count("\n") > 2 * LONGEST_SIDE + 2 * _MOST_HEADER_LINES:
        raise MazetuiError(f"It has too many lines; the limit is {LONGEST_SIDE}x{LONGEST_SIDE} cells.")
    numbered = enumerate(text.split("\n"), leading + 1)
    return [Line(f"line {number}", line) for number, line in numbered if not line.startswith("```")]


def take_headers(lines: Sequence[Line], legend_symbols: set[str]) -> Document:
    document = Document(list(lines))
    for _ in range(_MOST_HEADER_LINES):
        filled = [line for line in document.body if line.text.strip(FILLER)]
        if not filled:
            raise MazetuiError("There is no map in it.")
        if not _take(document, filled[0], filled[1:], legend_symbols):
            break
        document.body = document.body[document.body.index(filled[0]) + 1 :]
    return document


def _take(document: Document, line: Line, rest: Sequence[Line], legend_symbols: set[str]) -> bool:
    """Note what `line` says and return True, unless it is the map's first row."""
    text = line.text[:2000].strip(FILLER)
    if label := _LABEL.fullmatch(text):
        _take_label(document, line, re.sub("[_ ]", "-", label[1].lower()), label[2])
        return True
    if header := _MOVING_AI.fullmatch(text):
        document.is_moving_ai |= text.lower() == "map" and len(document.size) == 2
        document.size += [int(header[2][:9])] if (header[2] or "").isdecimal() else []
        return True
    if not rest:
        return False

    floors = FLOOR_SYMBOLS | legend_symbols
    separator = find_separator([each.text for each in rest], floors)
    cells, widths = split(text, separator), {len(split(each.text.strip(FILLER), separator)) for each in rest[-3:]}
    is_row_sized = len(cells) in widths
    below = set("".join(each.text[:2000] for each in rest[-20:]).upper()) | legend_symbols
    if size := _SIZE.fullmatch(text):
        is_matrix_row = set(text) <= set("0123, ;\t") and bool(below & {"0", "1"})
        if is_matrix_row and (is_row_sized or (not size[2] and len(text) > 2)):
            return False
        document.size += [int(number) for number in size.groups() if number]
        document.skipped.append(f"the size on {line.name}")
        return True
    if separator and _numbers_the_columns(document, line, separator, below):
        return True

    # A title is made of letters that the map is not. A row with one wrong symbol must not pass for one.
    known = below | floors | MARK_LETTERS
    strange = {char for char in text.upper() if char.isalpha() and char not in known}
    share_known = sum(char in below for char in text.upper() if char not in FILLER) / len(
        re.sub(f"[{FILLER}]", "", text)
    )
    if len(strange) >= 2 and (share_known < 0.5 or (not is_row_sized and share_known < 0.8)):
        document.skipped.append(f"the title on {line.name}")
        return True
    return False


def _take_label(document: Document, line: Line, key: str, value: str) -> None:
    if key in LABELS:
        document.labels[key] = printable(value)
    elif hint := suggestion(key, LABELS, "", cutoff=0.8):
        raise MazetuiError(f"{line.name.capitalize()}: there is no label {key!r}. {hint}")
    else:
        document.skipped.append(f"the note on {line.name}")


def _numbers_the_columns(document: Document, line: Line, separator: str, below: set[str]) -> bool:
    """pandas writes 0, 1, 2, ... above a table, and by default a number before each row too."""
    cells = [cell.strip(FILLER) for cell in split(line.text.rstrip(FILLER), separator)]
    has_index = cells[:1] == [""]
    numbers = cells[has_index:]
    if len(numbers) < 3 or numbers != [str(number) for number in range(len(numbers))]:
        return False
    # As a row of a matrix, 0,1,2,3 would hold the start and the finish.
    if len(numbers) <= 4 and not has_index and not below & {"S", "2"}:
        return False
    if has_index:
        document.body = [
            each if each == line else Line(each.name, each.text.partition(separator)[2]) for each in document.body
        ]
    document.skipped.append(f"the column numbers on {line.name}")
    return True
