"""`tefuda compare`."""

from typing import Annotated

from typer import Argument, Option

from . import options as o
from .output import print_json, print_table, say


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
    smallest: Annotated[
        str | None, Option(metavar="X", help="The smallest difference in score that is worth having.")
    ] = None,
    fix: o.Fix = None,
    rules: o.Rules = "default",
    rule: o.Rule = None,
    seed: o.Seed = "0",
    threads: o.Threads = None,
    cluster: o.Cluster = None,
    as_json: o.Json = False,
) -> None:
    """Measure one player against another, on the same cards with the seats rotated."""
    from .. import comparing
    from ..comparison import unit_of

    result = comparing.compare(
        game,
        a,
        b,
        field=field,
        deals=deals,
        matches=matches,
        until_clear=until_clear,
        smallest=smallest,
        rules=o.rule_layers(rules, rule),
        seed=seed,
        fixed=o.fixed_cards(fix),
        workers=o.workers_for(threads, cluster),
    )
    if as_json:
        return print_json(result.as_dict())
    say(result.sentence)
    print()
    rows = zip("AB", (result.a, result.b), result.scores, result.wins, strict=False)
    print_table(
        ["", "player", unit_of(result.duel.spec), "its side wins"],
        [(letter, player.name, score.text(), wins.percent()) for letter, player, score, wins in rows],
    )
    print()
    say(f"{result.seated} {result.saving} Intervals are 95%.")
