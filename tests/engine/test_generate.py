import hashlib
from pathlib import Path

import pytest
import reference
from hypothesis import given
from hypothesis import strategies as st

import mazetui
from mazetui.engine.carvers import CARVERS

sides, seeds = st.integers(5, 24), st.integers(0, 2**32 - 1)


@pytest.mark.parametrize("algorithm", CARVERS)
@given(rows=sides, cols=sides, seed=seeds, exits=st.integers(1, 3), loops=st.sampled_from([0, 0, 0.1, 1]))
def test_mazes_are_connected_repeatable_and_loop_only_when_asked(algorithm, rows, cols, seed, exits, loops):
    world = mazetui.generate(rows, cols, seed=seed, algorithm=algorithm, exits=exits, loops=loops)
    lines = world.grid.lines
    cells = reference.places(lines, ".SEG")
    assert (len(lines), len(lines[0]), len(reference.places(lines, "EG"))) == (rows, cols, exits)
    assert len(reference.distances(lines, cells[0])) == len(cells)
    passages = sum(reference.move(lines, cell, action) != cell for cell in cells for action in (1, 2))
    assert (passages > len(cells) - 1) == (loops > 0)
    assert mazetui.load_world(world.name).grid.lines == lines


@given(rows=st.integers(2, 20), cols=st.integers(2, 20), seed=seeds, holes=st.floats(0, 1))
def test_lakes_can_always_be_crossed(rows, cols, seed, holes):
    world = mazetui.generate(rows, cols, seed=seed, algorithm="lake", holes=holes)
    assert world.is_lake and (rows - 1, cols - 1) in reference.distances(world.grid.lines, (0, 0))


def test_a_spec_means_the_same_map_in_every_release():
    specs = [f"{kind}:31x31:7:exits=3:loops=0.1" for kind in CARVERS] + ["lake:8x8:7", "daily:2027-01-04"]
    maps = "".join("".join(mazetui.load_world(spec).grid.lines) for spec in specs)
    assert hashlib.sha256(maps.encode()).hexdigest()[:16] == "b6e960f8ad452b62"


def test_the_command_writes_what_its_spec_names(cli):
    assert "wilson:9x15:3:exits=2" in cli("generate --size 9x15 --algorithm wilson --seed 3 --exits 2 -o m.txt").out
    assert Path("m.txt").read_text() == cli("show wilson:9x15:3:exits=2").out
    assert cli("generate -o m.txt").refuses("--force")
    assert cli("solve daily --json").json["name"].startswith("daily:2")


@pytest.mark.parametrize(
    ("spec", "words"),
    [
        ("random:31x31", "KIND:ROWSxCOLS:SEED"),
        ("random:9999x5:1", "2048"),
        ("prim:5x5:1:exits=9", "room for"),
        ("daily:x", "date"),
    ],
)
def test_bad_specs_are_explained(cli, spec, words):
    assert cli(f"show {spec}").refuses(words)
