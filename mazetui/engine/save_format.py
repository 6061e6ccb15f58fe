"""Saves on disk. The layout is described in docs/saves.md."""

from collections.abc import Callable, Mapping
from dataclasses import replace
from pathlib import Path
from typing import Annotated, Any

import msgspec
import numpy as np

from mazetui.engine.agents import settings
from mazetui.engine.agents.recurrent import RecurrentPlayer
from mazetui.engine.agents.registry import LARGEST_SEED, Plan, find_agent
from mazetui.engine.agents.scripted import SCRIPTED
from mazetui.engine.agents.wall_sight import SIGHTS, WallFollower
from mazetui.engine.archive import read_archive, write_archive
from mazetui.engine.arrays import Array, expect
from mazetui.engine.changes import Change
from mazetui.engine.curve import MOST_POINTS, POINT
from mazetui.engine.errors import MazetuiError
from mazetui.engine.files import explained, replacing
from mazetui.engine.grid import TILES, Grid
from mazetui.engine.memory import MEMORIES, find_memory
from mazetui.engine.policy import FrozenPolicy, Player
from mazetui.engine.saves import Save
from mazetui.engine.snapshot import Progress
from mazetui.engine.text import printable
from mazetui.engine.world import World

FORMAT_VERSION = 1
_LONGEST_HEADER = 2**22


class _Version(msgspec.Struct):
    format: int


class _Plan(msgspec.Struct):
    agent: str
    memory: str
    preset: str
    seed: Annotated[int, msgspec.Meta(ge=0, le=LARGEST_SEED)]
    settings: dict[str, Any]


class _Header(_Version):
    name: str
    description: str
    success_rate: float
    step_limit: int
    player: str
    plan: _Plan | None
    progress: Progress
    train_seconds: float
    curve_interval: Annotated[int, msgspec.Meta(ge=1, le=2**53)]
    changes: tuple[Change, ...]


def write_save(save: Save, path: Path, force: bool = False) -> None:
    world = save.world
    header = _Header(
        format=FORMAT_VERSION,
        name=world.name,
        description=world.grid.description,
        success_rate=world.success_rate,
        step_limit=world.step_limit,
        player=save.player.kind,
        plan=_Plan(**save.plan.to_json()) if save.plan else None,
        progress=save.progress,
        train_seconds=save.train_seconds,
        curve_interval=save.curve_interval,
        changes=save.changes,
    )
    arrays = {
        "header": np.frombuffer(msgspec.json.encode(header), np.uint8),
        "tiles": world.grid.tiles,
        "curve": save.curve,
        **({} if save.visits is None else {"visits": save.visits}),
        **{f"player.{name}": array for name, array in save.player.arrays().items()},
        **{f"learner.{name}": array for name, array in save.learner_state.items()},
    }
    with replacing(path, force) as file:
        write_archive(file, arrays)


def read_save(path: Path) -> Save:
    try:
        with explained("read", path):
            arrays = read_archive(path)
        text = _vector(arrays, "header", np.uint8, _LONGEST_HEADER).tobytes()
        version = msgspec.json.decode(text, type=_Version).format
        if version > FORMAT_VERSION:
            raise MazetuiError(
                f"{path} is in save format {version}, and this mazetui reads up to {FORMAT_VERSION}. Upgrade it."
            )
        try:
            return _assemble(msgspec.json.decode(text, type=_Header), arrays, path)
        except MazetuiError as error:
            raise ValueError(str(error).rstrip(".")) from None
    except (ValueError, msgspec.MsgspecError, RecursionError) as error:
        raise MazetuiError(f"{path} is damaged or is not a save: {printable(str(error))}.") from None


def _assemble(header: _Header, arrays: Mapping[str, Array], path: Path) -> Save:
    tiles = arrays.get("tiles", np.zeros(0))
    if tiles.ndim != 2 or tiles.dtype != np.uint8 or tiles.tobytes().translate(None, TILES.encode()):
        raise ValueError("its map is not valid")
    grid = Grid(tiles, printable(header.name), printable(header.description))
    world = World(grid, header.success_rate, header.step_limit)
    player = read_player(header.player, world, _part(arrays, "player."))
    curve, progress = _vector(arrays, "curve", POINT, MOST_POINTS), header.progress
    counts = (progress.episodes, progress.env_steps, progress.lessons, progress.wins, progress.attempt)
    is_sane = all(0 <= count < 2**63 for count in counts) and 0 <= progress.fraction <= 1
    if not is_sane or not all(
        ((curve[name] >= 0) & (curve[name] < 2**62)).all() for name in ("episodes", "score", "frozen")
    ):
        raise ValueError("its record of the run is out of range")
    has_visits = "visits" in arrays and isinstance(player, FrozenPolicy)
    return Save(
        world=world,
        player=player,
        plan=_plan(header.plan) if header.plan else None,
        progress=header.progress,
        train_seconds=header.train_seconds,
        curve=curve,
        curve_interval=header.curve_interval,
        changes=tuple(replace(change, description=printable(change.description)) for change in header.changes),
        visits=expect(arrays, "visits", np.int64, arrays["player.actions"].shape) if has_visits else None,
        learner_state=_part(arrays, "learner."),
        path=path,
        label=printable(str(path)),
    )


def _plan(saved: _Plan) -> Plan:
    agent = find_agent(saved.agent)
    values = settings.parse(agent.settings, saved.settings, f"the agent {agent.name}")
    return Plan(agent, find_memory(saved.memory), printable(saved.preset), saved.seed, agent.settings(**values))


def _table(world: World, arrays: Mapping[str, Array]) -> Player:
    sizes = {world.cells * memory.states: memory for memory in MEMORIES.values()}
    actions = _vector(arrays, "actions", np.uint8, max(sizes))
    if len(actions) not in sizes or actions.max() > 3:
        raise ValueError("its policy does not fit its map")
    values = expect(arrays, "values", np.float64, (len(actions), 4))
    if not (values < np.inf).all():
        raise ValueError("its values are not all numbers")
    return FrozenPolicy(sizes[len(actions)], values, actions)


def _wall_follower(world: World, arrays: Mapping[str, Array]) -> Player:
    return WallFollower(world, expect(arrays, "values", np.float64, (SIGHTS, 4)))


def read_player(kind: str, world: World, arrays: Mapping[str, Array]) -> Player:
    readers: dict[str, Callable[[World, Mapping[str, Array]], Player]] = {
        FrozenPolicy.kind: _table,
        WallFollower.kind: _wall_follower,
        RecurrentPlayer.kind: RecurrentPlayer,
    }
    if kind not in readers and kind not in SCRIPTED:
        raise ValueError(f"it holds an unknown kind of player, {kind!r}")
    return readers[kind](world, arrays) if kind in readers else SCRIPTED[kind](world)


def _vector(arrays: Mapping[str, Array], name: str, kind: Any, longest: int) -> Array:
    return expect(arrays, name, kind, (min(arrays[name].size, longest) if name in arrays else 0,))


def _part(arrays: Mapping[str, Array], prefix: str) -> dict[str, Array]:
    return {name.removeprefix(prefix): array for name, array in arrays.items() if name.startswith(prefix)}
