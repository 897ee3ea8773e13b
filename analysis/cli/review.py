"""`tefuda review` and `play`."""

from pathlib import Path
from typing import TYPE_CHECKING, Annotated

from typer import Argument, Option

import analysis
from sim.text import command_line

from ..display.escaping import plain
from . import options as o
from .advise import Goal
from .output import print_json, print_table, say

if TYPE_CHECKING:
    from ..advice.judging import Judged

MAX_SHOWN = 12


def _print_decisions(decisions: "list[Judged]", scores: list[list[int]]) -> None:
    from sim.notation import spell_score

    from ..advice.wording import chance, figure

    rows = []
    for d in decisions:
        row = {"deal": d.deal, "move": d.move, "seat": d.seat, "played": d.played, "best": d.best}
        if d.win_cost:
            row |= {"score": spell_score(scores[d.deal - 1]), "chance lost": chance(d.win_cost)}
        rows.append(row | {"cost": figure(d.cost), "hand": d.hand})
    print_table(list(rows[0]), [list(row.values()) for row in rows])
    for d in decisions:
        if d.reason:
            say(f"Deal {d.deal}, move {d.move}: {d.reason}.")


def review(
    file: Annotated[Path, Argument(metavar="FILE", help="A file of records.")],
    seat: Annotated[str | None, Option(metavar="N", help="Only this seat's decisions.")] = None,
    number: Annotated[str, Option(metavar="N", help="Which of the file's records, from 1.")] = "1",
    show_all: Annotated[bool, Option("--all", help="List every decision, and not only the worst.")] = False,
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
    from ..stats.intervals import with_margin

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
    if as_json:
        return print_json(result.as_dict())
    say(f"Record {number} of {file}. {result.sentence}")
    if shown := result.judged if show_all else result.mistakes[:MAX_SHOWN]:
        print()
        _print_decisions(shown, result.scores)
    if len(shown) < len(result.judged):
        say("Add --all for every decision.")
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


def play(
    game: o.GameName,
    players: o.Players = "tuned",
    seat: Annotated[str, Option(metavar="N", help="Your seat.")] = "0",
    deals: Annotated[str | None, Option(metavar="N", help="Stop after N deals of the match.")] = None,
    record: Annotated[Path | None, Option(metavar="FILE", help="By default, GAME-game.jsonl.")] = None,
    force: o.Force = False,
    rules: o.Rules = "default",
    rule: o.Rule = None,
    seed: Annotated[str | None, Option(metavar="N", help="By default, new cards each time.")] = None,
) -> None:
    """Play a match in the terminal, with a hint on request. The record is saved after every move.

    The strongest opponent is --players master.
    """

    layers = o.rule_layers(rules, rule)
    path = analysis.play(
        game, players, seat=seat, deals=deals, record=record, rules=layers, seed=seed, overwrite=force
    )
    print(f"See what your moves cost with: {plain(command_line('tefuda', 'review', path, '--seat', seat))}")
