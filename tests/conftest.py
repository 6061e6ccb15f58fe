import contextlib
import io
import json
import sys
from dataclasses import dataclass

import pytest
from hypothesis import settings

from mazetui.cli import main

settings.register_profile("quick", derandomize=True, deadline=None, max_examples=60, database=None)
settings.load_profile("quick")


@pytest.fixture(autouse=True)
def home(tmp_path, monkeypatch):
    """Every test gets its own data folder and working folder."""
    monkeypatch.setenv("MAZETUI_HOME", str(tmp_path / "home"))
    monkeypatch.delenv("NO_COLOR", raising=False)
    monkeypatch.chdir(tmp_path)
    return tmp_path / "home"


@dataclass
class Printed:
    status: int
    out: str
    err: str

    @property
    def json(self):
        assert self.status == 0, self.err
        return json.loads(self.out)

    def refuses(self, *words):
        assert self.status != 0 and not self.out
        assert len(self.err.splitlines()) <= 2
        assert all(word in self.err for word in words), self.err
        return True


@pytest.fixture
def cli(monkeypatch):
    """Runs a command line in this process."""

    def run(line, *more):
        monkeypatch.setattr(sys, "argv", ["mazetui", *line.split(), *map(str, more)])
        out, err = io.StringIO(), io.StringIO()
        with (
            contextlib.redirect_stdout(out),
            contextlib.redirect_stderr(err),
            pytest.raises(SystemExit) as end,
        ):
            main()
        return Printed(end.value.code, out.getvalue(), err.getvalue())

    return run
