"""How much may be sent, and when. What cannot be sent yet is not queued: a later frame replaces it.

SSH and the kernel buffer far more than a slow line carries in a second, so a full buffer comes too late as a
warning. Each frame therefore ends with a status request, and the terminal's answers show what has arrived.
"""

import time
from collections import deque

STATUS_REQUEST, STATUS_ANSWER = "\x1b[5n", b"\x1b[0n"
# Bytes a second, and bytes under way, for every 80x24 of screen.
_RATE = 18_000
_RATE_IF_NEVER_ANSWERED = 6_000
_WINDOW = 1500
_ANSWER_IS_LOST_AFTER = 5.0
_KEY_HAS_PRIORITY_FOR = 0.1
_RETRY = 0.02


class Link:
    def __init__(self) -> None:
        self.scale = 1.0
        self.is_answered = False
        #: When each unanswered frame was sent, and its size.
        self.under_way: deque[tuple[float, int]] = deque(maxlen=1000)
        self._paid_until = self._key_at = 0.0

    def wait(self) -> float:
        """Seconds until it is worth asking again, or 0 if a frame may go now."""
        now, frames = time.monotonic(), self.under_way.copy()
        if self.is_answered and frames and now - frames[0][0] > _ANSWER_IS_LOST_AFTER:
            self.under_way.clear()
        elif self.is_answered and sum(size for _, size in frames) > _WINDOW * self.scale:
            return _RETRY
        return 0.0 if now - self._key_at < _KEY_HAS_PRIORITY_FOR else max(0.0, min(self._paid_until - now, 0.25))

    def sent(self, size: int) -> None:
        now, rate = time.monotonic(), _RATE if self.is_answered else _RATE_IF_NEVER_ANSWERED
        self.under_way.append((now, size))
        # A burst of keys may run up a debt, but the screen never stands still long to pay it.
        self._paid_until = min(max(self._paid_until, now - 0.2) + size / (rate * self.scale), now + 1.5)

    def answered(self, count: int) -> None:
        for _ in range(min(count, len(self.under_way))):
            self.is_answered = True
            self.under_way.popleft()

    def key_pressed(self) -> None:
        self._key_at = time.monotonic()
