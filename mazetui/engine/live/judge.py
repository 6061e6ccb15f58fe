"""Scoring a run for the screen, and noticing when it is stuck."""

import time
from dataclasses import dataclass

from mazetui.engine.diagnosis import diagnose
from mazetui.engine.score import SAMPLES, Score, gap, score
from mazetui.engine.snapshot import Snapshot
from mazetui.engine.solve import solve

_QUICK_SAMPLES = 50
_DIAGNOSE_EVERY = 3.0


@dataclass(frozen=True)
class Verdict:
    #: Of the policy that would be saved now.
    score: Score
    diagnosis: str | None = None


class Judge:
    def __init__(self) -> None:
        self._diagnosis: str | None = None
        self._diagnosed_at = 0.0
        self._last: tuple[object, Verdict] | None = None

    def verdict(self, snapshot: Snapshot) -> Verdict:
        world, progress, player = snapshot.world, snapshot.progress, snapshot.mind.frozen.fresh()
        moment = (world, progress, snapshot.changes)
        if self._last and self._last[0] == moment:
            return self._last[1]
        scored = score(world, player, SAMPLES if progress.finished else _QUICK_SAMPLES)
        if not (progress.finished or _is_stuck(snapshot, scored)):
            self._diagnosis = None
        elif progress.finished or time.monotonic() > self._diagnosed_at + _DIAGNOSE_EVERY:
            self._diagnosis = diagnose(world, player, scored, snapshot.plan, progress)
            self._diagnosed_at = time.monotonic()
        self._last = (moment, Verdict(scored, self._diagnosis))
        return self._last[1]


def _is_stuck(snapshot: Snapshot, scored: Score) -> bool:
    """Well into the run, far from the optimum, and with no gain over the later half of the curve."""
    later = snapshot.curve["frozen"][len(snapshot.curve) // 2 :]
    is_far = gap(snapshot.world, scored.value, solve(snapshot.world).optimum) > 0.5
    return snapshot.progress.fraction > 0.25 and is_far and len(later) > 2 and bool(later.min() == later.max())
