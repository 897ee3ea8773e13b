"""The `tefuda` command. numba and pandas are imported only inside the commands, so `--help` is quick."""

import os
import sys
from typing import NoReturn

import typer

from sim import InputError

from . import catalogue, compare, replay, simulate, tune
from .output import plain
from .watching import terminal_progress

COMMANDS = (
    simulate.simulate,
    replay.replay,
    compare.compare,
    tune.tune,
    catalogue.games,
    catalogue.rules,
    catalogue.players,
)

app = typer.Typer(
    help="A fast simulator and strategy analyser for Kakeya Toranpu, Kanpai, Tycoon and Mpourloto.",
    add_completion=False,
    pretty_exceptions_enable=False,
    rich_markup_mode=None,
    context_settings={"help_option_names": ["-h", "--help"]},
)
for _command in COMMANDS:
    app.command()(_command)


def run(arguments: list[str]) -> int:
    """Run a command line, and return its exit status. Bad input gets one message and status 2."""
    try:
        with terminal_progress():
            return app(arguments or ["--help"], prog_name="tefuda", standalone_mode=False) or 0
    except typer.TyperException as error:
        message = f"{error.format_message().rstrip('.')}. See --help."
    except OSError as error:
        message = f"{error.strerror}{f': {error.filename}' if error.filename else ''}."
    except InputError as error:
        message = str(error)
    print(f"tefuda: {plain(message, keep_lines=True)}", file=sys.stderr)
    return 2


def main() -> NoReturn:
    try:
        status = run(sys.argv[1:])
    except KeyboardInterrupt:
        status = 130
    if status == 130:
        print("tefuda: interrupted.", file=sys.stderr, flush=True)
        os._exit(status)  # a normal exit would wait for compiled code that is still running
    sys.exit(status)
