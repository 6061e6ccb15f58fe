"""What can be set in a tabular learner, and the values that it takes when nobody does."""

from dataclasses import dataclass
from typing import Annotated, Any, Literal

from msgspec import Meta

from mazetui.engine.chances import fitting_discount
from mazetui.engine.errors import MazetuiError
from mazetui.engine.world import World

Options = dict[str, Any]
Episodes = Annotated[int, Meta(ge=1, le=10**15, description="Episodes to train for, greedy trials included.")]
Gamma = Annotated[float, Meta(ge=0, le=1, description="Discount: what a reward one step later is worth.")]
Epsilon = Annotated[float, Meta(ge=0, le=1, description="Chance of a random move, at the start.")]
Alpha = Annotated[float, Meta(gt=0, le=1, description="Learning rate, at the start.")]
Keep = Annotated[Literal["best", "last"], Meta(description="Freeze the best policy of the greedy trials, or the last.")]
_LAST_EXPONENTIAL_EPSILON = 0.001
_MOST_DEFAULT_EPISODES = 1_000_000


@dataclass(frozen=True, kw_only=True)
class TabularSettings:
    """The values here are the memory paper's."""

    episodes: Episodes = 100_000
    alpha: Alpha = 0.01
    alpha_end: Annotated[float, Meta(gt=0, le=1, description="Learning rate at the end.")] = 0.01
    gamma: Gamma = 0.9
    epsilon: Epsilon = 0.1
    epsilon_end: Annotated[float, Meta(ge=0, le=1, description="Epsilon at the end of its decay.")] = 0.1
    decay: Annotated[Literal["none", "linear", "exponential"], Meta(description="How epsilon falls.")] = "none"
    initial_value: Annotated[float, Meta(ge=-(10**6), le=10**6, description="Where Q-values start.")] = 0.0
    skip_bumps: Annotated[bool, Meta(description="Never repeat a move that hit a wall.")] = False
    keep: Keep = "last"
    trial_every: Annotated[int, Meta(ge=1, le=10**15, description="Episodes between greedy trials.")] = 100
    restarts: Annotated[
        int, Meta(ge=1, le=10**4, description="Fresh attempts that share the episodes; the best is kept.")
    ] = 1


@dataclass(frozen=True, kw_only=True)
class TraceSettings(TabularSettings):
    trace_decay: Annotated[float, Meta(ge=0, le=1, description="Lambda: how far back a step teaches.")] = 0.5


@dataclass(frozen=True, kw_only=True)
class PlanningSettings(TabularSettings):
    planning_steps: Annotated[
        int, Meta(ge=0, le=1000, description="Updates drawn from the model after each real step.")
    ] = 5


def paper_settings(world: World, given: Options) -> Options:
    """The memory paper's settings in a maze, and the decay paper's on a lake."""
    if not world.is_lake:
        return _completed(world, vars(TabularSettings()), given)
    explores = given.get("decay") != "none"
    settings = {
        "episodes": 1_000 if world.cells <= 16 else 250_000,
        "alpha": 1.0,
        "alpha_end": 1.0,
        "epsilon": 1.0 if explores else 0.0,
        "decay": "exponential",
    }
    return _completed(world, vars(TabularSettings()) | settings, given)


