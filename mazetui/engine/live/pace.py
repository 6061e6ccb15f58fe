"""How fast a watched run may go. Pace decides when steps happen, never which."""

import math
from dataclasses import dataclass

from mazetui.engine.errors import MazetuiError

MAX = math.inf
#: Steps a second.
SPEEDS = (1, 2, 4, 8, 16, 30, 100, 300, 1e3, 3e3, 1e4, 1e5, 1e6, 1e7, MAX)
#: Above this, single steps are a blur.
FASTEST_VISIBLE = 30
_FIRST_SPEED = 7
_SLOW_SECONDS = 7


@dataclass
class Pace:
    #: Steps a second, or None to start step by step and speed up so that the run takes about a minute.
    speed: float | None = None
    #: Seconds spent running.
    elapsed: float = 0.0
    _owed: float = 0.0
    _ramp_begins: float = _SLOW_SECONDS
    _ramp_seconds: float = 40
    _ramp_from: float = 0.0

    @property
    def floor(self) -> float:
        """The steps a second that are taken whatever the run's progress."""
        return self.speed or _FIRST_SPEED + 1.5 * min(self.elapsed, _SLOW_SECONDS)

    @property
    def is_visible(self) -> bool:
        return self.elapsed < _SLOW_SECONDS if self.speed is None else self.speed <= FASTEST_VISIBLE

    @property
    def fraction_due(self) -> float:
        """The share of the run that should be done by now."""
        if self.speed is not None or self.elapsed < self._ramp_begins:
            return 0.0
        climbed = ((self.elapsed - self._ramp_begins) / self._ramp_seconds) ** 2.5
        return float(self._ramp_from + (1 - self._ramp_from) * climbed)

    def start_over(self, fraction: float) -> None:
        """After a change or a rewind, spread what is left of the run over a new, shorter ramp."""
        self._ramp_begins, self._ramp_seconds, self._ramp_from = max(self.elapsed, _SLOW_SECONDS), 25, fraction

    def tick(self, seconds: float) -> None:
        self.elapsed += seconds
        # What cannot be caught up within a second is forgiven.
        self._owed = min(self._owed + seconds * self.floor, self.floor + 1) if self.floor < MAX else 0

    def take(self, most: int) -> int:
        """How many steps to take now."""
        if self.speed == MAX:
            return most
        steps = min(int(self._owed), most)
        self._owed -= steps
        return steps

    def shift(self, by: int, current: float) -> None:
        """Go one notch up or down from the set speed, or from the `current` one if none is set."""
        now = self.speed or current
        faster, slower = [s for s in SPEEDS if s > now], [s for s in SPEEDS if s < now]
        self.speed = min(faster, default=MAX) if by > 0 else max(slower, default=SPEEDS[0])
        self._owed = 0


def parse_speed(text: str) -> float | None:
    try:
        speed = {"auto": None, "max": MAX}[text] if text in ("auto", "max") else float(text)
    except ValueError:
        speed = 0
    if speed is not None and not speed > 0:
        raise MazetuiError(f"--speed must be auto, max or a number of steps a second, not {text!r}.")
    return speed
