"""Going through a recorded game: what each decision cost, judged only by what its seat could see."""

from collections.abc import Iterator, Mapping
from dataclasses import dataclass, replace
from itertools import islice
from math import hypot
from pathlib import Path
from typing import TYPE_CHECKING, Any

from sim import Replay, replay
from sim.core import Table
from sim.errors import InputError, located
from sim.notation import read_records
from sim.players import PlayersLike
from sim.progress import watcher
from sim.runner import Spec, Workers, make_spec, run
from sim.text import MAX_UNITS, counted, whole_number

from ..stats.intervals import Estimate, with_interval
from .advise import read_worlds, rollout_at

if TYPE_CHECKING:
    import pandas as pd

USUAL_WORLDS = 3000
USUAL_ROLLOUTS = 20_000


@dataclass(frozen=True)
class Judged:
    deal: int  # from 1, as are the moves
    move: int
    stage: str
    seat: int
    hand: str
    played: str
    best: str
    cost: Estimate
    outlook: Estimate  # what the deal was worth to the seat's side after the best move

    @property
    def is_mistake(self) -> bool:
        return self.cost.low > 0

    def row(self) -> dict[str, Any]:
        facts = {name: value for name, value in vars(self).items() if name not in ("cost", "outlook")}
        return facts | with_interval("cost", self.cost) | {"mistake": self.is_mistake}


@dataclass(frozen=True, repr=False)
class Review:
    """The `decisions` as a table, the costliest first, and `sides`: each one's luck apart from its skill."""

    judged: list[Judged]
    accounts: list[dict[str, Any]]
    spec: Spec

    @property
    def mistakes(self) -> list[Judged]:
        """The decisions that clearly cost something."""
        return [decision for decision in self.judged if decision.is_mistake]

    @property
    def sentence(self) -> str:
        """The findings in words."""
        decisions, costly = counted(len(self.judged), "decision"), len(self.mistakes) or "none"
        words = f"Of {decisions}, {costly} clearly cost something."
        return words + "".join(
            f" The worst: in deal {worst.deal}, move {worst.move}, seat {worst.seat} chose {worst.played}, "
            f"and {worst.best} was worth {worst.cost.text()} more {self.spec.game.value}."
            for worst in self.mistakes[:1]
        )

    @property
    def account(self) -> str:
        """How the costs were found."""
        players = ", ".join(dict.fromkeys(player.name for player in self.spec.players))
        return (
            "Over the finished deals, result = expected − mistakes + luck. Expected is what each deal was "
            "worth at the side's first decision; luck is the rest: the hidden cards, and how the others "
            f"played. Options were played out by {players}. Seed {self.spec.seed}. Intervals are 95%."
        )

    @property
    def decisions(self) -> "pd.DataFrame":
        """A row for each decision."""
        import pandas as pd

        return pd.DataFrame([decision.row() for decision in self.judged])

    @property
    def sides(self) -> "pd.DataFrame":
        """A row for each side."""
        import pandas as pd

        return pd.DataFrame(self.accounts)

    def as_dict(self) -> dict[str, Any]:
        """The value that `tefuda review --json` prints."""
        head = {"game": self.spec.game.name, "answer": self.sentence, "unit": self.spec.game.value}
        return head | {"decisions": [decision.row() for decision in self.judged], "sides": self.accounts}

    def _repr_html_(self) -> str:
        from ..display.html import render

        tables = {"sides": self.sides, "decisions": self.decisions}
        return render("findings.html", before=[self.sentence], tables=tables, after=self.account)

    def __repr__(self) -> str:
        return self.sentence


