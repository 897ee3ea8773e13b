"""`tefuda ask`."""

from pathlib import Path
from typing import TYPE_CHECKING, Annotated

from typer import Argument, Option

from . import options as o
from .output import plain, print_json, print_table, say

if TYPE_CHECKING:
    from ..answer import Answer

MOST_ROWS = 24

SecondField = Annotated[
    str | None,
    Option(
        "--second-field", metavar="PLAYER", help="Check advice among these players too. By default, greedy."
    ),
]


def _list_questions(game: str, as_json: bool) -> None:
    from sim.games import find_game

    from ..questions import questions_of

    found = find_game(game)
    rows = [
        {
            "question": q.name,
            "size": q.size,
            "unit": "matches" if q.whole_match else "deals",
            "about": q.title,
        }
        for q in questions_of(found).values()
    ]
    if as_json:
        return print_json(rows)
    say(f"Questions about {found.title}. Ask one with: tefuda ask {found.name} QUESTION")
    print_table(
        ["question", "default size", "what it answers"],
        [(row["question"], f"{row['size']:,} {row['unit']}", row["about"]) for row in rows],
    )


def _print_answer(answer: "Answer") -> None:
    from ..tables import THIN_NOTE, has_thin_rows, readable

    print(answer.source.title, end="\n\n")
    say(answer.sentence)
    if answer.advice:
        print()
        say(f"At the table: {answer.advice}")
    for name, table in answer.tables.items():
        print(f"\n{plain(name).replace('_', ' ').capitalize()}")
        if len(table) > MOST_ROWS and table is not next(iter(answer.tables.values())):
            say(f"{len(table):,} rows: see them with --out or --json.")
            continue
        print_table(*readable(table.head(2 * MOST_ROWS)))
        if len(table) > 2 * MOST_ROWS:
            say(f"And {len(table) - 2 * MOST_ROWS:,} more rows: see them with --out or --json.")
        if has_thin_rows(table.head(2 * MOST_ROWS)):
            say(THIN_NOTE)
    print()
    say(answer.source.account)
    print(f"Repeat with: {plain(answer.source.command)}")


def ask(
    game: o.GameName,
    question: Annotated[str | None, Argument(metavar="[QUESTION]", help="Leave it out for a list.")] = None,
    players: o.Players = "heuristic",
    second_field: SecondField = None,
    deals: o.Deals = None,
    matches: o.Matches = None,
    out: Annotated[Path | None, Option(metavar="DIR", help="Save the tables as CSV, and the figure.")] = None,
    figure: Annotated[str, Option(metavar="png|svg", help="The saved figure's format.")] = "png",
    fix: o.Fix = None,
    rules: o.Rules = "default",
    rule: o.Rule = None,
    seed: o.Seed = "0",
    threads: o.Threads = None,
    cluster: o.Cluster = None,
    as_json: o.Json = False,
) -> None:
    """Answer a question about a game's strategy, or list the questions."""
    if question is None:
        return _list_questions(game, as_json)

    from sim.errors import look_up

    from .. import asking
    from ..answer import FIGURE_FORMATS, check_folder

    look_up("figure format", figure, FIGURE_FORMATS)
    if out:
        check_folder(out)
    answer = asking.ask(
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
    saved = [str(path) for path in answer.save(out, figure)] if out else []
    if as_json:
        return print_json(answer.as_dict() | {"files": saved})
    _print_answer(answer)
    for path in saved:
        print(f"Saved {plain(path)}")
