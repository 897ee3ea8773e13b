"""The `tefuda` command. numba and pandas are imported only inside the commands, so `--help` is quick."""

import os
import sys
from contextlib import suppress
from typing import Any, NoReturn

import typer

from sim import InputError

from ..display.escaping import plain
from . import (
    advise,
    ask,
    catalogue,
    compare,
    options,
    replay,
    report,
    review,
    simulate,
    stored,
    tournament,
    tune,
)
from .output import fit_to_encoding
from .progress import terminal_progress

BAD_INPUT, INTERRUPTED, CLOSED_PIPE = 2, 130, 141  # the last two are the statuses that shells give

COMMANDS = (
    simulate.simulate,
    replay.replay,
    stored.show,
    stored.export,
    compare.compare,
    tournament.tournament,
    tournament.sweep,
    tune.tune,
    ask.ask,
    report.report,
    advise.advise,
    review.review,
    review.play,
    catalogue.games,
    catalogue.rules,
    catalogue.players,
    catalogue.columns,
)


def make_command(called: str) -> Any:
    """The whole command line. Only the command that is `called` is sure to have all its flags."""
    app = typer.Typer(
        help="A fast simulator and strategy analyser for Kakeya Toranpu, Kanpai, Tycoon and Mpourloto.",
        add_completion=False,
        pretty_exceptions_enable=False,
        rich_markup_mode=None,
        context_settings={"help_option_names": ["-h", "--help"]},
    )
    for command in COMMANDS:
        app.command()(advise.command(called == "advise") if command is advise.advise else command)
    return typer.main.get_command(app)


def _invoke(arguments: list[str]) -> int:
    # Not through typer's own `main`, which would swallow Ctrl-C and the notes on it.
    command = make_command(next((word for word in arguments if word != "--"), ""))
    try:
        with options.AT_END, terminal_progress(), command.make_context("tefuda", arguments) as context:
            status = command.invoke(context) or 0
    except typer.Exit as stop:
        status = stop.exit_code
    sys.stdout.flush()
    return status


def _complain(message: str, error: BaseException) -> None:
    with suppress(OSError):
        sys.stdout.flush()
    text = " ".join([message, *getattr(error, "__notes__", [])])
    print(f"tefuda: {plain(text, keep_lines=True)}", file=sys.stderr, flush=True)


def run(arguments: list[str]) -> int:
    """Run a command line, and return its exit status. Bad input gets one message and status 2."""
    try:
        return _invoke(arguments or ["--help"])
    except (KeyboardInterrupt, EOFError, typer.Abort) as error:
        _complain("Interrupted.", error)
        return INTERRUPTED
    except BrokenPipeError:
        return CLOSED_PIPE
    except typer.TyperException as error:
        message = error.format_message()
        _complain(f"{message}{'' if message.endswith(('.', '?', '?)')) else '.'} See --help.", error)
    except OSError as error:
        _complain(f"{error.strerror or error}{f': {error.filename}' if error.filename else ''}.", error)
    except MemoryError as error:
        _complain("Out of memory. Ask for fewer deals.", error)
    except InputError as error:
        _complain(str(error), error)
    return BAD_INPUT


def main() -> NoReturn:
    fit_to_encoding()
    status = run(sys.argv[1:])
    if status == INTERRUPTED:
        os._exit(status)  # a normal exit would wait for compiled code that is still running
    if status:
        # Output that could not be written would be tried again at exit, with a traceback.
        os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())
    sys.exit(status)
