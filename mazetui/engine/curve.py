"""A learning curve that stays small however long the run."""

import numpy as np

from mazetui.engine.arrays import Array, Floats
from mazetui.engine.snapshot import Progress

MOST_POINTS = 256
#: `score` is that of the greedy policy at that moment, and `frozen` that of the policy kept so far.
POINT = np.dtype(
    [(name, "i8") for name in ("episodes", "env_steps", "lessons", "wins", "attempt")]
    + [(name, "f8") for name in ("epsilon", "score", "frozen")]
)


class Curve:
    """Takes a point every `interval` episodes. When full, it drops every other one and slows down."""

    def __init__(self, interval: int, points: Array | None = None) -> None:
        self.interval = interval
        self._points: list[tuple[float, ...]] = [] if points is None else points.tolist()

    @property
    def points(self) -> Array:
        return np.array(self._points, POINT)

    @property
    def next_due(self) -> int:
        return (int(self._points[-1][0]) // self.interval + 1) * self.interval if self._points else 0

    def copy(self) -> Curve:
        return Curve(self.interval, self.points)

    def add(self, progress: Progress, score: float, frozen: float) -> None:
        if len(self._points) >= MOST_POINTS:
            self._points, self.interval = self._points[::2], 2 * self.interval
        counts = (progress.episodes, progress.env_steps, progress.lessons, progress.wins, progress.attempt)
        self._points.append((*counts, np.nan if progress.epsilon is None else progress.epsilon, score, frozen))


def training_success(points: Array) -> Floats:
    """For each point, the share of the episodes since the last point that were won."""
    lessons, wins = np.diff(points["lessons"], prepend=0), np.diff(points["wins"], prepend=0)
    return np.where(lessons > 0, wins / np.maximum(lessons, 1), np.nan)
