"""A round robin on duplicate cards, with a ranking and a heat map."""

from functools import partial
from itertools import combinations, pairwise
from typing import Any

import pandas as pd

from sim.core import Player, RulesLike
from sim.errors import InputError, each_once
from sim.players import PlayersLike, list_players, short_names
from sim.runner import Workers, head_to_head, make_spec, read_size
from sim.text import sentences

from ..answer import Answer
from ..display import plots
from ..display.phrases import rounded
from ..display.tables import renamed
from ..stats.grouped import estimate_of
from ..stats.intervals import Estimate, independent_sum, size_columns, with_interval
from ..study import Study, source_of
from .compare import compare_on
from .measurement import unit_of
from .wording import left_out

DEALS = 50_000
MAX_PLAYERS = 64


def _pair_rows(study: Study, entrants: list[Player]) -> list[dict[str, Any]]:
    """Return two rows for each pair. Each pair has its own cards, so a player's results are independent."""
    rows, deals = [], 0
    for place, (a, b) in enumerate(combinations(entrants, 2)):
        result = compare_on(
            study.spec, a, b, study.count, study.workers, first=study.first + place * study.count
        )
        wins, lead, deals = result.win_share, result.estimate, deals + result.tally.deals
        mirrored = wins.mapped(-1, 1), lead.mapped(-1)
        for player, other, (won, ahead) in ((a, b, (wins, lead)), (b, a, mirrored)):
            figures = with_interval("win_rate", won) | with_interval("difference", ahead)
            rows.append({"player": player.name, "against": other.name} | size_columns(study.count) | figures)
    study.note(
        "through every seating", deals, f"each pair of {', '.join(player.name for player in entrants)}"
    )
    return rows


def _mean_over_opponents(rows: pd.DataFrame, name: str) -> Estimate:
    return independent_sum(*(estimate_of(row, name) for _, row in rows.iterrows())).mapped(1 / len(rows))


def round_robin(study: Study, entrants: list[Player]) -> tuple[pd.DataFrame, pd.DataFrame]:
    """Return the ranking, by mean share of wins against each other player, and each pair's result."""
    pairs = pd.DataFrame(_pair_rows(study, entrants))
    ranking = pd.DataFrame(
        {"player": name}
        | size_columns(int(rows["n"].sum()))
        | with_interval("win_rate", _mean_over_opponents(rows, "win_rate"), 0, 1)
        | with_interval("difference", _mean_over_opponents(rows, "difference"))
        for name, rows in pairs.groupby("player", sort=False)
    ).sort_values("win_rate", ascending=False, kind="stable", ignore_index=True)
    order = pd.CategoricalDtype(ranking["player"])
    pairs = pairs.astype({"player": order, "against": order})
    return ranking, pairs.sort_values(["player", "against"], ignore_index=True)


def ranking_words(ranking: pd.DataFrame, pairs: pd.DataFrame, units: str) -> str:
    rows = pairs.set_index(["player", "against"])
    steps = []
    for upper, lower in pairwise(ranking["player"]):
        wins = estimate_of(rows.loc[upper, lower], "win_rate")
        doubt = ", which is no clear lead" if wins.low <= 0.5 else ""
        steps.append(f"Against {lower}, {upper} wins {rounded(wins, True)} of {units}{doubt}.")
    order = ", ".join(ranking["player"])
    return " ".join([f"By {units} won, from the most down: {order}.", *steps])


def grid_height(names: list[str]) -> float:
    return 1.2 + plots.row_height(names, 0.35) * len(names) + plots.upright_label_height(names)


def draw_pairs(pairs: pd.DataFrame, units: str, ax: plots.Axes) -> None:
    title = f"Share of {units} won"
    plots.heat_map(
        pairs, "against", "player", "win_rate", centre=0.5, reach=0.5, title=title, ylabel="", ax=ax
    )


def _draw(ranking: pd.DataFrame, pairs: pd.DataFrame, units: str) -> plots.Figure:
    names = ranking["player"].tolist()
    figure, axes = plots.panels(1 + plots.row_height(names) * len(names), grid_height(names))
    label = f"{units} won against the others"
    plots.dots(ranking, "player", "win_rate", reference=0.5, title="Ranking", xlabel=label, ax=axes[0])
    draw_pairs(pairs, units, axes[1])
    return figure


def tournament(
    game: str,
    players: PlayersLike | None = None,
    *,
    deals: int | str | None = None,
    matches: int | str | None = None,
    rules: RulesLike = None,
    seed: int | str = 0,
    workers: Workers = None,
) -> Answer:
    """Compare each two players on duplicate cards, and rank them all.

    Args:
        game: One of `sim.GAMES`, or the folder of your own.
        players: The entrants. By default, the fast built-in players.
        deals: How many lone first deals each pair plays. By default, 50,000.
        matches: How many whole matches to play instead.
        rules: A preset, a TOML file or a mapping of options; or a list of these, applied in order.
        seed: The same seed gives the same cards and results.
        workers: A number of threads or a Dask client. Results never depend on it.

    >>> tournament("kakeya", ["random", "heuristic"], deals=200).tables["ranking"]["player"].tolist()
    ['heuristic', 'random']
    """
    count, whole_match = read_size(deals, matches, default=DEALS)
    spec = make_spec(game, "random", rules=rules, seed=seed, whole_match=whole_match)
    entrants = list(list_players(spec.game, players or spec.game.fast_players))
    names = [player.name for player in entrants]
    if not 2 <= len(names) <= MAX_PLAYERS:
        raise InputError(f"A tournament needs from 2 to {MAX_PLAYERS} players, not {len(names)}.")
    each_once("player", zip(names, entrants, strict=True))
    for player in entrants:  # This finds a faulty player before time is spent on the others.
        head_to_head(spec, player, player)(0, 0)
    study = Study(spec, count, "", workers)
    ranking, pairs = round_robin(study, entrants)
    short, shared = short_names(entrants)
    shown = renamed(ranking, short), renamed(pairs, short), spec.units
    words, title = ["tournament", *(player.typed for player in entrants)], f"A {spec.game.title} tournament"
    return Answer(
        sentences(ranking_words(*shown), shared, f"Differences are in {unit_of(spec)}.", left_out(spec)),
        {"ranking": ranking, "pairs": pairs},
        partial(_draw, *shown),
        alt="Dot plot of each player's share of wins, and a heat map of how often each beats each other one.",
        source=source_of(study, "tournament", title, words, ",".join(names)),
        short_names=short,
    )
