"""`tefuda review` and `play`."""

from pathlib import Path
from typing import Annotated

from typer import Argument, Context, Option

import analysis
from sim import InputError

from ..outputs import REVIEW
from . import options as o
from .showing import output_for, print_saved, show, try_saving


@o.takes("seed", "threads")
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
    goal: o.AdviceGoal = None,
    *,
    setup: o.Setup,
    as_json: o.Json = False,
) -> None:
    """Find a recorded game's mistakes, and its luck."""
    if retry and (as_json or str(file) == "-"):
        raise InputError("--retry needs the terminal to itself. Name a file, and leave --json out.")
    if out:
        output_for(out, REVIEW, force)
    result = analysis.review(
        file,
        number=number,
        seat=seat,
        players=players,
        worlds=worlds,
        score=score,
        deals_left=deals_left,
        goal=goal,
        **setup.keywords(),
    )
    saved = try_saving(lambda: [result.save(out, force)]) if out else None
    if retry:
        result.retry()
        return print_saved(saved)
    show(result, as_json, saved, heading=f"Record {number} of {file}.", show_all=show_all)


@o.takes(*o.RULES)
def play(
    context: Context,
    game: Annotated[str, Argument(metavar="GAME|FILE", help="A game; or a saved record, to go on from.")],
    level: Annotated[
        str | None, Option(metavar="easy|medium|hard", help="How well the opponents play.")
    ] = None,
    players: o.Players = "tuned",
    seat: Annotated[str, Option(metavar="N", help="Your seat.")] = "0",
    deals: Annotated[str | None, Option(metavar="N", help="Stop after N deals of the match.")] = None,
    record: Annotated[Path | None, Option(metavar="FILE", help="By default, GAME-game.jsonl.")] = None,
    force: o.Force = False,
    *,
    setup: o.Setup,
    seed: Annotated[str | None, Option(metavar="N", help="By default, new cards each time.")] = None,
) -> None:
    """Play a match in the terminal, with a hint on request. The record is saved after every move."""
    from ..advice.play import USUAL_PLAYERS, USUAL_SEAT

    analysis.play(
        game,
        players if o.was_given(context, "players") else USUAL_PLAYERS,
        level=level,
        seat=seat if o.was_given(context, "seat") else USUAL_SEAT,
        deals=deals,
        record=record,
        rules=setup.rule_layers,
        seed=seed,
        overwrite=force,
    )
