"""The docs' `sh` and `python` blocks are run, in order, and their `maze` blocks are read."""

import importlib
import re
import shlex
import subprocess
import sys
from pathlib import Path

import pytest
from driving import showing

import mazetui
from mazetui.cli import cli as commands

ROOT = Path(__file__).parents[1]
PAGES = [ROOT / "README.md", *sorted((ROOT / "docs").glob("*.md"))]


@pytest.mark.parametrize("page", PAGES, ids=lambda page: page.stem)
async def test_the_examples_run(page, cli, monkeypatch):
    opened, text = [], page.read_text(encoding="utf-8")
    for module in ("mazetui.cli", "mazetui.cli.games", "mazetui.cli.watch"):
        monkeypatch.setattr(importlib.import_module(module), "open_screen", opened.append)
    for language, block in re.findall(r"```(\w+)\n(.*?)```", text, re.DOTALL):
        if language == "python":
            subprocess.run([sys.executable, "-c", block], check=True)
        elif language == "maze":
            Path("example").write_text(block, encoding="utf-8")
            marks = {"start": "0,0", "goal": "1,2"} if "octile" in block else {}
            assert mazetui.solve(mazetui.load_world("example", **marks)).optimal_steps
        for line in block.splitlines() if language == "sh" else ():
            done = cli("", *shlex.split(line, comments=True)[1:])
            assert done.status == 0, f"{line}: {done.err}"
            while opened:
                async with showing(opened.pop()) as app:
                    await app.expect("q quit")
    for target in re.findall(r"\]\(([^)#]+)", text):
        assert (page.parent / target).exists(), target


@pytest.mark.parametrize("command", ["", *commands.list_commands(None)])
def test_every_help_has_an_example(cli, command):
    assert re.search(rf"Example:\n +mazetui {command}", cli(f"{command} --help").out)


def test_version_and_completion(cli, monkeypatch):
    assert re.fullmatch(r"mazetui, version \d+\.\d+\.\d+\n", cli("--version").out)
    variables = {"_MAZETUI_COMPLETE": "bash_complete", "COMP_WORDS": "mazetui play cr", "COMP_CWORD": "2"}
    for name, value in variables.items():
        monkeypatch.setenv(name, value)
    assert subprocess.run([sys.executable, "-m", "mazetui"], capture_output=True, text=True).stdout == "plain,cross\n"
