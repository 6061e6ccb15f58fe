"""This machine's cores. loky's pool needs no `__main__` guard in the caller, and is made anew if a worker dies."""

import itertools
import os
import signal
import threading
import time
from concurrent.futures import Future
from multiprocessing import Pipe
from typing import Any

lazy from loky import get_reusable_executor

from mazetui.experiments.batches import BatchResult, Job, run_batch

NEWS_SECONDS = 0.25
#: In a worker: the number of its batch, and how many runs' worth of that is done.
_news: tuple[int, float] = (-1, 0.0)


class LocalPool:
    def __init__(self, workers: int) -> None:
        self._workers, self._numbers = workers, itertools.count()
        self._reader, self._writer = Pipe(duplex=False)
        self._futures: dict[int, Future[BatchResult]] = {}
        self._done: dict[int, float] = {}

    def submit(self, batch: list[Job]) -> Future[BatchResult]:
        number = next(self._numbers)
        self._futures[number] = self._executor().submit(_run_with_news, batch, number)
        return self._futures[number]

    def runs_under_way(self) -> float:
        """How many runs' worth the unfinished batches have done."""
        while self._reader.poll():
            self._done.update([self._reader.recv()])
        self._futures = {number: future for number, future in self._futures.items() if not future.done()}
        self._done = {number: self._done.get(number, 0) for number in self._futures}
        return sum(self._done.values())

    def close(self) -> None:
        self._executor().shutdown(kill_workers=True)

    def _executor(self) -> Any:
        return get_reusable_executor(
            self._workers, timeout=60, initializer=_set_up, initargs=(os.getpid(), self._writer)
        )


def _run_with_news(batch: list[Job], number: int) -> BatchResult:
    def report(runs: float) -> None:
        global _news
        _news = (number, runs)

    return run_batch(batch, report)


def _set_up(parent: int, writer: Any) -> None:
    """A worker sends news to its parent, leaves Ctrl-C to it, and does not outlive it."""

    def attend() -> None:
        try:
            while os.getppid() == parent:
                writer.send(_news)  # One short write, so that the workers' news cannot mix.
                time.sleep(NEWS_SECONDS)
        finally:
            os._exit(1)

    signal.signal(signal.SIGINT, signal.SIG_IGN)
    threading.Thread(target=attend, daemon=True).start()
