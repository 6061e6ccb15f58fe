"""Options that several commands share."""

import functools
from collections.abc import Callable, Mapping
from dataclasses import dataclass
from typing import Any

import click
from click.shell_completion import CompletionItem

from mazetui.engine.catalog import BUILT_IN, Maze, load_world
from mazetui.engine.world import World

Command = Callable[..., Any]

as_json = click.option("--json", "as_json", is_flag=True, help="Print one JSON object and nothing else.")
force = click.option("--force", is_flag=True, help="Replace the file if it exists.")
game_seed = click.option("--seed", type=int, help="Fix the hidden exits and the slips.  [default: random]")


def complete_maze(context: click.Context, parameter: click.Parameter, typed: str) -> list[Any]:
    names = [name for name in BUILT_IN if name.startswith(typed)]
    return names or [CompletionItem(typed, type="file")]


def maze_argument(name: str = "maze", **extra: Any) -> Callable[[Command], Command]:
    return click.argument(name, shell_complete=complete_maze, **extra)


@dataclass(frozen=True)
class WorldOptions:
    """How to turn MAZE into a world. These are the keywords of `load_world`."""

    values: dict[str, Any]

    @property
    def given(self) -> bool:
        return any(value not in (None, ()) and value is not False for value in self.values.values())

    def load(self, maze: Maze) -> World:
        return load_world(maze, **self.values)


def _rule_options(as_lists: bool) -> dict[str, Callable[[Command], Command]]:
    rate, limit = (str, str) if as_lists else (float, int)
    return {
        "slippery": click.option("--slippery", is_flag=True, help="On a lake, slip as in Gymnasium: 2 moves in 3."),
        "success_rate": click.option(
            "--success-rate", type=rate, metavar="P", help="On a lake, the chance that a move goes as meant."
        ),
        "step_limit": click.option("--step-limit", type=limit, metavar="N", help="Steps before an agent times out."),
    }


_FILE_OPTIONS = {
    "start": click.option(
        "--start", multiple=True, metavar="R,C", help="Put the start here. Rows and columns count from 0."
    ),
    "exit": click.option("--exit", multiple=True, metavar="R,C", help="Put a candidate exit here; repeatable."),
    "goal": click.option("--goal", multiple=True, metavar="R,C", help="Put a goal here; repeatable."),
    "legend": click.option("--legend", multiple=True, metavar="X=wall,...", help="What the file's symbols mean."),
    "map": click.option("--map", metavar="NAME", help="Which map, in a JSON file of several."),
}


def _gathering(options: Mapping[str, Callable[[Command], Command]]) -> Callable[[Command], Command]:
    """A decorator that adds the options, and passes them on as one `rules` argument."""

    def decorate(command: Command) -> Command:
        @functools.wraps(command)
        def wrapped(**values: Any) -> Any:
            return command(rules=WorldOptions({name: values.pop(name) for name in options}), **values)

        return stacked(wrapped, *options.values())

    return decorate


world_options = _gathering(_rule_options(as_lists=False) | _FILE_OPTIONS)
listed_world_options = _gathering(_rule_options(as_lists=True) | _FILE_OPTIONS)
file_options = _gathering(_FILE_OPTIONS)


def stacked(command: Command, *options: Callable[[Command], Command]) -> Command:
    for option in reversed(options):
        command = option(command)
    return command
