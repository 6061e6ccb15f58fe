"""Drawing in terms of cells. Only the cells on screen cost anything."""

from collections.abc import Sequence

import numpy as np
from numpy.typing import ArrayLike

from mazetui.engine.arrays import Array, Ints
from mazetui.tui.drawing import sprites
from mazetui.tui.drawing.frame import Frame, Ink, codes
from mazetui.tui.drawing.view import View

Cells = Ints | Sequence[int] | int


class Canvas:
    def __init__(self, view: View, ascii_only: bool = False) -> None:
        self.view, self.ascii_only = view, ascii_only
        self.size = view.cell
        rows, cols = view.window
        self._top, self._left = rows.start, cols.start
        self._shape = (max(0, rows.stop - rows.start), max(0, cols.stop - cols.start))
        #: The cells on screen, in reading order.
        self.cells: Ints = np.add.outer(np.r_[rows] * view.cols, np.r_[cols]).reshape(-1).astype(np.intp)
        self._blocks = Frame.blank(len(self.cells), self.size[1], self.size[0])

    def fill(self, cells: Cells, paper: ArrayLike, char: str = " ") -> None:
        """Cover cells completely."""
        slots, papers = self._on_screen(cells, paper)
        self._blocks.chars[slots] = ord(char)
        self._blocks.ink[slots] = self._blocks.paper[slots] = papers[:, None, None]

    def shade(self, cells: Cells, paper: ArrayLike) -> None:
        """Change the background, and keep what is drawn on it."""
        slots, papers = self._on_screen(cells, paper)
        self._blocks.paper[slots] = papers[:, None, None]

    def stamp(self, cells: Cells, atlas: Array, which: ArrayLike, ink: ArrayLike) -> None:
        """Draw `atlas[which]` in each cell. Half-blocks have no room for it."""
        if self.view.is_halved:
            return
        slots, which, inks = self._on_screen(cells, which, ink)
        art = atlas[which]
        self._blocks.chars[slots] = np.where(art, art, self._blocks.chars[slots])
        self._blocks.ink[slots] = np.where(art, inks[:, None, None], self._blocks.ink[slots])

    def mark(self, cells: Cells, glyph: str, ink: int) -> None:
        self.stamp(cells, sprites.glyphs(self.size, glyph), 0, ink)

    def write(self, cell: int, text: str, ink: int, row: int | None = None, col: int | None = None) -> None:
        """Text inside one cell, in the middle unless placed."""
        wide, text = self.size[0], text[: self.size[0]]
        row = sprites.middle(self.size)[0] if row is None else row
        col = (wide - len(text)) // 2 if col is None else col
        for slot in self._slot(cell) if not self.view.is_halved else ():
            span = (slot, row, slice(col, col + len(text)))
            self._blocks.chars[span], self._blocks.ink[span] = codes(text), ink

    def badge(self, cell: int, label: str, colour: int, flat: bool = False, side: int = 0) -> None:
        """A block of colour with a label. It is `flat` to leave the cell's edges free; `side` takes half."""
        (wide, high), (row, _) = self.size, sprites.middle(self.size)
        reach = 0 if flat and high < 7 else (high - 1) // 4
        width = wide if wide <= 4 else max(3, 4 * reach + 3) if not flat else max(3, 4 * reach + 1)
        width = min(wide, max(width, len(label) + (wide - len(label)) % 2))
        left = (wide - width) // 2
        if side:
            width = max(1, min(width, wide // 2))
            left = wide // 2 - width if side < 0 else (wide + 1) // 2 - (wide == 1)
        cols, blocks = slice(left, left + width), self._blocks
        for slot in self._slot(cell):
            body = (slot, slice(row - reach, row + reach + 1), cols)
            blocks.chars[body], blocks.ink[body], blocks.paper[body] = ord(" "), Ink.ON_BADGE, colour
            at = left + max(0, (width - len(label)) // 2)
            blocks.chars[slot, row, at : at + min(width, len(label))] = codes(label[:width])
            rims = ((row - reach - 1, "▄"), (row + reach + 1, "▀")) if not flat else ()
            for rim, char in rims:
                if 0 <= rim < high:
                    blocks.chars[slot, rim, cols], blocks.ink[slot, rim, cols] = ord(char), colour

    def frame(self) -> Frame:
        view, (wide, high), (rows, cols) = self.view, self.size, self._shape
        joined = (
            layer.reshape(rows, cols, high, wide).swapaxes(1, 2).reshape(rows * high, cols * wide)
            for layer in self._blocks.layers
        )
        frame = Frame.blank(view.height, view.width)
        frame.paste(Frame(*joined), view.x + self._left * wide, view.y + self._top * high)
        return frame.folded() if view.is_halved else frame

    def _slot(self, cell: int) -> list[int]:
        row, col = cell // self.view.cols - self._top, cell % self.view.cols - self._left
        return [row * self._shape[1] + col] if 0 <= row < self._shape[0] and 0 <= col < self._shape[1] else []

    def _on_screen(self, cells: Cells, *values: ArrayLike) -> list[Array]:
        """The slots of those cells that are on screen, and each of `values` for just them."""
        rows, cols = np.divmod(np.atleast_1d(np.asarray(cells, np.intp)), self.view.cols)
        rows, cols = rows - self._top, cols - self._left
        shown = (rows >= 0) & (rows < self._shape[0]) & (cols >= 0) & (cols < self._shape[1])
        slots = rows * self._shape[1] + cols
        return [
            slots[shown],
            *(np.broadcast_to(np.asarray(each, np.intp), shown.shape)[shown] for each in values),
        ]
