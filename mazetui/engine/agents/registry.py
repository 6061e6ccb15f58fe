"""Every learner, by name. A learner's own module is imported only when it is about to train."""

import pkgutil
from collections.abc import Callable, Mapping
from dataclasses import asdict, dataclass
from functools import partial
from typing import Annotated, Any

from msgspec import Meta

from mazetui.engine.agents import deep_settings, settings, tabular_settings
from mazetui.engine.agents.mapper_settings import MapperSettings, mapper_settings
from mazetui.engine.agents.settings import NoSettings, Setting
from mazetui.engine.agents.tabular_settings import Options, PlanningSettings, TabularSettings, TraceSettings
from mazetui.engine.errors import MazetuiError, suggestion
from mazetui.engine.extras import require_extra
from mazetui.engine.memory import NO_MEMORY, Memory, find_memory
from mazetui.engine.world import World

PRESETS = ("default", "paper")
LARGEST_SEED = 2**32 - 1
_SEED = Setting("seed", Annotated[int, Meta(ge=0, le=LARGEST_SEED)])
Presets = Mapping[str, Callable[[World, Options], Options]]


@dataclass(frozen=True)
class Agent:
    name: str
    title: str
    summary: str
    settings: type
    #: From a world and the settings given, all settings. One function for each preset that it has.
    presets: Presets
    #: `module:Class` of its `Learner`.
    learner: str
    takes_memory: bool = True
    #: Its learner on slippery ice, if that is another.
    ice_learner: str = ""
    #: The optional dependencies that it needs, if any.
    extra: str = ""

    @property
    def learns(self) -> bool:
        return self.settings is not NoSettings

    @property
    def changes_live(self) -> bool:
        """Whether it can be driven, and its world and settings changed, during a run."""
        return self.learns and not self.extra

    def check_installed(self) -> None:
        if self.extra:
            require_extra(self.extra, f"The agent {self.name}")

    def learner_class(self, world: World) -> Any:
        return pkgutil.resolve_name(self.ice_learner if world.slips and self.ice_learner else self.learner)


def _tabular(
    name: str, title: str, summary: str, learner: str, fields: type = TabularSettings, takes_memory: bool = True
) -> Agent:
    presets: Presets = {
        "default": partial(tabular_settings.default_settings, name),
        "paper": tabular_settings.paper_settings,
    }
    return Agent(name, title, summary, fields, presets, f"{__package__}.tabular:{learner}", takes_memory)


def _neural(name: str, summary: str, fields: type) -> Agent:
    presets = {
        "default": partial(deep_settings.default_settings, name),
        "paper": partial(deep_settings.paper_settings, name),
    }
    return Agent(
        name,
        name.upper(),
        summary,
        fields,
        presets,
        f"{__package__}.neural:NeuralLearner",
        name != "lstm",
        extra="deep",
    )


def _scripted(name: str, title: str, summary: str) -> Agent:
    presets = {"default": lambda world, given: given}
    return Agent(
        name, title, f"{summary} Needs no training.", NoSettings, presets, f"{__package__}.untrained:Untrained", False
    )


AGENTS = {
    agent.name: agent
    for agent in (
        _tabular("q", "Q-learning", "Values each move by the best move that could follow.", "QLearner"),
        _tabular("sarsa", "SARSA", "Values each move by the move that did follow.", "SarsaLearner"),
        _tabular("q-lambda", "Q(λ)", "Learns backwards along each episode.", "TraceLearner", TraceSettings),
        _tabular("dyna-q", "Dyna-Q", "Also rehearses steps that it remembers.", "DynaLearner", PlanningSettings),
        Agent(
            "mapper",
            "Mapper",
            "Maps the world, then plans the best tour.",
            MapperSettings,
            {"default": mapper_settings},
            f"{__package__}.mapper:Mapper",
            ice_learner=f"{__package__}.ice_mapper:IceMapper",
        ),
        _tabular(
            "wall-follower", "Wall follower", "Sees only walls, so it fits any maze.", "WallLearner", takes_memory=False
        ),
        _neural("ppo", "A policy network, trained in cautious steps.", deep_settings.PPOSettings),
        _neural("a2c", "A policy network with a critic.", deep_settings.ActorCriticSettings),
        _neural("dqn", "Q-learning with a network for a table.", deep_settings.DQNSettings),
        _neural("lstm", "PPO with a recurrent network, and no memory table.", deep_settings.PPOSettings),
        _scripted("random", "Random walker", "Moves at random."),
        _scripted("left-hand", "Left-hand rule", "Keeps one hand on the wall."),
        _scripted("tremaux", "Trémaux's rule", "Chalks the passages that it takes."),
        _scripted("optimal", "Optimal player", "Knows the map and plays it perfectly."),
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
    /,
    agent: str = "q",
    memory: str | None = None,
    preset: str = "default",
    seed: int | str = 0,
    **given: Any,
) -> Plan:
    """Check what was asked for, and fill in the rest from the preset."""
    found = find_agent(agent)
    found.check_installed()
    if preset not in found.presets:
        raise MazetuiError(f"The agent {agent} has no preset {preset!r}. It has {', '.join(found.presets)}.")
    if not found.takes_memory and memory not in (None, NO_MEMORY.name):
        raise MazetuiError(f"The agent {agent} keeps no memory table. Leave out --memory.")
    usual = world.default_memory if found.takes_memory else NO_MEMORY
    values = found.presets[preset](world, settings.parse(found.settings, given, f"The agent {agent}"))
    return Plan(found, find_memory(memory or usual.name), preset, _SEED.parse(seed), found.settings(**values))
