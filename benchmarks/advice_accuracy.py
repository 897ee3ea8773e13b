"""Measure how often advice changes in fresh dealings, and when another player plays the options out."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from math import hypot, sqrt
from random import Random

import sim
from analysis.advice.advise import Advice, advise_on
from analysis.advice.options import merged
from analysis.advice.race import race
from analysis.advice.values import ROLLOUT_PLAYER, OptionValues
from analysis.stats.intervals import Estimate
from sim.notation import Position
from sim.notation.replay import read_match
from sim.runner.spec import make_spec

from .learned_strength import interval
from .timing import Figure

PAGE = "strength.md"
POSITIONS = {"kakeya": 80, "kanpai": 140, "tycoon": 70, "mpourloto": 110}
RIVALS, WORLDS = 2, 2560
SMALL_GAP = 0.3  # standard deviations of the best option's results
CHECKS = {"fresh dealings": ROLLOUT_PLAYER, "tuned": "tuned"}


@dataclass(frozen=True)
class Trial:
    is_confident: bool  # whether no other move was nearly as good
    gaps: list[Estimate]  # from the best option to the next best ones
    new_gaps: list[Estimate]
    spread: float  # the standard deviation of the best option's results

    @property
    def is_overturned(self) -> bool:
        return any(gap.high < 0 for gap in self.new_gaps)


def open_questions(game: str) -> Iterator[Advice]:
    """Yield the advice on one decision from each of some deals, unless proof or symmetry settles it."""
    spec, rng = make_spec(game, ROLLOUT_PLAYER), Random(1)
    for record in sim.records(game, ROLLOUT_PLAYER, deals=POSITIONS[game], seed=13):
        _, table, _ = rng.choice(list(read_match(record).deals[0].decisions()))
        advice = advise_on(Position(table), spec)
        if merged(advice.options)[1:] and not advice.options[0].certain:
            yield advice


def trial(advice: Advice, player: str) -> Trial:
    """Play the best few options out again, in other dealings."""
    game, options = advice.spec.game, merged(advice.options)[: 1 + RIVALS]
    moves = [game.notation.read_move((option.equal or [option.move])[0]) for option in options]
    again = race(OptionValues(advice.position, make_spec(game, player, seed=1), moves, None), WORLDS, None)
    gaps = [again.values.gap(again.final, 0, place) for place in range(1, len(options))]
    return Trial(not advice.near, [one.gap for one in options[1:]], gaps, again.final.values.spread(0))


def fault_size(found: list[Trial]) -> float:
    """Return the root mean square change in the small gaps, beyond noise, in standard deviations."""
    excess = variance = 0.0
    for trial in found:
        for gap, new in zip(trial.gaps, trial.new_gaps, strict=True):
            if gap.mean < SMALL_GAP * trial.spread:
                excess += (new.mean - gap.mean) ** 2 - new.error**2 - gap.error**2
                variance += trial.spread**2  # pooled, or a few nearly settled deals would decide the figure
    return sqrt(max(excess, 0) / variance)


def covered(found: list[Trial]) -> tuple[int, int]:
    """Return how many gaps moved by no more than their two intervals allow, and how many could move."""
    pairs = [pair for trial in found for pair in zip(trial.gaps, trial.new_gaps, strict=True)]
    errors = [(abs(new.mean - gap.mean), hypot(new.error, gap.error)) for gap, new in pairs]
    within = [change <= 1.96 * error for change, error in errors if error]
    return sum(within), len(within)


def _share(what: str, count: int, total: int) -> Figure:
    share = Estimate.share_from_sums(total, count, count)
    return Figure(f"{what} in {count} of {total}", interval(share, 100), "%")


def figures(name: str, found: list[Trial]) -> Iterator[Figure]:
    yield Figure(f"{name}: the size of a fault", [fault_size(found)], "of the spread")
    for words, is_confident in (("one clear move", True), ("others nearly as good", False)):
        if kind := [trial for trial in found if trial.is_confident == is_confident]:
            changed = sum(trial.is_overturned for trial in kind)
            yield _share(f"{name}: {words}, changed", changed, len(kind))


def measure(games: Sequence[str] = tuple(sim.GAMES)) -> list[Figure]:
    found: list[Figure] = []
    for game in games:
        advised = list(open_questions(game))
        for name, player in CHECKS.items():
            trials = [trial(advice, player) for advice in advised]
            if player == ROLLOUT_PLAYER:
                found.append(_share(f"{game}, {name}: the gap's interval held", *covered(trials)))
            found += figures(f"{game}, {name}", trials)
    return found
