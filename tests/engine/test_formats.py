import io
import json
import subprocess
from pathlib import Path

import numpy as np
import pytest
import reference
from hypothesis import given, settings
from hypothesis import strategies as st

import mazetui
from mazetui.engine.formats import Hints, read_grid, write_grid
from scripts.console import MAZETUI


def read(data, **hints):
    hints = Hints.parse(**{"start": (), "exit": (), "goal": (), "legend": (), "map": None} | hints)
    return hints.mark(read_grid(data.encode() if isinstance(data, str) else data, "test", hints)).lines


def swap(rows, old, new):
    return [row.translate(str.maketrans(old, new)) for row in rows]


def matrix(rows):
    return [list(map(int, row)) for row in swap(rows, "#.SG", "1023")]


def drawing(rows, post, width):
    def piece(r, c, tile):
        if c % 2 == 0:
            return post if r % 2 == 0 else "|" if tile == "#" else " "
        return "-" * width if tile == "#" else tile.replace(".", " ").center(width)

    return "\n".join("".join(piece(r, c, tile) for c, tile in enumerate(row)) for r, row in enumerate(rows))


def npy(array):
    file = io.BytesIO()
    np.save(file, array)
    return file.getvalue()


def savetxt(rows):
    file = io.StringIO()
    np.savetxt(file, matrix(rows))
    return file.getvalue().rstrip()


PLAIN = {
    "ours": "\n".join,
    "spaced": lambda rows: "\n".join(map(" ".join, rows)),
    "mazelib": lambda rows: "\n".join(swap(rows, ".", " ")),
    "packed": lambda rows: "\n".join(swap(rows, "#.G", "10F")),
    "savetxt": savetxt,
    "micromouse": lambda rows: drawing(rows, "o", 3),
    "plus": lambda rows: drawing(rows, "+", 2),
    "narrow": lambda rows: drawing(rows, "+", 1),
    **{
        repr(s): lambda rows, s=s: "\n".join(map(s.join, swap(rows, "#.SG", "1023")))
        for s in (",", ", ", ";", "\t", " ")
    },
}
OTHERS = {
    "cs50": lambda rows: "\n".join(swap(rows, ".SG", " AB")),
    "json": lambda rows: json.dumps(matrix(rows), indent=2),
    "json rows": lambda rows: json.dumps({"size": [1, 2], "maze": rows}),
    "python": lambda rows: "# mine\nmaze = [\n" + "".join(f"    {list(row)},  # it's a row\n" for row in rows) + "]",
    "tuples": lambda rows: repr(tuple(map(tuple, matrix(rows)))),
    "numpy repr": lambda rows: repr(np.array(matrix(rows), np.float32)),
    "numpy str": lambda rows: str(np.array(matrix(rows))),
    "npy": lambda rows: npy(np.array(matrix(rows), float)),
    "npy letters": lambda rows: npy(np.array([list(row) for row in rows], "S1")),
    "pandas": lambda rows: "\n".join(
        ",".join(map(str, [i, *row])) for i, row in [("", range(len(rows[0]))), *enumerate(matrix(rows))]
    ),
}
HABITS = {
    "bom": lambda text: text.encode("utf-8-sig"),
    "utf-16": lambda text: text.replace("\n", "\r\n").encode("utf-16"),
    "old mac": lambda text: text.replace("\n", "\r"),
    "blank lines": lambda text: f"\n \n{text}\n\n\t\n",
    "trailing spaces": lambda text: text.replace("\n", "  \n"),
    "trailing commas": lambda text: text.replace("\n", ",\n") + ",",
    "indented": lambda text: "    " + text.replace("\n", "\n    "),
    "lower case": str.lower,
    "title": lambda text: f"Maze number 1\n\n{text}",
    "comment": lambda text: f"# My own labyrinth\n{text}",
}
mazes = st.builds(
    lambda rows, cols, seed: mazetui.generate(2 * rows + 1, 2 * cols + 1, seed=seed, algorithm="prim").grid.lines,
    st.integers(2, 6),
    st.integers(2, 6),
    st.integers(0, 1000),
)


@pytest.mark.parametrize("kind", PLAIN | OTHERS)
@given(rows=mazes)
def test_every_format_reads_back(kind, rows):
    assert read((PLAIN | OTHERS)[kind](rows)) == rows


@pytest.mark.parametrize("habit", HABITS)
@settings(max_examples=5)
@given(rows=mazes)
def test_files_as_people_save_them(habit, rows):
    for kind, write in PLAIN.items():
        assert read(HABITS[habit](write(rows))) == rows, kind


@given(rows=mazes, size=st.sampled_from(["{0} {1}", "{1}x{0}", "{0},{1}", "{0}\n{1}"]))
def test_a_size_line_is_checked(rows, size):
    for write in PLAIN.values():
        assert read(f"{size.format(len(rows), len(rows[0]))}\n{write(rows)}") == rows
        with pytest.raises(mazetui.MazetuiError, match="gives the size"):
            read(f"{size.format(len(rows) + 20, len(rows[0]))}\n{write(rows)}")


@given(seed=st.integers(0, 1000))
def test_mazes_without_an_outer_wall(seed):
    rows = reference.random_maze(seed, size=5)
    assert read("\n".join(rows)) == read("\n".join(swap(rows, "#.", "10"))) == rows
    moving_ai = "type octile\nheight 5\nwidth 5\nmap\n" + "\n".join(swap(rows, "#SE", "@GS"))
    assert read(moving_ai, start=reference.places(rows, "S"), exit=reference.places(rows, "E")) == rows


