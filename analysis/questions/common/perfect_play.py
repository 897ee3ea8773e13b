"""What each player gives away against exact play with all four hands open."""

from collections.abc import Iterator
from functools import partial

import numpy as np
import pandas as pd

from sim.core import Solvable
from sim.runner import Audit, run
from sim.text import sentences

from ...answer import Answer
from ...display import plots
from ...display.phrases import labelled, roughly, rows_with
from ...stats.grouped import summarise
from ...study import Study
from ..registry import question
from .players import entrants

TEAMS = 2


def _choices(study: Study, solvable: Solvable) -> pd.DataFrame:
    chunks = run(
        Audit(study.spec, solvable),
        study.count,
        study.workers,
        first=study.first,
        label=f"Solving for {study.players}",
    )
    choices = pd.DataFrame(np.concatenate(list(chunks)))
    study.note("with each choice of a card solved")
    return choices.assign(kind=labelled(choices["kind"], solvable.kinds), mistake_share=choices["loss"] > 0)


def _tables(study: Study, solvable: Solvable) -> Iterator[tuple[pd.DataFrame, pd.DataFrame]]:
    for player in entrants(study):
        choices = _choices(study.seating(player), solvable).assign(player=player.name)
        deals = (choices.groupby(["number", "player"])["loss"].sum() / TEAMS).reset_index()
        yield (
            summarise(deals, "player", "loss"),
            summarise(choices, ["player", "kind"], ["loss", "mistake_share"]),
        )


def _draw(totals: pd.DataFrame, kinds: pd.DataFrame, unit: str) -> plots.Figure:
    figure, axes = plots.panels(1 + 0.25 * len(totals), 3.6)
    plots.dots(totals, "player", "loss", title="Given away by a team in a deal", xlabel=unit, ax=axes[0])
    plots.dots(kinds, "kind", "loss", hue="player", title="Given away by one choice", xlabel=unit, ax=axes[1])
    return figure


@question(
    "perfect-play",
    "How much does each player give away?",
    deals=1000,
    in_report=False,
    suits=lambda game: game.solvable,
)
def perfect_play(study: Study) -> Answer:
    study, game = study.in_deals(), study.game
    assert game.solvable
    totals, kinds = (
        pd.concat(tables, ignore_index=True) for tables in zip(*_tables(study, game.solvable), strict=True)
    )
    totals = totals.sort_values("loss", ignore_index=True)
    own = rows_with(kinds, player=study.spec.players[0].name).sort_values("loss", ascending=False)
    return Answer(
        sentences(
            *(
                f"A team of {name} gives away {roughly(totals, 'loss', player=name)} {game.unit} a deal."
                for name in totals["player"]
            ),
            f"That is against exact play with all hands open, over the last {game.solvable.tricks} tricks.",
            "No player can avoid it all, since exact play sees every card.",
            *(
                f"For {row.player}, the costliest kind of choice is to {row.kind}. "
                f"It gets {roughly(own, 'mistake_share')} of those wrong."
                for row in own.head(1).itertuples()
            ),
        ),
        {"players": totals, "kinds": kinds},
        partial(_draw, totals, kinds, game.value),
        alt="Dot plots of what each player gives away in a deal, and on each kind of move.",
    )
