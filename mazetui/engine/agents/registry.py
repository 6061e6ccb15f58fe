"""Every learner, by name. A learner's own module is imported only when it is about to train."""

import pkgutil
from collections.abc import Callable, Mapping
from dataclasses import asdict, dataclass
from typing import Any

from mazetui.engine.agents import settings, tabular_settings
from mazetui.engine.agents.settings import Setting
from mazetui.engine.agents.tabular_settings import Options
from mazetui.engine.errors import MazetuiError, suggestion
from mazetui.engine.memory import NO_MEMORY, Memory, find_memory
from mazetui.engine.world import World

PRESETS = ("default", "paper")
LARGEST_SEED = 2**32 - 1


@dataclass(frozen=True)
class Agent:
    name: str
    title: str
    summary: str
    settings: type
    #: From a world and the settings given, all settings. One function for each preset that it has.
    presets: Mapping[str, Callable[[World, Options], Options]]
    #: `module:Class` of its `Learner`.
    learner: str
    takes_memory: bool = True

    def learner_class(self) -> Any:
        return pkgutil.resolve_name(f"mazetui.engine.agents.{self.learner}")


_TABULAR = {"default": tabular_settings.default_settings, "paper": tabular_settings.paper_settings}
AGENTS = {
    agent.name: agent
    for agent in (
        Agent(
            "q",
            "Q-learning",
            "Learns each move's value from the best move that could follow it.",
            tabular_settings.TabularSettings,
            _TABULAR,
            "tabular:QLearner",
        ),
    )
}


@dataclass(frozen=True)
class Plan:
    """All that decides a run, besides its world."""

    agent: Agent
    memory: Memory
    preset: str
    seed: int
    settings: Any

    @property
    def title(self) -> str:
        memory = "no" if self.memory == NO_MEMORY else self.memory.name
        return f"{self.agent.title} + {memory} memory" if self.agent.takes_memory else self.agent.title

    def to_json(self) -> dict[str, Any]:
        return {
            "agent": self.agent.name,
            "memory": self.memory.name,
            "preset": self.preset,
            "seed": self.seed,
            "settings": asdict(self.settings),
        }


def find_agent(name: str) -> Agent:
    if name not in AGENTS:
        hint = suggestion(name, AGENTS, f"Choose from {', '.join(AGENTS)}.")
        raise MazetuiError(f"There is no agent called {name!r}. {hint}")
    return AGENTS[name]


def all_settings() -> dict[str, Setting]:
    """The settings of every agent; where several share a name, the first one's description."""
    described = [settings.describe(agent.settings) for agent in AGENTS.values()]
    return {name: next(d[name] for d in described if name in d) for each in described for name in each}


def make_plan(
    world: World,
    agent: str = "q",
    memory: str | None = None,
    preset: str = "default",
    seed: int = 0,
    **given: Any,
) -> Plan:
    """Check what was asked for, and fill in the rest from the preset."""
    found = find_agent(agent)
    if preset not in found.presets:
        raise MazetuiError(f"The agent {agent} has no preset {preset!r}. It has {', '.join(found.presets)}.")
    if not found.takes_memory and memory not in (None, NO_MEMORY.name):
        raise MazetuiError(f"The agent {agent} keeps no memory table. Leave out --memory.")
    if not 0 <= seed <= LARGEST_SEED:
        raise MazetuiError(f"--seed must be from 0 to {LARGEST_SEED:,}, not {seed}.")
    usual = world.default_memory if found.takes_memory else NO_MEMORY
    values = found.presets[preset](world, settings.parse(found.settings, given, f"The agent {agent}"))
    return Plan(found, find_memory(memory or usual.name), preset, int(seed), found.settings(**values))
