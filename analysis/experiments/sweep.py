"""A player's result against some of its settings."""

import textwrap
from functools import partial
from itertools import product
from math import prod

import pandas as pd

from sim.core import Player, RulesLike
from sim.errors import InputError
from sim.players import PlayerLike, PlayersLike, each_spec, list_players
from sim.runner import Duel, Tally, Workers, against_field, make_spec, play_duels, read_size
from sim.text import sentences, spell, spell_all

from ..answer import Answer
from ..display import plots
from ..display.phrases import amount
from ..stats.intervals import Estimate, size_columns, with_interval
from ..study import Study, source_of
from . import wording
from .compare import compare_on
from .comparison import Comparison
from .measurement import lead_of, same_player, unit_of, wins_of
from .ranges import Ranges, RangesLike, read_ranges, without_step
from .verdict import read_goal

DEALS = 20_000
MAX_POINTS = 2500
OWN_COLUMNS = (
    "n",
    "units",
    "thin",
    "lead",
    "lead_low",
    "lead_high",
    "win_rate",
    "win_rate_low",
    "win_rate_high",
)
# The steps in a long range that is given no step, when one, two or more settings are varied.
USUAL_STEPS = (25, 9, 4)
MAX_PLOTTED = 12  # The most combinations that are plotted, when more than two settings are varied.


