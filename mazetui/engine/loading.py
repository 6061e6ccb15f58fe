"""From what a user types for SAVE to a player: a save, a Q-table or a scripted opponent."""

from collections.abc import Iterable

from mazetui.engine import catalog
from mazetui.engine.agents.registry import make_plan
from mazetui.engine.agents.scripted import SCRIPTED
from mazetui.engine.arrays import NPY_MAGIC
from mazetui.engine.errors import MazetuiError
from mazetui.engine.files import explained
from mazetui.engine.imports import read_table
from mazetui.engine.save_format import read_save
from mazetui.engine.saves import Save
from mazetui.engine.world import World


def load_save(source: str, world: World | None = None, also: Iterable[str] = SCRIPTED) -> Save:
    """`world` is for those that have none of their own."""
    if source in SCRIPTED:
        if world is None:
            raise MazetuiError(f"{source} has no world of its own. Name one with --maze.")
        return Save(world=world, player=SCRIPTED[source](world), plan=make_plan(world, source))
    path = catalog.find_save(source, also)
    with explained("read", path), path.open("rb") as file:
        is_table = file.read(len(NPY_MAGIC)) == NPY_MAGIC
    if not is_table:
        return read_save(path)
    if world is None:
        raise MazetuiError(f"{source} is a bare array. To use it as a Q-table, name its world with --maze.")
    return read_table(path, world)
