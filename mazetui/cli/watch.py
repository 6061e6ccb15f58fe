"""`watch`."""

import time
from contextlib import suppress
from pathlib import Path
from typing import Any

import click

from mazetui.cli import options, training_options
from mazetui.cli.evaluate import load_for_world
from mazetui.cli.options import WorldOptions
from mazetui.cli.screen import ascii_option, fps_option, open_screen
from mazetui.engine import catalog
from mazetui.engine.agents.registry import make_plan
from mazetui.engine.agents.scripted import SCRIPTED
from mazetui.engine.agents.settings import flag
from mazetui.engine.errors import MazetuiError
from mazetui.engine.files import check_writable
from mazetui.engine.live.pace import parse_speed
from mazetui.engine.solve import solve
from mazetui.engine.text import printable
lazy from mazetui.tui.screens.follow import FollowScreen
lazy from mazetui.tui.screens.replay import ReplayScreen
lazy from mazetui.tui.screens.watch import Entrant, WatchScreen

_MOST_COMPARED = 3
_WAIT_SECONDS = 5


@click.command()
@options.maze_argument("source", metavar="MAZE|SAVE", required=False)
@click.option("--speed", default="auto", metavar="auto|max|N", help="Steps a second. auto takes about a minute.")
@click.option("--compare", metavar="SETTING=A,B[,C]", help="Train two or three learners side by side.")
@click.option("--maze", metavar="MAZE", help="Replay SAVE on this world.")
@click.option("--follow", is_flag=True, help="Look in on a run that is writing SAVE.")
@click.option("--resume", type=click.Path(), metavar="SAVE", help="Go on with an interrupted run.")
@click.option("--save", type=click.Path(path_type=Path), metavar="FILE", help="Write the run here, as it goes.")
@options.force
@fps_option
@ascii_option
@training_options.training_options
@options.world_options
def watch(source: str | None, training: dict[str, Any], rules: WorldOptions, speed: str, **given: Any) -> None:
    """Watch an agent learn, or replay a frozen one.

    \b
    Example:
      mazetui watch cross --compare memory=direction,none
    """
    pace, resume, save = parse_speed(speed), given["resume"], given["save"]
    if bool(source) == bool(resume):
        raise MazetuiError("Name one maze or save, as in 'mazetui watch cross', or use --resume SAVE alone.")
    if save:
        check_writable(save, given["force"])
    source = source or resume
    if not (resume or given["follow"] or given["maze"] or source in SCRIPTED or catalog.names_a_save(source)):
        world = rules.load(source)
        solve(world).check_reachable()
        variants = _variants(given["compare"], training) if given["compare"] else {"": training}
        if save and len(variants) > 1:
            raise MazetuiError("--save holds one run. With --compare, press s to save the chosen learner.")
        entrants = [Entrant.new(world, make_plan(world, **chosen), label) for label, chosen in variants.items()]
        open_screen(WatchScreen(entrants, pace, save))
    elif training or given["compare"] or (save and not resume):
        raise MazetuiError(f"{source} has its own settings. Leave out the training options.")
    elif (resume or given["follow"]) and (rules.given or given["maze"]):
        raise MazetuiError(f"{source} has its own world. Leave out the options that change it.")
    elif given["follow"]:
        open_screen(FollowScreen(_awaited(source)))
    else:
        saved = load_for_world(source, given["maze"], rules)
        solve(saved.world).check_reachable()
        goes_on = resume and not saved.progress.finished
        open_screen(WatchScreen([Entrant.resumed(saved)], pace, save or saved.path) if goes_on else ReplayScreen(saved))


def _awaited(source: str) -> Path:
    """A job that was started a moment ago may still be compiling."""
    for _ in range(10 * _WAIT_SECONDS):
        with suppress(MazetuiError):
            return catalog.find_save(source)
        time.sleep(0.1)
    return catalog.find_save(source)


def _variants(compare: str, training: dict[str, Any]) -> dict[str, dict[str, Any]]:
    """The training options of each learner, by its label."""
    typed, _, listed = compare.partition("=")
    name, values = typed.strip(" -").replace("-", "_"), list(dict.fromkeys(filter(None, listed.split(","))))
    if not 2 <= len(values) <= _MOST_COMPARED:
        raise MazetuiError("--compare takes a setting and two or three values, such as memory=direction,none.")
    if name in training:
        raise MazetuiError(f"--compare sets {typed}, so leave out {flag(name)}.")
    return {f"{typed} {printable(value)}": training | {name: value.strip()} for value in values}
