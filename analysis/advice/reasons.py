"""Why one option is better or worse than another: what it changes, in the same dealings."""

from dataclasses import dataclass
from math import sqrt

from sim.core import Effect
from sim.runner import Moments, RolloutSums

from ..stats.intervals import standard_error
from .weighing import OptionValues

BEYOND_CHANCE = 3  # standard errors, as the effect is picked from a dozen
NOTABLE = 0.25  # in spreads: an early effect is told only from this size
LEAST_SHARE, LEAST_AMOUNT = 0.015, 0.1  # a smaller change would not show in the words
MUCH_LESS = 0.8


@dataclass(frozen=True)
class Change:
    """An effect after an option, and after the one that it is held against."""

    effect: Effect
    own: float
    other: float
    size: float  # in spreads of the effect; 0 if the change may be chance, or is too small to tell

    @classmethod
    def of(cls, effect: Effect, moments: Moments, option: int, other: int) -> "Change":
        each = moments.value(option), moments.value(other)
        own, theirs = (total / worlds for worlds, total, _ in each)
        spread = sqrt(moments.worlds) * max(standard_error(*sums) for sums in each)
        least = LEAST_AMOUNT if "{}" in effect.words else LEAST_SHARE
        is_clear = abs(own - theirs) >= max(
            least, BEYOND_CHANCE * standard_error(*moments.gap(option, other))
        )
        return cls(effect, own, theirs, is_clear * abs(own - theirs) / max(spread, least))

    @property
    def helps(self) -> bool:
        return (self.own > self.other) == self.effect.is_good

    def words(self, is_first: bool, against: str | None) -> str:
        """`against` names the other option, or is empty if that goes without saying; None leaves it out."""
        if "{}" in self.effect.words:
            own, other = self.effect.words.format(_amount(self.own)), _amount(self.other)
        else:
            only = "only " * (against is not None and 0.005 < self.own < MUCH_LESS * self.other)
            own = f"{self.effect.words} in {only}{_share(self.own)}{' of dealings' * is_first}"
            other = _share(self.other)
        return (
            own
            if against is None
            else f"{own}, against {other}{f' for {against}' * bool(against and is_first)}"
        )


def _amount(mean: float) -> str:
    return f"{round(mean, 1) + 0:g}"


def _share(share: float) -> str:
    """Only what never or always happened is 0% or 100%."""
    return "under 1%" if 0 < share <= 0.005 else "over 99%" if 0.995 <= share < 1 else f"{share:.0%}"


def _most_telling(changes: list[Change]) -> Change | None:
    """The first in the game's order that is at least a third as large as any."""
    largest = max((change.size for change in changes), default=0)
    return next((change for change in changes if largest and change.size >= largest / 3), None)


def reason_for(weighing: OptionValues, sums: RolloutSums, option: int, other: int, against: str = "") -> str:
    """What an option changes against the best; or, if it is the best, against the one named in `against`."""
    *changes, worth = (
        Change.of(effect, moments, option, other)
        for effect, moments in zip(weighing.task.effects, sums.effects, strict=True)
    )
    late, is_best = [change for change in changes if not change.effect.is_soon], bool(against)
    soon = _most_telling([change for change in changes if change.effect.is_soon and change.size > NOTABLE])
    result = _most_telling([change for change in late if change.helps == is_best])
    if not result and worth.size and worth.helps == is_best and not (soon and soon.helps == is_best):
        result = worth
    if soon and result:
        joint = "; " if soon.helps == is_best else ", but "
        return f"{soon.words(True, against)}{joint}{result.words(False, against)}"
    if told := soon or result:
        return told.words(True, against)
    usual = next((change for change in late if change.own), worth)
    return usual.words(True, None) if option == other else f"changes little: {usual.words(True, against)}"
