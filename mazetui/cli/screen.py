"""Handing the terminal to the app."""

import sys
from typing import TYPE_CHECKING

import click

from mazetui.engine.errors import MazetuiError

if TYPE_CHECKING:
    from textual.screen import Screen


def open_screen(screen: "Screen[None]") -> None:
    if not (sys.stdin.isatty() and sys.stderr.isatty()):
        raise MazetuiError("This needs a terminal. Over SSH, use 'ssh -t'; in a script, use 'mazetui train'.")
    from mazetui.tui.app import MazeApp

    # Training needs the interpreter for moments between slices; it should not queue behind a whole frame.
    sys.setswitchinterval(0.0005)
    app = MazeApp(screen)
    app.run()
    for line in app.farewells:
        click.echo(line, err=True)
    if app.failure:
        raise app.failure
    raise click.exceptions.Exit(app.return_code or 0)
