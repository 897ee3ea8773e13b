"""A player's result against one or two of its settings."""

from itertools import product
from math import prod

import pandas as pd

from sim.core import RulesLike
from sim.errors import InputError
from sim.players import PlayerLike, PlayersLike, list_players, read_player
from sim.runner import Workers, against_field, make_spec, play_duels, read_size
from sim.text import spell, spell_all

from ..answer import Answer
from ..display import plots
from ..stats.intervals import size_columns, with_interval
from ..study import Study, with_source
from .compare import compare_on
from .measurement import lead_of, unit_of
from .ranges import Ranges, RangesLike, read_ranges

DEALS = 20_000
MAX_POINTS = 2500
OWN_COLUMNS = ("n", "units", "thin", "lead", "lead_low", "lead_high")
USUAL_STEPS = (25, 9)  # along a long range that is given no step: of one setting, and of each of two


def _grid(ranges: Ranges) -> Ranges:
    if len(ranges) > 2:
        raise InputError(
            f"A sweep plots one or two settings, not {len(ranges)}. For more, use `tefuda tune`."
        )
    steps = USUAL_STEPS[len(ranges) - 1]
    grid = {
        name: values[:: -(-len(values) // steps)]
        if isinstance(values, range) and values.step == 1 and len(values) > 2 * steps
        else values
        for name, values in ranges.items()
    }
    if prod(map(len, grid.values())) > MAX_POINTS:
        raise InputError(
            f"That is more than {MAX_POINTS:,} players to try. Give a step: NAME=LOW..HIGH..STEP."
        )
    return grid


def _draw(table: pd.DataFrame, names: list[str], title: str, unit: str) -> plots.Figure:
    if len(names) == 2:
        return plots.heat_map(
            table,
            names[0],
            names[1],
            "lead",
            centre=table["lead"].median(),
            cell="{:+.3g}",
            title=f"{title}, in {unit}",
        )
    if table[names[0]].dtype.kind == "i":
        return plots.lines(table, names[0], "lead", title=title, ylabel=unit)
    return plots.dots(table, names[0], "lead", title=title, xlabel=unit)


def sweep(
    game: str,
    player: PlayerLike,
    settings: RangesLike,
    *,
    field: PlayersLike = "heuristic",
    deals: int | str | None = None,
    matches: int | str | None = None,
    rules: RulesLike = None,
    seed: int | str = 0,
    workers: Workers = None,
) -> Answer:
    """Try a player at each value of one or two settings, on the same cards.

    Args:
        game: One of `sim.GAMES`.
        player: The player whose settings are varied.
        settings: "NAME" for all its values, "NAME=LOW..HIGH", "NAME=LOW..HIGH..STEP" or "NAME=A/B/C"; or a
            list of these; or a mapping from names to values.
        field: The players that fill the other sides, each in turn.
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
    start, rivals = read_player(spec.game, player), list_players(spec.game, field)
    grid = _grid(read_ranges(start, settings))
    points = [dict(zip(grid, values, strict=True)) for values in product(*grid.values())]
    duels = [against_field(spec, start.with_settings(**point), None, rivals) for point in points]
    tallies = play_duels(duels, count, workers, label=f"Sweeping {start.name}")
    leads = list(map(lead_of, duels, tallies))
    columns = [f"setting_{name}" if name in OWN_COLUMNS else name for name in grid]
    table = pd.DataFrame(
        dict(zip(columns, point.values(), strict=True)) | size_columns(count) | with_interval("lead", lead)
        for point, lead in zip(points, leads, strict=True)
    )

    place, study = int(table["lead"].idxmax()), Study(spec, count, "", workers)
    others = ", ".join(rival.name for rival in rivals)
    check = compare_on(
        spec,
        start.with_settings(**points[place]),
        start,
        count,
        workers,
        field=rivals,
        first=study.fresh().first,
    )
    study.note(
        f"at {len(points)} settings against {others}", sum(tally.deals for tally in tallies), start.name
    )
    study.fresh().note("at the best and as it was", check.tally.deals, start.name)
    best, unit = spell_all(points[place]), unit_of(spec)
    title = f"Lead over {others}"
    answer = Answer(
        f"Against {others}, {start.name} does best with {best}: a lead of {leads[place].text(sign=True)} "
        f"{unit}. On fresh cards that gains {check.estimate.text(sign=True)} over {start.name} as it is.",
        {"results": table, "best_on_fresh_cards": check.table},
        lambda: _draw(table, columns, title, unit),
        alt=f"Plot of the lead of {start.name} against {' and '.join(grid)}.",
    )
    values = [f"{name}={'/'.join(map(spell, tried))}" for name, tried in grid.items()]
    words = [start.name, *values, "--field", ",".join(rival.name for rival in rivals)]
    return with_source(answer, study, "sweep", f"A sweep of {start.name} in {spec.game.title}", words)
