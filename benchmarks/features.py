"""Every feature through every interface, on a usual input and on one with ten times the cells, from a fresh seed.

Each row runs in a process of its own, for its peak memory. Times are also given in Gymnasium steps: how many
steps of the textbook loop would fit in them on the same machine.
"""

import json
import os
import resource
import secrets
import subprocess
import sys
import tempfile
import time
from collections.abc import Callable
from functools import partial
from pathlib import Path
from typing import Any

lazy import gymnasium

import mazetui
from benchmarks.table import header, row
from scripts.console import MAZETUI, Console
lazy from benchmarks.baselines import gymnasium_rate

SIDES = (21, 67)
LEARNERS = ("q", "sarsa", "q-lambda", "dyna-q", "mapper", "wall-follower", "ppo", "a2c", "dqn", "lstm")
OVERLAYS = ("Memory", "Arrows", "Values", "Q-values", "Visits", "Frozen tour", "Optimal tour")
#: A case takes a spec, prepares, and returns what is to be timed.
Case = Callable[[str], Callable[[], object]]


def command(line: str, spec: str) -> Callable[[], object]:
    return partial(subprocess.run, [*MAZETUI, *line.format(spec).split()], check=True, capture_output=True)


def first_frame(line: str, words: str, spec: str) -> Callable[[], object]:
    def show() -> None:
        with Console([*MAZETUI, *line.format(spec).split()]) as console:
            console.expect(words)
            show.ended = time.perf_counter()
            console.type("\x03")
            console.wait()

    return show


def key(line: str, words: str, before: str, pressed: str, spec: str) -> Callable[[], object]:
    """One key in a real terminal, until the output that answers it."""
    console = Console([*MAZETUI, *line.format(spec).split()], (140, 45))
    console.expect(words)
    console.type(before)
    console.listen(1)

    def press() -> None:
        with console:
            console.type(pressed)
            console.take(10)
            press.ended = time.perf_counter()
            console.type("\x03")
            console.wait()

    return press


def trained(agent: str, spec: str) -> Callable[[], object]:
    """Its whole default run; for a network, 50,000 steps."""
    options = {"steps": 50_000} if agent in LEARNERS[6:] else {}
    run = mazetui.start(spec, agent=agent, **options)

    def train() -> None:
        run.finish()
        train.ended = time.perf_counter()
        run.close()

    return train


def saved(use: Callable[[mazetui.Save], object], spec: str) -> Callable[[], object]:
    save = mazetui.load("part.npz")
    mazetui.Run.resume(save)
    return partial(use, save)


def gymnasium_steps(copies: int, spec: str) -> Callable[[], object]:
    env = (
        gymnasium.make_vec("mazetui.gym:Maze-v0", copies, maze=spec)
        if copies
        else gymnasium.make("mazetui.gym:Maze-v0", maze=spec)
    )
    env.reset(seed=0)
    actions = [env.action_space.sample() for _ in range(400)]
    return lambda: [env.step(action) for action in actions]


