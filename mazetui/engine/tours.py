"""The minimum-latency tour: the order of exits with the least sum of arrival times.

Each function takes `legs`, a square table of steps between places. Place 0 is the start.
"""

from collections.abc import Sequence

import numpy as np

from mazetui.engine.arrays import Ints

MOST_EXITS_SOLVED_EXACTLY = 16
# Local search stops after weighing about this many legs, so that its time is bounded.
_SEARCH_BUDGET = 60_000_000


def best_order(legs: Ints) -> list[int]:
    """The places 1, 2, ... in the best order; past 16 of them, the best order found."""
    legs = legs.astype(np.int64)
    if len(legs) - 1 <= MOST_EXITS_SOLVED_EXACTLY:
        return _held_karp(legs)
    return _improve(legs, _nearest_first(legs))


def arrivals(legs: Ints, order: Sequence[int]) -> list[int]:
    times: list[int] = np.cumsum(legs[[0, *order][:-1], list(order)], dtype=np.int64).tolist()
    return times


def _held_karp(legs: Ints) -> list[int]:
    """A leg delays every exit that is still to come, so it costs its length times their number."""
    count = len(legs) - 1
    if not count:
        return []
    between = legs[1:, 1:]
    subsets, places = np.arange(1 << count), np.arange(count)
    sizes = np.bitwise_count(subsets)
    cost = np.full((1 << count, count), 2**60)
    cost[1 << places, places] = count * legs[0, 1:]
    for size in range(2, count + 1):
        layer = subsets[sizes == size]
        for last in range(count):
            ending = layer[layer >> last & 1 == 1]
            cost[ending, last] = (cost[ending ^ 1 << last] + (count - size + 1) * between[:, last]).min(1)

    subset = (1 << count) - 1
    backwards = [int(cost[subset].argmin())]
    for waiting in range(1, count):
        subset ^= 1 << backwards[-1]
        backwards.append(int((cost[subset] + waiting * between[:, backwards[-1]]).argmin()))
    return [place + 1 for place in reversed(backwards)]


def _nearest_first(legs: Ints) -> Ints:
    order, waiting = [0], np.arange(1, len(legs))
    while len(waiting):
        nearest = legs[order[-1], waiting].argmin()
        order.append(waiting[nearest])
        waiting = np.delete(waiting, nearest)
    return np.array(order)


def _improve(legs: Ints, route: Ints) -> list[int]:
    """Reverse or rotate stretches of the route while that helps."""
    count, work = len(route), 0
    weights, slots = np.arange(count - 1, 0, -1), np.arange(count)
    best = int(legs[route[:-1], route[1:]] @ weights)
    improved = True
    while improved:
        improved = False
        for first in range(1, count - 1):
            last = np.arange(first + 1, count)[:, None]
            inside, length = (slots >= first) & (slots <= last), last - first + 1
            changes = [first + last - slots] + [first + (slots - first + by) % length for by in (1, 2, 3, -1)]
            routes = route[np.concatenate([np.where(inside, change, slots) for change in changes])]
            costs = legs[routes[:, :-1], routes[:, 1:]] @ weights
            if costs.min() < best:
                route, best, improved = routes[costs.argmin()], int(costs.min()), True
            work += routes.size
            if work > _SEARCH_BUDGET:
                improved = False
                break
    order: list[int] = route[1:].tolist()
    return order
