"""`tefuda review` and `play`."""

from pathlib import Path
from typing import Annotated

from typer import Argument, Option

import analysis
from sim import InputError

from ..outputs import REVIEW, Output
from . import options as o
from .advise import Goal
from .saving import try_saving
from .showing import print_saved, show


def review(
    file: Annotated[Path, Argument(metavar="FILE", help="A file of records.")],
    seat: Annotated[str | None, Option(metavar="N", help="Only this seat's decisions.")] = None,
    number: Annotated[str, Option(metavar="N", help="Which of the file's records, from 1.")] = "1",
    show_all: Annotated[bool, Option("--all", help="List every decision, and not only the worst.")] = False,
    out: Annotated[
        Path | None, Option(metavar="FILE.html", help="Also write the game as one offline page.")
    ] = None,
    force: o.Force = False,
    retry: Annotated[bool, Option("--retry", help="Deal the mistakes again, for you to do better.")] = False,
    players: o.Players = "learned",
    worlds: o.Worlds = None,
    score: Annotated[
        str | None, Option(metavar="A,B,...", help="For a record of one deal: each side's total before it.")
    ] = None,
    deals_left: Annotated[
        str | None, Option(metavar="N", help="For such a record: the deals after it.")
    ] = None,
    goal: Goal = None,
    seed: o.Seed = "0",
    threads: o.Threads = None,
    as_json: o.Json = False,
) -> None:
    """Find a recorded game's mistakes, and its luck."""
    if retry and (as_json or str(file) == "-"):
        raise InputError("--retry needs the terminal to itself. Name a file, and leave --json out.")
    if out:
        Output(out, REVIEW, force)
    workers = o.workers_for(threads, None)
    result = analysis.review(
        file,
        number=number,
        seat=seat,
        players=players,
        worlds=worlds,
        score=score,
        deals_left=deals_left,
        goal=goal,
        seed=seed,
        workers=workers,
    )
    saved = try_saving(lambda: [result.save(out, force)]) if out else None
    if retry:
        result.retry()
        return print_saved(saved)
    show(result, as_json, saved, heading=f"Record {number} of {file}.", show_all=show_all)


def play(
    game: Annotated[str, Argument(metavar="GAME|FILE", help="A game; or a saved record, to go on from.")],
    level: Annotated[
        str | None, Option(metavar="easy|medium|hard", help="How well the opponents play.")
    ] = None,
    players: o.Players = "tuned",
    seat: Annotated[str, Option(metavar="N", help="Your seat.")] = "0",
    deals: Annotated[str | None, Option(metavar="N", help="Stop after N deals of the match.")] = None,
    record: Annotated[Path | None, Option(metavar="FILE", help="By default, GAME-game.jsonl.")] = None,
    force: o.Force = False,
    rules: o.Rules = "default",
    rule: o.Rule = None,
    seed: Annotated[str | None, Option(metavar="N", help="By default, new cards each time.")] = None,
) -> None:
    """Play a match in the terminal, with a hint on request. The record is saved after every move."""
    layers = o.rule_layers(rules, rule)
    analysis.play(
        game,
        players,
        level=level,
        seat=seat,
        deals=deals,
        record=record,
        rules=layers,
        seed=seed,
        overwrite=force,
    )
