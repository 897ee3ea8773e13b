"""Advice for one position: every option is played out in the same sampled worlds."""

from collections.abc import Mapping
from dataclasses import dataclass
from math import sqrt
from pathlib import Path
from typing import TYPE_CHECKING, Any

from sim.core import RulesLike, Table
from sim.errors import InputError, unknown
from sim.games import GAMES
from sim.notation import Position, assumptions, read_position, typed_position
from sim.players import PlayersLike
from sim.runner import Rollout, RolloutSums, Spec, Workers, make_spec, run, seen_by_mover
from sim.text import sentences, whole_number

from ..stats.intervals import ALPHA, Estimate, critical_value, size_columns, with_interval

if TYPE_CHECKING:
    import pandas as pd
    from matplotlib.figure import Figure

USUAL_WORLDS = 20_000
USUAL_ROLLOUTS = 250_000  # many options share this between them
MAX_WORLDS = 10**9
MAX_NAMED = 4
NEGLIGIBLE_SHARE = 0.02  # of the spread of the best option's results


@dataclass(frozen=True)
class Option:
    move: str
    value: Estimate
    gap: Estimate  # how much less it is worth than the best, world by world
    close: bool  # whether it may really be the best, or is behind by too little to matter

    def row(self) -> dict[str, Any]:
        figures = {"value": self.value.mean, "low": self.value.low, "high": self.value.high}
        return {"move": self.move} | figures | with_interval("gap", self.gap) | {"close": self.close}


@dataclass(frozen=True, repr=False)
class Advice:
    """The `options`, best first, and a `sentence` on them."""

    options: tuple[Option, ...]
    position: Position
    spec: Spec

    @property
    def best(self) -> str:
        """The first option's move."""
        return self.options[0].move

    @property
    def sentence(self) -> str:
        """The advice in words."""
        best, *rest = self.options
        worth = f"{best.value.text(sign=True)} {self.spec.game.value}"
        if not rest:
            return f"The only move is {best.move}, worth {worth}."
        if close := [option.move for option in rest if option.close]:
            more = f", or {len(close) - MAX_NAMED} more" if len(close) > MAX_NAMED else ""
            return f"Too close to call: {best.move} ({worth}), or {', or '.join(close[:MAX_NAMED])}{more}."
        return f"Best is {best.move}, worth {worth}: {rest[0].gap.text()} more than {rest[0].move}."

    @property
    def setting(self) -> str:
        """The position as it was understood."""
        table, assumed = self.position.table, self.position.assumed
        notation, hand = table.game.notation, table.game.deck.write(table.view.hand) or "unseen cards"
        view = table.view
        words = f"{notation.heading(view)}. Seat {table.seat} holds {hand}. {notation.situation(view)}"
        return sentences(words, assumptions(assumed))

    @property
    def account(self) -> str:
        """How the values were found."""
        players = ", ".join(dict.fromkeys(player.name for player in self.spec.players))
        return (
            f"Each option was played out by {players}, your later moves too, in the same "
            f"{self.options[0].value.n:,} dealings of the unseen cards. Seed {self.spec.seed}. Intervals are "
            "95%."
        )

    @property
    def table(self) -> "pd.DataFrame":
        """A row for each option."""
        import pandas as pd

        rows = [option.row() | size_columns(option.value.n) for option in self.options]
        return pd.DataFrame(rows).rename(columns={"low": "value_low", "high": "value_high"})

    def figure(self) -> "Figure":
        """A plot of the options' values."""
        from ..display.plots import dots

        return dots(self.table, "move", "value", reference=None, xlabel=self.spec.game.value)

    def as_dict(self) -> dict[str, Any]:
        """The value that `tefuda advise --json` prints."""
        return {
            "game": self.spec.game.name,
            "seat": self.position.table.seat,
            "answer": self.sentence,
            "options": [option.row() for option in self.options],
            "too_close": sum(option.close for option in self.options) > 1,
            "unit": self.spec.game.value,
            "assumed": list(self.position.assumed),
            "worlds": self.options[0].value.n,
            "players": [player.name for player in self.spec.players],
            "seed": self.spec.seed,
        }

    def _repr_html_(self) -> str:
        from ..display.html import render

        return render(
            "findings.html",
            before=[self.setting, self.sentence],
            tables={"options": self.table},
            after=self.account,
        )

    def __repr__(self) -> str:
        return self.sentence


def rollout_at(table: Table, spec: Spec) -> Rollout:
    view = seen_by_mover(table)
    view["total"] *= spec.game.pays_from_total  # else players who chase the match would skew the deal's value
    return Rollout(spec, view, tuple(table.choices()), table.seat % spec.sides)


def read_worlds(given: int | str) -> int:
    return whole_number(given, "The number of worlds", 2, MAX_WORLDS)


def advise_on(position: Position, spec: Spec, worlds: int | None = None, workers: Workers = None) -> Advice:
    task = rollout_at(position.table, spec)
    count = worlds or min(USUAL_WORLDS, USUAL_ROLLOUTS // len(task.moves))
    sums = sum(run(task, count, workers, label="Playing out"), RolloutSums.empty(len(task.moves)))
    ranked = sorted(range(len(task.moves)), key=lambda option: -sums.values[option])
    # The best was picked from them all, so a gap must be wider than its own interval to count.
    errors = critical_value(count, ALPHA / max(len(ranked) - 1, 1))
    values = [Estimate.from_sums(*sums.value(option)) for option in ranked]
    negligible, options = NEGLIGIBLE_SHARE * values[0].error * sqrt(count), []
    for option, value in zip(ranked, values, strict=True):
        gap = Estimate.from_sums(*sums.gap(ranked[0], option))
        close = gap.mean <= max(errors * gap.error, negligible)
        options.append(Option(spec.game.notation.write_move(task.moves[option]), value, gap, close))
    return Advice(tuple(options), position, spec)


def _position(source: str | Path | Mapping[str, Any], rules: RulesLike, keys: dict[str, Any]) -> Position:
    if isinstance(source, str) and source.strip().lower() in GAMES:
        return typed_position(keys | {"game": source}, rules)
    if isinstance(source, str) and (keys or source.isalpha()) and not Path(source).exists():
        raise unknown("game or file", source, GAMES)
    if keys:
        raise InputError(
            f"A file or record is a whole position. Put '{next(iter(keys))}' in it, or name a game."
        )
    return read_position(source, rules)


def advise(
    source: str | Path | Mapping[str, Any],
    *,
    players: PlayersLike = "tuned",
    worlds: int | str | None = None,
    rules: RulesLike = None,
    seed: int | str = 0,
    workers: Workers = None,
    **position: Any,
) -> Advice:
    """What each choice of a position is worth, by what its seat can see.

    Args:
        source: A game, with the keys of a position; or a position's TOML file; or a record, or a file of one,
            that stops where advice is wanted.
        players: Who plays the options out: one for each side, or one for all.
        worlds: How many dealings of the unseen cards to play each option out in.
        rules: A preset, a TOML file or a mapping of options; or a list of these, applied in order.
        seed: The same seed gives the same cards and results.
        workers: A number of threads or a Dask client. Results never depend on it.
        position: The keys, such as `hand`, `moves` and `seat`. docs/advice.md lists them.

    >>> advise("mpourloto", hand="7C 8C 7D 9S QS", turned="JH", worlds=200).best
    'pass'
    """
    found = _position(source, rules, {key: value for key, value in position.items() if value is not None})
    spec = make_spec(found.table.game, players, rules=found.table.rules, seed=seed)
    return advise_on(found, spec, None if worlds is None else read_worlds(worlds), workers)
