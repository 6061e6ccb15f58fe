"""Who there is to race."""

from dataclasses import dataclass

from mazetui.engine import catalog, places
from mazetui.engine.agents.registry import AGENTS
from mazetui.engine.agents.scripted import SCRIPTED
from mazetui.engine.policy import Player
from mazetui.engine.save_format import read_save
from mazetui.engine.world import World


@dataclass(frozen=True)
class Opponent:
    name: str
    player: Player


def find_opponent(world: World, against: str) -> Opponent:
    if against in SCRIPTED:
        return Opponent(AGENTS[against].title, SCRIPTED[against](world))
    saved = read_save(catalog.find_save(against, also=SCRIPTED))
    return Opponent(saved.title, saved.player_for(world))


def shipped_opponent(world: World) -> Opponent | None:
    """The trained opponent that comes with a built-in world."""
    path = places.SHIPPED_SAVES / f"{catalog.save_name(world, 'q')}.npz"
    if not path.exists():
        return None
    saved = read_save(path)
    return Opponent(saved.title, saved.player) if saved.world.grid.same_map(world.grid) else None
