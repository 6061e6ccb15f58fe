"""Who there is to race: a ladder from random to perfect, and any save."""

from collections.abc import Callable
from dataclasses import dataclass
from functools import partial

from mazetui.engine import catalog, places
from mazetui.engine.agents.registry import make_plan
from mazetui.engine.loading import load_save
from mazetui.engine.policy import Player
from mazetui.engine.save_format import read_save
from mazetui.engine.saves import Save
from mazetui.engine.solve import solve
from mazetui.engine.training import NEVER, Run, Slicer
from mazetui.engine.world import World

HALF_TRAINED, TRAINED = "half-trained", "trained"
LADDER = ("random", "left-hand", HALF_TRAINED, "tremaux", TRAINED, "optimal")
#: What the shipped saves of these rungs are called, after their world.
SAVE_SUFFIXES = {HALF_TRAINED: "half", TRAINED: "q"}
# Beyond this many open cells Q-learning would keep a player waiting, and the mapper stands in.
_MOST_CELLS_FOR_Q = 500


@dataclass(frozen=True)
class Opponent:
    title: str
    player: Player
    #: Its name on the ladder, if it is on it.
    rung: str = ""

    @property
    def next_rung(self) -> str | None:
        return LADDER[LADDER.index(self.rung) + 1] if self.rung in LADDER[:-1] else None


def ready_opponent(world: World, against: str = TRAINED) -> Opponent | None:
    """The opponent, or None if it must first be trained with `train_opponent`."""
    if against not in SAVE_SUFFIXES:
        saved = load_save(against, world, also=LADDER)
        return Opponent(saved.title, saved.player_for(world), against if against in LADDER else "")
    path = places.SHIPPED_SAVES / f"{catalog.save_name(world, SAVE_SUFFIXES[against])}.npz"
    if path.exists() and (saved := read_save(path)).world.grid.same_map(world.grid):
        return on_ladder(saved, against)
    return None


def on_ladder(saved: Save, rung: str) -> Opponent:
    assert saved.plan
    return Opponent(f"{rung} {saved.plan.agent.title}", saved.player, rung)


def train_opponent(world: World, rung: str, keep_going: Callable[[float], bool] = lambda fraction: True) -> Save:
    """A half-trained one stops as soon as its score is half of the way from the worst to the best."""
    run = Run(world, make_plan(world, "q" if world.open_cells <= _MOST_CELLS_FOR_Q else "mapper"))
    worst = 0 if world.is_lake else world.step_limit * len(world.live_exits)
    optimum, slicer, stride = solve(world).optimum, Slicer(), max(1, run.curve.interval // 20)
    while not run.finished and keep_going(run.progress.fraction):
        pause_at = (run.progress.episodes // stride + 1) * stride if rung == HALF_TRAINED else NEVER
        slicer.run(partial(run.advance, until_episode=pause_at))
        if run.progress.episodes >= pause_at:
            current, frozen = run.learner.measure()
            if abs(frozen - worst) >= 0.45 * abs(optimum - worst):
                run.curve.add(run.progress, current, frozen)
                break
    return run.to_save()
