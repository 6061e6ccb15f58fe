"""Photograph the real app for the docs. Run with `make pictures`."""

import tempfile
from functools import cache
from pathlib import Path

from matplotlib import font_manager
from PIL import Image, ImageDraw, ImageFont

from scripts.console import MAZETUI, Console

FOLDER = Path(__file__).resolve().parents[1] / "docs" / "pictures"
WIDE, HIGH = 10, 20
# The part of a character's height that each block fills. Fonts leave gaps between them.
_BLOCKS = {"█": (0, HIGH), "▀": (0, HIGH // 2), "▄": (HIGH // 2, HIGH)}


@cache
def _character(char: str, ink: str, paper: str, bold: bool) -> Image.Image:
    ink, paper = (
        ("#dde3ee" if ink == "default" else f"#{ink}"),
        ("#000" if paper == "default" else f"#{paper}"),
    )
    tile = Image.new("RGB", (WIDE, HIGH), paper)
    if char in _BLOCKS:
        tile.paste(ink, (0, _BLOCKS[char][0], WIDE, _BLOCKS[char][1]))
    else:
        face = font_manager.FontProperties(family="DejaVu Sans Mono", weight="bold" if bold else "normal")
        ImageDraw.Draw(tile).text((0, 0), char, ink, ImageFont.truetype(font_manager.findfont(face), 17))
    return tile


def photograph(console: Console) -> Image.Image:
    lines = console.text.splitlines()
    picture = Image.new("RGB", (console.screen.columns * WIDE, len(lines) * HIGH))
    for y in range(len(lines)):
        for x in range(console.screen.columns):
            cell = console.screen.buffer[y][x]
            picture.paste(_character(cell.data, cell.fg, cell.bg, cell.bold), (x * WIDE, y * HIGH))
    return picture


def main() -> None:
    FOLDER.mkdir(exist_ok=True)
    with tempfile.TemporaryDirectory() as home:
        env = {"MAZETUI_HOME": home}
        with Console([*MAZETUI, "watch", "cross", "--speed", "max"], env=env) as console:
            console.expect("Finished")
            console.listen(1.5)
            photograph(console).save(FOLDER / "watch.png")


if __name__ == "__main__":
    main()
