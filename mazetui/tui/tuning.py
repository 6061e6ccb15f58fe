"""The sliders that change a run while it trains."""

from collections.abc import Sequence
from dataclasses import dataclass

from mazetui.engine import changes
from mazetui.engine.changes import Edit
from mazetui.engine.snapshot import Snapshot
from mazetui.engine.training import Run
from mazetui.engine.world import SLIPPERY
from mazetui.tui.drawing.frame import Ink
from mazetui.tui.widgets.readout import Line, bold, inked, muted


@dataclass(frozen=True)
class Slider:
    name: str
    label: str
    notches: Sequence[float]

    def value(self, moment: Snapshot | Run) -> float:
        """Where its schedule has got to, if it has one."""
        assert moment.plan
        if self.name == "success_rate":
            return moment.world.success_rate
        scheduled = getattr(moment.progress, self.name, None)
        return float(getattr(moment.plan.settings, self.name) if scheduled is None else scheduled)

    def applies_to(self, moment: Snapshot | Run) -> bool:
        if moment.plan is None or not moment.plan.agent.changes_live:
            return False
        return moment.world.is_lake if self.name == "success_rate" else hasattr(moment.plan.settings, self.name)

    def moved(self, run: Run, by: int) -> Edit | None:
        """None for a run that has no such setting."""
        if not self.applies_to(run):
            return None
        now = self.value(run)
        above, below = [n for n in self.notches if n > now + 1e-9], [n for n in self.notches if n < now - 1e-9]
        value = min(above, default=self.notches[-1]) if by > 0 else max(below, default=self.notches[0])
        if self.name == "success_rate":
            return changes.set_success_rate(run.world, run.plan, value)
        return changes.set_setting(run.world, run.plan, self.name, value)


_SLIDERS = (
    Slider("alpha", "Rate α", (0.001, 0.003, 0.01, 0.03, 0.1, 0.2, 0.3, 0.5, 0.7, 1)),
    Slider("gamma", "Discount γ", (0, 0.3, 0.5, 0.7, 0.8, 0.9, 0.95, 0.99, 0.998, 1)),
    Slider("epsilon", "Epsilon ε", (0, 0.01, 0.03, 0.05, 0.1, 0.2, 0.3, 0.5, 0.7, 1)),
    Slider("success_rate", "Ice grip", (0.1, 0.2, SLIPPERY, 0.4, 0.5, 0.6, 0.7, 0.8, 0.9, 1)),
)


def sliders_for(snapshot: Snapshot) -> list[Slider]:
    return [slider for slider in _SLIDERS if slider.applies_to(snapshot)]


def slider_lines(snapshot: Snapshot, chosen: int) -> list[Line]:
    lines: list[Line] = []
    for index, slider in enumerate(sliders_for(snapshot)):
        value = slider.value(snapshot)
        at = min(range(len(slider.notches)), key=lambda notch: abs(slider.notches[notch] - value))
        label = bold(f"▸{slider.label:<13.13}") if index == chosen else muted(f" {slider.label:<13.13}")
        track = inked("━" * at + "●", Ink.YOU), inked("─" * (len(slider.notches) - at - 1), Ink.WALL)
        lines.append([label, *track, f" {value:.3f}".replace(" 0.", " .").replace("1.000", "1")])
    return lines
