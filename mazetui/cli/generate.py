"""`generate`."""

import secrets
from dataclasses import asdict
from pathlib import Path
from typing import Any

import click

from mazetui.cli import options
from mazetui.cli.output import print_json
from mazetui.engine import specs
from mazetui.engine.errors import MazetuiError
from mazetui.engine.files import write_text
from mazetui.engine.formats import write_grid
from mazetui.engine.generate import ALGORITHMS, Recipe
from mazetui.engine.generate import generate as generate_grid


@click.command()
@click.argument("spec", required=False)
@click.option("--size", metavar="ROWSxCOLS", help="[default: 21x21]")
@click.option("--algorithm", metavar="NAME", help=f"One of {', '.join(ALGORITHMS)}.  [default: backtracker]")
@click.option("--seed", type=int, metavar="N", help="[default: random]")
@click.option("--exits", type=int, metavar="N", help="With more than one, only one is live.  [default: 1]")
@click.option("--loops", type=float, metavar="SHARE", help="Of the inner walls, how many to open.  [default: 0]")
@click.option("--holes", type=float, metavar="SHARE", help="Of a lake, how much is holes.  [default: 0.2]")
@click.option("--out", "-o", type=click.Path(path_type=Path), metavar="FILE", help="Write here, not to stdout.")
@options.force
@options.as_json
def generate(spec: str | None, size: str | None, out: Path | None, force: bool, as_json: bool, **given: Any) -> None:
    """Make a random maze or lake. Its name is a spec that works wherever MAZE does.

    \b
    Example:
      mazetui generate --size 21x31 --algorithm wilson --exits 4 --loops 0.1 --seed 7
    """
    if spec and not specs.is_spec(spec):
        raise MazetuiError(f"{spec!r} is not a spec such as random:31x31:7. For a size alone, use --size.")
    values = asdict(specs.parse_spec(spec)) if spec else {"seed": secrets.randbelow(10**6)}
    if size:
        values["rows"], values["cols"] = specs.parse_size(size)
    recipe = Recipe(**values | {name: value for name, value in given.items() if value is not None})
    grid = generate_grid(recipe)
    if out:
        write_text(out, write_grid(grid), force)
    if as_json:
        print_json({"spec": recipe.spec, **asdict(recipe), "grid": grid.lines})
    else:
        click.echo(f"Wrote {recipe.spec} to {out}\n" if out else write_grid(grid), nl=False)
