"""The Python API: all that the headless commands do, as typed functions."""

import os
import time
from collections.abc import Callable, Sequence
from dataclasses import replace
from pathlib import Path
from typing import Any, cast

import numpy as np

from mazetui.engine import catalog, imports
from mazetui.engine.agents.registry import make_plan
from mazetui.engine.arrays import Array
from mazetui.engine.catalog import BUILT_IN, Maze, load_world
from mazetui.engine.errors import MazetuiError
from mazetui.engine.files import check_writable
from mazetui.engine.formats import write_grid
from mazetui.engine.generate import Recipe
from mazetui.engine.generate import generate as generate_grid
from mazetui.engine.keeper import Keeper
from mazetui.engine.loading import load_save
from mazetui.engine.memory import find_memory
from mazetui.engine.policy import FrozenPolicy, Player
from mazetui.engine.save_format import write_save
from mazetui.engine.saves import Save
from mazetui.engine.score import LakeScore, MazeScore, Score, score
from mazetui.engine.solve import Solution
from mazetui.engine.solve import solve as solve_world
from mazetui.engine.training import Run
from mazetui.engine.world import World
from mazetui.experiments import decay_paper, memory_paper, tables
from mazetui.experiments.design import cross, worlds_for
from mazetui.experiments.report import FIGURES, REPORT, Report
from mazetui.experiments.sweep import Sweep, Venue, run_sweep

__all__ = [
    "BUILT_IN",
    "FrozenPolicy",
    "LakeScore",
    "MazeScore",
    "MazetuiError",
    "Player",
    "Report",
    "Run",
    "Save",
    "Solution",
    "Sweep",
    "World",
    "evaluate",
    "freeze",
    "generate",
    "list_saves",
    "load",
    "load_world",
    "reproduce",
    "resume",
    "save",
    "show",
    "solve",
    "start",
    "sweep",
    "train",
]

File = str | os.PathLike[str]
#: Called between slices of training. Returning False interrupts the run.
Callback = Callable[[Run], bool | None]


def solve(maze: Maze, **rules: Any) -> Solution:
    """The exact optimum."""
    return solve_world(load_world(maze, **rules))


def generate(rows: int = 21, cols: int = 21, *, seed: int = 0, algorithm: str = "backtracker", **options: Any) -> World:
    """A random maze (`exits`, `loops`), or with `algorithm="lake"` a lake (`holes`)."""
    return World(generate_grid(Recipe(rows, cols, seed, algorithm, **options)))


def show(maze: Maze, **rules: Any) -> str:
    """The map in our own file format."""
    return write_grid(load_world(maze, **rules).grid)


def start(maze: Maze, **options: Any) -> Run:
    """A run that has taken no step yet, to `advance` by hand. Takes the agent and settings of `train`."""
    world = load_world(maze, **_take_rules(options))
    return Run(world, make_plan(world, **options))


def train(
    maze: Maze,
    *,
    agent: str = "q",
    memory: str | None = None,
    preset: str = "default",
    seed: int = 0,
    time_limit: float | None = None,
    save: File | None = None,
    force: bool = False,
    autosave: bool = False,
    callback: Callback | None = None,
    **settings: Any,
) -> Save:
    """Train an agent and freeze it. `settings` are those of the command line, such as `alpha=0.1`.

    `save` is also written as the run goes. Without it, `autosave` keeps a long or interrupted run all the same.
    """
    world = load_world(maze, **_take_rules(settings))
    plan = make_plan(world, agent, memory, preset, seed, **settings)
    if save is not None:
        check_writable(Path(save), force)
    run = Run(world, plan)
    return _complete(run, _keeper(run, save, force, autosave), time_limit, callback)


def resume(
    source: Save | File,
    *,
    time_limit: float | None = None,
    save: File | None = None,
    force: bool = False,
    callback: Callback | None = None,
) -> Save:
    """Finish an interrupted run. A finished one is returned as it is."""
    saved = load(source)
    if save is not None:
        check_writable(Path(save), force)
    if not saved.progress.finished:
        run = Run.resume(saved)
        return _complete(run, _keeper(run, save, force, False), time_limit, callback)
    if save is not None:
        write_save(saved, Path(save), force)
    return saved if save is None else replace(saved, path=Path(save))


