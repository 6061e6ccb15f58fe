"""The screens, on a real pseudo-terminal at 80x24."""

import statistics
import sys
import time
from collections.abc import Sequence

from benchmarks.table import header, row
from scripts.console import MAZETUI, Console

EMPTY_APP = """
from textual.app import App
from textual.widgets import Label
class Empty(App):
    def compose(self):
        yield Label("Steps 0")
Empty().run()
"""


def first_frame(command: Sequence[str], words: bytes = b"Steps 0") -> float:
    def once() -> float:
        with Console(command) as console:
            while words not in console.received:
                console.take(1)
            return time.perf_counter() - console.began

    return statistics.median(once() for _ in range(5))


def main() -> None:
    header("First frame", "Seconds", "Times an empty Textual app")
    empty = first_frame([sys.executable, "-c", EMPTY_APP])
    row("empty app", f"{empty:.2f}", "1.00")
    for line in ("play cross", "race cross"):
        seconds = first_frame([*MAZETUI, *line.split()])
        row(f"`{line}`", f"{seconds:.2f}", f"{seconds / empty:.2f}")
