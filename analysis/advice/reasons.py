"""Finding the facts that speak for one option and against another, and picking those worth telling."""

from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass
from functools import reduce
from itertools import chain
from math import sqrt
from operator import or_

from sim.core import Change, Contrast, Fact, Reason, Topic
from sim.errors import look_up
from sim.notation import Position
from sim.runner import RolloutSums

from .guarantees import Guarantee, Outcome
from .values import OptionValues

BEYOND_CHANCE = 2.5  # standard errors, as if the two shares came from different worlds
LEAST_CHANGE = 0.03  # in the share of a result
MARKED = 0.2  # a change so large may back a reason in card words
RARE = 0.03  # a smaller share is not told as a figure
DOUBT = 0.001  # what came in every world, or in none, is still not certain
MAX_FACTS = 2


class Measured(Reason):
    """The kinds of fact that any game's effects give. The words of the effect fill them in."""

    MORE = Topic.RESULT, "{effect} more often ({often})", "{effect} less often ({often})"
    ONLY = Topic.RESULT, "{effect} {often}", "almost never {effect}"
    LESS = Topic.RESULT, "{effect} less often ({often})", "{effect} more often ({often})"
    AVOIDS = Topic.RESULT, "almost never {effect}", "{effect} {often}"


@dataclass(frozen=True)
class Candidate:
    """A move, and the option as which it was played out."""

    move: int
    option: int
    equals: int = 0  # the cards of its equal moves, if it has any: the rollouts do not tell them apart

    @classmethod
    def among(cls, group: Sequence[int], move: int, option: int) -> "Candidate":
        return cls(move, option, reduce(or_, group) if group[1:] else 0)


@dataclass(frozen=True)
class Comparison:
    """Two moves, with the sums of the worlds that both were played out in."""

    position: Position
    values: OptionValues
    sums: RolloutSums
    better: Candidate
    worse: Candidate

    def _change(self, name: str, card: int = 0) -> Change:
        counts = self.sums.effects[look_up("effect", name, self.sums.effects)]
        column, worlds = counts[:, card.bit_length() - 1] if card else counts, self.sums.values.worlds
        shares = (int(column[one.option]) / worlds for one in (self.better, self.worse))
        better, worse = (min(max(share, DOUBT), 1 - DOUBT) for share in shares)
        error = sqrt((better * (1 - better) + worse * (1 - worse) + 1 / worlds) / worlds)
        is_confused = card & (self.better.equals | self.worse.equals)
        is_clear = abs(better - worse) > BEYOND_CHANCE * error and not is_confused
        return Change(better, worse, (better - worse) * is_clear)

    def _measured(self) -> Iterator[Fact]:
        """Yield the results that the better move makes likelier, or less likely if they are bad."""
        changes = {effect: self._change(effect.name) for effect in self.values.task.effects if effect.words}
        helps = {
            effect: change.gain if effect.is_good else -change.gain for effect, change in changes.items()
        }
        least = max([LEAST_CHANGE, *(gain / 2 for gain in helps.values())])
        for effect, change in changes.items():
            if helps[effect] >= least:
                usual, rare = (
                    (Measured.MORE, Measured.ONLY) if effect.is_good else (Measured.LESS, Measured.AVOIDS)
                )
                is_rare = min(change.better, change.worse) < RARE
                yield Fact(rare if is_rare else usual, change=change, effect=effect.words)

    def facts(self) -> list[Fact]:
        """Return all that speaks for the better move, with the most telling first."""
        position = self.position
        contrast = Contrast(
            position.known, self.better.move, self.worse.move, position.memory is not None, self._change
        )
        return [*position.table.game.reasons.facts(contrast), *self._measured()]


def is_news(values: OptionValues, guarantee: Guarantee, rival: int) -> bool:
    """Return whether a guarantee is worth telling. A mere floor is not, if the nearest rival has it too."""
    is_floor = guarantee.outcome is Outcome.LEAST_WORTH
    return not is_floor or guarantee.worth > values.proofs[rival].floor


def in_cards(facts: Iterable[Fact]) -> list[Fact]:
    """Return the facts that speak of the cards, and not of how the deal tends to go."""
    return [fact for fact in facts if fact.reason.topic is not Topic.RESULT and fact.reason.better]


def _tellable(facts: Iterable[Fact], is_better: bool, guarantee: Guarantee | None) -> Iterator[Fact]:
    """Yield the facts that have words for a move. Beside a guarantee, they may have no figure."""
    if guarantee and guarantee.line:  # the line already shows what the other cards are kept for
        facts = (fact for fact in facts if fact.reason.topic is Topic.DONE)
    if not (guarantee and guarantee.outcome is Outcome.LOSES_MATCH):
        for fact in facts:
            if fact.reason.words(is_better) and not (guarantee and fact.reason.has_figure(is_better)):
                yield fact


def merits(against_each: Iterable[Sequence[Fact]], guarantee: Guarantee | None) -> tuple[Fact, ...]:
    """Pick the facts that make a move's case against its rivals, of which the chief one comes first.

    They are on different topics, and have one figure at most. A result is told where the cards say nothing
    against the chief rival, or to back the one thing that they say.
    """
    chief, *others = [list(_tellable(facts, True, guarantee)) for facts in against_each] or [[]]
    # Where the chief rival gives a reason, what else is said of distant ones is mere padding.
    distant = chain(*(others[:1] if chief else others))
    # Odds that were found against another rival would be taken for the chief one's.
    everything = [*chief, *(fact for fact in distant if not (chief and fact.reason.topic is Topic.ODDS))]
    measured = (fact for fact in chief if fact.reason in (Measured.MORE, Measured.ONLY, Measured.LESS))
    backing = [fact for fact in measured if abs(fact.change.gain) >= MARKED]
    picked: dict[Topic, Fact] = {}
    for fact in [*chief[:1], *(in_cards(everything) or everything), *backing]:
        figures = sum(one.reason.has_figure(True) for one in (*picked.values(), fact))
        is_repeated = any((one.cards | one.kept) & (fact.cards | fact.kept) for one in picked.values())
        if len(picked) < MAX_FACTS - bool(guarantee) and figures <= 1 and not is_repeated:
            picked.setdefault(fact.reason.topic, fact)
    return tuple(picked[topic] for topic in Topic if topic in picked)


def fault(facts: Sequence[Fact], guarantee: Guarantee | None) -> tuple[Fact, ...]:
    """Pick the one fact that tells most against the worse move, if there is any."""
    return tuple(_tellable(facts, False, guarantee))[:1]