COMMANDS = {
    "--help": "",
    "list": "",
    "generate": "{}",
    "show": "maze.txt",
    "solve": "maze.txt",
    "train": "maze.txt --episodes 200",
    "train --resume": "part.npz --time-limit 0",
    "eval": "done.npz",
    "sweep": "maze.txt --episodes 2000 --seeds 4",
}
CASES: dict[str, Case] = {
    **{f"CLI `{name}`": partial(command, f"{name} {rest}") for name, rest in COMMANDS.items()},
    "API `generate`": lambda spec: partial(mazetui.load_world, spec),
    "API `load_world`": lambda spec: partial(mazetui.load_world, "maze.txt"),
    "API `solve`": lambda spec: mazetui.solve(spec).to_json,
    **{f"API `train` {agent}": partial(trained, agent) for agent in LEARNERS},
    "API `evaluate`": partial(saved, mazetui.evaluate),
    "API `evaluate` random": lambda spec: partial(mazetui.evaluate, "random", spec),
    "API `save`": partial(saved, lambda save: mazetui.save(save, "again.npz", force=True)),
    "API `load` and resume": partial(saved, lambda save: mazetui.Run.resume(mazetui.load("part.npz"))),
    "Gymnasium, 400 steps": partial(gymnasium_steps, 0),
    "Gymnasium, 400 steps of 1,024": partial(gymnasium_steps, 1024),
    "Open home": partial(first_frame, "", "Campaign"),
    "Open `play`": partial(first_frame, "play {}", "Steps 0"),
    "Open `race`, training a rival": partial(first_frame, "race {}", "Steps 0"),
    "Open `watch`": partial(first_frame, "watch {}", "episode"),
    "Open a replay": partial(first_frame, "watch done.npz", "Replay"),
    "Open `edit`": partial(first_frame, "edit {}", "Valid"),
    "Key: move in fog": partial(key, "play {} --fog", "Steps 0", "", "w"),
    "Key: paint": partial(key, "edit {}", "Valid", "d", "4"),
    "Key: rewind": partial(key, "watch {} --speed max --episodes 2000", "Finished", "[", "["),
    **{
        f"Key: overlay {name}": partial(key, "watch done.npz", "Replay", " " + "o" * ((at - 1) % len(OVERLAYS)), "o")
        for at, name in enumerate(OVERLAYS)
    },
}


def measure(name: str, spec: str) -> dict[str, Any]:
    work = CASES[name](spec)
    began = time.perf_counter()
    work()
    seconds = getattr(work, "ended", time.perf_counter()) - began
    # `ru_maxrss` survives exec, so it would give this process its parent's peak.
    own = int(Path("/proc/self/status").read_text().partition("VmHWM:")[2].split()[0])
    peak = own * name.startswith(("API", "Gymnasium")) + resource.getrusage(resource.RUSAGE_CHILDREN).ru_maxrss
    return {"seconds": seconds, "megabytes": peak / 1024}


def prepare(spec: str, folder: Path) -> None:
    """The files that the cases read."""
    (folder / "maze.txt").write_text(mazetui.show(spec))
    mazetui.train(spec, agent="mapper", save=folder / "done.npz")
    run = mazetui.start(spec)
    run.advance(10**6)
    mazetui.save(run.to_save(), folder / "part.npz")


def quickest(name: str, spec: str, folder: str) -> dict[str, Any]:
    """Of three tries, or of one if it takes seconds."""
    variables = os.environ | {"PYTHONPATH": str(Path(__file__).parents[1])}
    tries: list[dict[str, Any]] = []
    while len(tries) < 3 and sum(each["seconds"] for each in tries) < 10:
        printed = subprocess.check_output([sys.executable, "-m", __spec__.name, name, spec], cwd=folder, env=variables)
        tries.append(json.loads(printed))
    return min(tries, key=lambda each: each["seconds"])


def main() -> None:
    seed = secrets.randbelow(10**6)
    specs = [f"random:{side}x{side}:{seed}:exits=4:loops=0.1" for side in SIDES]
    print(f"Mazes: `{specs[0]}`, and the same at 67x67.\n")
    header("Feature", "21x21, ms", "67x67, ms", "Growth", "67x67, in Gymnasium steps", "Peak MB")
    with tempfile.TemporaryDirectory() as first, tempfile.TemporaryDirectory() as second:
        inputs = list(zip(specs, (first, second), strict=True))
        for spec, folder in inputs:
            prepare(spec, Path(folder))
        for name in CASES:
            results = [quickest(name, *each) for each in inputs]
            small, large = (result["seconds"] for result in results)
            times = (f"{1000 * seconds:,.{int(seconds < 0.1)}f}" for seconds in (small, large))
            ratios = f"{large / small:.1f}", f"{large * gymnasium_rate():,.0f}"
            row(name, *times, *ratios, f"{results[1]['megabytes']:.0f}")


if __name__ == "__main__":
    print(json.dumps(measure(*sys.argv[1:])))
