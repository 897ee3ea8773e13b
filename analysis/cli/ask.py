"""`tefuda ask`."""

from typing import Annotated

from typer import Argument, Option

import analysis

from . import options as o
from .answers import Figure, Out, check_saving, deliver
from .output import print_json, print_table, say

SecondField = Annotated[
    str | None,
    Option(
        "--second-field", metavar="PLAYER", help="Check advice among these players too. By default, greedy."
    ),
]


def _list_questions(game: str, as_json: bool) -> None:
    from sim.games import find_game

    from ..listings import question_rows

    rows = question_rows(found := find_game(game))
    if as_json:
        return print_json(rows)
    say(f"Questions about {found.title}. Ask one with: tefuda ask {found.name} QUESTION")
    print_table(
        ["question", "default size", "what it answers"],
        [(row["question"], f"{row['size']:,} {row['unit']}", row["about"]) for row in rows],
    )


def ask(
    game: o.GameName,
    question: Annotated[str | None, Argument(metavar="[QUESTION]", help="Leave it out for a list.")] = None,
    players: o.Players = "heuristic",
    second_field: SecondField = None,
    deals: o.Deals = None,
    matches: o.Matches = None,
    out: Out = None,
    figure: Figure = "png",
    force: o.Force = False,
    fix: o.Fix = None,
    rules: o.Rules = "default",
    rule: o.Rule = None,
    seed: o.Seed = "0",
    threads: o.Threads = None,
    cluster: o.Cluster = None,
    as_json: o.Json = False,
) -> None:
    """Answer a question about a game, or list the questions."""
    if question is None:
        return _list_questions(game, as_json)

    check_saving(out, figure, force, game, question)
    answer = analysis.ask(
        game,
        question,
        players,
        deals=deals,
        matches=matches,
        second_field=second_field,
        rules=o.rule_layers(rules, rule),
        seed=seed,
        fixed=o.fixed_cards(fix),
        workers=o.workers_for(threads, cluster),
    )
    deliver(answer, out, figure, force, as_json)
