"""`tefuda review` and `play`."""

from pathlib import Path
from typing import TYPE_CHECKING, Annotated

from typer import Argument, Option

import analysis
from sim import InputError

from ..display.escaping import plain
from ..outputs import REVIEW, Output
from . import options as o
from .advise import Goal
from .output import print_json, print_table, say, wrapped
from .saving import try_saving

if TYPE_CHECKING:
    from ..advice.judging import Judged
    from ..advice.review import Review

MAX_SHOWN = 12


def _print_decisions(decisions: "list[Judged]", scores: list[list[int]]) -> None:
    from sim.notation import spell_score

    from ..advice.wording import chance, figure

    rows = []
    for d in decisions:
        row = {
            "deal": d.deal,
            "move": d.move,
            "stage": d.stage,
            "seat": d.seat,
            "played": d.played,
            "best": d.best,
        }
        if d.win_cost:
            row |= {"score": spell_score(scores[d.deal - 1]), "chance lost": chance(d.win_cost)}
        rows.append(row | {"cost": figure(d.cost), "hand": d.hand})
    print_table(list(rows[0]), [list(row.values()) for row in rows])


def _print_mistake(mistake: "Judged", unit: str, scores: list[list[int]]) -> None:
    from sim.notation import spell_score

    from ..display.positions import print_in_colour

    scene, score = mistake.scene, f", at {spell_score(scores[mistake.deal - 1])}" if scores else ""
    assert scene
    paragraphs = [
        f"{scene.heading}. {scene.situation}",
        f"Hand: {scene.held}",
        f"Played {mistake.played}. Better was {mistake.best}, which {mistake.gain(unit)}.",
        f"Why: {mistake.reason}.",
    ]
    print(f"\nDeal {mistake.deal}, move {mistake.move}, seat {mistake.seat}{score}")
    print_in_colour("\n".join(wrapped(paragraph, "  ") for paragraph in paragraphs), scene.game)


def _print_review(result: "Review", show_all: bool) -> None:
    from ..stats.intervals import with_margin

    for mistake in (shown := result.mistakes[: None if show_all else MAX_SHOWN]):
        _print_mistake(mistake, result.spec.game.value, result.scores)
    if show_all and result.judged:
        print()
        _print_decisions(result.judged, result.scores)
    elif len(shown) < len(result.judged):
        print()
        say("Add --all for every decision, --retry to try the mistakes again, or --out FILE.html for a page.")
    if result.accounts:
        print()
        figures = ["expected", "mistakes", "luck"]
        rows = [
            [row["side"], row["deals"], row["result"]]
            + [with_margin(row[name], row[f"{name}_high"] - row[name], False, "") for name in figures]
            for row in result.accounts
        ]
        print_table(["side", "deals", "result", *figures], rows)
    print()
    say(result.account)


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
    saved = try_saving(lambda: result.save(out, force)) if out else None
    if as_json:
        return print_json(result.as_dict())
    if retry:
        result.retry()
    else:
        say(f"Record {number} of {file}. {result.sentence}")
        _print_review(result, show_all)
    if saved:
        print(f"Saved {plain(saved)}")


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
