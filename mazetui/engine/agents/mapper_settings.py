"""What can be set in the mapper."""

from dataclasses import dataclass

from mazetui.engine.agents.tabular_settings import Episodes, Options
from mazetui.engine.world import World


@dataclass(frozen=True, kw_only=True)
class MapperSettings:
    #: Without slip this is only a ceiling: it stops once it has nothing left to learn.
    episodes: Episodes = 1000


def mapper_settings(world: World, given: Options) -> Options:
    # Each way into a hole costs an episode to find, and on slippery ice each must be sampled many times.
    cells = world.open_cells
    episodes = min(100 * cells, 5000 + 10 * cells) if world.slips else 4 * cells + 20 * len(world.exits)
    return {"episodes": max(episodes, 1000)} | given
