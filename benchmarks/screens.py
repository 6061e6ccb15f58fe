"""The screens, on a real pseudo-terminal at 80x24."""

import json
import statistics
import subprocess
import sys
import time
from collections.abc import Callable, Sequence

import psutil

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


def first_frames() -> None:
    header("First frame", "Seconds", "Times an empty Textual app")
    empty = first_frame([sys.executable, "-c", EMPTY_APP])
    row("empty app", f"{empty:.2f}", "1.00")
    for line in ("play cross", "race cross"):
        seconds = first_frame([*MAZETUI, *line.split()])
        row(f"`{line}`", f"{seconds:.2f}", f"{seconds / empty:.2f}")


def press(console: Console, keys: str, answer: Callable[[], bool]) -> float:
    """Milliseconds from a key to the output that answers it."""
    began = time.perf_counter()
    console.type(keys)
    while True:
        if console.take(5):
            arrived = time.perf_counter()
            if answer():
                return 1000 * (arrived - began)


def overlay_key(console: Console) -> float:
    def legend() -> str:
        return console.text.splitlines()[-3].split("  ")[0]

    before = legend()
    return press(console, "o", lambda: legend() != before)


def percentiles(milliseconds: list[float]) -> tuple[str, str]:
    return f"{statistics.median(milliseconds):.1f}", f"{statistics.quantiles(milliseconds, n=20)[-1]:.1f}"


def full_speed() -> None:
    header("`watch --speed max`", "Share of headless speed", "Key, median ms", "Key, 95% ms")
    for maze, episodes in (("complex-looped --preset paper", 1_500_000), ("cross", 30_000_000)):
        options = [*maze.split(), "--episodes", str(episodes)]
        report = subprocess.run([*MAZETUI, "train", *options, "--json"], capture_output=True, check=True).stdout
        with Console([*MAZETUI, "watch", *options, "--speed", "max"]) as console:
            console.expect("episode")
            began = time.perf_counter()
            console.expect("Finished")
            share = json.loads(report)["train_seconds"] / (time.perf_counter() - began)
        with Console([*MAZETUI, "watch", *maze.split(), "--episodes", "1e12", "--speed", "max"]) as console:
            console.expect("episode")
            delays = [overlay_key(console) for _ in range(60) if console.listen(0.06) >= 0]
        row(f"`{maze}`", f"{share:.0%}", *percentiles(delays))


def moves() -> None:
    header("A move in", "Key, median ms", "Key, 95% ms", "Bytes a key")
    for line in ("play cross", "race cross", "play random:1001x1001:1 --fog"):
        with Console([*MAZETUI, *line.split()]) as console:
            console.expect("Steps 0")
            console.listen(0.5)
            before, delays = len(console.received), []
            for step in range(1, 61):
                delays.append(press(console, "sw"[step % 2], lambda step=step: f"Steps {step} " in console.text))
                console.listen(0.04)
            row(f"`{line}`", *percentiles(delays), (len(console.received) - before) // 60)


def on_the_wire() -> None:
    header("`watch`, over every overlay", "Most kB/s", "Key, median ms", "Key, 95% ms")
    for line, limit in (("complex-looped", None), ("lake-8x8 --slippery", None), ("lake-8x8 --slippery", 8000)):
        with Console([*MAZETUI, "watch", *line.split(), "--episodes", "1e9", "--speed", "max"]) as console:
            console.expect("episode")
            console.listen(0.5)
            console.bytes_per_second = limit
            rates, delays = [], []
            for _ in range(14):
                delays.append(overlay_key(console))
                rates.append(console.listen(1) / 1000)
            row(f"`{line}`{', read at 8 kB/s' * bool(limit)}", f"{max(rates):.1f}", *percentiles(delays))


def at_rest() -> None:
    header("At rest", "Bytes in 2 s", "Share of a core")
    for line, words in (("", "Campaign"), ("play cross", "Steps"), ("watch cross --speed max", "reached the optimum")):
        with Console([*MAZETUI, *line.split()]) as console:
            console.expect(words)
            console.listen(4)
            process = psutil.Process(console.process.pid)
            process.cpu_percent()
            row(f"`mazetui {line}`", console.listen(2), f"{process.cpu_percent():.1f}%")


def main() -> None:
    for table in (first_frames, moves, full_speed, on_the_wire, at_rest):
        table()
        print()
