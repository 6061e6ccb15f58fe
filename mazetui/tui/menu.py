"""What the home screen lists."""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property
from pathlib import Path

from mazetui.engine import catalog, places
from mazetui.engine.game.campaign import LEVELS, Level
from mazetui.engine.game.rating import MOST_STARS
from mazetui.engine.game.records import Records
from mazetui.engine.save_format import read_save
from mazetui.engine.saves import Save
from mazetui.engine.text import printable
from mazetui.engine.world import World


@dataclass(frozen=True)
class WorldEntry:
    label: str
    source: str
    slippery: bool = False

    @cached_property
    def world(self) -> World:
        return catalog.load_world(self.source, slippery=self.slippery)


@dataclass(frozen=True)
class LevelEntry:
    label: str
    level: Level
    is_open: bool

    @cached_property
    def world(self) -> World:
        return self.level.world()


@dataclass(frozen=True)
class SaveEntry:
    label: str
    path: Path

    @cached_property
    def save(self) -> Save:
        return read_save(self.path)

    @property
    def world(self) -> World:
        return self.save.world

    @property
    def is_shipped(self) -> bool:
        return self.path.parent == places.SHIPPED_SAVES


Entry = WorldEntry | LevelEntry | SaveEntry


def worlds(opened: Sequence[str]) -> list[Entry]:
    """`opened` are the files and specs that were asked for since the app started."""
    entries: list[Entry] = [WorldEntry(printable(source), source) for source in opened]
    entries += [WorldEntry(name, name) for name in ("cross", *(n for n in catalog.BUILT_IN if n != "cross"))]
    entries += [WorldEntry(f"{name}, slippery", name, True) for name in catalog.BUILT_IN if name.startswith("lake")]
    entries.append(WorldEntry("Today's maze", "daily"))
    return entries + [WorldEntry(printable(name), str(path)) for name, path in catalog.user_mazes().items()]


def levels(records: Records) -> list[Entry]:
    stars = records.stars()

    def entry(level: Level) -> LevelEntry:
        won = min(MOST_STARS, stars.get(level.name, 0))
        mark = "★" * won + "☆" * (MOST_STARS - won) if level.is_open(stars) else "locked"
        return LevelEntry(f"{level.number:>2} {level.title:<16}{mark}", level, level.is_open(stars))

    return [entry(level) for level in LEVELS]


def saves() -> list[Entry]:
    return [SaveEntry(printable(name), path) for name, path in catalog.saves().items()]
