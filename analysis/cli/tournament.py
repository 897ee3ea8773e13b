"""`tefuda tournament` and `sweep`."""

from typing import Annotated

from typer import Argument

import analysis

from . import options as o
from .answers import Figure, Out, check_saving, deliver


def tournament(
    game: o.GameName,
    players: Annotated[
        list[str] | None, Argument(metavar="[PLAYER]...", help="By default, the fast built-in players.")
    ] = None,
    deals: o.Deals = None,
    matches: o.Matches = None,
    out: Out = None,
    figure: Figure = "png",
    force: o.Force = False,
    rules: o.Rules = "default",
    rule: o.Rule = None,
    seed: o.Seed = "0",
    threads: o.Threads = None,
    cluster: o.Cluster = None,
    as_json: o.Json = False,
) -> None:
    """Rank players by a round robin on duplicate cards."""
    from sim.players import split_specs

    check_saving(out, figure, force, game, "tournament")
    entrants = [spec for text in players or [] for spec in split_specs(text)]
    layers, workers = o.rule_layers(rules, rule), o.workers_for(threads, cluster)
    answer = analysis.tournament(
        game, entrants, deals=deals, matches=matches, rules=layers, seed=seed, workers=workers
    )
    deliver(answer, out, figure, force, as_json)


def sweep(
    game: o.GameName,
    player: Annotated[str, Argument(metavar="PLAYER", help="The player whose settings are varied.")],
    settings: Annotated[
        list[str],
        Argument(metavar="SETTING...", help="NAME, NAME=LOW..HIGH[..STEP] or NAME=A/B/C."),
    ],
    field: o.Field = "heuristic",
    goal: o.Goal = "score",
    smallest: o.Smallest = None,
    deals: o.Deals = None,
    matches: o.Matches = None,
    out: Out = None,
    figure: Figure = "png",
    force: o.Force = False,
    rules: o.Rules = "default",
    rule: o.Rule = None,
    seed: o.Seed = "0",
    threads: o.Threads = None,
    cluster: o.Cluster = None,
    as_json: o.Json = False,
) -> None:
    """Plot a player's result against some of its settings."""

    check_saving(out, figure, force, game, "sweep")
    layers, workers = o.rule_layers(rules, rule), o.workers_for(threads, cluster)
    answer = analysis.sweep(
        game,
        player,
        settings,
        field=field or "",
        goal=goal,
        smallest=smallest,
        deals=deals,
        matches=matches,
        rules=layers,
        seed=seed,
        workers=workers,
    )
    deliver(answer, out, figure, force, as_json)
