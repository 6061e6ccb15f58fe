"""The list of keys."""

from collections.abc import Sequence

from textual.app import ComposeResult
from textual.binding import Binding
from textual.containers import VerticalScroll
from textual.screen import ModalScreen

from mazetui.tui.drawing.frame import Ink
from mazetui.tui.widgets.readout import Readout, inked


class HelpScreen(ModalScreen[None]):
    BINDINGS = [Binding("escape,question_mark,enter,space", "close"), Binding("q", "app.quit")]

    def __init__(self, about: str, keys: Sequence[tuple[str, str]]) -> None:
        super().__init__()
        self._about, self._keys = about, keys

    def compose(self) -> ComposeResult:
        width = max(len(keys) for keys, _ in self._keys) + 2
        with VerticalScroll(classes="dialog") as box:
            box.border_title, box.border_subtitle = "Help", "esc closes"
            yield Readout([[self._about], [""]], classes="wraps")
            yield Readout([[inked(keys.ljust(width), Ink.EXIT, bold=True), text] for keys, text in self._keys])

    def on_click(self) -> None:
        self.action_close()

    def action_close(self) -> None:
        if self.is_active:
            self.dismiss()
