"""From a file's bytes to a grid, whatever its kind, and from a grid to our own format."""

import json
import re
from collections import Counter
from collections.abc import Iterable, Sequence

import numpy as np

from mazetui.engine.arrays import NPY_MAGIC, Bytes
from mazetui.engine.errors import MazetuiError
from mazetui.engine.formats import arrays, drawings, families
from mazetui.engine.formats.cells import FILLER, Cells, Line, cut
from mazetui.engine.formats.families import Family
from mazetui.engine.formats.headers import Document, into_lines, take_headers
from mazetui.engine.formats.hints import Hints
from mazetui.engine.grid import FLOOR, ICE, START, WALL, Grid, check_size

MOST_BYTES = 32 * 2**20
OURS = families.OURS.name


def read_grid(data: bytes, name: str, hints: Hints, allow_two_starts: bool = False) -> Grid:
    if len(data) > MOST_BYTES:
        raise MazetuiError(f"It is larger than the limit of {MOST_BYTES // 2**20} MB.")
    document, container = _document(data, hints)
    cells, family = _cells(document, hints)
    tiles = _tiles(cells, family, hints)
    _check_stated_size(document, tiles, family)

    how = [container, family.name, f"split by {cells.separator}" if cells.separator and not container else ""]
    how += ["with 0 as the wall" if hints.legend.get("0") == WALL else "with your legend" * bool(hints.legend)]
    how += [f"without {' and '.join(document.skipped)}" * bool(document.skipped)]
    labels = document.labels
    name, description = labels.get("name") or name, labels.get("description", "")
    grid = Grid(tiles, name, description, _step_limit(labels), ", ".join(filter(None, how)))
    starts = grid.find(START)
    if len(starts) > 1 and not (grid.is_lake or START in hints.marks or allow_two_starts):
        first, second = (cells.where(*grid.position(cell)) for cell in starts[:2])
        choose = f"Choose one, as in --start {grid.label(starts[0])}."
        raise MazetuiError(f"A maze has one start, but there is one at {first} and one at {second}. {choose}")
    return grid


def write_grid(grid: Grid) -> str:
    labels = {"name": grid.name, "description": grid.description, "step-limit": grid.step_limit}
    return "\n".join([*(f"{key}: {value}" for key, value in labels.items() if value), *grid.lines, ""])


def _document(data: bytes, hints: Hints) -> tuple[Document, str]:
    """The map's lines, and what held them if that was not plain text."""
    if data.startswith(NPY_MAGIC):
        return Document(arrays.npy_lines(data)), "a NumPy array"
    text = data.decode(json.detect_encoding(data), "replace")
    if data.startswith(b"PK\x03\x04"):
        raise MazetuiError("It is a zip archive, such as a save or a workbook. Export a sheet as CSV.")
    if re.search(r"[\x00-\x06\x0e-\x19]", text[:4096]):
        raise MazetuiError("It is neither text nor a .npy array.")
    if arrays.is_list(text):
        return Document(arrays.list_lines(text, hints.choice)), "a list"
    if hints.choice is not None:
        raise MazetuiError("--map chooses among the maps in a JSON file, and this is not one.")
    return take_headers(into_lines(text), _upper(hints.legend)), ""


def _cells(document: Document, hints: Hints) -> tuple[Cells, Family]:
    lines = document.body
    filled = [index for index, line in enumerate(lines) if line.text.strip(FILLER)]
    if not filled:
        raise MazetuiError("There is no map in it.")
    if (
        len(filled) > 2
        and not any(line.text for line in lines[filled[0] + 1 : filled[-1] : 2])
        and len(filled) * 2 > filled[-1] - filled[0]
    ):
        lines = [lines[index] for index in filled]  # Double-spaced.
        filled = list(range(len(lines)))
    core = lines[filled[0] : filled[-1] + 1]
    if drawings.is_drawing(core):
        return drawings.cut_drawing(core), families.DRAWING

    floors = families.FLOOR_SYMBOLS | {symbol.upper() for symbol, tile in hints.legend.items() if tile in (FLOOR, ICE)}
    cells = cut(_without_trailer(document, core, hints), floors - {" "})
    unexplained = _upper(cells.symbols) - (_upper(hints.legend) - {"0", "1"})
    family = families.MOVING_AI if document.is_moving_ai else families.recognise(cells.rows, unexplained)
    space_is_a_cell = " " in family.tiles or " " in hints.legend
    if space_is_a_cell and not family.is_walled and not cells.separator:
        # Rows of spaces above and below are cells too, if they are as wide as the map.
        width = max(len(row.rstrip()) for row in cells.rows)
        first, last = filled[0], filled[-1] + 1
        while first and lines[first - 1].text.startswith(" " * width):
            first -= 1
        while last < len(lines) and lines[last].text.startswith(" " * width):
            last += 1
        cells = cut(lines[first:last], floors)
    _square_up(cells, family, space_is_a_cell)
    return cells, family


