"""Looking in on a run that another process is writing."""

import asyncio
import shlex
import time
from contextlib import suppress
from pathlib import Path

from mazetui.engine.errors import MazetuiError
from mazetui.engine.live.judge import Judge, Verdict
from mazetui.engine.save_format import read_save
from mazetui.engine.saves import Save
from mazetui.engine.text import clock, printable
from mazetui.tui.drawing.frame import Ink
from mazetui.tui.screens.replay import ReplayScreen
from mazetui.tui.widgets.readout import Line, inked, muted

_POLL_SECONDS = 0.5
_SILENT_AFTER = 10


class FollowScreen(ReplayScreen):
    ABOUT = "A run that is training elsewhere, as of its last checkpoint. Leaving does not disturb it."

    def __init__(self, path: Path) -> None:
        self._path, self._judge, self._written_at = path, Judge(), 0.0
        self._is_reading = False
        super().__init__(*self._read())

    def on_mount(self) -> None:
        self.set_interval(_POLL_SECONDS, self._poll)

    def _read(self) -> tuple[Save, Verdict]:
        written_at = self._path.stat().st_mtime
        save = read_save(self._path)
        self._written_at = written_at
        return save, self._judge.verdict(save.snapshot())

    def _poll(self) -> None:
        with suppress(OSError):
            if not self._is_reading and self._path.stat().st_mtime != self._written_at:
                self._is_reading = True
                self.run_worker(self._catch_up())
        if not self.save.progress.finished:
            self.draw()

    async def _catch_up(self) -> None:
        # The file may be away for a moment, or on a network disk that is behind. The next poll tries again.
        with suppress(MazetuiError, OSError):
            memory = self.scene.memory
            self.take(*await asyncio.to_thread(self._read))
            same_map = self.demo.walk.episode.world.grid.same_map(self.save.world.grid)
            if self.is_over or self.save.progress.finished or not same_map or self.save.memory != memory:
                self._begin(0)
            self.advance(0)
            self.draw()
        self._is_reading = False

    @property
    def is_silent(self) -> bool:
        return time.time() - self._written_at > _SILENT_AFTER

    def status(self) -> str:
        progress = self.save.progress
        state = f"No news for {clock(time.time() - self._written_at)}" if self.is_silent else "Following"
        state = "Finished" if progress.finished else f"{state} · {progress.fraction:.0%}"
        return f"{state} · episode {progress.episodes:,}"

    def narration(self, height: int) -> list[Line]:
        if self.is_silent and not self.save.progress.finished:
            resume = f"mazetui train --resume {printable(shlex.quote(str(self._path)))}"
            return [[inked("Nothing new is being written.", Ink.BAD), f" If the job has stopped, go on with: {resume}"]]
        if self.is_over and not self.save.progress.finished:
            return [[muted("Waiting for the next checkpoint.")]]
        return super().narration(height)

    @property
    def can_train_on(self) -> bool:
        """Two processes must not write the same run."""
        return False
