"""Driving the app by keys, without a terminal."""

import asyncio
import contextlib
import itertools
import os
import re
import time
import zlib
from pathlib import Path

from textual import events
from textual.keys import key_to_character

from mazetui.tui.app import MazeApp

KEYS = ["left", "down", "right", "up"]


class Driver:
    def __init__(self, app, pilot):
        self.app, self.pilot = app, pilot

    @property
    def screen(self):
        return self.app.screen

    @property
    def strips(self):
        return self.app.screen._compositor.render_strips()

    @property
    def text(self):
        return "\n".join(strip.text.rstrip() for strip in self.strips)

    def post(self, key):
        self.app.post_message(events.Key(key, key if len(key) == 1 else key_to_character(key)))

    async def press(self, keys):
        # The pilot's own `press` waits for an idle processor, which a training thread never allows.
        for key in keys.split():
            self.post(key)
            await self.pilot.pause(0.001)
        await self.pilot.pause(0.03)

    async def walk(self, route, cols):
        await self.press(" ".join(KEYS[[-1, cols, 1, -cols].index(b - a)] for a, b in itertools.pairwise(route)))

    async def click_on(self, words):
        y, line = next((y, line) for y, line in enumerate(self.text.splitlines()) if words in line)
        await self.pilot.click(offset=(line.index(words), y))
        await self.pilot.pause()

    async def expect(self, pattern, timeout=60):
        end = time.monotonic() + timeout
        while not (found := re.search(pattern, self.text)):
            assert time.monotonic() < end, f"{pattern!r} never appeared on:\n{self.text}"
            await asyncio.sleep(0.02)
        return found


@contextlib.asynccontextmanager
async def showing(screen, size=(80, 24)):
    app = MazeApp(screen)
    async with app.run_test(size=size, notifications=True) as pilot:
        await pilot.pause()
        yield Driver(app, pilot)


def assert_looks_as_recorded(name, app):
    """Compares characters and colours with tests/snapshots. Set UPDATE_SNAPSHOTS=1 to record them anew."""
    path = Path(__file__).parent / "snapshots" / f"{name}.txt"
    styles = [(segment.text, str(segment.style)) for strip in app.strips for segment in strip]
    colours = zlib.crc32("".join(style * len(text) for text, style in styles).encode())
    picture = f"{app.text}\ncolours {colours:08x}\n"
    if os.environ.get("UPDATE_SNAPSHOTS"):
        path.parent.mkdir(exist_ok=True)
        path.write_text(picture, encoding="utf-8")
    assert picture == path.read_text(encoding="utf-8")
