from pathlib import Path

import mazetui
from mazetui.experiments import decay_paper
from mazetui.experiments.report import difference
from mazetui.experiments.sweep import Estimate


def test_agreement_is_two_standard_errors_of_the_difference():
    assert [difference(Estimate(mean, 3), Estimate(100, 4)) for mean in (89, 91, 109, 111)] == [-1, 0, 0, 1]


def test_the_memory_paper(cli):
    report = cli("reproduce memory --trials 1 --out out --json").json
    cells = {(row["Agent"], row["Maze"]): row for row in report["tables"]["Published beside measured"]}
    assert (cells["Q + memory", "cross"]["Measured"], cells["Q + memory", "cross"]["Verdict"]) == (
        "32.0 ± 0.0",
        "agrees",
    )
    assert (cells["A*", "complex-looped"]["Measured"], cells["A*", "complex-looped"]["Verdict"]) == (
        "188.0 ± 0.0",
        "lower",
    )
    assert cells["Q alone", "small-corridor"]["Measured"] == "501.0 ± 0.0"
    assert "![](paths.png)" in Path("out/report.md").read_text() and Path("out/paths.png").stat().st_size > 5000


def test_the_decay_paper(monkeypatch):
    monkeypatch.setattr(decay_paper, "LAKES_PER_TRIAL", 1)
    report = mazetui.reproduce("decay", trials=2, out="out")
    rows = {(row["Lake"], row["Schedule"]): row for row in report.tables["The paper's lakes"]}
    won = {name: float(rows["lake-8x8", name]["Training success"].split()[0]) for name in ("linear", "exponential")}
    assert abs(won["linear"] - 0.31) < 0.03 and abs(won["exponential"] - 0.78) < 0.03
    assert "than linear: holds on lake-4x4, lake-8x8" in report.markdown and Path("out/lake-8x8.png").exists()
