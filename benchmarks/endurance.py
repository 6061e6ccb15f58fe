"""Memory over ten minutes of `watch --speed max`."""

import psutil

from benchmarks.table import header, row
from scripts.console import MAZETUI, Console


def main() -> None:
    header("Minute", "Resident MB", "Times the first minute's")
    with Console([*MAZETUI, "watch", "complex-looped", "--episodes", "1e12", "--speed", "max"]) as console:
        console.expect("episode")
        sizes = []
        for minute in range(1, 11):
            console.listen(60)
            sizes.append(psutil.Process(console.process.pid).memory_info().rss / 2**20)
            row(minute, f"{sizes[-1]:.0f}", f"{sizes[-1] / sizes[0]:.2f}")
            console.type("o")
