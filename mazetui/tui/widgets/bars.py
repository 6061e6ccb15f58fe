"""The first and the last line of every screen."""

from collections.abc import Sequence

from rich.cells import set_cell_size
from textual import events

from mazetui.tui.drawing.frame import Ink
from mazetui.tui.widgets.readout import Line, Part, Readout, bold, inked, length

#: A key as it is shown, what it does, and the action that a click runs.
Hint = tuple[str, str, str]


class TitleBar(Readout):
    def announce(self, name: str, detail: str, status: Line) -> None:
        """The status always shows; the detail and then the name give way to it."""

        def lines(width: int, height: int) -> list[Line]:
            room = max(0, width - length(status) - 2)
            title = set_cell_size(f"{name} · {detail}" if detail else name, room)
            return [[bold(title[: len(name)]), title[len(name) :], "  ", *status]]

        self.show(lines)


class KeyBar(Readout):
    """Hints in order of importance. Those that do not fit are left out, except the last two."""

    def __init__(self) -> None:
        super().__init__()
        self._ends: list[tuple[int, str]] = []

    def offer(self, hints: Sequence[Hint]) -> None:
        def parts(hint: Hint) -> list[Part]:
            return [inked(hint[0], Ink.EXIT, bold=True), f" {hint[1]}  "]

        def lines(width: int, height: int) -> list[Line]:
            shown = list(hints)
            while len(shown) > 2 and sum(length(parts(hint)) for hint in shown) > width + 2:
                del shown[-3]
            line: list[Part] = []
            self._ends = []
            for hint in shown:
                line += parts(hint)
                self._ends.append((length(line), hint[2]))
            return [line]

        self.show(lines)

    async def on_click(self, event: events.Click) -> None:
        if action := next((action for end, action in self._ends if event.x < end), ""):
            await self.screen.run_action(action)