def _without_trailer(document: Document, lines: Sequence[Line], hints: Hints) -> Sequence[Line]:
    """Some courses put the start and the finish under the map. Which number is the row, they do not say."""
    numbers = re.fullmatch(r"\d+([ ,\t]+\d+){3}", lines[-1].text.strip())
    if not numbers or len(lines) - 1 not in document.size or len(lines) in document.size:
        return lines
    if START not in hints.marks or len(hints.marks) < 2:
        raise MazetuiError(
            f"{lines[-1].name.capitalize()} ({numbers[0]}) is not a row of the map. "
            "If it gives the start and the exit, pass them as --start R,C --exit R,C."
        )
    document.skipped.append(f"the numbers on {lines[-1].name}")
    return lines[:-1]


def _square_up(cells: Cells, family: Family, space_is_a_cell: bool) -> None:
    """Remove indentation and trailing spaces, and insist that what is left is a rectangle."""
    rows = [row.rstrip(" ") for row in cells.rows]
    if not any(rows):
        raise MazetuiError("There is no map in it.")
    # A blank line may part two maps, but not if there is one start between them all.
    starts = "".join(symbol + symbol.lower() * symbol.isalpha() for symbol in family.symbols.get(START, ""))
    if not space_is_a_cell and not all(rows) and sum(row.count(start) for row in rows for start in starts) == 1:
        cells.lines, rows = [line for line, row in zip(cells.lines, rows, strict=True) if row], list(filter(None, rows))
    indent = min((len(row) - len(row.lstrip(" ")) for row in rows if row), default=0)
    if space_is_a_cell:
        is_indented = family.is_walled and all(row[indent : indent + 1].strip() for row in rows)
        indents = [indent * is_indented] * len(rows)
    else:
        indents = [indent if cells.separator else len(row) - len(row.lstrip(" ")) for row in rows]
    rows = [row[skip:] for row, skip in zip(rows, indents, strict=True)]
    cells.column_in_file = lambda row, col: col + indents[row]

    pads = family.pads_rows or (space_is_a_cell and " " not in family.tiles)
    width = max(map(len, rows)) if pads else Counter(filter(None, map(len, rows))).most_common(1)[0][0]
    check_size(len(rows), width)
    for line, row in zip(cells.lines, rows, strict=True):
        if not row and (family.is_walled or not pads):
            raise MazetuiError(f"{line.name.capitalize()} is blank, in the middle of the map. Keep one map in a file.")
        if len(row) != width and not pads:
            raise MazetuiError(f"{line.name.capitalize()} has {len(row)} cells, but most rows have {width}.")
    cells.rows = [row.ljust(width) for row in rows]


def _tiles(cells: Cells, family: Family, hints: Hints) -> Bytes:
    loosely = family.tiles | {symbol.upper(): tile for symbol, tile in hints.legend.items()}
    spellings = {symbol: cells.spelled(symbol) for symbol in cells.symbols}
    meanings = {symbol: hints.legend.get(text, loosely.get(text.upper())) for symbol, text in spellings.items()}
    if unknown := {symbol for symbol, tile in meanings.items() if tile is None}:
        row, text = next((row, text) for row, text in enumerate(cells.rows) if unknown & set(text))
        col = min(text.index(symbol) for symbol in unknown & set(text))
        symbol, others = spellings[text[col]][:20], sorted(spellings[each][:20] for each in unknown - {text[col]})[:8]
        also = f" (and {', '.join(map(repr, others))})" * bool(others)
        raise MazetuiError(
            f"{cells.where(row, col).capitalize()}: unknown symbol {symbol!r}{also} in {family.name}. Say what it is, "
            f"as in --legend '{symbol.strip() or 'space'}=wall' (or floor, start, exit, goal, ice, hole)."
        )
    text = "".join(cells.rows).translate({ord(symbol): tile for symbol, tile in meanings.items()})
    return np.frombuffer(text.encode(), np.uint8).reshape(len(cells.rows), -1)


def _check_stated_size(document: Document, tiles: Bytes, family: Family) -> None:
    """A size that does not fit is how a file that was cut short shows itself."""
    rows, cols = tiles.shape
    shapes = [{rows, cols}] + [{rows // 2, cols // 2}] * (family in (families.DRAWING, families.OPEN_FLOOR))
    stated = set(document.size)
    if stated and not any(stated == shape or (len(document.size) == 1 and stated <= shape) for shape in shapes):
        raise MazetuiError(
            f"Its header gives the size as {'x'.join(map(str, document.size))}, but the map is {rows}x{cols}."
        )


def _step_limit(labels: dict[str, str]) -> int | None:
    if "step-limit" not in labels:
        return None
    if not re.fullmatch(r"[0-9]{1,12}|[0-9]{1,3}([,_ ][0-9]{3}){1,3}", labels["step-limit"]):
        raise MazetuiError(f"step-limit must be a whole number, not {labels['step-limit']!r}.")
    return int(re.sub(r"\D", "", labels["step-limit"]))


def _upper(symbols: Iterable[str]) -> set[str]:
    return {symbol.upper() for symbol in symbols}
