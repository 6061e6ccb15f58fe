"""Changes made to a run while it trains."""

from dataclasses import asdict, dataclass, replace

from mazetui.engine.agents import settings
from mazetui.engine.agents.registry import Plan
from mazetui.engine.errors import MazetuiError
from mazetui.engine.grid import FLOOR, HOLE, ICE, WALL
from mazetui.engine.solve import solve
from mazetui.engine.world import World

LIVE_SETTINGS = ("alpha", "gamma", "epsilon")


@dataclass(frozen=True)
class Change:
    """The record of a change, for the curve and the save."""

    episode: int
    env_steps: int
    #: `alpha`, `gamma`, `epsilon`, `success_rate`, `wall` or `exit`.
    what: str
    description: str


@dataclass(frozen=True)
class Edit:
    """A change that is about to be made: the world and the plan after it."""

    world: World
    plan: Plan
    what: str
    description: str


def set_setting(world: World, plan: Plan, name: str, value: float) -> Edit:
    """A setting that is set by hand stays there: its schedule ends."""
    if name not in LIVE_SETTINGS:
        raise MazetuiError(f"Only {', '.join(LIVE_SETTINGS)} can change during a run.")
    new = settings.parse(plan.agent.settings, {name: value}, plan.title)
    new |= {f"{name}_end": value} | ({"decay": "none"} if name == "epsilon" else {})
    return Edit(world, _with(plan, **new), name, f"{name} set to {value:g}")


def set_success_rate(world: World, plan: Plan, rate: float) -> Edit:
    changed = World(world.grid, rate, world.step_limit)
    if plan.agent.learner_class(changed) is not plan.agent.learner_class(world):
        raise MazetuiError(f"{plan.agent.title} works differently on slippery ice, and cannot switch during a run.")
    if changed.slips:
        plan = _with(plan, skip_bumps=False, keep="last", restarts=1)
    return Edit(changed, plan, "success_rate", f"success rate set to {rate:.2g}")


def toggle_wall(world: World, plan: Plan, cell: int) -> Edit:
    """On a lake it is a hole that comes and goes."""
    tile, (ground, obstacle) = world.grid.flat[cell], (ICE, HOLE) if world.is_lake else (FLOOR, WALL)
    if tile not in (FLOOR, ICE, WALL, HOLE):
        raise MazetuiError("The start and the exits cannot be built on.")
    opens = tile in (WALL, HOLE)
    words = f"{'wall' if WALL in (tile, obstacle) else 'hole'} {'removed' if opens else 'added'}"
    changed = _repainted(world, {cell: ground if opens else obstacle})
    return Edit(changed, plan, "wall", f"{words} at {world.grid.label(cell)}")


def move_exit(world: World, plan: Plan, cell: int) -> Edit:
    """Move the nearest exit to `cell`."""
    grid, (row, col) = world.grid, world.grid.position(cell)
    if grid.flat[cell] not in (FLOOR, ICE):
        raise MazetuiError("An exit can only move to an empty cell.")
    old = min(world.exits, key=lambda each: abs(each // grid.cols - row) + abs(each % grid.cols - col))
    changed = _repainted(world, {old: grid.flat.item(cell), cell: grid.flat.item(old)})
    return Edit(changed, plan, "exit", f"exit moved from {grid.label(old)} to {grid.label(cell)}")


def with_time_to_adapt(plan: Plan, done: int, at_least: int) -> Plan:
    """The plan, lengthened if fewer than `at_least` episodes are left after those `done`."""
    if getattr(plan.settings, "episodes", 0) >= done + at_least:
        return plan
    return _with(plan, episodes=done + at_least, restarts=1)


def _repainted(world: World, tiles: dict[int, int]) -> World:
    changed = World(world.grid.painted(tiles), world.success_rate, world.step_limit)
    try:
        solve(changed).check_reachable()
    except MazetuiError:
        raise MazetuiError("That would cut off an exit.") from None
    return changed


def _with(plan: Plan, **values: object) -> Plan:
    """Those of `values` that the agent has settings for."""
    known = asdict(plan.settings)
    return replace(plan, settings=replace(plan.settings, **{k: v for k, v in values.items() if k in known}))
