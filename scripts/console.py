"""Run a program on a real pseudo-terminal and emulate its screen, for tests, benchmarks and pictures."""

import os
import re
import select
import sys
import time
from collections.abc import Mapping, Sequence
from contextlib import suppress
from typing import Any, Self

import pyte
from ptyprocess import PtyProcess

MAZETUI = (sys.executable, "-m", "mazetui")
UP, DOWN, RIGHT, LEFT = (f"\x1b[{letter}" for letter in "ABCD")
# pyte does not know the keyboard protocol or mode requests, and would show their tails as text.
_UNKNOWN_TO_PYTE = re.compile(rb"\x1b\[([<>]\d*u|\?\d+\$p)")


class Console:
    def __init__(
        self,
        command: Sequence[str],
        size: tuple[int, int] = (80, 24),
        env: Mapping[str, str] | None = None,
        answers: bool = True,
        **spawning: Any,
    ) -> None:
        """An empty value in `env` removes that variable. Like a real terminal, it `answers` status requests."""
        self._answers, self._answered_up_to = answers, 0
        variables = {**os.environ, "TERM": "xterm-256color", "COLORTERM": "truecolor", "LC_ALL": "C.UTF-8"}
        variables |= {"NO_COLOR": "", "COLUMNS": "", "LINES": "", **(env or {})}
        #: Set it to read as slowly as a slow line would.
        self.bytes_per_second: int | None = None
        self.screen = pyte.Screen(*size)
        self.received = bytearray()
        self._emulator, self._emulated = pyte.ByteStream(self.screen), 0
        self.began = time.perf_counter()
        environment = {name: value for name, value in variables.items() if value}
        self.process = PtyProcess.spawn(list(command), env=environment, dimensions=size[::-1], **spawning)

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *exception: object) -> None:
        if self.process.isalive():
            self.process.kill(9)
        self.process.close(force=True)

    @property
    def text(self) -> str:
        self._emulator.feed(_UNKNOWN_TO_PYTE.sub(b"", bytes(self.received[self._emulated :])))
        self._emulated = len(self.received)
        return "\n".join(self.screen.display)

    def type(self, keys: str | bytes) -> None:
        os.write(self.process.fd, keys.encode() if isinstance(keys, str) else keys)

    def take(self, timeout: float) -> int:
        """Wait for one piece of output, and return its size."""
        piece = b""
        if select.select([self.process.fd], [], [], timeout)[0]:
            with suppress(OSError):
                piece = os.read(self.process.fd, 256 if self.bytes_per_second else 2**16)
            time.sleep(len(piece) / self.bytes_per_second if self.bytes_per_second else 0)
            if not piece:
                time.sleep(min(timeout, 0.005))
        self.received += piece
        while self._answers and (at := self.received.find(b"\x1b[5n", self._answered_up_to)) >= 0:
            self._answered_up_to = at + 1
            with suppress(OSError):
                self.type("\x1b[0n")
        return len(piece)

    def listen(self, seconds: float) -> int:
        """Take output for a while, and return how many bytes came."""
        end, count = time.perf_counter() + seconds, 0
        while (left := end - time.perf_counter()) > 0:
            count += self.take(left)
        return count

    def expect(self, pattern: str, timeout: float = 60) -> re.Match[str]:
        end = time.perf_counter() + timeout
        while not (found := re.search(pattern, self.text)):
            if time.perf_counter() > end:
                raise TimeoutError(f"{pattern!r} never appeared on:\n{self.text}")
            self.take(0.05)
        return found

    def resize(self, columns: int, lines: int) -> None:
        self.screen.resize(lines, columns)
        self.process.setwinsize(lines, columns)

    def wait(self, timeout: float = 20) -> int:
        """The exit status, or minus the signal that ended it."""
        end = time.perf_counter() + timeout
        while self.process.isalive():
            if time.perf_counter() > end:
                raise TimeoutError(f"still running:\n{self.text}")
            self.take(0.01)
        while self.take(0.01):
            pass
        return int(-self.process.signalstatus if self.process.signalstatus else self.process.exitstatus)
