"""The `tefuda` command. numba and pandas are imported only inside the commands, so `--help` is quick.

Even typer is imported only within `run`, so that Ctrl-C is caught from the first moments.
"""

import errno
import gc
import os
import signal
import sys
from contextlib import suppress
from threading import Timer
from traceback import walk_stack
from typing import Any, NoReturn

from sim import InputError
from sim.progress import watcher

from ..display.escaping import plain
from ..display.terminal import fit_to_encoding
from .progress import TerminalWatcher, terminal_progress

BAD_INPUT, INTERRUPTED, CLOSED_PIPE = 2, 130, 141  # Shells use the last two for SIGINT and SIGPIPE.


def make_command(called: str, subject: str = "") -> Any:
    """Return the command line, given its first two words: with the command that is `called`, or else all.

    Each command's flags take time to build, and `advise` loads its position flags from the games.
    """
    import typer

    from . import (
        advise,
        ask,
        batch,
        catalogue,
        compare,
        replay,
        report,
        review,
        serve,
        simulate,
        stored,
        tournament,
        train,
        tune,
    )
    from .parsing import RefusingRepeats

    commands: list[Any] = [
        simulate.simulate,
        simulate.moves,
        batch.batch,
        replay.replay,
        stored.show,
        stored.export,
        compare.compare,
        tournament.tournament,
        tournament.sweep,
        tune.tune,
        train.train,
        ask.ask,
        report.report,
        advise.command(called == "advise", subject),
        review.review,
        review.play,
        serve.serve,
        catalogue.games,
        catalogue.rules,
        catalogue.players,
        catalogue.columns,
    ]
    app = typer.Typer(
        help="A fast simulator and strategy analyser for Kakeya Toranpu, Kanpai, Tycoon and Mpourloto.",
        add_completion=False,
        pretty_exceptions_enable=False,
        rich_markup_mode=None,
        context_settings={"help_option_names": ["-h", "--help"]},
    )
    for command in [one for one in commands if one.__name__ == called] or commands:
        app.command(cls=RefusingRepeats)(command)
    return typer.main.get_group(app)


def _invoke(arguments: list[str]) -> int:
    import typer

    from .options import ON_EXIT

    # typer's own `main` is avoided, because it would swallow Ctrl-C and the notes added to it.
    command = make_command(*[word for word in [*arguments, ""] if word != "--"][:2])
    try:
        with ON_EXIT, terminal_progress(), command.make_context("tefuda", arguments) as context:
            status = command.invoke(context) or 0
    except typer.Exit as stop:
        status = stop.exit_code
    except typer.Abort:
        raise KeyboardInterrupt from None
    except typer.TyperException as error:
        message = error.format_message()
        raise InputError(
            f"{message}{'' if message.endswith(('.', '?', '?)')) else '.'} See --help."
        ) from None
    sys.stdout.flush()
    return status


def _print_error(message: str, error: BaseException) -> None:
    with suppress(OSError):
        sys.stdout.flush()
    text = " ".join([message, *getattr(error, "__notes__", [])])
    with suppress(OSError):
        print(f"tefuda: {plain(text, keep_lines=True)}", file=sys.stderr, flush=True)


def _is_closed_pipe(error: OSError) -> bool:
    as_on_windows = sys.platform == "win32" and error.errno == errno.EINVAL and not error.filename
    return isinstance(error, BrokenPipeError) or as_on_windows


def run(arguments: list[str]) -> int:
    """Run a command line, and return its exit status. Bad input gets one message and status 2."""
    try:
        return _invoke(arguments or ["--help"])
    except (KeyboardInterrupt, EOFError) as error:
        _print_error("Interrupted.", error)
        return INTERRUPTED
    except OSError as error:
        if _is_closed_pipe(error):
            return CLOSED_PIPE
        _print_error(f"{error.strerror or error}{f': {error.filename}' if error.filename else ''}.", error)
    except MemoryError as error:
        _print_error("Out of memory. Ask for fewer deals.", error)
    except InputError as error:
        _print_error(str(error), error)
    except Exception as error:
        from sim.games import as_mistake

        if not (mistake := as_mistake(error)):
            raise
        _print_error(str(mistake), error)
    return BAD_INPUT


def _on_ctrl_c(_signal: int, frame: Any) -> None:
    """Raise KeyboardInterrupt. Within an import, which could swallow it, exit at once instead."""
    stack = [place.f_code for place, _ in walk_stack(frame)]
    if any("importlib._bootstrap" in code.co_filename for code in stack):
        if isinstance(bars := watcher(), TerminalWatcher):
            bars.close()
        _print_error("Interrupted.", KeyboardInterrupt())
        os._exit(INTERRUPTED)
    # Python ignores what a finaliser or a callback from LLVM raises, so try again once that has returned.
    if any(code.co_name == "__del__" or code.co_name.startswith("_raw_object_cache") for code in stack):
        return Timer(0.01, signal.raise_signal, [signal.SIGINT]).start()
    raise KeyboardInterrupt


def main() -> NoReturn:
    if signal.getsignal(signal.SIGINT) is signal.default_int_handler:  # A background job ignores it.
        signal.signal(signal.SIGINT, _on_ctrl_c)
    for name, mode in (("stdin", "r"), ("stdout", "w"), ("stderr", "w")):
        if getattr(sys, name) is None:  # The parent process closed it.
            setattr(sys, name, open(os.devnull, mode))  # noqa: SIM115
    fit_to_encoding()
    status = run(sys.argv[1:])
    if status == INTERRUPTED:
        os._exit(status)  # A normal exit would wait for compiled code that is still running.
    if status:
        # Output that could not be written would be tried again at exit, with a traceback.
        for stream in (sys.stdout, sys.stderr):
            os.dup2(os.open(os.devnull, os.O_WRONLY), stream.fileno())
    gc.freeze()  # The last search for garbage would take a quarter of a second.
    sys.exit(status)
