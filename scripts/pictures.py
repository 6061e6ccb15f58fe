"""Photograph the real app for the docs. Run with `make pictures`."""

import os
import tempfile
from functools import cache
from pathlib import Path

import numpy as np
from matplotlib import font_manager
from PIL import Image, ImageDraw, ImageFont

from scripts.console import MAZETUI, Console

FOLDER = Path(__file__).resolve().parents[1] / "docs" / "pictures"
WIDE, HIGH = 10, 20
_FRAME_SECONDS = 0.25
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


def still(path: Path, line: str, words: str) -> None:
    with Console([*MAZETUI, *line.split()]) as console:
        console.expect(words)
        console.listen(0.05)
        photograph(console).save(path)


def recording(path: Path, line: str, last_words: str, speed_up: float = 2) -> None:
    with Console([*MAZETUI, *line.split()]) as console:
        console.expect("episode")
        frames = []
        while last_words not in console.text:
            console.listen(_FRAME_SECONDS)
            frames.append(photograph(console))
        frames.append(photograph(console))
    # With one palette for all, each frame stores only what changed.
    palette = Image.fromarray(np.vstack([np.asarray(frame) for frame in frames[::-10]])).quantize(128)
    frames = [frame.quantize(palette=palette, dither=Image.Dither.NONE) for frame in frames]
    durations = [1000 * _FRAME_SECONDS / speed_up] * (len(frames) - 1) + [4000]
    frames[0].save(path, save_all=True, append_images=frames[1:], duration=durations, loop=0)


def main() -> None:
    FOLDER.mkdir(exist_ok=True)
    with tempfile.TemporaryDirectory() as home:
        os.environ["MAZETUI_HOME"] = home
        still(FOLDER / "watch.png", "watch cross --speed max", r"(?s)Finished(?=(.*×){3}).*Memory at 3,3")
        recording(FOLDER / "compare.gif", "watch cross --compare memory=direction,none", "b: This maze")


if __name__ == "__main__":
    main()
