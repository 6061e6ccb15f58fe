"""The command line. Each command's module is imported only when it is needed."""

import gc
import io
import os
import pkgutil
import sys
from contextlib import suppress

import click

from mazetui.cli.screen import ascii_option, open_screen
from mazetui.engine.errors import MazetuiError, suggestion
from mazetui.engine.text import printable
lazy from mazetui.tui.screens.home import HomeScreen

_COMMANDS = {
    "play": "games:play",
    "race": "games:race",
    "watch": "watch:watch",
    "train": "train:train",
    "eval": "evaluate:evaluate",
    "sweep": "sweep:sweep",
    "reproduce": "sweep:reproduce",
    "solve": "worlds:solve",
    "list": "worlds:list_all",
    "show": "worlds:show",
    "generate": "generate:generate",
    "edit": "games:edit",
}


class _LazyGroup(click.Group):
    def list_commands(self, ctx: click.Context) -> list[str]:
        return list(_COMMANDS)

    def get_command(self, ctx: click.Context, cmd_name: str) -> click.Command | None:
        if cmd_name not in _COMMANDS:
            return None
        command: click.Command = pkgutil.resolve_name(f"mazetui.cli.{_COMMANDS[cmd_name]}")
        return command

    def resolve_command(
        self, ctx: click.Context, args: list[str]
    ) -> tuple[str | None, click.Command | None, list[str]]:
        if args[0] not in _COMMANDS and not args[0].startswith("-") and not ctx.resilient_parsing:
            hint = suggestion(args[0], _COMMANDS, "'mazetui --help' lists them.")
            raise MazetuiError(f"There is no command called {args[0]!r}. {hint}")
        return super().resolve_command(ctx, args)


@click.group(
    cls=_LazyGroup,
    invoke_without_command=True,
    context_settings={"help_option_names": ["-h", "--help"], "max_content_width": 100},
)
@click.version_option(package_name="mazetui", prog_name="mazetui")
@ascii_option
@click.pass_context
def cli(context: click.Context) -> None:
    """Play mazes, watch agents learn them, and race what they learned.

    With no command, it opens the home screen.

    \b
    Example:
      mazetui play cross
    """
    if context.invoked_subcommand is None:
        open_screen(HomeScreen())


def main() -> None:
    # Nothing here gains from BLAS threads, and starting them slows every command.
    os.environ.setdefault("OPENBLAS_NUM_THREADS", "1")
    # Imports make many objects and little garbage.
    gc.set_threshold(50_000)
    if isinstance(sys.stdout, io.TextIOWrapper):
        sys.stdout.reconfigure(errors="replace")
    try:
        status = cli.main(prog_name="mazetui", standalone_mode=False)
        sys.stdout.flush()
    except MazetuiError as error:
        status = _complain(str(error), 1)
    except click.UsageError as error:
        command = error.ctx.command_path if error.ctx else "mazetui"
        status = _complain(f"{error.format_message()} See '{command} --help'.", 2)
    except click.Abort, KeyboardInterrupt:
        status = 130
    except BrokenPipeError:
        # Python flushes once more on its way out, and would report the same closed pipe.
        os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())
        status = 141
    except OSError as error:
        status = _complain(f"{error.strerror or error}{f': {error.filename}' * bool(error.filename)}.", 1)
        os.dup2(os.open(os.devnull, os.O_WRONLY), 1)
    except MemoryError:
        status = _complain("There is not enough memory for this. Use a smaller map or fewer jobs.", 1)
    sys.exit(status or 0)


def _complain(message: str, status: int) -> int:
    with suppress(OSError):
        click.echo(f"Error: {printable(message, 1000)}", err=True)
    return status
