"""Little pictures that fill one cell. An atlas is an array of them, where 0 leaves a character alone."""

from functools import cache

import numpy as np

from mazetui.engine.arrays import Array
from mazetui.engine.world import DOWN, LEFT, RIGHT, UP
from mazetui.tui.drawing.frame import codes

Size = tuple[int, int]
#: Indexed by four direction bits: left 1, down 2, right 4, up 8.
ARMS = " ╴╷┐╶─┌┬╵┘│┤└┴├┼"
ARROWS = "←↓→↑"
POINTERS = "◀▼▶▲"


def middle(size: Size) -> tuple[int, int]:
    """The row and column of a cell's middle character."""
    return (size[1] - 1) // 2, (size[0] - 1) // 2


@cache
def glyphs(size: Size, characters: str) -> Array:
    """Each character alone in the middle of a cell."""
    atlas = _blank(size, len(characters))
    atlas[:, *middle(size)] = codes(characters)
    return atlas


@cache
def lines(size: Size) -> Array:
    """For each set of direction bits, lines from the middle to those edges."""
    atlas, (row, col) = glyphs(size, ARMS).copy(), middle(size)
    atlas[0] = 0
    for bits, sprite in enumerate(atlas):
        sprite[row, :col] = ord("─") * (bits >> LEFT & 1)
        sprite[row, col + 1 :] = ord("─") * (bits >> RIGHT & 1)
        sprite[:row, col] = ord("│") * (bits >> UP & 1)
        sprite[row + 1 :, col] = ord("│") * (bits >> DOWN & 1)
    return atlas


@cache
def direction_bits(size: Size) -> Array:
    """For each set of direction bits, an arrow to each of those edges; in small cells, just the arms."""
    atlas, (row, col) = lines(size).copy(), middle(size)
    if size[1] > 1:
        tips = {LEFT: (row, 0), DOWN: (-1, col), RIGHT: (row, -1), UP: (0, col)}
        for action, tip in tips.items():
            atlas[np.arange(16) >> action & 1 == 1, *tip] = ord(POINTERS[action])
    return atlas


@cache
def arrows(size: Size) -> Array:
    """For each action, an arrow across the cell."""
    if size[1] < 3:
        return glyphs(size, ARROWS)
    atlas, (row, col) = _blank(size, 4), middle(size)
    across, upright = max(1, size[0] // 5), size[1] // 4
    atlas[[LEFT, RIGHT], row, col - across : col + across + 1] = ord("─")
    atlas[[DOWN, UP], row - upright : row + upright + 1, col] = ord("│")
    atlas[LEFT, row, col - across], atlas[RIGHT, row, col + across] = codes("◀▶")
    if upright:
        atlas[UP, row - upright, col], atlas[DOWN, row + upright, col] = codes("▲▼")
    else:
        atlas[UP, row - 1, col], atlas[DOWN, row + 1, col] = codes("▲▼")
    return atlas


@cache
def corners(size: Size) -> Array:
    """Brackets that pick out a cell and leave its middle readable."""
    atlas = _blank(size, 1)
    if size[1] > 1:
        atlas[0, [0, 0, -1, -1], [0, -1, 0, -1]] = codes("┏┓┗┛")
    else:
        atlas[0, 0, -1] = ord("◂")
    return atlas


def _blank(size: Size, count: int) -> Array:
    return np.zeros((count, size[1], size[0]), np.uint32)
