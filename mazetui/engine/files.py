"""Writing files so that a crash or a full disk never leaves half of one."""

import glob
import os
import secrets
import tempfile
import time
from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress
from pathlib import Path
from typing import BinaryIO

from mazetui.engine.errors import MazetuiError


@contextmanager
def explained(doing: str, path: Path | str) -> Iterator[None]:
    """Turn the system's refusal into a message for the user."""
    try:
        yield
    except OSError as error:
        raise MazetuiError(f"Cannot {doing} {path}: {error.strerror or error}.") from None


def check_writable(path: Path, force: bool) -> None:
    """Find out before the work, not after it, whether its result can be written."""
    with explained("write", path):
        if path.exists() and not path.is_file():
            raise MazetuiError(f"Cannot write {path}: it is not a plain file. Name a file.")
        if path.exists() and not force:
            raise MazetuiError(f"{path} already exists. Choose another name, or replace it with --force.")
        path.parent.mkdir(parents=True, exist_ok=True)
        tempfile.TemporaryFile(dir=path.resolve().parent).close()


@contextmanager
def replacing(path: Path, force: bool = True) -> Iterator[BinaryIO]:
    """A file that takes the place of `path` once it is whole and on disk."""
    check_writable(path, force)
    target = path.resolve()
    partial = target.with_name(f".{target.name[:100]}.{secrets.token_hex(4)}.partial")
    try:
        with explained("write", path):
            _clear_leftovers(target)
            with partial.open("xb") as file:
                yield file
                file.flush()
                os.fsync(file.fileno())
            if target.exists():
                partial.chmod(target.stat().st_mode)
            partial.replace(target)
    finally:
        with suppress(OSError):
            partial.unlink(missing_ok=True)


def _clear_leftovers(target: Path) -> None:
    """Remove what writers that were killed left half written."""
    with suppress(OSError):
        for partial in target.parent.glob(f".{glob.escape(target.name[:100])}.*.partial"):
            if partial.stat().st_mtime < time.time() - 60:
                partial.unlink()


def write_text(path: Path, text: str, force: bool = True) -> None:
    with replacing(path, force) as file:
        file.write(text.encode())


def unused(path: Path) -> Path:
    """`path`, or the same with a number added if that is taken."""
    candidate, count = path, 1
    while candidate.exists():
        count += 1
        candidate = path.with_stem(f"{path.stem}-{count}")
    return candidate


def write_rescued(path: Path, write: Callable[[Path], object]) -> Path:
    """Write work that would otherwise be lost under a free name: at `path`, or else in a temporary folder."""
    try:
        with explained("write", path):
            path = unused(path)
        write(path)
    except MazetuiError:
        with explained("write", path):
            path = Path(tempfile.mkdtemp(prefix="mazetui-")) / path.name
        write(path)
    return path
