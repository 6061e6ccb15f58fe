"""Where batches run: in this process, on this machine's cores, or on a Dask cluster."""

import itertools
import logging
import os
import signal
import threading
import time
from collections.abc import Iterator, Sequence
from concurrent.futures import FIRST_COMPLETED, Executor, Future, wait
from contextlib import contextmanager
from typing import Any

from mazetui.engine.errors import MazetuiError
from mazetui.engine.extras import require_extra
from mazetui.experiments.batches import BatchResult, Job, failed, into_batches, run_batch

_CONNECT_SECONDS = 10


def core_count() -> int:
    from loky import cpu_count

    return int(cpu_count())


def run_jobs(jobs: Sequence[Job], workers: int | None, scheduler: str | None) -> Iterator[BatchResult]:
    """Results in the order in which they end."""
    if scheduler:
        with _cluster(scheduler) as (executor, threads):
            yield from _spread(executor, jobs, threads)
    elif (workers := min(workers or core_count(), len(jobs))) > 1:
        with _LocalPool(workers) as pool:
            yield from _spread(pool, jobs, workers)
    else:
        yield from map(run_batch, into_batches(jobs, 1))


def _spread(executor: Executor, jobs: Sequence[Job], workers: int) -> Iterator[BatchResult]:
    """Only a few batches are in flight at a time, so that memory does not grow with the sweep."""
    waiting = into_batches(jobs, workers)
    flying: dict[Future[BatchResult], list[Job]] = {}
    while True:
        for batch in itertools.islice(waiting, 2 * workers - len(flying)):
            flying[executor.submit(run_batch, batch)] = batch
        if not flying:
            return
        for future in wait(flying, return_when=FIRST_COMPLETED).done:
            batch = flying.pop(future)
            error = MazetuiError("The cluster dropped it.") if future.cancelled() else future.exception()
            yield failed(batch, error) if error else future.result()


class _LocalPool(Executor):
    """loky's pool needs no `__main__` guard in the caller, and is made anew if a worker dies."""

    def __init__(self, workers: int) -> None:
        self._workers = workers

    def _pool(self) -> Any:
        from loky import get_reusable_executor

        return get_reusable_executor(self._workers, timeout=60, initializer=_follow_parent, initargs=(os.getpid(),))

    def submit(self, fn: Any, /, *args: Any, **kwargs: Any) -> Future[Any]:
        future: Future[Any] = self._pool().submit(fn, *args, **kwargs)
        return future

    def shutdown(self, wait: bool = True, *, cancel_futures: bool = False) -> None:
        self._pool().shutdown(kill_workers=True)


def _follow_parent(parent: int) -> None:
    """A worker leaves Ctrl-C to its parent, and does not outlive it."""

    def watch() -> None:
        while os.getppid() == parent:
            time.sleep(0.2)
        os._exit(1)

    signal.signal(signal.SIGINT, signal.SIG_IGN)
    threading.Thread(target=watch, daemon=True).start()


@contextmanager
def _cluster(address: str) -> Iterator[tuple[Executor, int]]:
    require_extra("cluster", "--scheduler")
    from distributed import Client

    logging.getLogger("distributed").setLevel(logging.CRITICAL)
    try:
        client = Client(address, timeout=_CONNECT_SECONDS, set_as_default=False)
    except (OSError, ValueError, RuntimeError):
        raise MazetuiError(f"No Dask scheduler answers at {address}. Start one with 'dask scheduler'.") from None
    with client:
        try:
            client.wait_for_workers(1, timeout=6 * _CONNECT_SECONDS)
        except TimeoutError:
            raise MazetuiError(f"The scheduler has no workers. Start some with 'dask worker {address}'.") from None
        yield client.get_executor(pure=False), sum(client.nthreads().values())
