"""What can be set in a tabular learner, and the values that it takes when nobody does."""

from dataclasses import dataclass
from typing import Annotated, Any, Literal

from msgspec import Meta

from mazetui.engine.errors import MazetuiError
from mazetui.engine.world import World

Options = dict[str, Any]
Episodes = Annotated[int, Meta(ge=1, le=10**15, description="Episodes to train for, greedy trials included.")]
Gamma = Annotated[float, Meta(ge=0, le=1, description="Discount: what a reward one step later is worth.")]
Epsilon = Annotated[float, Meta(ge=0, le=1, description="Chance of a random move, at the start.")]
_LAST_EXPONENTIAL_EPSILON = 0.001


@dataclass(frozen=True, kw_only=True)
class TabularSettings:
    """The values here are the memory paper's."""

    episodes: Episodes = 100_000
    alpha: Annotated[float, Meta(gt=0, le=1, description="Learning rate, at the start.")] = 0.01
    alpha_end: Annotated[float, Meta(gt=0, le=1, description="Learning rate at the end.")] = 0.01
    gamma: Gamma = 0.9
    epsilon: Epsilon = 0.1
    epsilon_end: Annotated[float, Meta(ge=0, le=1, description="Epsilon at the end of its decay.")] = 0.1
    decay: Annotated[Literal["none", "linear", "exponential"], Meta(description="How epsilon falls.")] = "none"
    initial_value: Annotated[float, Meta(ge=-(10**6), le=10**6, description="Where Q-values start.")] = 0.0
    skip_bumps: Annotated[bool, Meta(description="Never repeat a move that hit a wall.")] = False
    keep: Annotated[
        Literal["best", "last"], Meta(description="Freeze the best policy of the greedy trials, or the last.")
    ] = "last"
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


def default_settings(world: World, given: Options) -> Options:
    settings: Options
    if world.slips:
        settings = {
            "episodes": 4000 * world.open_cells,
            "alpha": 0.2,
            "alpha_end": 0.002,
            "gamma": 0.998,
            "epsilon": 0.3,
            "initial_value": 1.0,
        }
    else:
        settings = {
            "episodes": 500 * world.open_cells,
            "alpha": 0.3,
            "alpha_end": 0.02,
            "gamma": 0.99,
            "epsilon": 0.2,
            "skip_bumps": True,
            "keep": "best",
            "trial_every": 10 * len(world.live_exits),
        }
    return _completed(world, vars(TabularSettings()) | {"decay": "exponential"} | settings, given)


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


def check(world: World, settings: Options) -> None:
    """Refuse settings that are each in range but make no sense together."""
    if world.slips and (settings["keep"] == "best" or settings["restarts"] > 1):
        raise MazetuiError("Greedy trials are too noisy on slippery ice, so --keep best and --restarts are off.")
    if world.slips and settings["skip_bumps"]:
        raise MazetuiError("On slippery ice a move into a wall can be the best one, so --skip-bumps is off.")
    if settings["decay"] == "exponential" and settings["epsilon"] > 0 == settings["epsilon_end"]:
        raise MazetuiError("Exponential decay never reaches 0. Raise --epsilon-end, or use --decay linear.")
    if settings["restarts"] > 1 and settings["keep"] == "last":
        raise MazetuiError("--restarts chooses among its attempts, so it needs --keep best.")
    needed = settings["restarts"] * (len(world.live_exits) * len(world.starts) + 1)
    if settings["restarts"] > 1 and settings["episodes"] < needed:
        raise MazetuiError(f"{settings['restarts']} attempts need --episodes {needed} or more.")
