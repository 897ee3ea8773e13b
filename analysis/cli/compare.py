"""`tefuda compare`."""

import json
from pathlib import Path
from typing import TYPE_CHECKING, Annotated, Any

from typer import Argument, Option

import analysis
from sim import InputError
from sim.text import command_line, sentences

from ..display.escaping import plain
from ..display.terminal import print_json, print_table, say
from ..outputs import COMPARISON, RECORDS, Output
from . import options as o
from .answers import Figure, check_saving
from .saving import output_for, try_saving

if TYPE_CHECKING:
    from ..experiments.comparison import Comparison


def compare(
    game: o.GameName,
    a: Annotated[
        str, Argument(metavar="A", help="A name, name:setting=value, FILE.toml or FILE.py:function.")
    ],
    b: Annotated[str, Argument(metavar="B", help="The player to measure it against.")] = "heuristic",
    field: o.Field = None,
    deals: o.Deals = None,
    matches: o.Matches = None,
    until_clear: Annotated[
        bool, Option("--until-clear", help="Stop as soon as there is a verdict; N is then a limit.")
    ] = False,
    goal: o.Goal = "score",
    smallest: o.Smallest = None,
    differences: Annotated[
        str | None, Option(metavar="N", help="Show N deals in which the two chose differently, and the cost.")
    ] = None,
    record: Annotated[
        Path | None, Option(metavar="FILE", help="Write their records: each with A, and then with B.")
    ] = None,
    out: Annotated[
        Path | None,
        Option(metavar="DIR|FILE.csv", help="Save the table as CSV; in a folder, the figure too."),
    ] = None,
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
    """Measure one player against another, on the same cards."""
    from ..experiments.comparison import names_a_table
    from ..experiments.differences import find_differences, read_most

    if record and not differences:
        raise InputError("--record writes the deals of --differences N. Add that, or use `tefuda simulate`.")
    most = read_most(differences) if differences else 0
    output = output_for(record, RECORDS, force, as_json) if record else None
    if out and names_a_table(out):
        Output(out, COMPARISON, force)
    elif out:
        check_saving(out, figure, force, game, "compare")
    result = analysis.compare(
        game,
        a,
        b,
        field=field,
        deals=deals,
        matches=matches,
        until_clear=until_clear,
        goal=goal,
        smallest=smallest,
        rules=o.rule_layers(rules, rule),
        seed=seed,
        fixed=o.fixed_cards(fix),
        workers=o.workers_for(threads, cluster),
    )
    found = find_differences(result, most) if most else []
    lines = "".join(json.dumps(entry) + "\n" for one in found for entry in one.records)
    saved = try_saving(lambda: output.write(lines.encode())) if output else None
    files = [
        str(path) for path in (out and try_saving(lambda: result.save(out, figure, overwrite=force))) or []
    ]
    if as_json:
        rows = [one.row | {"records": one.records} for one in found]
        return print_json(result.as_dict() | ({"differences": rows} if most else {}) | {"files": files})
    _print_result(result)
    for path in files:
        print(f"Saved {plain(path)}")
    if most:
        _print_differences([one.row for one in found])
    if found and not output:
        say("Add --record FILE to replay them.")
    elif found and saved and saved.is_file():
        print(f"Read them with: {plain(command_line('tefuda', 'replay', saved))}")


def _print_differences(rows: list[dict[str, Any]]) -> None:
    print()
    if not rows:
        return say("No deal that was looked at ended differently with A than with B.")
    headings = ["number", "deal", "move", "seat", "A chose", "B chose", "A gains", "position"]
    print_table(
        headings,
        [
            (
                *(row[key] for key in (*headings[:4], "a", "b")),
                f"{row['gain']:+.4g}",
                f"{row['hand']}. {row['situation']}",
            )
            for row in rows
        ],
    )


def _print_result(result: "Comparison") -> None:
    from ..experiments.measurement import unit_of

    say(result.sentence)
    print()
    rows = zip("AB", result.names, result.scores, result.wins, strict=False)
    print_table(
        ["", "player", unit_of(result.duel.spec), "its side wins"],
        [(letter, name, score.text(), wins.percent()) for letter, name, score, wins in rows],
    )
    print()
    say(sentences(result.seated, result.saving, "Intervals are 95%."))
