"""What each ink looks like. Terrain follows the theme; marks use Okabe and Ito's colour-blind-safe hues."""

from functools import cache

from rich.style import Style
from textual.color import Color
from textual.theme import Theme

from mazetui.tui.drawing.frame import HEAT_LEVELS, Ink

DARK = Theme(
    "mazetui-dark",
    primary="#56b4e9",
    secondary="#3d78a8",
    accent="#e69f00",
    warning="#e69f00",
    error="#f0803c",
    success="#2fc79b",
    foreground="#dde3ee",
    background="#0e1117",
    surface="#161b25",
    panel="#222b3b",
)
LIGHT = Theme(
    "mazetui-light",
    primary="#0072b2",
    secondary="#3d78a8",
    accent="#b87500",
    warning="#b87500",
    error="#c24f00",
    success="#00805e",
    foreground="#1c2330",
    background="#fbfaf7",
    surface="#f0eee8",
    panel="#dde2ea",
    dark=False,
)
# Each is (on a dark theme, on a light one).
_MARKS = {
    Ink.YOU: ("#56b4e9", "#0072b2"),
    Ink.RIVAL: ("#e58fc0", "#b0478a"),
    Ink.EXIT: ("#f0b030", "#b87500"),
    Ink.GOOD: ("#2fc79b", "#00805e"),
    Ink.BAD: ("#f0803c", "#c24f00"),
    Ink.MEMORY: ("#f0e442", "#7a4fc9"),
    Ink.ICE: ("#274a63", "#d5ecf8"),
    Ink.ICE_DARK: ("#223f55", "#c3e1f2"),
}
# Low to high. Lightness changes steadily along it, and text stays readable on all of it.
_HEAT = (("#1b1038", "#17556e", "#5f8a1f"), ("#f6f1fb", "#a5d3e6", "#9cc13c"))
# Blends collapse into black or white on a terminal with sixteen colours, so there the inks are picked by name.
_SIXTEEN: dict[int, str] = {
    Ink.WALL: "#aaa",
    Ink.MUTED: "#aaa",
    Ink.ICE: "#00a",
    Ink.ICE_DARK: "#00a",
    Ink.TRAIL: "#0aa",
    Ink.YOU: "#5ff",
    Ink.RIVAL: "#f5f",
    Ink.EXIT: "#ff5",
    Ink.MEMORY: "#ff5",
    Ink.GOOD: "#5f5",
    Ink.BAD: "#f55",
    Ink.FOG: "#00a",
} | dict(enumerate(["#00a", "#00a", "#a0a", "#a0a", "#a00", "#a00", "#a50", "#a50"], Ink.HEAT))
_SIXTEEN_LIGHT: dict[int, str] = {Ink.WALL: "#000", Ink.ICE: "#5ff", Ink.ICE_DARK: "#5ff", Ink.FOG: "#aaa"} | dict(
    enumerate(["#fff", "#fff", "#5ff", "#5ff", "#5f5", "#5f5", "#ff5", "#ff5"], Ink.HEAT)
)


class Palette:
    def __init__(self, background: str, foreground: str, dark: bool, has_16_colours: bool = False) -> None:
        paper, text = Color.parse(background), Color.parse(foreground)
        colours = {ink: Color.parse(pair[not dark]) for ink, pair in _MARKS.items()}
        colours |= {
            Ink.PAPER: paper,
            Ink.TEXT: text,
            Ink.MUTED: paper.blend(text, 0.6),
            Ink.FLOOR: paper.blend(text, 0.04),
            Ink.WALL: paper.blend(text.blend(colours[Ink.YOU], 0.35), 0.36 if dark else 0.55),
            Ink.HOLE: Color(0, 0, 0) if dark else Color(40, 55, 80),
            Ink.FOG: paper.blend(text, 0.14),
            Ink.LIT: paper.blend(colours[Ink.EXIT], 0.16),
            Ink.TRAIL: paper.blend(colours[Ink.YOU], 0.7),
            Ink.MARKED: paper.blend(colours[Ink.MEMORY], 0.13),
            Ink.ON_BADGE: Color(0, 0, 0) if dark else Color(255, 255, 255),
        }
        stops = [Color.parse(stop) for stop in _HEAT[not dark]]
        places = [2 * level / (HEAT_LEVELS - 1) for level in range(HEAT_LEVELS)]
        heat = [stops[at > 1].blend(stops[1 + (at > 1)], at - (at > 1)) for at in places]
        self.colours = [colours[ink] for ink in Ink if ink != Ink.HEAT] + heat
        if has_16_colours:
            for ink, colour in (_SIXTEEN if dark else _SIXTEEN_LIGHT).items():
                self.colours[ink] = Color.parse(colour)
        self.style = cache(self._style)

    @property
    def variables(self) -> dict[str, str]:
        """The inks as CSS variables, so that text can match the board."""
        return {variable(ink)[1:]: colour.hex for ink, colour in enumerate(self.colours)}

    def _style(self, ink: int, paper: int) -> Style:
        colour, background = self.colours[ink].rich_color, self.colours[paper].rich_color
        return Style(color=colour, bgcolor=background, bold=ink == Ink.ON_BADGE or None)


def variable(ink: int) -> str:
    return f"$ink-{int(ink)}"
