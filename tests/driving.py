"""Driving the app by keys, without a terminal."""

import asyncio
import contextlib
import itertools
import re
import time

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

    async def press(self, keys):
        await self.pilot.press(*keys.split())
        await self.pilot.pause()

    async def walk(self, route, cols):
        for here, there in itertools.pairwise(route):
            await self.pilot.press(KEYS[[-1, cols, 1, -cols].index(there - here)])
        await self.pilot.pause()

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
