"""How near each learner comes to the optimum with its default settings, over seeds 0-9."""

import random
import statistics
import time

import mazetui
from benchmarks.table import header, row
from mazetui.engine.agents.registry import AGENTS
from mazetui.engine.carvers import CARVERS
from mazetui.engine.generate import Recipe, generate

SEEDS = range(10)


def built_in_worlds() -> None:
    worlds = [mazetui.load_world(name) for name in mazetui.BUILT_IN]
    worlds += [mazetui.load_world(world, slippery=True) for world in worlds if world.is_lake]
    print("Mean (worst seed): steps, or success on slippery ice.\n")
    header("Agent", *(world.title for world in worlds))
    best = (f"{mazetui.solve(w).optimal_success:.3f}" if w.slips else mazetui.solve(w).optimal_steps for w in worlds)
    row("*optimum*", *best)
    for name, agent in AGENTS.items():
        if not getattr(agent, "extra", ""):
            row(f"`{name}`", *(_scores(name, world, SEEDS if agent.learns else range(1)) for world in worlds))


def _scores(agent: str, world: mazetui.World, seeds: range) -> str:
    scores = [mazetui.train(world, agent=agent, seed=seed).score for seed in seeds]
    values = [score.value if world.slips or not world.is_lake else score.steps for score in scores]
    style = ".3f" if world.slips else ".4g"
    mean, worst = (format(each, style) for each in (statistics.mean(values), (min if world.slips else max)(values)))
    return mean if mean == worst else f"{mean} ({worst})"


def unseen_mazes() -> None:
    chance = random.Random(20)
    sides = [11 + 2 * round(15 * index / 19) for index in range(20)]
    recipes = [
        Recipe(side, side, chance.getrandbits(32), chance.choice(list(CARVERS)), chance.randint(2, 6), loops=0.1)
        for side in sides
    ]
    large = Recipe(201, 201, chance.getrandbits(32), exits=4, loops=0.1)
    print()
    header("Agent", "Mazes", "Mean gap", "Worst gap", "Longest run")
    for agent in ("q", "sarsa", "q-lambda", "mapper"):
        _gaps(agent, "20 looped, 11x11 to 41x41, 2 to 6 exits", recipes)
    _gaps("mapper", "one 201x201, 4 exits", [large])


def _gaps(agent: str, label: str, recipes: list[Recipe]) -> None:
    gaps, seconds = [], []
    for index, recipe in enumerate(recipes):
        began = time.perf_counter()
        score = mazetui.train(generate(recipe), agent=agent, seed=index % 10).score
        seconds.append(time.perf_counter() - began)
        gaps.append(score.total_steps / score.optimal_steps - 1)
    row(f"`{agent}`", label, f"{statistics.mean(gaps):.1%}", f"{max(gaps):.1%}", f"{max(seconds):.1f} s")


def main() -> None:
    built_in_worlds()
    unseen_mazes()
