"""Options for the agent and its settings, made from the registry."""

import functools
from collections.abc import Callable
from typing import Any

import click

from mazetui.cli.options import Command, stacked
from mazetui.engine.agents.registry import AGENTS, PRESETS, all_settings
from mazetui.engine.agents.settings import Setting, describe
from mazetui.engine.memory import MEMORIES


def training_options(command: Command) -> Command:
    """Adds the options, and passes those that were given as one `training` dictionary."""
    settings = all_settings()
    options = {
        "agent": click.option("--agent", metavar="NAME", help=f"One of {', '.join(AGENTS)}.  [default: q]"),
        "memory": click.option(
            "--memory",
            metavar="|".join(MEMORIES),
            help="What each cell remembers.  [default: direction if the exit is hidden, else none]",
        ),
        "preset": click.option("--preset", metavar="|".join(PRESETS), help="Where unset settings come from."),
        "seed": click.option("--seed", type=int, metavar="N", help="The same seed, the same result.  [default: 0]"),
    } | {name: _option(setting) for name, setting in settings.items()}

    @functools.wraps(command)
    def wrapped(**values: Any) -> Any:
        given = {name: values.pop(name) for name in options}
        return command(training={name: value for name, value in given.items() if value is not None}, **values)

    return stacked(wrapped, *options.values())


def _option(setting: Setting) -> Callable[[Command], Command]:
    owners = [name for name, agent in AGENTS.items() if setting.name in describe(agent.settings)]
    only = f"  [{', '.join(owners)}]" if len(owners) <= len(AGENTS) // 2 else ""
    metavar = "|".join(setting.choices) or ("N" if setting.kind is int else "X")
    return click.option(setting.flag, metavar=metavar, help=setting.help + only)
