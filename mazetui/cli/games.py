"""`play`, `race` and `edit`."""

import click

from mazetui.cli import options
from mazetui.cli.options import WorldOptions
from mazetui.cli.screen import ascii_option, open_screen
from mazetui.engine.formats import Hints
lazy from mazetui.engine.game.play import Game
lazy from mazetui.tui.screens.editor import EditorScreen
lazy from mazetui.tui.screens.launch import race_screen
lazy from mazetui.tui.screens.play import PlayScreen
lazy from mazetui.tui.screens.race import Terms


@click.command()
@options.maze_argument()
@click.option("--fog", is_flag=True, help="See only what is in your line of sight.")
@options.world_options
@options.game_seed
@ascii_option
def play(maze: str, fog: bool, rules: WorldOptions, seed: int | None) -> None:
    """Find the exit yourself.

    MAZE is a built-in name, a file, 'daily', or a spec such as random:31x31:7.

    \b
    Example:
      mazetui play cross
    """
    open_screen(PlayScreen(Game(rules.load(maze), seed, fog)))


@click.command()
@options.maze_argument()
@click.option(
    "--against",
    type=click.Path(),
    default="trained",
    metavar="SAVE|NAME",
    help="A save, or random, left-hand, half-trained, tremaux, trained (the default) or optimal.",
)
@click.option("--rounds", type=click.IntRange(1, 99), default=5, metavar="N", help="Rounds in a match.  [default: 5]")
@click.option(
    "--pace", type=click.IntRange(0, 30), default=0, metavar="N", help="Race in real time: the rival's steps a second."
)
@options.world_options
@options.game_seed
@ascii_option
def race(maze: str, against: str, rounds: int, pace: int, rules: WorldOptions, seed: int | None) -> None:
    """Race an agent to the same hidden exit.

    \b
    Example:
      mazetui race complex-looped --against half-trained
    """
    open_screen(race_screen(rules.load(maze), against, Terms(rounds, seed, pace)))


@click.command()
@options.maze_argument(required=False)
@options.file_options
@ascii_option
def edit(maze: str | None, rules: WorldOptions) -> None:
    """Draw a maze or a lake. MAZE may be a file that does not exist yet.

    \b
    Example:
      mazetui edit my-maze.txt
    """
    open_screen(EditorScreen.of(maze, Hints.parse(**rules.values)))