def _judge(table: Table, move: int, spec: Spec, worlds: int | None, workers: Workers) -> Judged:
    """The best is picked in some worlds and measured in others, so that noise is not taken for a mistake."""
    task, view, notation = rollout_at(table, spec), table.view, spec.game.notation
    played = task.moves.index(table.plain_form(move))
    task = replace(task, moves=(*task.moves[:played], move, *task.moves[played + 1 :]))
    count = worlds or min(USUAL_WORLDS, USUAL_ROLLOUTS // len(task.moves))
    picking, measuring = run(task, 2 * count, workers, chunk=count)
    best = max(range(len(task.moves)), key=lambda option: (picking.values[option], option == played))
    return Judged(
        int(view.deal) + 1,
        int(view.step) + 1,
        notation.heading(view),
        table.seat,
        spec.game.deck.write(view.hand),
        notation.write_move(move),
        notation.write_move(task.moves[best]),
        Estimate.from_sums(*measuring.gap(best, played)),
        Estimate.from_sums(*measuring.value(best)),
    )


def _total(parts: list[Estimate]) -> Estimate:
    error = hypot(*(part.error for part in parts))
    return Estimate(sum(part.mean for part in parts), error, min(part.n for part in parts))


def _accounts(game: Replay, judged: list[Judged], sides: int) -> Iterator[dict[str, Any]]:
    for side in range(sides):
        own = [d for d in judged if d.seat % sides == side and game.rounds[d.deal - 1].score is not None]
        firsts = {decision.deal: decision for decision in reversed(own)}
        if not firsts:
            continue
        mistakes = _total([decision.cost for decision in own])
        expected = _total([decision.outlook for decision in firsts.values()])
        result = sum(game.rounds[deal - 1].worths[side] for deal in firsts)
        luck = Estimate(
            result - expected.mean + mistakes.mean, hypot(expected.error, mistakes.error), expected.n
        )
        row: dict[str, Any] = {"side": side, "deals": len(firsts), "result": result}
        for name, figure in (("expected", expected), ("mistakes", mistakes), ("luck", luck)):
            row |= with_interval(name, figure)
        yield row


def _chosen_record(
    source: str | Path | Mapping[str, Any], number: int | str
) -> tuple[str, Mapping[str, Any]]:
    if isinstance(source, Mapping):
        return "", source
    place = whole_number(number, "The record's number", 1, MAX_UNITS)
    if found := next(islice(read_records(source), place - 1, None), None):
        return found
    raise InputError(f"{source} holds fewer than {counted(place, 'record')}. They are counted from 1.")


def review(
    source: str | Path | Mapping[str, Any],
    *,
    number: int | str = 1,
    seat: int | str | None = None,
    players: PlayersLike = "tuned",
    worlds: int | str | None = None,
    seed: int | str = 0,
    workers: Workers = None,
) -> Review:
    """Judge each decision of a recorded game, and tell each side's luck from its skill.

    Args:
        source: A record, or a file of records.
        number: Which of the file's records, from 1.
        seat: Judge only this seat's decisions.
        players: Who plays the options out: one for each side, or one for all.
        worlds: The best move is picked in this many dealings of the unseen cards, and measured in as many
            more.
        seed: The same seed gives the same cards and results.
        workers: A number of threads or a Dask client. Results never depend on it.

    >>> result = review(next(sim.records("kanpai", "random,tuned")), seat=0, worlds=200)
    >>> set(result.decisions["seat"]), len(result.mistakes) > 0
    ({0}, True)
    """
    where, record = _chosen_record(source, number)
    moves: list[tuple[Table, int]] = []
    with located(where):
        game = replay(record, lambda table, move: moves.append((table.copy(), move)))
    spec = make_spec(game.table.game, players, rules=game.table.rules, seed=seed)
    only = None if seat is None else whole_number(seat, "The seat", 0, spec.game.seats(spec.rules) - 1)
    count = None if worlds is None else read_worlds(worlds)
    decisions = [
        (table, move) for table, move in moves if only in (None, table.seat) and len(table.choices()) > 1
    ]
    judged: list[Judged] = []
    with watcher().task("Reviewing", len(decisions)) as advance:
        for table, move in decisions:
            own_worlds = replace(
                spec, seed=spec.seed ^ (int(table.view.deal) << 16 | int(table.view.step)) << 16
            )
            judged.append(_judge(table, move, own_worlds, count, workers))
            advance(1)
    accounts = list(_accounts(game, judged, spec.sides))
    return Review(sorted(judged, key=lambda decision: -decision.cost.mean), accounts, spec)
