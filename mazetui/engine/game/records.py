"""Personal bests, campaign progress and preferences, in one SQLite file that several games can share."""

import hashlib
import sqlite3
import zlib
from collections.abc import Callable
from contextlib import closing
from dataclasses import dataclass

import numpy as np

from mazetui.engine import places
from mazetui.engine.files import unused
from mazetui.engine.world import World

_SCHEMA = """
CREATE TABLE IF NOT EXISTS bests (
    world TEXT PRIMARY KEY, efficiency REAL NOT NULL, seconds REAL NOT NULL, trail BLOB NOT NULL);
CREATE TABLE IF NOT EXISTS levels (name TEXT PRIMARY KEY, stars INTEGER NOT NULL);
CREATE TABLE IF NOT EXISTS preferences (name TEXT PRIMARY KEY, value TEXT NOT NULL);
"""


@dataclass(frozen=True)
class Best:
    efficiency: float
    seconds: float
    trail: list[int]


class Records:
    """No method raises: a game goes on without its scores, and `problem` says why."""

    def __init__(self) -> None:
        self.path = places.home() / "scores.db"
        self.problem: str | None = None

    def best(self, world: World, fog: bool) -> Best | None:
        def read(db: sqlite3.Connection) -> Best | None:
            query = "SELECT efficiency, seconds, trail FROM bests WHERE world = ?"
            if not (row := db.execute(query, [_key(world, fog)]).fetchone()):
                return None
            return Best(float(row[0]), float(row[1]), np.frombuffer(zlib.decompress(row[2]), "<u4").tolist())

        return self._use(read)

    def offer(self, world: World, fog: bool, run: Best) -> bool:
        """Keep `run` if it is the better search, or an equal one in less time. Returns whether it was kept."""
        statement = """INSERT INTO bests VALUES (?, ?, ?, ?) ON CONFLICT (world) DO UPDATE
            SET efficiency = excluded.efficiency, seconds = excluded.seconds, trail = excluded.trail
            WHERE (excluded.efficiency, -excluded.seconds) > (efficiency, -seconds)"""
        row = (_key(world, fog), run.efficiency, run.seconds, zlib.compress(np.array(run.trail, "<u4").tobytes()))
        return bool(self._use(lambda db: db.execute(statement, row).rowcount, writes=True))

    def stars(self) -> dict[str, int]:
        """For each campaign level that has been won."""
        return self._use(lambda db: {str(n): int(s) for n, s in db.execute("SELECT name, stars FROM levels")}) or {}

    def win_level(self, name: str, stars: int) -> None:
        statement = (
            "INSERT INTO levels VALUES (?, ?) ON CONFLICT (name) DO UPDATE SET stars = max(stars, excluded.stars)"
        )
        self._use(lambda db: db.execute(statement, (name, stars)), writes=True)

    def preference(self, name: str) -> str | None:
        row = self._use(lambda db: db.execute("SELECT value FROM preferences WHERE name = ?", [name]).fetchone())
        return str(row[0]) if row else None

    def prefer(self, name: str, value: str) -> None:
        self._use(lambda db: db.execute("REPLACE INTO preferences VALUES (?, ?)", (name, value)), writes=True)

    def _use[Result](self, work: Callable[[sqlite3.Connection], Result], writes: bool = False) -> Result | None:
        try:
            try:
                return self._transact(work, writes)
            except (sqlite3.DatabaseError, zlib.error, TypeError, ValueError) as error:
                # Busy, read-only and full are no fault of the file's; a missing table or column is.
                if isinstance(error, sqlite3.OperationalError) and error.sqlite_errorcode != sqlite3.SQLITE_ERROR:
                    raise
                aside = self.path.rename(unused(self.path.with_name("scores-damaged.db")))
                self.problem = f"Your scores file was damaged. It has been set aside as {aside}."
                return self._transact(work, writes)
        except (OSError, sqlite3.Error) as error:
            self.problem = f"Scores cannot be kept in {self.path}: {getattr(error, 'strerror', None) or error}."
            return None

    def _transact[Result](self, work: Callable[[sqlite3.Connection], Result], writes: bool) -> Result | None:
        if writes:
            self.path.parent.mkdir(parents=True, exist_ok=True)
        elif not self.path.exists():
            return None
        with closing(sqlite3.connect(self.path, timeout=10)) as db, db:
            if writes and db.execute("PRAGMA quick_check").fetchone() != ("ok",):
                raise sqlite3.DatabaseError
            db.executescript(_SCHEMA)
            return work(db)


def _key(world: World, fog: bool) -> str:
    """A best belongs to a map and its rules, whatever the map is called."""
    rules = f"{world.grid.cols} {world.success_rate:.6f} {fog}"
    return hashlib.sha256(world.grid.tiles.tobytes() + rules.encode()).hexdigest()
