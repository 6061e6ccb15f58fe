"""A training run: a learner, its curve and its clock, advanced in slices."""

import itertools
import time
from collections.abc import Callable, Sequence
from dataclasses import dataclass, replace
from typing import Any

from mazetui.engine.agents.learner import Learner
from mazetui.engine.agents.registry import Plan, make_plan
from mazetui.engine.arrays import Array
from mazetui.engine.changes import Change, Edit, with_time_to_adapt
from mazetui.engine.curve import Curve
from mazetui.engine.errors import MazetuiError
from mazetui.engine.saves import Save
from mazetui.engine.snapshot import Progress, Snapshot
from mazetui.engine.solve import solve
from mazetui.engine.steps import StepReport
from mazetui.engine.world import World

SLICE_SECONDS = 0.02
NEVER = 2**62


@dataclass(frozen=True, eq=False)
class Checkpoint:
    world: World
    plan: Plan
    progress: Progress
    learner_state: dict[str, Array]
    curve: Curve
    changes: tuple[Change, ...]

    @property
    def identity(self) -> object:
        return self.progress, self.changes

    @property
    def size(self) -> int:
        return sum(array.nbytes for array in self.learner_state.values())


class Run:
    def __init__(self, world: World, plan: Plan, learner: Learner | None = None) -> None:
        solve(world).check_reachable()
        self.learner: Learner = learner or plan.agent.learner_class(world)(world, plan)
        self.curve = Curve(self.learner.curve_interval)
        self.changes: tuple[Change, ...] = ()
        self._episodes_to_adapt = getattr(plan.settings, "episodes", 0) // 2
        self.train_seconds = 0.0
        self.finished = False
        self._take_point()

    @classmethod
    def batch(cls, world: World, plans: Sequence[Plan], curve_points: int) -> list[Run]:
        """Runs for `advance_together`. The plans must share their agent, memory and `skip_bumps`."""
        learners = plans[0].agent.learner_class(world).batch(world, plans)
        for learner in learners:
            learner.curve_points = curve_points
        return [cls(world, plan, learner) for plan, learner in zip(plans, learners, strict=True)]

    @classmethod
    def resume(cls, save: Save) -> Run:
        check_resumable(save)
        assert save.plan
        run = cls(save.world, save.plan)
        try:
            run.learner.restore(save.learner_state)
        except ValueError as error:
            run.close()
            raise MazetuiError(f"{save.label} is damaged: {error}.") from None
        run.curve = Curve(save.curve_interval, save.curve)
        run.finished = run.progress.finished
        run.train_seconds, run.changes = save.train_seconds, save.changes
        return run

    @property
    def world(self) -> World:
        return self.learner.world

    @property
    def plan(self) -> Plan:
        return self.learner.plan

    @property
    def progress(self) -> Progress:
        return self.learner.progress

    def advance(self, steps: int, until_episode: int = NEVER) -> int:
        """Take up to `steps` steps; return how many. How a run is cut into slices never changes its result."""
        began, taken = time.perf_counter(), 0
        while taken < steps and not self.finished and not self.learner.is_due(until_episode):
            stepped = self.learner.advance(steps - taken, min(self.curve.next_due, until_episode))
            if not (stepped or self.learner.is_due(self.curve.next_due)):
                break  # It is in a long update, and the caller must get its turn.
            taken += stepped
            self._take_point()
        self.train_seconds += time.perf_counter() - began
        return taken

    def finish(self, keep_going: Callable[[Run], bool] = lambda run: True) -> None:
        """Advance at full speed, asking `keep_going` between slices."""
        slicer = Slicer()
        while not self.finished and keep_going(self):
            slicer.run(self.advance)

    def step(self, action: int | None = None) -> StepReport | None:
        """One step, explained. With an `action`, the caller drives and the learner learns from that."""
        if self.finished:
            return None
        report = self.learner.explained_step(action, self.curve.next_due)
        self._take_point()
        return report

    def change(self, edit: Edit) -> None:
        """Make a change from `mazetui.engine.changes`. A run near its end is lengthened, to adapt."""
        progress = self.progress
        plan = edit.plan
        if self.finished or edit.world is not self.world:
            plan = with_time_to_adapt(plan, progress.episodes, self._episodes_to_adapt + 1)
        self.learner.reconfigure(edit.world, plan)
        change = Change(progress.episodes, progress.env_steps, edit.what, edit.description)
        # Sliding a setting through several values, with no step between, is one change.
        earlier = self.changes
        if (
            earlier
            and edit.what not in ("wall", "exit")
            and replace(earlier[-1], description=edit.description) == change
        ):
            earlier = earlier[:-1]
        self.changes, self.finished = (*earlier, change), False
        self.curve.add(self.progress, *self.learner.measure())

    def checkpoint(self) -> Checkpoint:
        return Checkpoint(self.world, self.plan, self.progress, self.learner.state(), self.curve.copy(), self.changes)

    def rewind(self, checkpoint: Checkpoint) -> None:
        self.learner.world, self.learner.plan = checkpoint.world, checkpoint.plan
        self.learner.restore(checkpoint.learner_state)
        self.curve, self.changes = checkpoint.curve.copy(), checkpoint.changes
        self.finished = checkpoint.progress.finished

    def snapshot(self) -> Snapshot:
        return Snapshot(self.world, self.plan, self.progress, self.learner.mind(), self.curve.points, self.changes)

    def to_save(self) -> Save:
        mind = self.learner.mind()
        return Save(
            world=self.world,
            player=mind.frozen,
            plan=self.plan,
            progress=self.progress,
            train_seconds=self.train_seconds,
            curve=self.curve.points,
            curve_interval=self.curve.interval,
            changes=self.changes,
            visits=mind.visits,
            learner_state={} if self.finished else self.learner.state(),
        )

    def close(self) -> None:
        self.learner.close()

    def _take_point(self) -> None:
        if self.learner.is_due(self.curve.next_due):
            progress = self.progress
            self.curve.add(progress, *self.learner.measure())
            self.finished = progress.finished


