"""Keeping a run on disk as it goes, so that none is ever lost."""

import os
import time
from contextlib import suppress
from dataclasses import replace
from functools import partial
from pathlib import Path

from mazetui.engine import catalog, places
from mazetui.engine.errors import MazetuiError
from mazetui.engine.files import write_rescued
from mazetui.engine.save_format import write_save
from mazetui.engine.saves import Save
from mazetui.engine.training import Run

AUTOSAVES_KEPT = 20
#: Seconds between checkpoints. A named file may be followed live, so it is written more often.
_NAMED_EVERY, _AUTOMATIC_EVERY = 1.0, 10.0
# A slow disk or a large table stretches the wait, so that saving takes at most this share of the time.
_SHARE_OF_TIME = 0.02


class Keeper:
    """With no `path` the run goes among the automatic saves, and only if it is long or unfinished."""

    def __init__(self, run: Run, path: Path | None = None, force: bool = False, label: str = "") -> None:
        """The `label` tells its automatic save from those of the runs beside it."""
        self.run, self.path, self._force, self._label = run, path, force, label
        self._every = _NAMED_EVERY if path else _AUTOMATIC_EVERY
        # A new file appears at once, for anyone who follows it; an old one is not replaced by an empty run.
        self._due = time.monotonic() + self._every * (path is None or path.exists())
        self._written: object = None

    @property
    def has_written(self) -> bool:
        return self._written is not None

    def tick(self, at_once: bool = False) -> None:
        """Write a checkpoint if one is due. If that fails, training goes on, and `finish` reports it."""
        began = time.monotonic()
        if (began >= self._due or (at_once and self.path)) and self._moment != self._written:
            with suppress(MazetuiError):
                self._write(self.run.to_save())
            self._due = time.monotonic() + max(self._every, (time.monotonic() - began) / _SHARE_OF_TIME)

    def finish(self) -> Save:
        """The run as it stands, with the `path` that it was written to."""
        save = self.run.to_save()
        if (self.path or not self.run.finished) and self._moment != self._written:
            try:
                self._write(save)
            except MazetuiError as error:
                if self.path is None:
                    raise
                with suppress(MazetuiError):
                    error = MazetuiError(f"{error} The run was kept as {_autosave(save, self._label)} instead.")
                raise error from None
        return replace(save, path=self.path)

    @property
    def _moment(self) -> object:
        return self.run.progress, self.run.changes

    def _write(self, save: Save) -> None:
        if self.path is None:
            self.path = _autosave(save, self._label)
        else:
            write_save(save, self.path, self._force)
        self._force, self._written = True, self._moment


def _autosave(save: Save, label: str) -> Path:
    assert save.plan
    who = catalog.file_stem(label or save.plan.agent.name)
    name = f"auto-{catalog.save_name(save.world, who)}-{time.strftime('%m%d-%H%M')}-{os.getpid()}.npz"
    path = write_rescued(places.autosaves() / name, partial(write_save, save))
    with suppress(OSError):
        by_age = sorted(places.autosaves().glob("auto-*.npz"), key=lambda each: each.stat().st_mtime)
        for old in by_age[:-AUTOSAVES_KEPT]:
            old.unlink()
    return path
