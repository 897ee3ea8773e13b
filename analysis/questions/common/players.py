"""How a game's players fare against each other."""

from itertools import combinations, pairwise

import pandas as pd

from sim.duels import head_to_head, play_duels
from sim.players import Player, read_player

from ... import plots
from ...answer import Answer
from ...comparison import Comparison
from ...grouping import THIN, estimate_of
from ...study import Study
from .. import question

SLOW = ("search",)  # it plays only when it is asked for by name


def _entrants(study: Study) -> list[Player]:
    quick = [read_player(study.game, s.name) for s in study.game.strategies if s.name not in SLOW]
    return list({player.name: player for player in [*quick, *study.spec.players]}.values())


def _row(result: Comparison) -> dict[str, object]:
    """With the side that won more often as `player`."""
    wins, lead, n = result.win_share, result.estimate, result.tally.units
    sign = 1 if wins.mean >= 0.5 else -1
    rate, names = 0.5 + sign * (wins.mean - 0.5), (result.a.name, result.b.name)[::sign]
    row: dict[str, object] = {"player": names[0], "against": names[1], "n": n, "units": n, "thin": n < THIN}
    row |= {
        "win_rate": rate,
        "win_rate_low": max(rate - wins.margin, 0),
        "win_rate_high": min(rate + wins.margin, 1),
    }
    mean = sign * lead.mean
    return row | {"lead": mean, "lead_low": mean - lead.margin, "lead_high": mean + lead.margin}


def _round_robin(study: Study, entrants: list[Player]) -> pd.DataFrame:
    pairs = list(combinations(entrants, 2))
    duels = [head_to_head(study.spec, a, b) for a, b in pairs]
    tallies = play_duels(
        duels, study.count, study.workers, first=study.first, label=f"{study.game.title}: players"
    )
    deals = sum(tally.deals for tally in tallies)
    study.note(
        "through every seating", deals, f"each pair of {', '.join(player.name for player in entrants)}"
    )
    return pd.DataFrame(
        _row(Comparison(a, b, (), duel, tally))
        for (a, b), duel, tally in zip(pairs, duels, tallies, strict=True)
    )


def _both_ways(table: pd.DataFrame) -> pd.DataFrame:
    mirrored = table.assign(
        player=table["against"],
        against=table["player"],
        win_rate=1 - table["win_rate"],
        win_rate_low=1 - table["win_rate_high"],
        win_rate_high=1 - table["win_rate_low"],
    )
    return pd.concat([table, mirrored], ignore_index=True)


def _ranked(table: pd.DataFrame, ranking: list[str]) -> pd.DataFrame:
    order = pd.CategoricalDtype(ranking)
    return table.astype({"player": order, "against": order}).sort_values(
        ["player", "against"], ignore_index=True
    )


def _sentence(grid: pd.DataFrame, ranking: list[str]) -> str:
    rows = grid.set_index(["player", "against"])
    steps = [
        f"{upper} wins {estimate_of(rows.loc[upper, lower], 'win_rate').percent()} against {lower}"
        for upper, lower in pairwise(ranking)
    ]
    return f"From the strongest down: {', '.join(ranking)}. In matches on the same cards, {'; '.join(steps)}."


def _draw(grids: dict[str, pd.DataFrame], entrants: int) -> plots.Figure:
    figure, axes = plots.panels(*[1 + 0.32 * entrants] * len(grids))
    for ax, (unit, grid) in zip(axes, grids.items(), strict=True):
        title = f"Share of {unit} won"
        plots.heat_map(
            grid, "against", "player", "win_rate", centre=0.5, reach=0.5, title=title, ylabel="", ax=ax
        )
    return figure


@question("players", "How do the players fare against each other?", deals=30_000)
def players(study: Study) -> Answer:
    entrants = _entrants(study)
    tables = {
        part.spec.units: _round_robin(part, entrants) for part in (study.in_matches(), study.in_deals())
    }
    strength = _both_ways(tables["matches"]).groupby("player")["win_rate"].mean()
    ranking = list(strength.sort_values(ascending=False, kind="stable").index)
    grids = {unit: _ranked(_both_ways(table), ranking) for unit, table in tables.items()}
    return Answer(
        _sentence(grids["matches"], ranking),
        {unit: _ranked(table, ranking) for unit, table in tables.items()},
        lambda: _draw(grids, len(entrants)),
        alt="Heat maps of how often each player beats each other one, over matches and over lone deals. "
        f"From the strongest down: {', '.join(ranking)}.",
    )
