"""`watch`."""

from typing import Any

import click

from mazetui.cli import options, training_options
from mazetui.cli.evaluate import load_for_world
from mazetui.cli.options import WorldOptions
from mazetui.cli.screen import open_screen
from mazetui.engine import catalog
from mazetui.engine.agents.registry import make_plan
from mazetui.engine.agents.scripted import SCRIPTED
from mazetui.engine.agents.settings import flag
from mazetui.engine.errors import MazetuiError
from mazetui.engine.live.pace import parse_speed
from mazetui.engine.solve import solve
from mazetui.engine.text import printable

_MOST_COMPARED = 3


@click.command()
@options.maze_argument("source", metavar="MAZE|SAVE")
@training_options.training_options
@options.world_options
@click.option("--speed", default="auto", metavar="auto|max|N", help="Steps a second. auto takes about a minute.")
@click.option("--compare", metavar="SETTING=A,B[,C]", help="Train two or three learners side by side.")
@click.option("--maze", metavar="MAZE", help="Replay SAVE on this world.")
def watch(
    source: str, training: dict[str, Any], rules: WorldOptions, speed: str, compare: str | None, maze: str | None
) -> None:
    """Watch an agent learn, or replay a frozen one.

    \b
    Example:
      mazetui watch cross --compare memory=direction,none
    """
    from mazetui.tui.screens.replay import ReplayScreen
    from mazetui.tui.screens.watch import Entrant, WatchScreen

    pace = parse_speed(speed)
    if maze or source in SCRIPTED or catalog.names_a_save(source):
        if training or compare:
            raise MazetuiError(f"{source} is already trained. Leave out the training options.")
        saved = load_for_world(source, maze, rules)
        solve(saved.world).check_reachable()
        open_screen(ReplayScreen(saved))
        return
    world = rules.load(source)
    solve(world).check_reachable()
    variants = _variants(compare, training) if compare else {"": training}
    open_screen(WatchScreen([Entrant.new(world, make_plan(world, **v), label) for label, v in variants.items()], pace))


def _variants(compare: str, training: dict[str, Any]) -> dict[str, dict[str, Any]]:
    """The training options of each learner, by its label."""
    typed, _, listed = compare.partition("=")
    name, values = typed.strip(" -").replace("-", "_"), list(dict.fromkeys(filter(None, listed.split(","))))
    if not 2 <= len(values) <= _MOST_COMPARED:
        raise MazetuiError("--compare takes a setting and two or three values, such as memory=direction,none.")
    if name in training:
        raise MazetuiError(f"--compare sets {typed}, so leave out {flag(name)}.")
    return {f"{typed} {printable(value)}": training | {name: value.strip()} for value in values}
