"""Line charts in box-drawing characters, which every terminal font has and which are cheap to redraw."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass

import numpy as np

from mazetui.engine.arrays import Array, Floats
from mazetui.tui.drawing.frame import Frame, Ink
from mazetui.tui.drawing.numbers import compact


@dataclass(frozen=True)
class Series:
    x: Array
    y: Array
    ink: int
    #: A band to shade around the line.
    spread: Array | None = None
    #: Draws dots of this character, so that lines can be told apart without colour.
    marker: str = ""
    #: A letter at the end of the line.
    tag: str = ""


@dataclass(frozen=True)
class Chart:
    series: Sequence[Series]
    x_end: float
    y_range: tuple[float, float]
    label: Callable[[float], str]
    logarithmic: bool = False
    #: A dashed line, such as the optimum.
    target: float | None = None
    #: Symbols on the x axis.
    marks: Sequence[tuple[float, str]] = ()
    label_width: int = 5
    title: str = ""

    def draw(self, width: int, height: int) -> Frame:
        frame = Frame.blank(height, width)
        frame.write(0, 0, self.title if height > 3 else "", Ink.MUTED)
        frame.paste(self._plot(width, max(0, height - bool(self.title))), 0, bool(self.title))
        return frame

    def _plot(self, width: int, height: int) -> Frame:
        frame, left = Frame.blank(height, width), self.label_width + 1
        rows, cols = height - 1, width - left
        if rows < 2 or cols < 4:
            return frame
        for row in range(rows):
            frame.write(left - 1, row, "│", Ink.WALL)
        self._label(frame, 0, self.y_range[1], Ink.MUTED)
        self._label(frame, rows - 1, self.y_range[0], Ink.MUTED)
        self._axis(frame, rows, cols)
        if self.target is not None:
            row = int(self._rows(np.array([self.target]), rows)[0])
            frame.write(left, row, "╌" * cols, Ink.GOOD)
            self._label(frame, row, self.target, Ink.GOOD)
        for series in self.series:
            self._band(frame, series, rows, cols)
        for series in self.series:
            self._line(frame, series, rows, cols)
        return frame

    def _label(self, frame: Frame, row: int, value: float, ink: int) -> None:
        frame.write(0, row, self.label(value).rjust(self.label_width)[: self.label_width], ink)

    def _axis(self, frame: Frame, rows: int, cols: int) -> None:
        end = f" {compact(self.x_end)}"
        frame.write(self.label_width, rows, "└" + "─" * cols, Ink.WALL)
        frame.write(self.label_width + 1 + cols - len(end), rows, end, Ink.MUTED)
        for x, symbol in self.marks:
            frame.write(self.label_width + 1 + min(cols - 1, int(x / self.x_end * cols)), rows, symbol, Ink.EXIT)

    def _rows(self, values: Array, rows: int) -> Array:
        low, high = self.y_range
        values = np.clip(values, low, high)
        if self.logarithmic:
            values, low, high = np.log(values), np.log(low), np.log(high)
        return np.rint((high - values) / ((high - low) or 1) * (rows - 1)).astype(int)

    def _sampled(self, x: Array, y: Array, cols: int) -> Floats:
        """A value for each column that the series has reached."""
        known = np.isfinite(y)
        if not known.any():
            return np.zeros(0)
        reached = min(cols, int(x[known][-1] / self.x_end * (cols - 1)) + 1)
        return np.asarray(np.interp(np.linspace(0, x[known][-1], reached), x[known], y[known]))

    def _band(self, frame: Frame, series: Series, rows: int, cols: int) -> None:
        if series.spread is not None:
            edges = (self._sampled(series.x, series.y + sign * series.spread, cols) for sign in (1, -1))
            for col, (top, bottom) in enumerate(zip(*(self._rows(edge, rows) for edge in edges), strict=True)):
                for row in range(top, bottom + 1):
                    frame.write(self.label_width + 1 + col, row, "░", series.ink)

    def _line(self, frame: Frame, series: Series, rows: int, cols: int) -> None:
        heights = self._rows(self._sampled(series.x, series.y, cols), rows).tolist()
        for col, (before, row) in enumerate(zip(heights[:1] + heights, heights, strict=False)):
            x = self.label_width + 1 + col
            if series.marker or row == before:
                frame.write(x, row, series.marker or "─", series.ink)
                continue
            for between in range(min(before, row) + 1, max(before, row)):
                frame.write(x, between, "│", series.ink)
            frame.write(x, before, "╮" if row > before else "╯", series.ink)
            frame.write(x, row, "╰" if row > before else "╭", series.ink)
        if heights:
            frame.write(self.label_width + len(heights), heights[-1], series.tag, series.ink)
