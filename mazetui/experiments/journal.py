"""Finished runs, written as they end, so that an interrupted sweep repeats none of them."""

import os
from collections.abc import Iterator, Sequence
from contextlib import suppress
from pathlib import Path

import msgspec

from mazetui.engine.files import explained
from mazetui.experiments.batches import Finished


class Journal:
    """One line of JSON for each run."""

    def __init__(self, path: Path) -> None:
        self.path = path

    def read(self) -> Iterator[Finished]:
        with explained("write", self.path):
            self.path.parent.mkdir(parents=True, exist_ok=True)
            with self.path.open("a+b") as file:
                file.seek(0)
                for line in file:
                    # A kill can cut the last line short; that run is simply made again.
                    with suppress(ValueError, msgspec.MsgspecError):
                        yield msgspec.json.decode(line, type=Finished)

    def append(self, runs: Sequence[Finished]) -> None:
        with explained("write", self.path), self.path.open("ab") as file:
            # Each line also begins with a break, which ends any line that was cut short.
            file.write(b"".join(b"\n" + msgspec.json.encode(run) for run in runs) + b"\n")
            file.flush()
            os.fsync(file.fileno())
