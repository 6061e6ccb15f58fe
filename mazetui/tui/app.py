"""The app: themes, the command palette, the first screen and the way out. Screens do the rest."""

import asyncio
import os
import signal
from collections.abc import Iterable
from contextlib import suppress
from functools import partial
from typing import Any

from textual import events
from textual._compositor import ChopsUpdate, LayoutUpdate
from textual.app import App, SystemCommand
from textual.binding import Binding
from textual.screen import Screen

from mazetui.engine.errors import MazetuiError
from mazetui.engine.game.records import Records
from mazetui.tui.palette import DARK, LIGHT, Palette
from mazetui.tui.screens.base import Page
from mazetui.tui.terminal.link import STATUS_REQUEST, Link
from mazetui.tui.terminal.shadow import ShadowScreen
lazy from mazetui.tui.terminal.driver import SturdyDriver

_IS_UNIX = os.name == "posix"


class MazeApp(App[None]):
    TITLE = "mazetui"
    CSS_PATH = "app.tcss"
    BINDINGS = [Binding("ctrl+c", "quit", show=False, priority=True)]

    def __init__(self, first: Screen[None], fps: float = 10, ascii_only: bool = False) -> None:
        self.fps, self.ascii_only = fps, ascii_only
        super().__init__()
        self._first = first
        #: What ended the app early, and lines to print once the terminal is restored.
        self.failure: MazetuiError | None = None
        self.farewells: list[str] = []
        self.link, self._shadow, self._send_is_due = Link(), ShadowScreen(self.console), False
        self.animation_level = "none"
        self._offer_themes()
        self.records = Records()
        remembered = self.records.preference("theme")
        self.theme = remembered if remembered and remembered in self.available_themes else DARK.name

    def _offer_themes(self) -> None:
        """Ours first. Those in the terminal's own colours are left out, since the board must blend its colours."""
        stock = list(self.available_themes.values())
        for theme in stock:
            self.unregister_theme(theme.name)
        for theme in (DARK, LIGHT, *(theme for theme in stock if not theme.ansi)):
            self.register_theme(theme)

    def get_driver_class(self) -> Any:
        if not _IS_UNIX:
            return super().get_driver_class()
        return SturdyDriver

    def get_css_variables(self) -> dict[str, str]:
        variables, has_16_colours = super().get_css_variables(), self.console.color_system == "standard"
        self.palette = Palette(
            variables["background"], variables["foreground"], self.current_theme.dark, has_16_colours
        )
        self.theme_variables = variables | self.palette.variables
        return self.theme_variables

    def get_system_commands(self, screen: Screen[object]) -> Iterable[SystemCommand]:
        for binding in screen.commands() if isinstance(screen, Page) else ():
            action = partial(screen.run_action, binding.action)
            yield SystemCommand(binding.tooltip, f"Key: {binding.key_display}", action)
        yield SystemCommand("Change the theme", "Light and dark themes", self.action_change_theme)

    def on_load(self) -> None:
        self._event_loop = asyncio.get_running_loop()
        for number in (signal.SIGINT, signal.SIGTERM, signal.SIGHUP) if _IS_UNIX and not self.is_headless else ():
            self._event_loop.add_signal_handler(number, self.end_soon, number)

    def on_mount(self) -> None:
        self.push_screen(self._first)
        self.watch(self, "theme", lambda theme: self.records.prefer("theme", theme), init=False)
        if self.records.problem:
            self.notify(self.records.problem, severity="error", markup=False)
            self.records.problem = None

    async def on_event(self, event: events.Event) -> None:
        if isinstance(event, events.Key | events.MouseDown | events.Resize):
            self.link.key_pressed()
        if isinstance(event, events.Resize):
            # Some terminals clear or reflow the screen even if its size comes out the same.
            self._shadow.reset(*event.size)
            self.call_after_refresh(self.refresh)
        await super().on_event(event)

    def end_soon(self, signal_number: int) -> None:
        """May be called from any thread. Screens save their work as they are unmounted."""
        with suppress(RuntimeError):  # It has ended already.
            self._event_loop.call_soon_threadsafe(partial(self.exit, return_code=128 + signal_number))

    def fail(self, error: MazetuiError) -> None:
        self.failure = error
        self.exit(return_code=1)

    def _display(self, screen: Screen[Any], renderable: Any) -> None:
        if self.is_headless or not _IS_UNIX or not isinstance(renderable, ChopsUpdate | LayoutUpdate):
            super()._display(screen, renderable)
        elif not self._batch_count:
            self._shadow.update(renderable)
            self._send()

    def _send(self, was_due: bool = False) -> None:
        self._send_is_due &= not was_due
        if self._driver is None or not self._running or self._exit or not self._shadow.is_behind:
            return
        self.link.scale = max(1, self.size.area / (80 * 24))
        if wait := 0.02 if getattr(self._driver, "is_stalled", False) else self.link.wait():
            if not self._send_is_due:
                self._send_is_due = True
                self._event_loop.call_later(wait, self._send, True)
        elif text := self._shadow.catch_up():
            self.link.sent(len(text.encode(errors="replace")))
            begin, end = ("\x1b[?2026h", "\x1b[?2026l") if self._sync_available else ("", "")
            self._driver.write(f"{begin}{text}{end}{STATUS_REQUEST}")
