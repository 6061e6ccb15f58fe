"""The unit of work that goes to a core or to another machine: runs that can share a kernel."""

import itertools
import math
import platform
import time
from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass
from functools import cache, partial
from importlib.metadata import version
from typing import Any

import numpy as np

from mazetui.engine.agents.tabular_settings import TabularSettings
from mazetui.engine.policy import FrozenPolicy
from mazetui.engine.training import Run, Slicer, advance_together, unfinished_neighbours
from mazetui.experiments.design import Configuration

Row = dict[str, Any]
Job = tuple[Configuration, int]
#: Told how many runs' worth of the unfinished work is done.
OnProgress = Callable[[float], object]
CURVE_POINTS = 51
# More lanes than this only crowd each other out of the processor's cache.
_MOST_RUNS_IN_A_BATCH = 6
_MOST_STATES_IN_A_BATCH = 2**20


@dataclass(frozen=True)
class Finished:
    key: str
    seed: int
    row: Row
    #: The frozen score at even shares of the run.
    curve: list[float]


@dataclass(frozen=True)
class BatchResult:
    runs: list[Finished]
    #: When training began and ended, by the wall clock.
    span: tuple[float, float]


def into_batches(jobs: Sequence[Job], workers: int) -> Iterator[list[Job]]:
    """Even batches, and enough of them to keep every worker busy."""
    rounds = math.ceil(len(jobs) / workers / _MOST_RUNS_IN_A_BATCH)
    size = math.ceil(len(jobs) / workers / max(1, rounds))
    for (world, _, memory, skips_bumps), group in itertools.groupby(jobs, lambda job: _kernel_of(job[0])):
        members = list(group)
        fitting = _MOST_STATES_IN_A_BATCH // (world.cells * memory.states) if skips_bumps is not None else 1
        count = math.ceil(len(members) / max(1, min(size, fitting)))
        yield from (members[len(members) * n // count : len(members) * (n + 1) // count] for n in range(count))


def run_batch(jobs: Sequence[Job], report: OnProgress = lambda runs: None) -> BatchResult:
    try:
        return _train(jobs, report)
    except Exception as error:
        if len(jobs) == 1:
            return failed(jobs, error)
    # One of them is at fault, and the others should not pay for it.
    singles = [run_batch([job]) for job in jobs]
    return BatchResult([single.runs[0] for single in singles], (singles[0].span[0], singles[-1].span[1]))


def failed(jobs: Sequence[Job], error: BaseException) -> BatchResult:
    def row(configuration: Configuration, seed: int) -> Row:
        cause = str(error).partition("\n")[0] or type(error).__name__
        return {
            "maze": configuration.world.name,
            **configuration.plan(seed).to_json(),
            "finished": False,
            "error": cause,
        }

    return BatchResult([Finished(each.key, seed, row(each, seed), []) for each, seed in jobs], (time.time(),) * 2)


def _kernel_of(configuration: Configuration) -> tuple[Any, ...]:
    plan = configuration.any_plan
    is_tabular = isinstance(plan.settings, TabularSettings)
    return configuration.world, plan.agent.name, plan.memory, plan.settings.skip_bumps if is_tabular else None


def _train(jobs: Sequence[Job], report: OnProgress) -> BatchResult:
    runs = Run.batch(jobs[0][0].world, [configuration.plan(seed) for configuration, seed in jobs], CURVE_POINTS - 1)
    try:
        began, slicer = time.time(), Slicer()
        while going := unfinished_neighbours(runs):
            report(sum(1 if run.finished else run.progress.fraction for run in runs))
            slicer.run(partial(advance_together, going))
        span = (began, time.time())
        return BatchResult([_finished(job, run) for job, run in zip(jobs, runs, strict=True)], span)
    finally:
        for run in runs:
            run.close()


def _finished(job: Job, run: Run) -> Finished:
    save = run.to_save()
    row, progress, points = save.to_json(), save.progress, save.curve
    row["training_success"] = progress.wins / progress.lessons if progress.lessons else None
    if isinstance(save.player, FrozenPolicy):
        row["nonzero_values"] = int(np.count_nonzero(np.nan_to_num(save.player.values, neginf=0)))
    curve = np.interp(np.linspace(0, progress.episodes, CURVE_POINTS), points["episodes"], points["frozen"])
    return Finished(job[0].key, job[1], row | {"versions": versions(run.plan.agent.extra)}, curve.tolist())


@cache
def versions(extra: str) -> dict[str, str]:
    packages = ["mazetui", "numpy", "numba"] + ["torch", "stable-baselines3"] * (extra == "deep")
    return {"python": platform.python_version()} | {name: version(name) for name in packages}
