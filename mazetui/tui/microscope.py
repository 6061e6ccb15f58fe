"""One cell's whole table: every state of its memory, by the four actions."""

import numpy as np

from mazetui.engine.grid import WALL
from mazetui.engine.memory import DIRECTION
from mazetui.engine.world import DOWN, LEFT, RIGHT, UP
from mazetui.tui.drawing.frame import Ink
from mazetui.tui.drawing.numbers import compact, format_value
from mazetui.tui.drawing.overlays import Scene
from mazetui.tui.drawing.sprites import ARROWS
from mazetui.tui.widgets.readout import Line, Part, badge, bold, inked, muted

_ORDER = (UP, DOWN, RIGHT, LEFT)
_ROOMY = 44


def microscope_lines(scene: Scene, cell: int, width: int) -> list[Line]:
    world, visits = scene.snapshot.world, scene.snapshot.mind.visits
    title = bold(f"Cell {world.grid.label(cell)}")
    if scene.snapshot.table is None:
        return [[title], [muted("This player has no table.")]]
    if world.grid.flat[cell] == WALL or world.ends[cell]:
        return [[title], [muted("A wall." if world.grid.flat[cell] == WALL else "Episodes end here.")]]

    table, states = scene.table, cell * scene.memory.states + np.arange(scene.memory.states)
    room, counts_visits = (7, visits is not None) if width >= _ROOMY else (5, False)
    heads = "".join(f"{ARROWS[action]:>{room}} " for action in _ORDER)
    lines: list[Line] = [
        [title, "  ", inked("▸", Ink.MEMORY), muted("now "), inked("*", Ink.YOU), muted("greedy")],
        [muted(f"{' bits':<6}{heads}{'visits' * counts_visits}")],
    ]
    for state, met in zip(states.tolist(), scene.has_met(states), strict=True):
        name = _bits_name(scene, state % scene.memory.states).ljust(4)
        line: list[Part] = [badge(f"▸{name}", Ink.MEMORY) if state == scene.state(cell) else f" {name}", " "]
        for action in _ORDER if met else ():
            text = format_value(table.values[state, action], room)
            # Without its leading zero, a narrow number keeps clear of its neighbour's star.
            text = (text.removeprefix("0") if width < _ROOMY else text).rjust(room)
            line.append(inked(f"{text}*", Ink.YOU, bold=True) if action == table.actions[state] else f"{text} ")
        if not met:
            line.append(inked(" never met", Ink.WALL))
        elif counts_visits and visits is not None:
            line.append(muted(compact(visits[state]).rjust(6)))
        lines.append(line)
    return lines


def _bits_name(scene: Scene, bits: int) -> str:
    if scene.memory == DIRECTION:
        return "".join(letter if bits >> action & 1 else "·" for letter, action in zip("NSEW", _ORDER, strict=True))
    return ("new", "seen")[bits] if scene.memory.bits else ""
