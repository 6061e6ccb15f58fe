"""One worker thread owns the runs. It takes commands, and leaves the latest picture in a slot."""

import queue
import threading
import time
from collections.abc import Callable, Sequence
from concurrent.futures import Future
from dataclasses import dataclass
from functools import partial
from pathlib import Path

from mazetui.engine.changes import Edit
from mazetui.engine.keeper import Keeper
from mazetui.engine.live.history import History
from mazetui.engine.live.judge import Judge, Verdict
from mazetui.engine.live.pace import Pace
from mazetui.engine.snapshot import Snapshot
from mazetui.engine.steps import StepReport
from mazetui.engine.training import NEVER, Run, Slicer

_NAP_SECONDS = 0.02
# How long quitting waits for a slice to end. A network that has not answered by then keeps its last checkpoint.
_PATIENCE_SECONDS, _PATIENCE_WITH_A_NETWORK = 10.0, 0.5
# Taking a snapshot may use this share of the time, which matters on large maps.
_SNAPSHOT_SHARE = 0.03


@dataclass(frozen=True)
class Status:
    snapshots: tuple[Snapshot, ...]
    verdicts: tuple[Verdict, ...]
    #: The last step of each run, if it was taken by itself.
    reports: tuple[StepReport | None, ...]
    #: After a rewind: which of how many moments is shown.
    moment: tuple[int, int] | None
    steps_per_second: float

    @property
    def finished(self) -> bool:
        return all(snapshot.progress.finished for snapshot in self.snapshots)


