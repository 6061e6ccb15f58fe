"""`eval`."""

import click

from mazetui import api
from mazetui.cli import options
from mazetui.cli.options import WorldOptions
from mazetui.cli.output import print_json, print_rows, score_rows


@click.command("eval")
@click.argument("save", type=click.Path())
@click.option("--maze", metavar="MAZE", help="Score on this world, not on the save's own.")
@options.world_options
@options.as_json
def evaluate(save: str, maze: str | None, rules: WorldOptions, as_json: bool) -> None:
    """Score a frozen policy exactly, beside the optimum.

    \b
    Example:
      mazetui eval cross-q
    """
    named = rules.load(maze) if maze else None
    saved = api.load(save, named)
    world = named or rules.load(saved.world)
    score = api.evaluate(saved, world)
    diagnosis = saved.diagnosis(world, score)
    if as_json:
        print_json({"maze": world.name, "success_rate": world.success_rate, **score.to_json(), "diagnosis": diagnosis})
    else:
        print_rows(f"{saved.title} on {world.title}", score_rows(world, score, diagnosis))
