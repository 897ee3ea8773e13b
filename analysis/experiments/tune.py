"""Tuning a player's settings with CMA-ES. Candidates share their deals, and fresh ones confirm the winner."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from pathlib import Path
from typing import TYPE_CHECKING, Any

import numpy as np

from sim.core import WHOLE_WIN, Player, PlayerFile, RulesLike, changed_rules
from sim.errors import InputError, look_up
from sim.players import PlayerLike, PlayersLike, list_players, read_player
from sim.progress import watcher
from sim.runner import A, Spec, Workers, against_field, make_spec, play_duels, read_size
from sim.text import MAX_UNITS, Value, read_count, spell, user_path, whole_number

from ..display.terminal import print_table, say
from ..outputs import PLAYER_FILE, Output
from ..result import Files, Result
from .compare import compare_on
from .comparison import Comparison
from .measurement import lead_of, unit_of
from .ranges import Ranges, RangesLike, read_ranges
from .verdict import GOALS

if TYPE_CHECKING:
    import pandas as pd
    from matplotlib.figure import Figure

FIELD = ("heuristic", "greedy")
DEALS = 5000
GENERATIONS = 30
SPREAD = 20  # The first generation's step size, in hundredths of each range.
# The finalists and the winner play this many times as many units as a candidate does.
FINAL_FACTOR, CONFIRMATION_FACTOR = 4, 10


@dataclass(frozen=True, repr=False)
class Tuning(Result):
    """The result of `tune`: a player with new settings, and how much they gain.

    Attributes:
        player: The tuned player.
        start: The player that the search started from.
        confirmation: A `Comparison` of the tuned player with the starting one, on fresh deals.
    """

    player: Player
    start: Player
    confirmation: Comparison
    generations: list[dict[str, Any]]
    command: str = ""  # The command that made the player, which its file records.

    @property
    def sentence(self) -> str:
        """The verdict on the tuned player, and its settings."""
        return f"{self.confirmation.sentence} Settings: {self.settings}"

    @property
    def settings(self) -> dict[str, Value]:
        """The tuned player's settings."""
        return self.player.settings

    @property
    def table(self) -> "pd.DataFrame":
        """A row for each generation: its mean and best result, and the centre of the search after it."""
        import pandas as pd

        return pd.DataFrame(self.generations)

    def as_dict(self) -> dict[str, Any]:
        """Return the value that `tefuda tune --json` prints."""
        return self.confirmation.as_dict() | {"settings": self.settings}

    def print(self) -> None:
        """Print the settings before and after, and the verdict, as the command does."""
        rows = [(name, spell(self.start.settings[name]), spell(new)) for name, new in self.settings.items()]
        print_table(["setting", "start", "tuned"], rows)
        print()
        say(f"On fresh cards: {self.confirmation.sentence} {self.confirmation.seated}")

    def _draw(self) -> "Figure":
        from ..display.plots import lines

        wins = self.confirmation.goal == "wins"
        label = "share of wins" if wins else unit_of(self.confirmation.duel.spec)
        title = "The candidates' mean result against the field"
        return lines(self.table, "generation", "mean", reference=None, title=title, ylabel=label)

    def _files(self, place: str | Path, figure: str, force: bool) -> Files:
        output = Output(place, replace(PLAYER_FILE, suffixes=".*"), force)
        return [(output, player_file(self, user_path(place).resolve().parent, self.command))]

    def save(self, path: str | Path, *, command: str = "", overwrite: bool = False) -> None:  # type: ignore[override]
        """Write the player as a TOML file.

        Args:
            path: The file.
            command: What made the player, to be noted in the file.
            overwrite: Replace a file that exists.
        """
        replace(self, command=command)._save(path, force=overwrite)


def player_file(tuning: Tuning, folder: Path, command: str) -> bytes:
    """Return the contents of the tuned player's file, with paths relative to this folder."""
    player, about = tuning.player, f"{tuning.confirmation.sentence} {tuning.confirmation.seated}"
    base, rules = (
        player.strategy.spec_from(folder),
        changed_rules(player.game, tuning.confirmation.duel.spec.rules),
    )
    return PlayerFile(base, player.settings, player.game.name, about, command, rules).text().encode()


@dataclass(frozen=True)
class _SearchSpace:
    """Settings as points of the unit cube. Each value of a setting has an equal slice of its axis."""

    start: Player
    ranges: Ranges

    def origin(self) -> np.ndarray:
        places = [_nearest(values, self.start.settings[name]) for name, values in self.ranges.items()]
        return (np.array(places) + 0.5) / [len(values) for values in self.ranges.values()]

    def settings(self, point: np.ndarray) -> dict[str, Value]:
        return {
            name: values[min(max(int(place * len(values)), 0), len(values) - 1)]
            for (name, values), place in zip(self.ranges.items(), point, strict=True)
        }

    def player(self, point: np.ndarray) -> Player:
        return self.start.with_settings(**self.settings(point))


