"""Text that changes often. It is built from parts, so nothing in it is ever read as markup."""

from collections.abc import Callable, Iterable, Sequence

from rich.cells import cell_len
from textual.content import Content
from textual.widget import Widget

from mazetui.tui.drawing.frame import Ink
from mazetui.tui.palette import variable

Part = str | tuple[str, str]
Line = Sequence[Part]
#: Lines, or a function from the widget's width and height to them.
Lines = Sequence[Line] | Callable[[int, int], Sequence[Line]]


def inked(text: str, ink: int, bold: bool = False) -> Part:
    return text, f"{'bold ' * bold}{variable(ink)}"


def muted(text: str) -> Part:
    return inked(text, Ink.MUTED)


def bold(text: str) -> Part:
    return text, "bold"


def badge(text: str, colour: int, ink: int = Ink.ON_BADGE) -> Part:
    return text, f"bold {variable(ink)} on {variable(colour)}"


def fact(label: str, *value: Part, width: int = 15) -> Line:
    return [muted(label.ljust(width - 1) + " "), *value]


def length(line: Iterable[Part]) -> int:
    return sum(cell_len(part if isinstance(part, str) else part[0]) for part in line)


class Readout(Widget):
    ALLOW_SELECT = False

    def __init__(self, lines: Lines = (), id: str | None = None, classes: str | None = None) -> None:
        super().__init__(id=id, classes=classes)
        self._source = lines
        self._lines: Sequence[Line] = ()

    def show(self, lines: Lines) -> None:
        self._source, before = lines, self._lines
        if self._current() != before:
            grows = len(self._lines) != len(before) or self.has_class("wraps")
            self.refresh(layout=grows and self.styles.is_auto_height)

    def render(self) -> Content:
        return Content("\n").join(Content.assemble(*line) for line in self._current())

    def _current(self) -> Sequence[Line]:
        self._lines = self._source(*self.size) if callable(self._source) else self._source
        return self._lines