def check_resumable(save: Save) -> None:
    if save.plan is None or not save.learner_state:
        raise MazetuiError(f"{save.label} holds no run that can go on.")


def train_to_end(world: World, **options: Any) -> Save:
    run = Run(world, make_plan(world, **options))
    try:
        run.finish()
        return run.to_save()
    finally:
        run.close()


def unfinished_neighbours(runs: Sequence[Run]) -> list[Run]:
    """The first stretch of a batch that `advance_together` can take. It is empty once all have finished."""
    stretches = itertools.groupby(runs, lambda run: run.finished)
    return next((list(stretch) for finished, stretch in stretches if not finished), [])


def advance_together(runs: Sequence[Run], steps: int) -> int:
    """Advance unfinished neighbours in one `Run.batch` by up to `steps` each, or until one of them finishes."""
    began, taken = time.perf_counter(), 0
    learners, pauses = [run.learner for run in runs], [run.curve.next_due for run in runs]
    while taken < steps and not any(run.finished for run in runs):
        done, due = type(learners[0]).advance_together(learners, steps - taken, pauses)
        taken += done
        for index in due:
            runs[index]._take_point()
            pauses[index] = runs[index].curve.next_due
    for run in runs:
        run.train_seconds += (time.perf_counter() - began) / len(runs)
    return taken


class Slicer:
    """Finds how many steps take about `SLICE_SECONDS`, so that Ctrl-C and commands are seen in time."""

    def __init__(self) -> None:
        self.steps = 64

    def run(self, advance: Callable[[int], int]) -> None:
        began = time.perf_counter()
        taken = advance(self.steps)
        scale = SLICE_SECONDS / max(time.perf_counter() - began, 1e-6)
        if taken >= self.steps or scale < 1:
            self.steps = max(1, int(self.steps * min(max(scale, 0.5), 4)))
