"""Maps that come as JSON, as a pasted Python list or as `.npy`. They are turned into lines like any other's."""

import io
import json
import re
from collections.abc import Iterator
from typing import Any

import numpy as np

from mazetui.engine.errors import MazetuiError
from mazetui.engine.formats.cells import Line
from mazetui.engine.grid import LONGEST_SIDE, check_size

_STARTS_A_LIST = re.compile(
    r"\s*(?:(?:#|//|import |from )[^\n]*\n\s*){0,20}(?:[\w.: \[\]]{1,60}=\s*)?(?:[\w.]{1,30}\()?\s*(?=[\[{(])"
)
# Strings come first, so that nothing inside one is touched.
_PYTHON = re.compile(r"""("[^"\n]*")|'([^'\n]*)'|(?:\#|//)[^\n]*|([()])|\b(True|False)\b""")
_MOST_VALUES = LONGEST_SIDE * (LONGEST_SIDE + 2)


def is_list(text: str) -> bool:
    start = _STARTS_A_LIST.match(text[:5000])
    return (
        start is not None and re.match(r"[\[({]\s*[\[({\"'#/\])}]", text[start.end() : start.end() + 500]) is not None
    )


def list_lines(text: str, choice: str | None) -> list[Line]:
    if text.count(",") > _MOST_VALUES or text.count("[") + text.count("{") > 100 * LONGEST_SIDE:
        raise MazetuiError(f"It holds too many values; the limit is {LONGEST_SIDE}x{LONGEST_SIDE} cells.")
    start = _STARTS_A_LIST.match(text[:5000])
    assert start
    # Blanked and not cut, so that a fault is reported on its own line.
    text = re.sub(r"[^\n]", " ", text[: start.end()]) + text[start.end() :]
    try:
        try:
            value, end = json.JSONDecoder(strict=False).raw_decode(text, start.end())
        except json.JSONDecodeError:
            text = _as_json(text)
            value, end = json.JSONDecoder(strict=False).raw_decode(text, start.end())
    except json.JSONDecodeError as error:
        raise MazetuiError(
            f"Line {error.lineno}, column {error.colno}: the list cannot be read ({error.msg})."
        ) from None
    except RecursionError, ValueError:
        raise MazetuiError("The list is nested too deeply, or holds an absurd number.") from None
    if re.search(r"[\[{]", _PYTHON.sub("", text[end:])):
        raise MazetuiError("There is more than one list in it. Keep one map in a file, or put them in a JSON object.")
    return _lines(_chosen(dict(_maps(value, "")), choice))


def npy_lines(data: bytes) -> list[Line]:
    stream = io.BytesIO(data)
    try:
        is_first_version = np.lib.format.read_magic(stream) == (1, 0)
        shape, _, kind = (
            np.lib.format.read_array_header_1_0 if is_first_version else np.lib.format.read_array_header_2_0
        )(stream)
        if kind.kind not in "biufSU" or len(shape) not in ((1, 2) if kind.kind in "SU" else (2,)):
            what = "pickled objects, which are never loaded" if kind.hasobject else f"{kind.name} in the shape {shape}"
            raise MazetuiError(f"A map is rows and columns of numbers or letters, but this array holds {what}.")
        check_size(shape[0], shape[-1])
        if np.prod(shape) * kind.itemsize > len(data):
            raise ValueError
        array = np.load(io.BytesIO(data), allow_pickle=False)
        return _lines([row.tolist() for row in (array.astype(str) if kind.kind == "S" else array)])
    except MazetuiError:
        raise
    except Exception:  # NumPy's header parser raises many kinds.
        raise MazetuiError("It is a .npy file that is damaged or cut short.") from None


def _as_json(text: str) -> str:
    def translate(match: re.Match[str]) -> str:
        double, single, bracket, word = match.groups()
        if single is not None:
            return json.dumps(single)
        return double or {"(": "[", ")": "]"}.get(bracket) or (word or "").lower()

    text = re.sub(r"(?<=\d)\.(?=[\s,\]])", " ", _PYTHON.sub(translate, text))
    if "," not in text:  # As NumPy prints an array.
        text = re.sub(r"""("[^"\n]*"|[\w\]])(?=\s++[\w\["-])""", r"\1,", text)
    return re.sub(r",(?=\s*+[\]}])", " ", text)


def _maps(value: Any, path: str, depth: int = 0) -> Iterator[tuple[str, list[Any]]]:
    """Each list of rows in `value`, by the keys that lead to it."""
    if isinstance(value, str) and "\n" in value.strip():
        yield path, value.strip("\r\n").splitlines()
    elif isinstance(value, list) and value and all(map(_is_row, value)):
        yield path, value
    elif isinstance(value, dict | list) and depth < 5:
        for key, inner in value.items() if isinstance(value, dict) else enumerate(value[: 4 * LONGEST_SIDE]):
            yield from _maps(inner, f"{path}.{key}".lstrip("."), depth + 1)


def _is_row(value: Any) -> bool:
    if not isinstance(value, list):
        return isinstance(value, str)
    kinds = set(map(type, value))
    # Several long strings are a map of their own, not the cells of a row.
    is_a_map = (
        kinds == {str} and len(value) > 1 and all(len(cell) > 2 or (cell.isalpha() and len(cell) > 1) for cell in value)
    )
    return not kinds & {list, dict} and not is_a_map


def _chosen(maps: dict[str, list[Any]], choice: str | None) -> list[Any]:
    if not maps:
        raise MazetuiError("There is no list of rows in it.")
    if choice in maps or (choice is None and len(maps) == 1):
        return maps[next(iter(maps)) if choice is None else choice]
    found = f"It holds {len(maps)} maps" if choice is None else f"It holds no map called {choice!r}"
    raise MazetuiError(f"{found}. Choose with --map NAME, from: {', '.join(list(maps)[:12])}.")


def _lines(rows: list[Any]) -> list[Line]:
    check_size(len(rows), max(1 if isinstance(row, str) else len(row) for row in rows))
    texts = (row if isinstance(row, str) else ",".join(map(str, row)) for row in rows)
    return [Line(f"row {number}", text.rstrip("\r\n")) for number, text in enumerate(texts, 1)]
