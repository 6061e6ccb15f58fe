"""Post-and-wall drawings, such as `o---o` and `+--+`. Each post, wall and room becomes one cell."""

import re
from collections.abc import Sequence

from mazetui.engine.errors import MazetuiError
from mazetui.engine.formats.cells import Cells, Line
from mazetui.engine.grid import check_size

_EDGE = re.compile(r"([ \t]*)([+oO])([^+oO]{1,20})\2")


def is_drawing(lines: Sequence[Line]) -> bool:
    edges = (lines[0].text, lines[-1].text)
    return len(lines) > 2 and bool(_EDGE.match(edges[0])) and any("-" in edge for edge in edges)


def cut_drawing(lines: Sequence[Line]) -> Cells:
    edge = _EDGE.match(lines[0].text)
    assert edge
    indent, pitch = len(edge[1]), len(edge[3]) + 1
    texts = [line.text.rstrip(" \t,;")[indent:] for line in lines]
    width = len(texts[0])
    check_size(len(lines), 2 * (width // pitch) + 1)
    if len(lines) % 2 == 0 or width % pitch != 1:
        raise MazetuiError(
            f"{lines[-1 if len(lines) % 2 == 0 else 0].name.capitalize()}: the drawing stops short of its posts."
        )

    def column_in_file(row: int, col: int) -> int:
        first = col // 2 * pitch + col % 2
        return indent + first + (len(part := texts[row][first : first + pitch - 1]) - len(part.lstrip())) * (col % 2)

    cells = Cells(lines, column_in_file=column_in_file)
    for row, (line, text) in enumerate(zip(lines, texts, strict=True)):
        posts, has_posts = text.ljust(width)[::pitch], row % 2 == 0
        if len(text) > width or line.text[:indent].strip() or (has_posts and posts.strip("+oO. ")):
            raise MazetuiError(f"{line.name.capitalize()} does not line up with the posts of {lines[0].name}.")
        between = [text[at : at + pitch - 1] for at in range(1, width, pitch)]
        symbols = {part: _symbol(part, has_posts, line) for part in set(between)}
        merged = [""] * (2 * len(between) + 1)
        merged[::2], merged[1::2] = "#" * len(posts) if has_posts else posts, map(symbols.__getitem__, between)
        cells.rows.append("".join(merged))
    return cells


def _symbol(part: str, has_posts: bool, line: Line) -> str:
    """The one symbol in a stretch of wall, or in a room."""
    found = set(part) - {" "}
    if len(found) > 1 or found & set("|+" if has_posts else "|+-"):
        raise MazetuiError(
            f"{line.name.capitalize()}: cannot tell what {part!r} is. Is the line out of step with the posts?"
        )
    return found.pop() if found else " "
