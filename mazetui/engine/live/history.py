"""Earlier moments of some runs to go back to, in bounded memory."""

import time
from collections.abc import Sequence

from mazetui.engine.training import NEVER, Checkpoint, Run

MOST_BYTES = 96 * 2**20
MOST_MOMENTS = 64
_MOMENTS_IN_A_RUN = 40


class History:
    """Keeps a moment every fortieth of the run or every second. When full, it drops every other one."""

    def __init__(self, runs: Sequence[Run]) -> None:
        self._runs = runs
        self.enabled = bool(runs) and all(run.learner.can_rewind for run in runs)
        self.moments: list[tuple[Checkpoint, ...]] = []
        #: The moment that the runs have been taken back to, or None if they are in the present.
        self.position: int | None = None
        self._sparseness = 1
        self._last_taken = 0.0
        if self.enabled:
            self._take()

    @property
    def next_episode(self) -> int:
        """Training must pause here to be recorded."""
        if not self.enabled:
            return NEVER
        episodes = self._runs[0].plan.settings.episodes
        last = self.moments[-1 if self.position is None else self.position]
        return int(min(each.progress.episodes for each in last) + 1 + episodes * self._sparseness // _MOMENTS_IN_A_RUN)

    def record(self) -> None:
        """Call after the runs have moved on."""
        if self.enabled:
            self.branch()
            episodes = min((run.progress.episodes for run in self._runs if not run.finished), default=NEVER)
            if episodes >= self.next_episode or time.monotonic() > self._last_taken + self._sparseness:
                self._take()

    def branch(self) -> None:
        """Going on from the past forgets the old future."""
        if self.position is not None:
            del self.moments[self.position + 1 :]
            self.position = None

    def travel(self, by: int) -> None:
        if self.position is None:
            self._take()
            self.position = len(self.moments) - 1
        self.position = max(0, min(len(self.moments) - 1, self.position + by))
        for run, checkpoint in zip(self._runs, self.moments[self.position], strict=True):
            run.rewind(checkpoint)

    def _take(self) -> None:
        self._last_taken = time.monotonic()
        moment = tuple(run.checkpoint() for run in self._runs)
        if self.moments and [each.identity for each in moment] == [each.identity for each in self.moments[-1]]:
            return
        size = sum(each.size for each in moment)
        if len(self.moments) >= max(2, min(MOST_MOMENTS, MOST_BYTES // size)):
            self.moments, self._sparseness = self.moments[::2], 2 * self._sparseness
        self.moments.append(moment)