def _nearest(values: Sequence[Any], value: Any) -> int:
    if value in values:
        return values.index(value)
    if isinstance(values, range):
        return min(max((value - values.start) // values.step, 0), len(values) - 1)
    return 0 if isinstance(value, str) else int(np.argmin([abs(other - value) for other in values]))


@dataclass
class _Evaluator:
    """A function that measures candidates against the field, on new deals at each call."""

    spec: Spec
    field: tuple[Player, ...]
    goal: str
    workers: Workers
    first: int = MAX_UNITS  # No confirmation, and no other command, can play a deal this far on.

    def __call__(self, players: Sequence[Player], count: int) -> list[float]:
        distinct = {tuple(player.settings.values()): player for player in players}
        duels = [against_field(self.spec, player, None, self.field) for player in distinct.values()]
        tallies = play_duels(duels, count, self.workers, first=self.first, label="Tuning")
        self.first += count
        results = {
            key: tally.wins[A].total / (count * duel.turns * WHOLE_WIN)
            if self.goal == "wins"
            else lead_of(duel, tally).mean
            for key, duel, tally in zip(distinct, duels, tallies, strict=True)
        }
        return [results[tuple(player.settings.values())] for player in players]


def _without_idle_changes(tuned: Player, start: Player, evaluate: _Evaluator, count: int) -> Player:
    """Put back each setting that changes no result, such as one for an exchange that lone deals lack.

    The search has nothing to go by in such a setting, and so leaves it at a random value.
    """

    def result(player: Player) -> float:
        return replace(evaluate)([player], count)[0]  # Each copy plays the same deals.

    best = result(tuned)
    for name, value in start.settings.items():
        if tuned.settings[name] != value and result(other := tuned.with_settings(**{name: value})) == best:
            tuned = other
    return tuned


def _search(
    space: _SearchSpace, evaluate: _Evaluator, optimiser: Any, count: int, generations: int
) -> tuple[Player, list[dict[str, Any]]]:
    centres, history = [], []
    with watcher().task(f"Tuning {space.start.name}", generations) as advance:
        for generation in range(generations):
            points = [optimiser.ask() for _ in range(optimiser.population_size)]
            results = evaluate([space.player(point) for point in points], count)
            optimiser.tell([(point, -result) for point, result in zip(points, results, strict=True)])
            centres.append(optimiser.mean.copy())
            figures = {"generation": generation, "mean": float(np.mean(results)), "best": max(results)}
            history.append(figures | space.settings(centres[-1]))
            advance(1)
        # A generation's best is partly luck, so it must beat the centres, and the start, on other deals.
        late = np.mean(centres[-(generations + 3) // 4 :], axis=0)
        finalists = [space.start, *map(space.player, [late, centres[-1], points[int(np.argmax(results))]])]
        winner = finalists[int(np.argmax(evaluate(finalists, FINAL_FACTOR * count)))]
        return _without_idle_changes(winner, space.start, evaluate, count), history


def tune(
    game: str,
    player: PlayerLike = "heuristic",
    settings: RangesLike = None,
    *,
    field: PlayersLike = FIELD,
    goal: str = "score",
    deals: int | str | None = None,
    matches: int | str | None = None,
    generations: int | str = GENERATIONS,
    population: int | str | None = None,
    spread: int | str = SPREAD,
    confirm: int | str | None = None,
    rules: RulesLike = None,
    seed: int | str = 0,
    workers: Workers = None,
) -> Tuning:
    """Search for a player's best settings, and confirm them on fresh cards.

    Args:
        game: One of `sim.GAMES`, or the folder of your own.
        player: The player to start from.
        settings: Those to vary, as in ["take_at=40..70", "jack"]. By default, all.
        field: The players that fill the other sides, each in turn.
        goal: What to raise: the "score" over the field, or the "wins" against it.
        deals: How many lone first deals each candidate plays on each side. By default, 5,000.
        matches: How many whole matches to play instead.
        generations: Rounds of candidates.
        population: Candidates in each round. By default 12, or one for each setting if that is more.
        spread: The first step, in hundredths of each range.
        confirm: How many fresh deals or matches the winner plays. By default, ten times a candidate's.
        rules: A preset, a TOML file or a mapping of options; or a list of these, applied in order.
        seed: The same seed gives the same cards and results.
        workers: A number of threads or a Dask client. Results never depend on it.

    >>> found = tune("mpourloto", "heuristic:take_at=20", "take_at=20..70", deals=300, generations=4)
    >>> found.confirmation.verdict
    'better'
    """
    from cmaes import CMA

    count, whole_match = read_size(deals, matches, default=DEALS)
    spec = make_spec(game, "random", rules=rules, seed=seed, whole_match=whole_match)
    start, opponents = read_player(spec.game, player), list_players(spec.game, field)
    if not opponents:
        raise InputError("The field is empty. Name at least one player.")
    space = _SearchSpace(start, read_ranges(start, settings))
    fresh = CONFIRMATION_FACTOR * count if confirm is None else read_count(confirm, "The count to confirm on")
    optimiser = CMA(
        space.origin(),
        whole_number(spread, "The spread", 1, 100) / 100,
        np.array([[0.0, 1.0]] * len(space.ranges)),
        seed=spec.seed % 2**32,
        population_size=whole_number(
            max(12, len(space.ranges)) if population is None else population, "The population", 4, 1000
        ),
    )
    evaluate = _Evaluator(spec, opponents, look_up("goal", goal, GOALS), workers)
    rounds = whole_number(generations, "The number of generations", 1, 100_000)
    best, history = _search(space, evaluate, optimiser, count, rounds)
    fitted = replace(best.strategy, tuned_under=changed_rules(spec.game, spec.rules))
    winner = replace(best, strategy=fitted, name=f"tuned {start.name}", spec="")
    return Tuning(
        winner,
        start,
        compare_on(spec, winner, start, fresh, workers, field=opponents, goal=evaluate.goal),
        history,
    )
