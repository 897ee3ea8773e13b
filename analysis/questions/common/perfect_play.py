"""What each player gives away against exact play with all four hands open."""

from collections.abc import Iterator

import numpy as np
import pandas as pd

from sim.open_hands import KINDS, Audit
from sim.workers import run

from ... import plots
from ...answer import Answer
from ...grouping import summarise
from ...phrases import amount, labelled, listed, rows_with
from ...study import Study
from .. import question
from .players import entrants

PAIRS = 2  # that play a deal


def _choices(study: Study) -> pd.DataFrame:
    chunks = run(
        Audit(study.spec), study.count, study.workers, first=study.first, label=f"Solving for {study.players}"
    )
    choices = pd.DataFrame(np.concatenate(list(chunks)))
    study.note("with each choice of a card solved")
    return choices.assign(kind=labelled(choices["kind"], KINDS), mistake_share=choices["loss"] > 0)


def _tables(study: Study) -> Iterator[tuple[pd.DataFrame, pd.DataFrame]]:
    for player in entrants(study):
        choices = _choices(study.seating(player)).assign(player=player.name)
        deals = (choices.groupby(["number", "player"])["loss"].sum() / PAIRS).reset_index()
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
    games=("kakeya", "mpourloto"),
)
def perfect_play(study: Study) -> Answer:
    study, game = study.in_deals(), study.game
    totals, kinds = (pd.concat(tables, ignore_index=True) for tables in zip(*_tables(study), strict=True))
    totals = totals.sort_values("loss", ignore_index=True)
    losses = listed(f"{name} {amount(totals, 'loss', player=name)}" for name in totals["player"])
    own = rows_with(kinds, player=study.spec.players[0].name).sort_values("loss", ascending=False)
    worst = "".join(
        f" For {row.player}, the costliest kind of choice is to {row.kind}: {amount(own, 'loss')} each time, "
        f"with {amount(own, 'mistake_share')} of them wrong."
        for row in own.head(1).itertuples()
    )
    return Answer(
        f"Against exact play with open hands, over the last {game.solvable_tricks} tricks of a deal, a team "
        f"gives away this much in {game.value}: {losses}.{worst} No player can avoid it all, since the "
        "solver sees every card.",
        {"players": totals, "kinds": kinds},
        lambda: _draw(totals, kinds, game.value),
        alt="Dot plots of what each player gives away in a deal, and on each kind of move.",
    )