def evaluate(player: Save | Player | File, maze: Maze | None = None, **rules: Any) -> Score:
    """Score a save on its own world or on `maze`, or any `Player` on `maze`."""
    if isinstance(player, Player):
        if maze is None:
            raise MazetuiError("A player has no world of its own. Name the maze to score it on.")
        return score(load_world(maze, **rules), player)
    world = None if maze is None else load_world(maze, **rules)
    saved = load(player, world)
    return saved.moved_to(world or load_world(saved.world, **rules)).score


def load(source: Save | File, maze: Maze | None = None) -> Save:
    """A save, by path or by name. A `.npy` Q-table or a scripted opponent also needs its `maze`."""
    if isinstance(source, Save):
        return source
    return load_save(os.fspath(source), None if maze is None else load_world(maze))


def freeze(
    agent: Callable[[Any], Any] | Array,
    maze: Maze,
    *,
    memory: str | None = None,
    save: File | None = None,
    force: bool = False,
) -> Save:
    """Freeze an agent of your own: a Q-table, or a function from the Gymnasium observation to an action."""
    world = load_world(maze)
    if isinstance(agent, np.ndarray):
        result = imports.from_table(agent, world)
    else:
        result = imports.from_function(agent, world, find_memory(memory) if memory else world.default_memory)
    if save is not None:
        write_save(result, Path(save), force)
    return result


def save(result: Save, path: File, *, force: bool = False) -> None:
    """Write a save. An existing file is replaced only with `force`."""
    write_save(result, Path(path), force)


def sweep(
    mazes: Maze | Sequence[Maze],
    *,
    seeds: int = 10,
    seed: int = 0,
    jobs: int | None = None,
    scheduler: str | None = None,
    out: File | None = None,
    force: bool = False,
    on_progress: Callable[[float], object] = lambda fraction: None,
    **options: Any,
) -> Sweep:
    """Train every combination of `options`, each of which may be a list, for `seeds` seeds from `seed` on."""
    worlds = worlds_for(mazes if isinstance(mazes, list | tuple) else [cast(Maze, mazes)], _take_rules(options))
    design = cross(worlds, options, range(seed, seed + seeds))
    folder = tables.claim_folder(out, tables.SWEEP_FILES, force)
    result = run_sweep(design, Venue(jobs, scheduler, folder, on_progress, force))
    if folder:
        tables.write_sweep(result, folder)
    return result


def reproduce(
    paper: str,
    *,
    trials: int = 10,
    deep: bool = False,
    full: bool = False,
    jobs: int | None = None,
    scheduler: str | None = None,
    out: File | None = None,
    force: bool = False,
    on_progress: Callable[[float], object] = lambda fraction: None,
) -> Report:
    """Measure the `memory` or the `decay` paper again."""
    if paper not in ("memory", "decay"):
        raise MazetuiError(f"The papers are memory and decay, not {paper!r}.")
    if (deep and paper != "memory") or (full and not deep):
        raise MazetuiError("--deep is for the memory paper, and --full goes with --deep.")
    folder = tables.claim_folder(out, (REPORT, *tables.SWEEP_FILES, *FIGURES), force)
    venue = Venue(jobs, scheduler, folder, on_progress, force)
    report = (
        memory_paper.reproduce(venue, trials, deep, full) if paper == "memory" else decay_paper.reproduce(venue, trials)
    )
    if folder:
        report.write(folder)
    return report


def list_saves() -> dict[str, Path]:
    """The saves that `load` knows by name."""
    return catalog.saves()


def _complete(run: Run, keeper: Keeper | None, time_limit: float | None, callback: Callback | None) -> Save:
    deadline = time.monotonic() + (float("inf") if time_limit is None else time_limit)

    def keep_going(run: Run) -> bool:
        if keeper:
            keeper.tick()
        return time.monotonic() < deadline and (not callback or (answer := callback(run)) is None or bool(answer))

    try:
        run.finish(keep_going)
        return keeper.finish() if keeper else run.to_save()
    finally:
        run.close()


def _take_rules(options: dict[str, Any]) -> dict[str, Any]:
    """Remove the keywords of `load_world` from `options`, and return them."""
    return {name: options.pop(name) for name in load_world.__kwdefaults__ or () if name in options}


def _keeper(run: Run, save: File | None, force: bool, autosave: bool) -> Keeper | None:
    return Keeper(run, None if save is None else Path(save), force) if save is not None or autosave else None
