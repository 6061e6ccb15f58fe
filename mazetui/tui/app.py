"""The app: themes, the command palette and the first screen. Screens do the rest."""

from collections.abc import Iterable
from functools import partial

from textual.app import App, SystemCommand
from textual.binding import Binding
from textual.screen import Screen

from mazetui.engine.errors import MazetuiError
from mazetui.engine.game.records import Records
from mazetui.tui.palette import DARK, LIGHT, Palette
from mazetui.tui.screens.base import Page


class MazeApp(App[None]):
    TITLE = "mazetui"
    CSS_PATH = "app.tcss"
    BINDINGS = [Binding("ctrl+c", "quit", show=False, priority=True)]

    def __init__(self, first: Screen[None], fps: float = 10) -> None:
        super().__init__()
        self.fps = fps
        self.can_send_frame = True
        self._first = first
        #: What ended the app early, for the command line to report.
        self.failure: MazetuiError | None = None
        self.animation_level = "none"
        self.register_theme(DARK)
        self.register_theme(LIGHT)
        self.records = Records()
        remembered = self.records.preference("theme")
        self.theme = remembered if remembered and remembered in self.available_themes else DARK.name
        #: Lines to print once the terminal is restored.
        self.farewells: list[str] = []

    def get_css_variables(self) -> dict[str, str]:
        variables, dark = super().get_css_variables(), self.current_theme.dark
        # The terminal's own colours cannot be blended, so the board keeps ours.
        own = (DARK if dark else LIGHT).to_color_system().generate() if self.current_theme.ansi else variables
        self.palette = Palette(own["background"], own["foreground"], dark)
        self.theme_variables = variables | self.palette.variables
        return self.theme_variables

    def get_system_commands(self, screen: Screen[object]) -> Iterable[SystemCommand]:
        for binding in screen.commands() if isinstance(screen, Page) else ():
            action = partial(screen.run_action, binding.action)
            yield SystemCommand(binding.tooltip, f"Key: {binding.key_display}", action)
        yield SystemCommand("Change the theme", "Light and dark themes", self.action_change_theme)

    def on_mount(self) -> None:
        self.push_screen(self._first)
        self.watch(self, "theme", self._remember_theme, init=False)
        if self.records.problem:
            self.notify(self.records.problem, severity="error", markup=False)

    def _remember_theme(self, theme: str) -> None:
        self.records.prefer("theme", theme)

    def fail(self, error: MazetuiError) -> None:
        self.failure = error
        self.exit(return_code=1)
