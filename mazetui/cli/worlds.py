"""`solve`, `list` and `show`."""

from collections.abc import Iterator
from dataclasses import replace
from pathlib import Path
from typing import Any

import click

from mazetui.cli import options
from mazetui.cli.options import WorldOptions
from mazetui.cli.output import Row, listed, print_json, print_rows
from mazetui.engine import catalog, places
from mazetui.engine.errors import MazetuiError
from mazetui.engine.formats import write_grid
from mazetui.engine.solve import Solution
from mazetui.engine.solve import solve as solve_world
from mazetui.engine.text import counted, printable
lazy from mazetui.engine.agents.registry import AGENTS
lazy from mazetui.engine.save_format import read_save


@click.command()
@options.maze_argument()
@options.world_options
@options.as_json
def solve(maze: str, rules: WorldOptions, as_json: bool) -> None:
    """Find the exact optimum of a world.

    \b
    Example:
      mazetui solve complex-looped
    """
    solution = solve_world(rules.load(maze))
    if as_json:
        print_json(solution.to_json())
    else:
        print_rows(solution.world.title, _solution_rows(solution))


def _solution_rows(solution: Solution) -> Iterator[Row]:
    world, label = solution.world, solution.world.grid.label
    yield "Size", f"{world.grid.rows}x{world.grid.cols}, {counted(world.open_cells, 'open cell')}"
    ways = ("unreachable" if steps is None else counted(steps, "step") for steps in solution.shortest)
    exits = (f"{label(cell)} ({way})" for cell, way in zip(world.exits, ways, strict=True))
    yield "Exits" if world.hides_exit else "Goal", listed(exits, "  ")
    if world.is_lake:
        yield "Optimum", f"{solution.optimal_success:.6f} success within {counted(world.step_limit, 'step')}"
    elif solution.optimal_steps is None:
        yield "Optimum", "none: an exit cannot be reached"
    elif not world.hides_exit:
        yield "Optimum", counted(solution.optimal_steps, "step")
    else:
        stops = zip(solution.order, solution.arrivals, strict=True)
        yield "Best tour", listed((f"{label(cell)} at step {step:,}" for cell, step in stops), ", then ")
        total = f"{counted(solution.optimal_steps, 'step')}, summed over the exits"
        yield "Optimum", total if solution.exact else f"at most {total} (a bound: exact only up to 16 exits)"


@click.command("list")
@options.as_json
def list_all(as_json: bool) -> None:
    """List the built-in worlds, the agents and the saves.

    \b
    Example:
      mazetui list
    """
    worlds = [solve_world(catalog.load_world(name)) for name in catalog.BUILT_IN]
    saves = [_save_entry(name, path) for name, path in catalog.saves().items()]
    if as_json:
        agents = [{"name": agent.name, "summary": agent.summary} for agent in AGENTS.values()]
        print_json({"worlds": [solution.to_json() for solution in worlds], "agents": agents, "saves": saves})
        return
    print_rows("Worlds", [(solution.world.name, _world_line(solution)) for solution in worlds])
    print_rows("\nAgents", [(agent.name, agent.summary) for agent in AGENTS.values()])
    print_rows("\nShipped saves", [(save["name"], save["summary"]) for save in saves if save["shipped"]])
    if own := [(save["name"], save["summary"]) for save in saves if not save["shipped"]]:
        print_rows(f"\nYour saves, in {places.user_saves()}", own)


def _world_line(solution: Solution) -> str:
    world = solution.world
    size = f"{world.grid.rows}x{world.grid.cols}"
    kind = "lake" if world.is_lake else f"maze, {counted(len(world.exits), 'exit')}"
    return f"{size:<6} {kind:<14} optimum {counted(solution.optimal_steps or 0, 'step')}"


def _save_entry(name: str, path: Path) -> dict[str, Any]:
    try:
        summary = read_save(path).summary
    except MazetuiError as error:
        summary = printable(str(error))
    return {
        "name": printable(name),
        "path": str(path),
        "shipped": path.parent == places.SHIPPED_SAVES,
        "summary": summary,
    }


@click.command()
@options.maze_argument()
@options.world_options
@options.as_json
def show(maze: str, rules: WorldOptions, as_json: bool) -> None:
    """Print a map in our own file format, and say on stderr how it was read.

    \b
    Example:
      mazetui show cross
    """
    world = rules.load(maze)
    grid = world.grid
    if as_json:
        labels = {
            "name": grid.name,
            "format": grid.origin,
            "description": grid.description,
            "kind": "lake" if world.is_lake else "maze",
        }
        print_json(labels | {"rows": grid.rows, "cols": grid.cols, "step_limit": world.step_limit, "grid": grid.lines})
    else:
        kind = "lake" if world.is_lake else "maze"
        exits = counted(len(world.exits), "candidate exit" if world.hides_exit else "goal")
        click.echo(f"Read as {grid.origin}: a {grid.rows}x{grid.cols} {kind} with {exits}.", err=True)
        click.echo(write_grid(replace(grid, step_limit=rules.values["step_limit"] or grid.step_limit)), nl=False)
