"""The words for a move's facts, and for what is proved of it. They follow the move's name."""

from collections.abc import Sequence
from string import Formatter
from typing import Any

from sim.core import LIKELY, VERY_LIKELY, Fact, Table
from sim.text import NUMBER_WORDS, counted, spell_list

from .guarantees import Guarantee, Outcome

OUTCOME_WORDS = {
    Outcome.LOSES_MATCH: "loses the match for certain",
    Outcome.WINS_MATCH: "wins the match for certain",
    Outcome.SHARES_MATCH: "shares the match's win for certain",
    Outcome.BEST_WORTH: "{result} for certain",
    Outcome.EXACT_WORTH: "{result} whatever follows",
    Outcome.LEAST_WORTH: "secures at least +{amount}",
}
LIKELIHOODS = ((1, ""), (VERY_LIKELY, "very likely"), (LIKELY, "probably"), (0.35, "often"), (0, "sometimes"))


def _often(share: float) -> str:
    percent = "over 99%" if share >= 0.995 else "under 1%" if share <= 0.005 else f"{share:.0%}"
    return f"{percent} of the time"


class _FactFormatter(Formatter):
    """Fills in the fields that `Reason` describes."""

    def __init__(self, table: Table, fact: Fact, is_better: bool) -> None:
        self.game, self.fact = table.game, fact
        self.share = fact.change.better if is_better else fact.change.worse

    def get_value(self, key: Any, *_unused: Any) -> tuple[str, Any]:
        return key, getattr(self.fact, key, self.share)

    def format_field(self, value: tuple[str, Any], format_spec: str) -> str:
        field, given = value
        if phrase := self.game.reasons.PHRASES.get(format_spec):
            return phrase(given)
        if field in ("cards", "kept"):
            names = self.game.deck.names(given)[::-1]
            if format_spec == "rank":
                words = {rank: word.lower() for word, rank in self.game.deck.spelling.words.items()}
                return f"the {words.get(names[0][:-1], names[0])}"
            return NUMBER_WORDS[len(names)] if format_spec == "count" else spell_list(names)
        if field == "likely":
            return next(words for least, words in LIKELIHOODS if given >= least)
        if field == "number":
            return counted(given, format_spec)
        return _often(given) if field == "often" else f"seat {given}" if field == "seat" else given


def _joined(clauses: Sequence[str]) -> str:
    return ", and ".join(filter(None, clauses))


def fact_words(table: Table, facts: Sequence[Fact], is_better: bool) -> str:
    """Return some facts as they are said of the better move, or of the worse."""
    told = (_FactFormatter(table, fact, is_better).format(fact.reason.words(is_better)) for fact in facts)
    return " ".join(_joined(list(told)).split())


def guarantee_words(table: Table, guarantee: Guarantee) -> str:
    result, line = table.game.reasons.tell_worth(table.look(), int(guarantee.worth)), guarantee.line
    template = "{result} against best play" if guarantee.is_refuted else OUTCOME_WORDS[guarantee.outcome]
    amount = counted(int(guarantee.worth), table.game.unit.removesuffix("s"))
    words = template.format(result=result, amount=amount)
    return f"{words}: {line[0]}, then {', '.join(line[1:])}" if line[1:] else words


def reason_words(table: Table, facts: Sequence[Fact], is_better: bool, guarantee: Guarantee | None) -> str:
    """Return the whole reason for a move's rank, or "" if there is nothing to say."""
    told, proved = fact_words(table, facts, is_better), guarantee_words(table, guarantee) if guarantee else ""
    if told and guarantee and guarantee.outcome is Outcome.LEAST_WORTH and not is_better:
        return f"{proved}, but {told}"
    return _joined([told, proved])
