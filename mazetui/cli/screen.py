"""Handing the terminal to the app, and getting it back."""

import functools
import os
import sys
import threading
from contextlib import suppress
from typing import Any

import click
lazy from textual.screen import Screen

from mazetui.engine.errors import MazetuiError
from mazetui.engine.text import printable
lazy from mazetui.tui.app import MazeApp

# Textual reads this when it is imported. It bounds how long a key waits to be drawn.
os.environ.setdefault("TEXTUAL_FPS", "500")
_LAST_WORDS_SECONDS = 0.6


def _remember(context: click.Context, option: click.Parameter, value: Any) -> None:
    if value:
        context.meta[option.name or ""] = value


_option = functools.partial(click.option, expose_value=False, callback=_remember)
ascii_option = _option("--ascii", "ascii_only", is_flag=True, help="Draw in ASCII. Automatic without a UTF-8 locale.")
fps_option = _option("--fps", type=click.FloatRange(0.1, 60), metavar="N", help="Frames a second.  [default: 10]")


def open_screen(screen: Screen[None]) -> None:
    if not (os.isatty(0) and os.isatty(2)) or os.environ.get("TERM") == "dumb":
        raise MazetuiError("This needs a terminal. Over SSH, use 'ssh -t'; in a script, use 'mazetui train'.")
    # Training needs the interpreter for moments between slices; it should not queue behind a whole frame.
    sys.setswitchinterval(0.0005)
    given = click.get_current_context().meta
    app = MazeApp(screen, given.get("fps", 10), given.get("ascii_only", False) or _locale_is_narrow())
    app.run()

    # The work is saved by now. A stalled terminal must not keep the process alive.
    status = app.return_code or 0
    deadline = threading.Timer(_LAST_WORDS_SECONDS, os._exit, [status])
    deadline.daemon = True
    deadline.start()
    with suppress(OSError):
        for line in app.farewells:
            os.write(2, f"{printable(line, 4096)}\n".encode(errors="replace"))
    if app.failure:
        raise app.failure
    raise click.exceptions.Exit(status)


def _locale_is_narrow() -> bool:
    """By the locale's name, since a server often lacks the UTF-8 locale that the user's terminal asks for."""
    names = {name: os.environ.get(name) for name in ("LC_ALL", "LC_CTYPE", "LANG")}
    if sys.flags.utf8_mode and names["LC_CTYPE"] == "C.UTF-8":
        del names["LC_CTYPE"]  # Python set this itself, in place of the C locale.
    return "utf" not in next(filter(None, names.values()), "utf").lower()