class Trainer:
    def __init__(
        self,
        starters: Sequence[Callable[[], Run]],
        speed: float | None = None,
        save_to: Path | None = None,
        labels: Sequence[str] = (),
    ) -> None:
        """Each of `starters` makes a run. They are called on the worker, since compiling takes seconds."""
        self.pace = Pace(speed)
        self.paused = False
        self.runs: list[Run] = []
        self.error: Exception | None = None
        self.keepers: list[Keeper] = []
        self._starters, self._save_to, self._labels = starters, save_to, labels or [""] * len(starters)
        self._has_stopped = threading.Event()
        self._status: Status | None = None
        self._wanted = False
        self._stopping = False
        self._commands: queue.SimpleQueue[Callable[[], None]] = queue.SimpleQueue()
        self._on_news: Callable[[], object] = lambda: None
        self._thread = threading.Thread(target=self._work, name="trainer", daemon=True)
        self._judges = [Judge() for _ in starters]
        self._reports: list[StepReport | None] = []
        self.history = History([])
        self._next_snapshot_at = 0.0
        self._rate, self._rate_mark = 0.0, (time.perf_counter(), 0)

    def start(self, on_news: Callable[[], object] = lambda: None) -> None:
        """`on_news` is called, on the worker, after a command, at the end and on an error."""
        self._on_news = on_news
        self._thread.start()

    def latest(self) -> Status | None:
        """The newest status, or None before the first. Reading it asks for a newer one."""
        self._wanted = True
        return self._status

    def send[Result](self, command: Callable[[], Result]) -> Future[Result]:
        """Have the worker call `command` between two slices."""
        future: Future[Result] = Future()

        def obey() -> None:
            try:
                future.set_result(command())
            except Exception as error:
                future.set_exception(error)

        self._commands.put(obey)
        return future

    def pause(self, paused: bool) -> None:
        self.paused = paused
        self.send(lambda: None)

    def step(self, action: int | None = None) -> Future[None]:
        """Pause, and take one explained step, with `action` if one is given."""

        def step() -> None:
            self._reports = [run.step(action) for run in self.runs]
            self.history.record()

        self.paused = True
        return self.send(step)

    def change(self, edit: Callable[[Run], Edit | None]) -> Future[str]:
        """Make the same change to every run that `edit` has one for. The result describes it."""

        def change() -> str:
            edits = [(run, each) for run in self.runs if (each := edit(run))]
            self.history.branch()
            for run, each in edits:
                run.change(each)
            self._reports = []
            self.pace.start_over(self.runs[0].progress.fraction)
            return edits[0][1].description if edits else ""

        return self.send(change)

    def travel(self, moments: int) -> Future[None]:
        """Pause, and go back or forward in the history."""

        def travel() -> None:
            self.history.travel(moments)
            self._reports = []
            self.pace.start_over(self.runs[0].progress.fraction)

        self.paused = True
        return self.send(travel)

    def shift_speed(self, by: int) -> None:
        self.pace.shift(by, self.pace.floor if self.pace.is_visible else self._rate)

    def stop(self) -> None:
        """End the worker, which saves the runs. One that has yet to make them is left behind."""
        self._stopping = True
        self.send(lambda: None)
        has_network = any(run.plan.agent.extra for run in self.runs)
        if self.runs and self._has_stopped.wait(_PATIENCE_WITH_A_NETWORK if has_network else _PATIENCE_SECONDS):
            self._thread.join()

    def _work(self) -> None:
        try:
            self.runs = [starter() for starter in self._starters]
            self.keepers = [
                Keeper(run, self._save_to, True, label) for run, label in zip(self.runs, self._labels, strict=True)
            ]
            self.history = History(self.runs)
            self._slicers = [Slicer() for _ in self.runs]
            self._publish(news=True)
            self._loop()
            self._has_stopped.set()
            for keeper in self.keepers:
                if keeper.run.progress.env_steps:
                    keeper.finish()
        except Exception as error:
            self.error = error
            self._on_news()
        finally:
            self._has_stopped.set()
            for run in self.runs:
                run.close()

    def _loop(self) -> None:
        last, busy = time.perf_counter(), False
        while not self._stopping:
            resting = self.paused or all(run.finished for run in self.runs)
            try:
                self._commands.get(block=resting or not busy, timeout=None if resting else _NAP_SECONDS)()
                if self._commands.empty() and not self._stopping:
                    self._publish(news=True)
            except queue.Empty:
                pass
            now = time.perf_counter()
            seconds, last = now - last, now
            if not (resting or self.paused or self._stopping):
                self.pace.tick(seconds)
                busy, self._reports = self._advance(), []
                self.history.record()
                finished = all(run.finished for run in self.runs)
                for keeper in self.keepers:
                    keeper.tick(at_once=keeper.run.finished)
                if finished or (self._wanted and now >= self._next_snapshot_at):
                    self._publish(news=finished)

    def _advance(self) -> bool:
        """One slice for each run that is due. Returns whether more is due at once."""
        going = [(run, slicer) for run, slicer in zip(self.runs, self._slicers, strict=True) if not run.finished]
        if not going:
            return False
        pace = self.pace
        most = min(slicer.steps for _, slicer in going)
        if pace.is_visible:
            steps = pace.take(most)
            for run, _ in going:
                run.advance(steps)
            return False

        # Too fast to follow: the run that is behind goes next, which keeps them all at the same episode.
        run, slicer = min(going, key=lambda pair: pair[0].progress.episodes)
        progress = run.progress
        level = max(other.progress.episodes for other, _ in going) + run.curve.interval if going[1:] else NEVER
        level = min(level, max(self.history.next_episode, progress.episodes + 1))
        if progress.fraction < pace.fraction_due:
            per_fraction = progress.episodes / progress.fraction if progress.episodes else 0
            due = max(progress.episodes + 1, int(pace.fraction_due * per_fraction))
            slicer.run(partial(run.advance, until_episode=min(level, due)))
            return True
        steps = pace.take(slicer.steps)
        if steps == slicer.steps:
            slicer.run(partial(run.advance, until_episode=level))
            return True
        run.advance(steps, level)
        return False

    def _publish(self, news: bool) -> None:
        began = time.perf_counter()
        self._wanted = False
        snapshots = tuple(run.snapshot() for run in self.runs)
        verdicts = tuple(judge.verdict(snapshot) for judge, snapshot in zip(self._judges, snapshots, strict=True))
        reports = tuple(self._reports or [None] * len(snapshots))
        position = self.history.position
        moment = None if position is None else (position + 1, len(self.history.moments))
        self._measure_rate(began, sum(snapshot.progress.env_steps for snapshot in snapshots))
        self._status = Status(snapshots, verdicts, reports, moment, self._rate)
        self._next_snapshot_at = began + min(1.0, (time.perf_counter() - began) / _SNAPSHOT_SHARE)
        if news:
            self._on_news()

    def _measure_rate(self, now: float, steps: int) -> None:
        then, before = self._rate_mark
        if now - then >= 0.5:
            self._rate, self._rate_mark = max(0, steps - before) / (now - then), (now, steps)
