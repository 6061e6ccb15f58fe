"""A rectangle of characters, each with an ink and a paper."""

from collections.abc import Iterator
from dataclasses import dataclass
from enum import IntEnum, auto

import numpy as np

from mazetui.engine.arrays import Array

HEAT_LEVELS = 8


class Ink(IntEnum):
    """What a colour is for. The palette decides what it looks like."""

    PAPER = 0
    TEXT = auto()
    MUTED = auto()
    FLOOR = auto()
    WALL = auto()
    ICE = auto()
    ICE_DARK = auto()
    HOLE = auto()
    FOG = auto()
    LIT = auto()
    TRAIL = auto()
    MARKED = auto()
    ON_BADGE = auto()
    YOU = auto()
    RIVAL = auto()
    EXIT = auto()
    GOOD = auto()
    BAD = auto()
    MEMORY = auto()
    #: The lowest of `HEAT_LEVELS` consecutive inks.
    HEAT = auto()


def codes(text: str) -> Array:
    return np.frombuffer(text.encode("utf-32-le"), np.uint32)


@dataclass(frozen=True, eq=False)
class Frame:
    chars: Array
    ink: Array
    paper: Array

    @classmethod
    def blank(cls, *shape: int) -> Frame:
        return cls(np.full(shape, ord(" "), np.uint32), np.zeros(shape, np.uint8), np.zeros(shape, np.uint8))

    @property
    def layers(self) -> tuple[Array, Array, Array]:
        return self.chars, self.ink, self.paper

    def write(self, x: int, y: int, text: str, ink: int, paper: int | None = None) -> None:
        """Write text that is one column a character, cut off at the edges."""
        height, width = self.chars.shape
        text, x = text[max(0, -x) : max(0, width - x)], max(0, x)
        if 0 <= y < height and text:
            span = (y, slice(x, x + len(text)))
            self.chars[span], self.ink[span] = codes(text), ink
            if paper is not None:
                self.paper[span] = paper

    def paste(self, other: Frame, x: int, y: int) -> None:
        (height, width), (other_height, other_width) = self.chars.shape, other.chars.shape
        top, bottom = max(0, y), min(height, y + other_height)
        left, right = max(0, x), min(width, x + other_width)
        if top < bottom and left < right:
            for mine, theirs in zip(self.layers, other.layers, strict=True):
                mine[top:bottom, left:right] = theirs[top - y : bottom - y, left - x : right - x]

    def folded(self) -> Frame:
        """Half as high: each pair of papers becomes one half-block character."""
        upper, lower = self.paper[::2], self.paper[1::2]
        # Drawn as what differs from the floor, so that the map survives a terminal without colour.
        top, bottom = (
            ~np.isin(half, (Ink.PAPER, Ink.FLOOR, Ink.LIT, Ink.ICE, Ink.ICE_DARK)) for half in (upper, lower)
        )
        flipped = bottom & (~top | (upper == Ink.WALL)) & (upper != lower)
        chars = np.where(upper == lower, np.where(top, ord("█"), ord(" ")), np.where(flipped, ord("▄"), ord("▀")))
        return Frame(chars.astype(np.uint32), np.where(flipped, lower, upper), np.where(flipped, upper, lower))

    def runs(self, y: int) -> Iterator[tuple[str, int, int]]:
        """A row as stretches of (text, ink, paper)."""
        text, inks, papers = self.chars[y].tobytes().decode("utf-32-le"), self.ink[y], self.paper[y]
        starts = [0, *(np.flatnonzero((inks[1:] != inks[:-1]) | (papers[1:] != papers[:-1])) + 1).tolist()]
        for start, end in zip(starts, [*starts[1:], len(text)], strict=True):
            if end > start:
                yield text[start:end], inks.item(start), papers.item(start)

    def __str__(self) -> str:
        return "\n".join(row.tobytes().decode("utf-32-le") for row in self.chars)
