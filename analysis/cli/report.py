"""`tefuda report`."""

from pathlib import Path
from typing import TYPE_CHECKING, Annotated

from typer import Argument, Option

import analysis

from ..display.escaping import plain
from ..display.terminal import print_json, say
from . import options as o
from .ask import SecondField

if TYPE_CHECKING:
    from ..answer import Answer

TOLD = 3  # sentences of advice


def report(
    game: Annotated[str | None, Argument(metavar="[GAME]", help="Leave it out for all four.")] = None,
    out: Annotated[Path, Option(metavar="DIR", help="Where to write index.html.")] = Path("tefuda-report"),
    quick: Annotated[bool, Option("--quick", help="Play far fewer deals, for a first look.")] = False,
    thorough: Annotated[
        bool, Option("--thorough", help="Check everything among learned players. It may take an hour.")
    ] = False,
    players: o.Players = "heuristic",
    second_field: SecondField = None,
    deals: o.Deals = None,
    matches: o.Matches = None,
    force: o.Force = False,
    rules: o.Rules = "default",
    rule: o.Rule = None,
    seed: o.Seed = "0",
    threads: o.Threads = None,
    cluster: o.Cluster = None,
    as_json: o.Json = False,
) -> None:
    """Write the strategy book: a sheet of tips for each game, problems, and every question answered."""
    try:
        book = analysis.report(
            game,
            players,
            out=out,
            quick=quick,
            deals=deals,
            matches=matches,
            second_field=second_field,
            rules=o.rule_layers(rules, rule),
            seed=seed,
            workers=o.workers_for(threads, cluster),
            overwrite=force,
            thorough=thorough,
            on_headline=None if as_json else _print_headline,
        )
    except OSError as error:
        if as_json and (unsaved := getattr(error, "unsaved", None)):
            print_json(unsaved.as_dict() | {"path": None})
        raise
    if as_json:
        return print_json(book.as_dict())
    print(f"The whole book is at {plain(book.path)}")


def _print_headline(answer: "Answer") -> None:
    from sim.games import find_game

    from ..display.phrases import each_sentence

    print(f"{find_game(answer.source.game).title}: {answer.source.title}")
    for sentence in filter(None, each_sentence(answer.advice)[:TOLD]):
        say(sentence, "- ")
    say(answer.sentence)
    print(flush=True)
