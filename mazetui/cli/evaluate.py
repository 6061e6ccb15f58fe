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
    saved = load_for_world(save, maze, rules)
    world, diagnosis = saved.world, saved.diagnosis()
    if as_json:
        report = {"maze": world.name, "success_rate": world.success_rate, **saved.score.to_json()}
        print_json(report | {"diagnosis": diagnosis})
    else:
        print_rows(f"{saved.title} on {world.title}", score_rows(world, saved.score, diagnosis))


def load_for_world(source: str, maze: str | None, rules: WorldOptions) -> api.Save:
    named = rules.load(maze) if maze else None
    saved = api.load(source, named)
    return saved.moved_to(named or rules.load(saved.world))
