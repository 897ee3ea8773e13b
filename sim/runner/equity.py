"""Match equity: each side's chance of winning the match from any score. Its tables are kept on disk."""

import io
from collections import Counter
from collections.abc import Mapping
from dataclasses import dataclass
from typing import Any

import numpy as np

from ..core.match_equity import MatchModel, Score, Tables
from ..kernel.cache import digest, read_cached, write_cached
from ..kernel.state import WHOLE_WIN, win_share
from ..progress import SilentProgress, watching
from .batches import Play
from .identity import code_identity
from .pool import Workers
from .spec import Spec, make_spec
from .workers import run

USUAL_PLAYER = "tuned"
USUAL_DEALS = 300_000


def win_shares(scores: np.ndarray) -> np.ndarray:
    """Return each side's share of the win, for scores as [side, unit]."""
    return np.stack([win_share(scores, len(scores), side) for side in range(len(scores))]) / WHOLE_WIN


@dataclass(frozen=True, eq=False)
class Equity:
    model: MatchModel
    tables: Tables

    def before(self, totals: np.ndarray, carry: np.ndarray, deals: int) -> np.ndarray:
        """Return the chances of winning as [match, side], for matches that go on."""
        weights = self.model.look_up(self.tables, totals.astype(np.int64), carry, deals)
        return weights / weights.sum(axis=1, keepdims=True)

    def after(self, endings: np.ndarray, deals: int) -> np.ndarray:
        """Return the chances of winning as [match, side], for rows of `ENDING` with `deals` deals left."""
        totals, goes_on = endings["total"][:, : self.model.sides], endings["over"] == 0
        if goes_on.all():
            return self.before(totals, endings["carry"], deals)
        chances = win_shares(totals.T).T
        if goes_on.any():
            chances[goes_on] = self.before(totals[goes_on], endings["carry"][goes_on], deals)
        return chances

    def at(self, score: Score, deals: int, given: Mapping[str, Any]) -> list[float]:
        """Return each side's chance at one score, averaged over the carries that fit the given `KEYS`."""
        carries = self.model.carries(self.tables, score, given)
        chances = list(carries.values()) @ self.before(
            np.array([score] * len(carries)), np.array([*carries]), deals
        )
        return (chances / chances.sum()).tolist()


@dataclass(frozen=True)
class _Measure:
    """The task of counting how often each result of a deal comes."""

    spec: Spec
    model: MatchModel

    def __call__(self, first: int, count: int) -> "_Counted":
        rows = Play(self.spec, rows=True)(first, count).rows
        results, counts = np.unique(self.model.results(rows), return_counts=True)
        return _Counted(Counter(dict(zip(results.tolist(), counts.tolist(), strict=True))), rows.nbytes)


@dataclass(frozen=True)
class _Counted:
    results: Counter[int]
    nbytes: int  # of the rows that it took


def _solve(spec: Spec, model: MatchModel, deals: int, workers: Workers) -> Tables:
    units = -(-deals // int(spec.rules["rounds"])) if spec.whole_match else deals
    counted: Counter[int] = Counter()
    for chunk in run(_Measure(spec, model), units, workers, label="Measuring deals"):
        counted.update(chunk.results)
    results, counts = np.array(sorted(counted.items())).T
    return model.solve(results, counts)


def equity_of(spec: Spec, score: Score, deals: int = USUAL_DEALS, workers: Workers = None) -> Equity:
    """Return the equity for a match with this score, measured by self-play of the spec's first player."""
    game, player = spec.game, spec.players[0]
    game.needs("chances", "The chance of winning a match")
    model = game.match(spec.rules, score)
    rules = [spec.rules, model.MEASURED_UNDER]
    with watching(SilentProgress()):
        measured = make_spec(game, player, rules=rules, seed=spec.seed, whole_match=model.IN_MATCHES)
    if (code := code_identity([player])) is None:
        return Equity(model, _solve(measured, model, deals, workers))
    identity = (measured.rules, player.identity, code, spec.seed, deals, model.size)
    name = f"equity_{digest(repr(identity).encode())}.npz"
    if stored := read_cached(game.name, name):
        return Equity(model, dict(np.load(io.BytesIO(stored))))
    tables = _solve(measured, model, deals, workers)
    np.savez(file := io.BytesIO(), **tables)  # type: ignore[arg-type]
    write_cached(game.name, name, file.getvalue())
    return Equity(model, tables)
