"""`watch`."""

from typing import Any

import click

from mazetui.cli import options, training_options
from mazetui.cli.options import WorldOptions
from mazetui.cli.screen import open_screen
from mazetui.engine import catalog
from mazetui.engine.agents.registry import make_plan
from mazetui.engine.errors import MazetuiError
from mazetui.engine.live.pace import parse_speed
from mazetui.engine.save_format import read_save
from mazetui.engine.solve import solve


@click.command()
@options.maze_argument("source", metavar="MAZE|SAVE")
@training_options.training_options
@options.world_options
@click.option("--speed", default="auto", metavar="auto|max|N", help="Steps a second. auto takes about a minute.")
def watch(source: str, training: dict[str, Any], rules: WorldOptions, speed: str) -> None:
    """Watch an agent learn, or replay a frozen one.

    \b
    Example:
      mazetui watch cross
    """
    from mazetui.tui.screens.replay import ReplayScreen
    from mazetui.tui.screens.watch import WatchScreen

    if catalog.names_a_save(source):
        if training or rules.given:
            raise MazetuiError(f"{source} is a save, with its own world and settings. Leave those options out.")
        open_screen(ReplayScreen(read_save(catalog.find_save(source))))
        return
    world = rules.load(source)
    solve(world).check_reachable()
    open_screen(WatchScreen(world, make_plan(world, **training), parse_speed(speed)))