def _grid(ranges: Ranges, open_steps: list[str]) -> Ranges:
    steps = USUAL_STEPS[min(len(ranges), len(USUAL_STEPS)) - 1]
    grid = {
        name: values[:: -(-len(values) // steps)]
        if name in open_steps and isinstance(values, range) and len(values) > 2 * steps
        else values
        for name, values in ranges.items()
    }
    if prod(map(len, grid.values())) > MAX_POINTS:
        raise InputError(
            f"That is more than {MAX_POINTS:,} players to try. Give a step, as in NAME=LOW..HIGH..STEP, or "
            "use `tefuda tune`."
        )
    return grid


def _thinning(ranges: Ranges, grid: Ranges) -> list[str]:
    return [
        f"Only {len(grid[name])} of the {len(values):,} values of {name} were played: for them all, write "
        f"{name}={values[0]}..{values[-1]}..1."
        for name, values in ranges.items()
        if len(grid[name]) < len(values)
    ]


def _lead(player: Player, opponents: tuple[Player, ...], duel: Duel, tally: Tally) -> Estimate:
    is_field = all(same_player(player, opponent) for opponent in opponents)
    return Estimate.exact(0, tally.units) if is_field else lead_of(duel, tally)


def _check_words(check: Comparison) -> str:
    start = f"{check.b.name} as it is"
    if same_player(check.a, check.b):
        return f"That is {start}."
    finding = wording.finding(check, check.goal, check.verdict, check.smallest, "that", start)
    figures = f": {wording.figures(check, check.goal)}" if check.verdict else ""
    return f"On fresh cards, {finding[0].lower()}{finding[1:]}{figures}."


def _draw_many(table: pd.DataFrame, names: list[str], value: str, title: str, unit: str) -> plots.Figure:
    """Plot the best combinations, and the best that can be done with each value of each setting."""
    ranked = table.sort_values(value, ascending=False, kind="stable")
    top = ranked.head(MAX_PLOTTED)
    top = top.assign(label=[", ".join(map(spell, row)) for row in top[names].astype(object).to_numpy()])
    each = [ranked.drop_duplicates(name).sort_values(name) for name in names]
    bests = pd.concat(
        rows.assign(label=[spell_all({name: one}) for one in rows[name].tolist()])
        for name, rows in zip(names, each, strict=True)
    )
    figure, axes = plots.panels(
        *(1.3 + plots.row_height(rows["label"], 0.25) * len(rows) for rows in (top, bests))
    )
    order = textwrap.fill(f"{unit}, by {', '.join(names)}", 50)
    plots.dots(top, "label", value, reference=None, title=f"{title}: the best", ax=axes[0])
    axes[0].set_xlabel(order, parse_math=False)
    plots.dots(
        bests, "label", value, reference=None, title="The best with each value", xlabel=unit, ax=axes[1]
    )
    return figure


def _draw(table: pd.DataFrame, names: list[str], value: str, title: str, unit: str) -> plots.Figure:
    if len(names) > 2:
        return _draw_many(table, names, value, title, unit)
    if len(names) == 2:
        cell, title = ("{:+.3g}", f"{title}, in {unit}") if value == "lead" else ("{:.1%}", title)
        return plots.heat_map(
            table, names[0], names[1], value, centre=table[value].median(), cell=cell, title=title
        )
    reference = 0 if value == "lead" else None
    if table[names[0]].dtype.kind in "if":
        return plots.lines(table, names[0], value, reference=reference, title=title, ylabel=unit)
    return plots.dots(table, names[0], value, reference=reference, title=title, xlabel=unit)


def sweep(
    game: str,
    player: PlayerLike,
    settings: RangesLike,
    *,
    field: PlayersLike = "heuristic",
    goal: str = "score",
    smallest: float | str | None = None,
    deals: int | str | None = None,
    matches: int | str | None = None,
    rules: RulesLike = None,
    seed: int | str = 0,
    workers: Workers = None,
) -> Answer:
    """Try a player at each combination of some settings, on the same cards.

    Args:
        game: One of `sim.GAMES`, or the folder of your own.
        player: The player whose settings are varied.
        settings: "NAME" for all its values, "NAME=LOW..HIGH", "NAME=LOW..HIGH..STEP" or "NAME=A/B/C"; or a
            list of these; or a mapping from names to values. A long range without a step is thinned.
        field: The players that fill the other sides, each in turn.
        goal: What picks the best value, and what the verdict on it is about: the "score" or the "wins".
        smallest: The smallest difference worth having, as in `compare`.
        deals: How many lone first deals each value plays on each side. By default, 20,000.
        matches: How many whole matches to play instead.
        rules: A preset, a TOML file or a mapping of options; or a list of these, applied in order.
        seed: The same seed gives the same cards and results.
        workers: A number of threads or a Dask client. Results never depend on it.

    >>> answer = sweep("kanpai", "heuristic", "upgrade_at=5..15..5", deals=200)
    >>> answer.tables["results"]["upgrade_at"].tolist()
    [5, 10, 15]
    """
    count, whole_match = read_size(deals, matches, default=DEALS)
    spec = make_spec(game, "random", rules=rules, seed=seed, whole_match=whole_match)
    named = list_players(spec.game, [player, *each_spec(field)])
    start, opponents = named[0], named[1:]
    goal, least = read_goal(goal, smallest)
    ranges = read_ranges(start, settings, USUAL_STEPS)
    grid = _grid(ranges, without_step(start, settings))
    points = [dict(zip(grid, values, strict=True)) for values in product(*grid.values())]
    players = [start.with_settings(**point) for point in points]
    duels = [against_field(spec, one, None, opponents) for one in players]
    tallies = play_duels(duels, count, workers, label=f"Sweeping {start.name}")
    columns = [f"setting_{name}" if name in OWN_COLUMNS else name for name in grid]
    table = pd.DataFrame(
        dict(zip(columns, point.values(), strict=True))
        | size_columns(count)
        | with_interval("lead", _lead(one, opponents, duel, tally))
        | with_interval("win_rate", wins_of(duel, tally))
        for point, one, duel, tally in zip(points, players, duels, tallies, strict=True)
    )

    others, value = (
        ", ".join(opponent.name for opponent in opponents),
        "win_rate" if goal == "wins" else "lead",
    )
    place, study = int(table[value].idxmax()), Study(spec, count, "", workers)
    fresh = study.fresh()
    check = compare_on(
        spec,
        players[place],
        start,
        count,
        workers,
        field=opponents,
        first=fresh.first,
        goal=goal,
        smallest=least,
    )
    study.note(
        f"at {len(points)} settings against {others}", sum(tally.deals for tally in tallies), start.name
    )
    fresh.note("at the best and as it was", check.tally.deals, start.name)
    best = amount(table.iloc[[place]], value, sign=goal == "score")
    if goal == "wins":
        title, unit = f"Wins against {others}", f"{spec.units} won"
        result = f"{best} of {unit}"
    else:
        title, unit = f"Lead over {others}", unit_of(spec)
        result = f"a lead of {best} {unit}"
    values = [f"{name}={'/'.join(map(spell, tried))}" for name, tried in grid.items()]
    words = ["sweep", start.typed, *values, "--field", ",".join(opponent.typed for opponent in opponents)]
    words += ["--goal", goal] if goal != "score" else []
    words += ["--smallest", str(least)] if least is not None else []
    heading, everyone = f"A sweep of {start.name} in {spec.game.title}", ",".join(one.name for one in named)
    return Answer(
        sentences(
            f"Against {others}, {start.name} did best with {spell_all(points[place])}: {result}.",
            _check_words(check),
            *_thinning(ranges, grid),
            wording.left_out(spec),
        ),
        {"results": table, "best_on_fresh_cards": check.table},
        partial(_draw, table, columns, value, title, unit),
        alt=f"Plot of the {value.replace('_', ' ')} of {start.name} against {' and '.join(grid)}.",
        source=source_of(study, "sweep", heading, words, everyone),
    )
