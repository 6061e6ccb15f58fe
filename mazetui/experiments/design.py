"""What a sweep is to run: each configuration, for each seed."""

import hashlib
import itertools
import json
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass
from functools import cached_property
from typing import Any

from mazetui.engine.agents import settings
from mazetui.engine.agents.registry import Plan, find_agent, make_plan
from mazetui.engine.catalog import Maze, load_world
from mazetui.engine.errors import MazetuiError
from mazetui.engine.solve import solve
from mazetui.engine.world import World

MOST_RUNS = 1_000_000
_LISTED_RULES = (("success_rate", float), ("step_limit", int))


@dataclass(frozen=True, eq=False)
class Configuration:
    world: World
    #: The keywords of `make_plan`, without the seed.
    options: Mapping[str, Any]
    seeds: range
    #: The options that tell it from the others.
    label: str = ""

    def plan(self, seed: int) -> Plan:
        return make_plan(self.world, seed=seed, **self.options)

    @cached_property
    def any_plan(self) -> Plan:
        return self.plan(0)

    def __reduce__(self) -> tuple[Any, ...]:
        """Workers get the recipe, and leave the cached plan behind."""
        return Configuration, (self.world, self.options, self.seeds, self.label)

    @cached_property
    def key(self) -> str:
        """The same for two configurations exactly when they give the same runs under the same name."""
        world = self.world
        rules = [world.name, world.grid.cols, world.success_rate, world.step_limit, self.any_plan.to_json()]
        return hashlib.sha256(world.grid.tiles.tobytes() + json.dumps(rules).encode()).hexdigest()[:20]


def worlds_for(mazes: Sequence[Maze], rules: Mapping[str, Any]) -> list[World]:
    """Each maze under each of the success rates and step limits. `rules` are the keywords of `load_world`."""
    lists = {name: _numbers(name, kind, rules[name]) for name, kind in _LISTED_RULES if rules.get(name) is not None}
    worlds = [load_world(maze, **{name: value for name, value in rules.items() if name not in lists}) for maze in mazes]
    variants = [dict(zip(lists, values, strict=True)) for values in itertools.product(*lists.values())]
    return [load_world(world, **variant) for world in worlds for variant in variants]


def cross(worlds: Sequence[World], options: Mapping[str, Any], seeds: range) -> list[Configuration]:
    """Every combination. An option's values are a list, or text with commas."""
    lists = {name: _values(name, value) for name, value in options.items()}
    size = len(worlds) * len(seeds)
    for values in lists.values():
        size *= len(values)
    if not 0 < size <= MOST_RUNS:
        raise MazetuiError(f"A sweep has from 1 to {MOST_RUNS:,} runs, and this one has {size:,}.")
    found: dict[str, Configuration] = {}
    for world in worlds:
        solve(world).check_reachable()
        has_twin = any(other.title == world.title and other.step_limit != world.step_limit for other in worlds)
        for chosen in _combinations(lists):
            varied = {name: value for name, value in chosen.items() if len(lists[name]) > 1}
            varied |= {"step_limit": world.step_limit} if has_twin else {}
            label = " ".join(f"{name}={value}" for name, value in varied.items())
            configuration = Configuration(world, chosen, seeds, label.replace("_", "-"))
            for seed in (seeds[0], seeds[-1]):
                configuration.plan(seed)
            found.setdefault(configuration.key, configuration)
    return list(found.values())


def _values(name: str, value: Any) -> list[Any]:
    if isinstance(value, str):
        values = [part.strip() for part in value.split(",") if part.strip()]
    else:
        values = list(value) if hasattr(value, "__iter__") else [value]
    if not values:
        raise MazetuiError(f"{settings.flag(name)} has no values.")
    return values


def _numbers(name: str, kind: type, value: Any) -> list[Any]:
    try:
        return [kind(str(each)) for each in _values(name, value)]
    except ValueError:
        raise MazetuiError(f"{settings.flag(name)} takes {'whole ' * (kind is int)}numbers, not {value!r}.") from None


def _combinations(lists: Mapping[str, list[Any]]) -> Iterator[dict[str, Any]]:
    """With several agents, each gets only the settings that it has, as long as some agent has them."""

    def takes(name: str) -> set[str]:
        agent = find_agent(name)
        return {*settings.describe(agent.settings), *["memory"] * agent.takes_memory}

    any_takes = set().union(*map(takes, lists.get("agent", ["q"])))
    for values in itertools.product(*lists.values()):
        chosen = dict(zip(lists, values, strict=True))
        others_only = any_takes - takes(chosen.get("agent", "q"))
        yield {name: value for name, value in chosen.items() if name not in others_only}
