"""Run many configurations over many seeds, and sum them up."""

import hashlib
import math
import statistics
import tempfile
from collections.abc import Callable, Sequence
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any

import numpy as np

from mazetui.engine import places
from mazetui.engine.arrays import Floats
from mazetui.engine.errors import MazetuiError
from mazetui.engine.files import check_writable
from mazetui.engine.score import stated_gap
from mazetui.engine.solve import solve
from mazetui.experiments.batches import CURVE_POINTS, Finished, Row
from mazetui.experiments.design import Configuration
from mazetui.experiments.journal import Journal
from mazetui.experiments.workers import run_jobs

JOURNAL, RESULTS = "journal.jsonl", "results.json"


@dataclass(frozen=True)
class Estimate:
    mean: float
    stderr: float

    @classmethod
    def of(cls, samples: Sequence[float]) -> Estimate:
        spread = statistics.stdev(samples) / math.sqrt(len(samples)) if len(samples) > 1 else 0.0
        return cls(statistics.fmean(samples) if samples else math.nan, spread)

    def __format__(self, style: str) -> str:
        return f"{self.mean:{style}} ± {self.stderr:{style}}"


@dataclass
class Group:
    """The runs of one configuration."""

    configuration: Configuration
    by_seed: dict[int, Row] = field(default_factory=dict)
    #: The sums of the curves and of their squares, so that no curve need be kept.
    _sums: Floats = field(default_factory=lambda: np.zeros((2, CURVE_POINTS)))

    def add(self, run: Finished) -> None:
        self.by_seed[run.seed] = run.row
        if run.curve:
            self._sums += np.power(run.curve, [[1], [2]])

    @property
    def rows(self) -> list[Row]:
        return [self.by_seed[seed] for seed in sorted(self.by_seed)]

    def column(self, name: str) -> list[float]:
        return [row[name] for row in self.rows if "error" not in row]

    @property
    def measure(self) -> str:
        return "success" if self.configuration.world.is_lake else "total_steps"

    @property
    def score(self) -> Estimate:
        return Estimate.of(self.column(self.measure))

    @property
    def curve(self) -> tuple[Floats, Floats, Floats]:
        """Episodes, the mean frozen score, and its standard error."""
        episodes = self.column("episodes")
        mean, square = self._sums / max(1, len(episodes))
        stderr = np.sqrt(np.maximum(0, square - mean**2) / max(1, len(episodes) - 1))
        return np.linspace(0, max(1, statistics.fmean(episodes or [1])), CURVE_POINTS), mean, stderr

    @property
    def finds_all(self) -> bool:
        world = self.configuration.world
        if world.is_lake:
            return any(self.column("success"))
        return all(found == len(world.live_exits) for found in self.column("exits_found"))

    def to_json(self) -> Row:
        world, score, done = self.configuration.world, self.score, len(self.column(self.measure))
        plan, optimum = self.configuration.any_plan.to_json(), solve(world).optimum
        del plan["seed"]
        figures = {"mean": score.mean, "stderr": score.stderr, "gap": stated_gap(world, score.mean, self.finds_all)}
        names = {"maze": world.name, "label": self.configuration.label, "measure": self.measure}
        rules = {"success_rate": world.success_rate, "step_limit": world.step_limit}
        counts = {"runs": done, "failed": len(self.by_seed) - done, "optimum": optimum}
        return names | counts | (figures if done else dict.fromkeys(figures)) | rules | plan


@dataclass
class Sweep:
    groups: list[Group]
    #: The steps and the wall time of the training done in this call; resumed runs add to neither.
    env_steps: int = 0
    train_seconds: float = 0.0
    resumed: int = 0

    @property
    def runs(self) -> list[Row]:
        return [row for group in self.groups for row in group.rows]

    @property
    def summary(self) -> list[Row]:
        return [group.to_json() for group in self.groups]

    def to_json(self) -> dict[str, Any]:
        totals = {"env_steps": self.env_steps, "train_seconds": self.train_seconds, "resumed": self.resumed}
        return {"runs": self.runs, "summary": self.summary, **totals}


@dataclass(frozen=True)
class Venue:
    """Where a sweep runs, and where it keeps its finished runs."""

    jobs: int | None = None
    scheduler: str | None = None
    out: Path | None = None
    #: Called with the share of this call's runs that is done.
    on_progress: Callable[[float], object] = lambda fraction: None
    #: Whether the results of another sweep in `out` may be replaced.
    force: bool = False


def run_sweep(configurations: Sequence[Configuration], venue: Venue) -> Sweep:
    groups = {each.key: Group(each) for each in configurations}
    sweep, journal = Sweep(list(groups.values())), Journal(_journal_path(configurations, venue.out))
    for run in journal.read():
        group = groups.get(run.key)
        if not group or run.seed not in group.configuration.seeds:
            _check_replaceable(venue)
        elif run.seed not in group.by_seed:
            group.add(run)
            sweep.resumed += 1

    jobs = [(g.configuration, seed) for g in sweep.groups for seed in g.configuration.seeds if seed not in g.by_seed]
    spans, done, shown = [], 0, 0.0

    def report(under_way: float) -> None:
        nonlocal shown
        # A batch that has just ended is for a moment in neither count.
        shown = max(shown, min(1, (done + under_way) / len(jobs)))
        venue.on_progress(shown)

    for result in run_jobs(jobs, venue.jobs, venue.scheduler, report) if jobs else ():
        journal.append([run for run in result.runs if "error" not in run.row])
        for run in result.runs:
            groups[run.key].add(run)
            sweep.env_steps += run.row.get("env_steps", 0)
        spans.append(result.span)
        done += len(result.runs)
        report(0)

    sweep.train_seconds = _time_covered(spans)
    if venue.out is None and not any("error" in row for row in sweep.runs):
        journal.path.unlink(missing_ok=True)
    return sweep


def _check_replaceable(venue: Venue) -> None:
    if venue.out and not venue.force and (venue.out / RESULTS).exists():
        raise MazetuiError(
            f"{venue.out} holds results that this sweep would leave out. Choose another --out, or add --force."
        )


def _journal_path(configurations: Sequence[Configuration], out: Path | None) -> Path:
    """Without a folder of its own, a sweep keeps its journal among the user's files until it is complete."""
    if out:
        return out / JOURNAL
    name = hashlib.sha256(repr([(each.key, each.seeds) for each in configurations]).encode()).hexdigest()[:16]
    path = places.home() / "sweeps" / f"{name}.jsonl"
    try:
        check_writable(path, force=True)
    except MazetuiError:
        return Path(tempfile.mkdtemp(prefix="mazetui-")) / JOURNAL
    return path


def _time_covered(spans: Sequence[tuple[float, float]]) -> float:
    total = reached = 0.0
    for began, ended in sorted(spans):
        total, reached = total + max(0, ended - max(began, reached)), max(reached, ended)
    return total
