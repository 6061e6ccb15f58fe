"""Small helpers for text that people will read."""

import unicodedata

LONGEST_LABEL = 300


def printable(text: str, longest: int = LONGEST_LABEL, keep_spaces: bool = False) -> str:
    """One line of `text`, without the control characters that a terminal would obey."""
    line = text[: 4 * longest] if keep_spaces else " ".join(text[: 4 * longest].split())
    return "".join(c for c in line if unicodedata.category(c) not in ("Cc", "Cf", "Cs"))[:longest]


def counted(count: int, noun: str) -> str:
    return f"{count:,} {noun}{'' if count == 1 else 's'}"


def number(value: float) -> str:
    """A count of steps: whole where it is whole, otherwise to one decimal."""
    return f"{value:,.1f}".removesuffix(".0")


def clock(seconds: float) -> str:
    return "{}:{:02}".format(*divmod(int(seconds), 60))
