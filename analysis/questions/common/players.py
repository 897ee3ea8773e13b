"""How a game's players fare against each other."""

from functools import partial

import pandas as pd

from sim.core import Player
from sim.players import list_players

from ...answer import Answer
from ...display import plots
from ...experiments.tournament import draw_pairs, grid_height, ranking_words, round_robin
from ...study import Study
from ..registry import question

UNTUNED = "expert"  # it is left out, being only the start for tuning


def entrants(study: Study) -> list[Player]:
    built_in = list_players(study.game, [name for name in study.game.fast_players if name != UNTUNED])
    return list({player.name: player for player in [*built_in, *study.spec.players]}.values())


def _draw(grids: dict[str, pd.DataFrame], names: list[str]) -> plots.Figure:
    figure, axes = plots.panels(*[grid_height(names)] * len(grids))
    for ax, (units, pairs) in zip(axes, grids.items(), strict=True):
        draw_pairs(pairs, units, ax)
    return figure


@question("players", "How do the players fare against each other?", deals=30_000)
def players(study: Study) -> Answer:
    field = entrants(study)
    ranking, matches = round_robin(study.in_matches(), field)
    grids = {"matches": matches, "deals": round_robin(study.in_deals(), field)[1]}
    return Answer(
        ranking_words(ranking, matches, "matches"),
        {"ranking": ranking} | grids,
        partial(_draw, grids, ranking["player"].tolist()),
        alt="Heat maps of how often each player beats each other one, over matches and over lone deals. "
        f"From the strongest down: {', '.join(ranking['player'])}.",
    )
