"""`tefuda tournament` and `sweep`."""

from typing import Annotated

from typer import Argument

import analysis

from . import options as o
from .showing import check_saving, save_and_show


@o.takes(*o.USUAL)
def tournament(
    game: o.GameName,
    players: Annotated[
        list[str] | None, Argument(metavar="[PLAYER]...", help="By default, the fast built-in players.")
    ] = None,
    out: o.OutFolder = None,
    figure: o.Figure = "png",
    force: o.Force = False,
    *,
    setup: o.Setup,
    as_json: o.Json = False,
) -> None:
    """Rank players by a round robin on duplicate cards."""
    from sim.players import split_specs

    check_saving(out, figure, force, game, "tournament")
    entrants = [spec for text in players or [] for spec in split_specs(text)]
    answer = analysis.tournament(game, entrants, **setup.keywords())
    save_and_show(answer, out, figure, force, as_json)


@o.takes(*o.USUAL)
def sweep(
    game: o.GameName,
    player: Annotated[str, Argument(metavar="PLAYER", help="The player whose settings are varied.")],
    settings: Annotated[
        list[str],
        Argument(metavar="SETTING...", help="NAME, NAME=LOW..HIGH[..STEP] or NAME=A/B/C."),
    ],
    field: o.Field = "heuristic",
    goal: o.VerdictGoal = "score",
    smallest: o.Smallest = None,
    out: o.OutFolder = None,
    figure: o.Figure = "png",
    force: o.Force = False,
    *,
    setup: o.Setup,
    as_json: o.Json = False,
) -> None:
    """Plot a player's result against some of its settings."""
    check_saving(out, figure, force, game, "sweep")
    answer = analysis.sweep(
        game, player, settings, field=field or "", goal=goal, smallest=smallest, **setup.keywords()
    )
    save_and_show(answer, out, figure, force, as_json)
