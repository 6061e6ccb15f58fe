"""Training speed on `complex-looped` with the paper's settings, beside a Gymnasium loop."""

import mazetui
from benchmarks.baselines import gymnasium_rate
from benchmarks.table import header, row


def report(label: str, rate: float) -> None:
    row(label, f"{rate / 1e6:,.2f}", f"{rate / gymnasium_rate():,.0f}")


def main() -> None:
    header("Loop", "Million steps/s", "Times Gymnasium")
    report("Gymnasium and NumPy", gymnasium_rate())
    runs = [mazetui.train("complex-looped", preset="paper", seed=seed) for seed in range(3)]
    report("`train`", sum(run.progress.env_steps for run in runs) / sum(run.train_seconds for run in runs))
    for jobs in (1, 2):
        sweep = mazetui.sweep("complex-looped", preset="paper", seeds=16, jobs=jobs)
        report(f"`sweep --seeds 16 --jobs {jobs}`", sweep.env_steps / sweep.train_seconds)
