"""Our own format: optional `key: value` lines, then the grid."""

import re
from dataclasses import replace

from mazetui.engine.errors import MazetuiError
from mazetui.engine.grid import TILES, Grid
from mazetui.engine.text import printable


def parse_grid(text: str, name: str) -> Grid:
    labels: dict[str, str] = {}
    rows: list[str] = []
    for number, line in enumerate(text.splitlines(), 1):
        if not rows and (label := re.fullmatch(r"(name|description|step-limit):(.*)", line.strip())):
            labels[label[1]] = printable(label[2])
        elif row := line.strip():
            if unknown := re.search(f"[^{TILES}]", row):
                column = line.index(unknown[0]) + 1
                raise MazetuiError(f"Line {number}, column {column}: unknown symbol {unknown[0]!r}.")
            if rows and len(row) != len(rows[0]):
                raise MazetuiError(f"Line {number} has {len(row)} cells, but the first row has {len(rows[0])}.")
            rows.append(row)
    if not rows:
        raise MazetuiError("There is no map in it.")
    limit = labels.get("step-limit")
    if limit is not None and not limit.isdecimal():
        raise MazetuiError(f"step-limit must be a whole number, not {limit!r}.")
    grid = Grid.from_rows(rows, labels.get("name") or name)
    return replace(grid, description=labels.get("description", ""), step_limit=int(limit) if limit else None)


def write_grid(grid: Grid) -> str:
    labels = {"name": grid.name, "description": grid.description, "step-limit": grid.step_limit}
    return "\n".join([*(f"{key}: {value}" for key, value in labels.items() if value), *grid.lines, ""])
