"""Short names for generated maps, such as `random:31x31:7`, `lake:8x8:2:holes=0.3` and `daily`."""

import datetime
import re
from typing import Any

from mazetui.engine.carvers import CARVERS
from mazetui.engine.errors import MazetuiError
from mazetui.engine.generate import ALGORITHMS, Recipe

_KINDS = ("random", *ALGORITHMS)
_EXTRAS = {"exits": int, "loops": float, "holes": float}


def is_spec(source: str) -> bool:
    return source == "daily" or source.startswith(tuple(f"{kind}:" for kind in (*_KINDS, "daily")))


def parse_spec(spec: str) -> Recipe:
    kind, *parts = spec.split(":")
    if kind == "daily":
        return daily(_date(spec))
    try:
        size, seed, *extras = parts
        pairs = (extra.split("=") for extra in extras)
        values: dict[str, Any] = {name: _EXTRAS[name](value) for name, value in pairs}
        return Recipe(*parse_size(size), int(seed), Recipe.algorithm if kind == "random" else kind, **values)
    except ValueError, KeyError:
        raise MazetuiError(
            f"Cannot read {spec!r}. Write KIND:ROWSxCOLS:SEED, such as random:31x31:7, "
            "and if you like :exits=N, :loops=SHARE or :holes=SHARE."
        ) from None


def parse_size(text: str) -> tuple[int, int]:
    if not (size := re.fullmatch(r"(\d{1,9})(?:[x×](\d{1,9}))?", text.strip().lower())):
        raise MazetuiError(f"A size is ROWSxCOLS, such as 21x31, not {text!r}.")
    return int(size[1]), int(size[2] or size[1])


def full_name(spec: str) -> str:
    """`daily` with its date, so that the name means the same map tomorrow."""
    return f"daily:{_date(spec)}" if spec.startswith("daily") else parse_spec(spec).spec


def daily(day: datetime.date) -> Recipe:
    algorithm = list(CARVERS)[day.toordinal() % len(CARVERS)]
    return Recipe(19, 23, int(day.strftime("%Y%m%d")), algorithm, exits=3 + day.toordinal() % 3, loops=0.1)


def _date(spec: str) -> datetime.date:
    """The day goes by UTC, so that everyone has the same maze at the same time."""
    if spec == "daily":
        return datetime.datetime.now(datetime.UTC).date()
    try:
        return datetime.date.fromisoformat(spec.removeprefix("daily:"))
    except ValueError:
        raise MazetuiError(f"Cannot read the date in {spec!r}. Write it as in daily:2027-01-31.") from None
