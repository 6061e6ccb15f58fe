"""Textual's Unix driver, made to survive stray bytes and terminals that stall or vanish."""

import codecs
import os
import re
import select
import signal
import time
from contextlib import suppress
from typing import Any, cast

from textual._xterm_parser import XTermParser
from textual.drivers.linux_driver import LinuxDriver

from mazetui.tui.drawing.ascii import to_ascii
from mazetui.tui.terminal.link import STATUS_ANSWER
lazy from mazetui.tui.app import MazeApp

# An old-style mouse report carries three raw bytes, which would otherwise be read as keys.
_OLD_MOUSE_REPORT = re.compile(rb"\x1b\[M...", re.DOTALL)
_PATIENCE = 0.4


class _Output:
    """Standard error, unbuffered, for which a vanished terminal is no error."""

    def __init__(self, ascii_only: bool) -> None:
        self._ascii_only = ascii_only
        self.is_writing = False

    def write(self, text: str) -> None:
        data = (to_ascii(text) if self._ascii_only else text).encode(errors="replace")
        self.is_writing = True
        with suppress(OSError):
            while data:
                select.select([], [2], [])
                data = data[os.write(2, data) :]
        self.is_writing = False

    def flush(self) -> None:
        pass

    def fileno(self) -> int:
        return 2


class SturdyDriver(LinuxDriver):
    def __init__(self, app: Any, **options: Any) -> None:
        super().__init__(app, **options)
        self._maze_app = cast("MazeApp", app)
        self._output = _Output(self._maze_app.ascii_only)
        self._file = cast(Any, self._output)

    @property
    def is_stalled(self) -> bool:
        """Whether the last frame is still being written. Textual's queue would block the app once it was full."""
        return self._output.is_writing

    def run_input_thread(self) -> None:
        parser, link = XTermParser(), self._maze_app.link
        decode = codecs.getincrementaldecoder("utf-8")("ignore").decode
        # Answers that arrived after the end would be typed into the user's shell, so they are waited for.
        give_up_at = None
        while not self.exit_event.is_set() or (link.is_answered and link.under_way):
            give_up_at = give_up_at or (time.monotonic() + _PATIENCE if self.exit_event.is_set() else None)
            if give_up_at and time.monotonic() > give_up_at:
                return
            if (data := self._read()) is None:
                self._maze_app.end_soon(signal.SIGHUP)
                return
            link.answered(data.count(STATUS_ANSWER))
            text = decode(_OLD_MOUSE_REPORT.sub(b"", data.replace(STATUS_ANSWER, b"")))
            for message in [*(parser.feed(text) if text else ()), *parser.tick()]:
                self.process_message(message)

    def close(self) -> None:
        if self._writer_thread is not None:
            self._writer_thread._queue.put(None)
            self._writer_thread.join(_PATIENCE)

    def _read(self) -> bytes | None:
        """What has been typed, if anything, or None once the terminal has gone."""
        try:
            return os.read(self.fileno, 4096) or None if select.select([self.fileno], [], [], 0.1)[0] else b""
        except OSError:
            return None
