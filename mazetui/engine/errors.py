"""The one exception that users are meant to see."""

import difflib
from collections.abc import Iterable


class MazetuiError(Exception):
    """A mistake in a user's input. The message names the cause and the way out."""


def suggestion(word: str, known: Iterable[str], otherwise: str, cutoff: float = 0.6) -> str:
    """A sentence that offers the nearest known name, or `otherwise` if none is near."""
    nearest = difflib.get_close_matches(word.lower(), list(known), n=1, cutoff=cutoff)
    return f"Did you mean '{nearest[0]}'?" if nearest else otherwise
