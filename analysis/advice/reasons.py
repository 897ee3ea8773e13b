"""Why one option is better or worse than another: what it changes, in the same dealings."""

from dataclasses import dataclass
from math import sqrt

from sim.core import Effect
from sim.runner import Moments, RolloutSums

from ..stats.intervals import standard_error
from .guarantees import Guarantee, Outcome
from .values import OptionValues

BEYOND_CHANCE = 3  # standard errors; it is so many because the effect is picked from a dozen
NOTABLE = 0.25  # the least size, in standard deviations, at which an early effect is told
LEAST_SHARE, LEAST_AMOUNT = 0.015, 0.1  # a smaller change would not show in the words
MUCH_LESS = 0.8  # a share below this fraction of the other's is told with "only"

OUTCOME_WORDS = {
    Outcome.LOSES_MATCH: "loses the match for certain",
    Outcome.WINS_MATCH: "wins the match for certain",
    Outcome.SHARES_MATCH: "shares the match's win for certain",
    Outcome.BEST_WORTH: "is worth {:+} for certain",
    Outcome.EXACT_WORTH: "is worth exactly {:+}",
    Outcome.LEAST_WORTH: "secures at least {:+}",
}


@dataclass(frozen=True)
class Change:
    """The mean of one effect after an option, and after the option that it is compared with."""

    effect: Effect
    own: float
    other: float
    size: float  # in standard deviations; 0 if the change may be chance, or is too small to tell

    @classmethod
    def of(cls, effect: Effect, moments: Moments, option: int, other: int) -> "Change":
        each = moments.value(option), moments.value(other)
        own, theirs = (total / worlds for worlds, total, _ in each)
        spread = sqrt(moments.worlds) * max(standard_error(*sums) for sums in each)
        least = LEAST_AMOUNT if effect.is_amount else LEAST_SHARE
        is_clear = abs(own - theirs) >= max(
            least, BEYOND_CHANCE * standard_error(*moments.gap(option, other))
        )
        return cls(effect, own, theirs, is_clear * abs(own - theirs) / max(spread, least))

    @property
    def helps(self) -> bool:
        return (self.own > self.other) == self.effect.is_good

    def words(self, is_first: bool, against: str | None) -> str:
        """Return the change in words.

        `against` names the other option. If it is empty, only that option's figure is told. If it is None,
        the other option is left out altogether.
        """
        if self.effect.is_amount:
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
    """Return a share as a percentage, which is 0% or 100% only for what never or always happened."""
    return "under 1%" if 0 < share <= 0.005 else "over 99%" if 0.995 <= share < 1 else f"{share:.0%}"


def _most_telling(changes: list[Change]) -> Change | None:
    """Return the first change, in the game's order, that is at least a third of the largest."""
    largest = max((change.size for change in changes), default=0)
    return next((change for change in changes if largest and change.size >= largest / 3), None)


def guarantee_words(guarantee: Guarantee) -> str:
    """Return what is proved of a move, as words that follow its name."""
    words, line = OUTCOME_WORDS[guarantee.outcome].format(guarantee.worth), guarantee.line
    return f"{words}: {line[0]}, then {', '.join(line[1:])}" if line[1:] else words


def full_reason(guarantee: Guarantee | None, measured: str) -> str:
    """Return what is proved of a move, or else the measured reason. A mere floor is followed by that too."""
    if not guarantee:
        return measured
    words = guarantee_words(guarantee)
    return f"{words}; {measured}" if guarantee.outcome is Outcome.LEAST_WORTH else words


def reason_for(values: OptionValues, sums: RolloutSums, option: int, other: int, against: str = "") -> str:
    """Return in words what an option changes against `other`, which `against` names if it is not the best."""
    *changes, worth = (
        Change.of(effect, moments, option, other)
        for effect, moments in zip(values.task.effects, sums.effects, strict=True)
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
