"""One walk through a world. People, frozen players and Gymnasium all move through `Episode.step`."""

from mazetui.engine.world import NO_EXIT, TURNS, World

_TURNS: list[list[int]] = TURNS.tolist()


class Episode:
    def __init__(self, world: World, live_exit: int = NO_EXIT, start: int | None = None) -> None:
        self.world = world
        self.live_exit = live_exit
        self.cell = world.starts[0] if start is None else start
        #: Every cell stood in, from the start on; a bump repeats one.
        self.trail = [self.cell]
        self.actions: list[int] = []
        #: The way that the last move went, which on ice may not be the way chosen.
        self.direction = 0
        self.ended = False

    @property
    def steps(self) -> int:
        return len(self.actions)

    @property
    def slipped(self) -> bool:
        return bool(self.actions) and self.direction != self.actions[-1]

    @property
    def won(self) -> bool:
        return self.cell == self.live_exit or bool(self.world.wins.item(self.cell))

    @property
    def timed_out(self) -> bool:
        """Whether an agent must stop here. People may walk on."""
        return not self.ended and len(self.actions) >= self.world.step_limit

    def step(self, action: int, draw: float = 0.5) -> float:
        """Take `action` and return the reward. `draw`, uniform in [0, 1), decides a slip."""
        world = self.world
        direction = self.direction = _TURNS[action][world.turn(draw)] if world.slips else action
        cell = self.cell = world.moves.item(self.cell, direction)
        self.trail.append(cell)
        self.actions.append(action)
        self.ended = cell == self.live_exit or world.ends.item(cell)
        return world.rewards.item(cell)