@pytest.mark.parametrize(
    ("text", "hints", "rows"),
    [
        ("%%%%%%\n%.Go.% \n% P%%%\n%%%%%%", {}, "###### #E..E# #.S### ######"),
        ("#####\nS++ #\n# +*E\n#####", {}, "##### S...# #...E #####"),
        ("    \n A# \n#  B\n", {}, ".... .S#. #..G"),
        ("#B\n\nA", {}, "#G .. S."),
        ("```\n2E+00,0\n,\n0,1\n0,3\n```", {}, "S. .# .G"),
        ("sf\nhg", {}, "SF HG"),
        ("S,0\n1,F", {}, "S. #G"),
        ("#,#,#,#\nS,,,E\n#,#,#,#", {}, "#### S..E ####"),
        ("01\n11", {"legend": "0=wall", "start": "0,1", "goal": (1, 0)}, "#S G."),
        ("0 -1 9\n5 0 0", {"legend": ["-1=wall,5=S", "9=exit"]}, ".#E S.."),
        ("S.E\nS.E", {"start": "0,1", "goal": ["1,1"]}, ".S. .G."),
        ('{"a": ["SG"], "b": ["GS"]}', {"map": "b"}, "GS"),
    ],
)
def test_the_families_and_the_options(text, hints, rows):
    assert read(text, **hints) == rows.split()


@pytest.mark.parametrize(
    ("data", "words"),
    [
        ("Title here\n#S.#\n#.X#\n#E.#", "Line 3, column 3: unknown symbol 'X'.*--legend"),
        ("#S.X.#\n#...E#", "Line 1, column 4"),
        ("S..\n..S\n..E", "line 1, column 1 and one at line 2, column 3.*--start 0,0"),
        ("S..\n..\n..E", "Line 2 has 2 cells"),
        ("SFG\nFFF\n\nSFF\nFFG", "Line 3 is blank"),
        ("1,0,1\n2,,3", "Line 2, column 2"),
        ("+-+-+\n|S G|\n+-+-+\n|   |", "stops short"),
        ('{"a": ["SG"], "b": ["GS"]}', "2 maps.*--map"),
        ('[["SF", "FG"], ["SH", "FG"]]', "2 maps"),
        ("[[1, 0],\n [0 0]]", "Line 2, column 5"),
        ("step-limt: 9\nS.E", "Did you mean 'step-limit'"),
        ("", "no map"),
        ("\f\n0 1 2\n 0 0", "Line"),
        (b"\x89PNG\r\n\x1a\n\0\0", "neither text"),
        (npy(np.array([[{}]])), "pickled"),
        (npy(np.zeros((9, 9)))[:-9], "cut short"),
        ("S" + "." * 2048, "limit is 2048x2048"),
        (".\n" * 10**6, "limit is 2048x2048"),
        (b"." * (32 * 2**20 + 1), "limit of 32 MB"),
    ],
    ids=lambda value: repr(value[:24]),
)
def test_it_never_guesses(data, words):
    with pytest.raises(mazetui.MazetuiError, match=words):
        read(data)


@settings(max_examples=600)
@given(data=st.binary(max_size=60) | st.text("#.SEGFH01 23,;\t\n\n+-|o%PAB[]{}\"':x", max_size=60))
def test_arbitrary_bytes_give_a_maze_or_a_clear_error(data):
    try:
        rows = read(data)
    except mazetui.MazetuiError as error:
        assert str(error).endswith((".", "?"))
    else:
        assert set("".join(rows)) <= set("#.FSEGH")


def test_our_format_keeps_its_labels():
    grid = mazetui.load_world("cross").grid
    again = read_grid(write_grid(grid).encode(), "other", Hints())
    assert (again.name, again.description, again.step_limit, again.lines) == (
        "cross",
        grid.description,
        500,
        grid.lines,
    )


def test_show_reads_standard_input_and_says_how():
    done = subprocess.run([*MAZETUI, "show", "-", "--start", "0,0"], input="0;1\n0;F", capture_output=True, text=True)
    assert done.stdout == "name: stdin\nS#\n.G\n" and "a 0/1 matrix, split by semicolons" in done.stderr


def test_missing_marks_name_their_options(cli):
    Path("m.csv").write_text("0,1\n1,1")
    assert cli("solve m.csv").refuses("m.csv", "--start")
    assert cli("solve m.csv --start 0,1 --goal 1,0").refuses("is on a wall", "--legend 0=wall")
    assert cli("solve m.csv --start 0,0 --goal 5,0").refuses("off the 2x2 map")
    assert cli("solve m.csv --start 0,1 --goal 1,0 --legend 0=wall --json").json["shortest"] == [2]


def test_a_mark_on_a_hole_is_refused():
    with pytest.raises(mazetui.MazetuiError, match="--goal 1,0 is on a hole"):
        read("SF\nHG", goal="1,0")


def test_a_table_over_the_cap_is_refused_before_it_is_made(cli):
    Path("big.txt").write_text("\n".join(["SEE" + "." * 997, *["." * 1000] * 999]))
    assert cli("train big.txt").refuses("limit is 512 MB")
