"""Independent answers: slow, plain versions of what the engine does, sharing no code with it."""

import itertools
import random

import numpy as np

from mazetui.engine.grid import Grid
from mazetui.engine.world import World

STEPS = [(0, -1), (1, 0), (0, 1), (-1, 0)]


def world_of(text, **rules):
    return World(Grid(np.array([list(row.encode()) for row in text.split()], np.uint8)), **rules)


def places(rows, symbols):
    return [(r, c) for r, row in enumerate(rows) for c, tile in enumerate(row) if tile in symbols]


def move(rows, place, action):
    r, c = place[0] + STEPS[action][0], place[1] + STEPS[action][1]
    return (r, c) if 0 <= r < len(rows) and 0 <= c < len(rows[0]) and rows[r][c] != "#" else place


def distances(rows, source):
    found, frontier = {source: 0}, [source]
    for place in frontier:
        for action in range(4 * (rows[place[0]][place[1]] != "H")):
            if (after := move(rows, place, action)) not in found:
                found[after] = found[place] + 1
                frontier.append(after)
    return found


def best_tour_total(rows):
    """Tries every order of the exits."""
    (start,), exits = places(rows, "S"), places(rows, "E")
    between = {place: distances(rows, place) for place in (start, *exits)}
    return min(
        sum(itertools.accumulate(between[a][b] for a, b in itertools.pairwise((start, *order))))
        for order in itertools.permutations(exits)
    )


def random_maze(seed, size=6, exits=3):
    """Scattered walls, with the start and the exits in one connected part."""
    chance = random.Random(seed)
    while True:
        rows = [[chance.choice("#...") for _ in range(size)] for _ in range(size)]
        start = chance.choice(places(rows, "."))
        part = sorted(distances(rows, start).keys() - {start})
        if len(part) >= exits:
            for (r, c), mark in zip([start, *chance.sample(part, exits)], "S" + "E" * exits, strict=True):
                rows[r][c] = mark
            return ["".join(row) for row in rows]