def default_settings(agent: str, world: World, given: Options) -> Options:
    """Settings from the size and kind of the world. docs/learners.md gives the reasons."""
    by_kind = _on_slippery_ice if world.slips else _for_a_hidden_exit if world.hides_exit else _for_a_goal
    settings: Options = vars(TabularSettings()) | {"decay": "exponential"} | by_kind(agent, world)
    if not world.slips:
        trial_size = len(world.live_exits) * len(world.starts)
        settings |= {"skip_bumps": True, "keep": "best", "trial_every": 4 * trial_size}
    if agent == "wall-follower":
        # Its table has one size, and many cells share each state.
        settings |= {"skip_bumps": False, "episodes": 5000, "alpha": 0.1, "alpha_end": 0.01, "gamma": 0.9}
    settings["episodes"] = min(settings["episodes"], _MOST_DEFAULT_EPISODES)
    if agent == "dyna-q" and world.hides_exit:
        # Each of its steps teaches, and costs, about five times as much.
        settings["episodes"] = max(2000, settings["episodes"] // 5)
    return _completed(world, settings, given)


def _for_a_hidden_exit(agent: str, world: World) -> Options:
    cells = world.open_cells
    settings = {"gamma": round(1 - min(0.01, 4 / cells), 6), "epsilon": 0.2, "alpha_end": 0.02}
    if agent != "q-lambda":
        return settings | {"episodes": max(2000, 500 * cells), "alpha": 0.07}
    # Each attempt soon settles on some tour. Small maps repay many short attempts, large ones a few long.
    restarts, attempt = max(1, min(10, 2600 // cells)), int(50 * cells * max(1, cells / 200) ** 0.35)
    return settings | {"episodes": restarts * max(400, attempt), "restarts": restarts, "alpha": 0.3, "trace_decay": 0.4}


def _for_a_goal(agent: str, world: World) -> Options:
    """Nothing is left to chance, so one try tells a move's worth, and optimism does the exploring."""
    # At a rate of 1 the countless equal paths of an open room tie, and each must be disproved in an episode of its own.
    rate = 1.0 if world.is_lake else 0.9
    if agent in ("sarsa", "q-lambda"):
        rate = 0.5  # These two learn from what they went on to do, which chance does affect.
    episodes_a_cell = 20 if world.is_lake or agent == "q-lambda" else 2 if agent == "dyna-q" else 5
    return ({"trace_decay": 0.2} if agent == "q-lambda" else {}) | {
        "episodes": max(500, episodes_a_cell * world.open_cells),
        "alpha": rate,
        "alpha_end": rate,
        "gamma": round(1 - min(0.01, 1 / world.open_cells), 9),
        "epsilon": 0.1,
        "initial_value": 1.0 if world.is_lake else 0.0,
    }


def _on_slippery_ice(agent: str, world: World) -> Options:
    return {
        "episodes": max(50_000, 4000 * world.open_cells),
        "alpha": 0.2,
        "alpha_end": 0.002,
        "gamma": round(max(0.998, fitting_discount(world)), 9),
        "epsilon": 0.3,
        "initial_value": 1.0,
    }


def _completed(world: World, defaults: Options, given: Options) -> Options:
    """Lay `given` over `defaults`, let the settings that hang on others follow, and check the whole."""
    settings = defaults | given
    if "alpha" in given and "alpha_end" not in given:
        settings["alpha_end"] = settings["alpha"]
    if given.get("restarts", 1) > 1 and "keep" not in given:
        settings["keep"] = "best"
    if "restarts" not in given and (settings["keep"] == "last" or "episodes" in given):
        share = settings["episodes"] / defaults["episodes"] if settings["keep"] == "best" else 0
        settings["restarts"] = max(1, min(defaults["restarts"], int(defaults["restarts"] * share)))
    if "epsilon_end" not in given:
        ends = {"none": 1.0, "linear": 0.0, "exponential": _LAST_EXPONENTIAL_EPSILON}
        settings["epsilon_end"] = min(settings["epsilon"], ends[settings["decay"]])
    elif settings["decay"] == "none" and settings["epsilon_end"] != settings["epsilon"]:
        raise MazetuiError("--epsilon-end needs a decay. Add --decay linear or --decay exponential.")
    check(world, settings)
    return settings


def check_keep(world: World, keep: str) -> None:
    if world.slips and keep == "best":
        raise MazetuiError("Greedy trials are too noisy on slippery ice, so --keep best and --restarts are off.")


def check(world: World, settings: Options) -> None:
    """Refuse settings that are each in range but make no sense together."""
    check_keep(world, settings["keep"])
    if world.slips and settings["skip_bumps"]:
        raise MazetuiError("On slippery ice a move into a wall can be the best one, so --skip-bumps is off.")
    if settings["decay"] == "exponential" and settings["epsilon"] > 0 == settings["epsilon_end"]:
        raise MazetuiError("Exponential decay never reaches 0. Raise --epsilon-end, or use --decay linear.")
    if settings["restarts"] > 1 and settings["keep"] == "last":
        raise MazetuiError("--restarts chooses among its attempts, so it needs --keep best.")
    needed = settings["restarts"] * (len(world.live_exits) * len(world.starts) + 1)
    if settings["restarts"] > 1 and settings["episodes"] < needed:
        raise MazetuiError(f"{settings['restarts']} attempts need --episodes {needed} or more.")
