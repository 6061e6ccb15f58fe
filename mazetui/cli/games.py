"""`play` and `race`."""

import click

from mazetui.cli import options
from mazetui.cli.options import WorldOptions
from mazetui.cli.screen import open_screen


@click.command()
@options.maze_argument()
@options.world_options
@options.game_seed
def play(maze: str, rules: WorldOptions, seed: int | None) -> None:
    """Find the exit yourself.

    \b
    Example:
      mazetui play cross
    """
    from mazetui.engine.game.play import Game
    from mazetui.tui.screens.play import PlayScreen

    open_screen(PlayScreen(Game(rules.load(maze), seed)))


@click.command()
@options.maze_argument()
@click.option("--against", type=click.Path(), metavar="SAVE|NAME", help="Who to race.  [default: a trained agent]")
@click.option(
    "--rounds",
    type=click.IntRange(1, 99),
    default=5,
    show_default=True,
    metavar="N",
    help="Rounds in a match.",
)
@options.world_options
@options.game_seed
def race(maze: str, against: str | None, rounds: int, rules: WorldOptions, seed: int | None) -> None:
    """Race a frozen agent to the same hidden exit.

    \b
    Example:
      mazetui race complex-looped
    """
    from mazetui.engine.errors import MazetuiError
    from mazetui.engine.game.opponents import find_opponent, shipped_opponent
    from mazetui.engine.game.race import Race
    from mazetui.tui.screens.race import RaceScreen

    world = rules.load(maze)
    opponent = find_opponent(world, against) if against else shipped_opponent(world)
    if opponent is None:
        raise MazetuiError(f"No opponent comes with {world.name}. Train one, and name its save with --against.")
    open_screen(RaceScreen(Race(world, opponent.player, rounds, seed), opponent.name))
