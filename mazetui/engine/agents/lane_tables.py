"""Making the arrays that the kernels work on, and checking those that come from a file."""

import math
from collections.abc import Mapping
from typing import Any

import numpy as np

from mazetui.engine.agents import kernels, lanes
from mazetui.engine.agents.learner import check_table_size
from mazetui.engine.agents.registry import Plan
from mazetui.engine.agents.tabular_settings import TabularSettings
from mazetui.engine.arrays import Array, aligned_zeros, expect
from mazetui.engine.world import World

#: The tables that a save holds. The rest are scratch space, or follow from these.
SAVED = ("q", "visits", "memory", "untried", "kept_q", "model", "model_counts", "model_pairs")


def allocate(world: World, plan: Plan, count: int, states: int, has_model: bool) -> kernels.Tables:
    modelled = 4 * states if has_model else 0
    layout: dict[str, tuple[tuple[int, ...], Any]] = {
        "lanes": ((count,), lanes.LANE),
        "q": ((count, 4 * states), np.float64),
        "visits": ((count, states), np.int64),
        "memory": ((count, world.cells), np.uint8),
        "untried": ((count, world.cells), np.uint8),
        "trail": ((count, world.step_limit), np.uint32),
        "notes": ((count, world.step_limit), lanes.NOTE),
        "kept_q": ((count, 4 * states), np.float64),
        "model": ((count, modelled * lanes.OUTCOMES_KEPT), lanes.OUTCOME),
        "model_counts": ((count, modelled), np.uint8),
        "model_pairs": ((count, modelled), np.uint32),
        "log": ((count, lanes.UPDATES_LOGGED), lanes.UPDATE),
        "greedy": ((states,), np.uint8),
        "trial_memory": ((world.cells,), np.uint8),
        "trial_trail": ((world.step_limit,), np.uint32),
    }
    size = sum(math.prod(shape) * np.dtype(kind).itemsize for shape, kind in layout.values())
    check_table_size(world, plan, size // count)
    return kernels.Tables(**{name: aligned_zeros(*spec) for name, spec in layout.items()})


def attempt_edge(settings: TabularSettings, attempt: int) -> int:
    """The episode at which an attempt begins."""
    return settings.episodes * attempt // settings.restarts


def check_state(state: Mapping[str, Array], tables: kernels.Tables, world: World, plan: Plan) -> None:
    """The kernels trust every index, so nothing out of range may get past here."""
    pairs = tables.q.shape[1]
    for name in SAVED:
        expect(state, name, getattr(tables, name).dtype, getattr(tables, name).shape[1:])
    lane = expect(state, "lane", np.dtype(lanes.PROGRESS), ())
    trail = expect(state, "trail", np.uint32, (int(lane["steps"]),))
    notes = expect(state, "notes", lanes.NOTE, trail.shape)
    settings, modelled = plan.settings, np.flatnonzero(state["model_counts"])
    bounds = [
        (lane["cell"], world.cells),
        (lane["state"], pairs // 4),
        (lane["status"], 2),
        (lane["steps"], world.step_limit + (lane["status"] == lanes.ENDED)),
        (lane["attempt"], settings.restarts),
        (lane["episodes"], settings.episodes + 1),
        (lane["lessons"], settings.episodes + 1),
        (notes["cell"], world.cells),
        (trail, pairs),
        (state["memory"], plan.memory.states),
        (state["untried"], 16),
        (state["model"]["state"], pairs // 4),
    ]
    in_range = all(((values >= 0) & (values < bound)).all() for values, bound in bounds)
    listed = np.sort(state["model_pairs"][: lane["pairs_modelled"]])
    model_fits = lane["pairs_modelled"] == len(modelled) and np.array_equal(listed, modelled)
    attempt_fits = attempt_edge(settings, int(lane["attempt"])) <= lane["episodes"]
    attempt_fits &= lane["episodes"] <= attempt_edge(settings, int(lane["attempt"]) + 1)
    if not (in_range and model_fits and attempt_fits and (state["q"] < np.inf).all()):
        raise ValueError("the learner's state is out of range")
