"""Where batches run: in this process, on this machine's cores, or on a Dask cluster."""

import itertools
import logging
from collections.abc import Callable, Iterator, Sequence
from concurrent.futures import FIRST_COMPLETED, Executor, Future, wait
from contextlib import closing, contextmanager

lazy from distributed import Client
lazy from loky import cpu_count

from mazetui.engine.errors import MazetuiError
from mazetui.engine.extras import require_extra
from mazetui.experiments.batches import BatchResult, Job, OnProgress, failed, into_batches, run_batch
from mazetui.experiments.pool import NEWS_SECONDS, LocalPool

_CONNECT_SECONDS = 10


def core_count() -> int:
    return int(cpu_count())


def run_jobs(
    jobs: Sequence[Job], workers: int | None, scheduler: str | None, report: OnProgress
) -> Iterator[BatchResult]:
    """Results in the order in which they end. A cluster makes no `report` on the batches under way."""
    if scheduler:
        with _cluster(scheduler) as (executor, threads):
            yield from _spread(lambda batch: executor.submit(run_batch, batch), jobs, threads, lambda: None)
    elif (workers := min(workers or core_count(), len(jobs))) > 1:
        with closing(LocalPool(workers)) as pool:
            yield from _spread(pool.submit, jobs, workers, lambda: report(pool.runs_under_way()))
    else:
        yield from (run_batch(batch, report) for batch in into_batches(jobs, 1))


def _spread(
    submit: Callable[[list[Job]], Future[BatchResult]], jobs: Sequence[Job], workers: int, poll: Callable[[], object]
) -> Iterator[BatchResult]:
    """Only a few batches are in flight at a time, so that memory does not grow with the sweep."""
    waiting = into_batches(jobs, workers)
    flying: dict[Future[BatchResult], list[Job]] = {}
    while True:
        for batch in itertools.islice(waiting, 2 * workers - len(flying)):
            flying[submit(batch)] = batch
        if not flying:
            return
        for future in wait(flying, NEWS_SECONDS, FIRST_COMPLETED).done:
            batch = flying.pop(future)
            error = MazetuiError("The cluster dropped it.") if future.cancelled() else future.exception()
            yield failed(batch, error) if error else future.result()
        poll()


@contextmanager
def _cluster(address: str) -> Iterator[tuple[Executor, int]]:
    require_extra("cluster", "--scheduler")
    logging.getLogger("distributed").setLevel(logging.CRITICAL)
    try:
        client = Client(address, timeout=_CONNECT_SECONDS, set_as_default=False)
    except OSError, ValueError, RuntimeError:
        raise MazetuiError(f"No Dask scheduler answers at {address}. Start one with 'dask scheduler'.") from None
    with client:
        try:
            client.wait_for_workers(1, timeout=6 * _CONNECT_SECONDS)
        except TimeoutError:
            raise MazetuiError(f"The scheduler has no workers. Start some with 'dask worker {address}'.") from None
        yield client.get_executor(pure=False), sum(client.nthreads().values())
