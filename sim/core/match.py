"""How a game's matches go from deal to deal, between equal players. Each game's `chances` module has a model.

Before a deal, a match is its score, its `carry` (the verb `carried`: who deals, say) and, where their number
is fixed, the `deals` still to play. A model works back from the end, over measured results of a deal.
"""

import re
from collections.abc import Iterable, Mapping
from math import inf
from typing import Any, ClassVar, TypeAlias

import numpy as np

from ..errors import InputError, keyed, quoted
from ..kernel.state import View
from ..text.letters import as_ascii
from ..text.values import Value, whole_number

Tables: TypeAlias = Mapping[str, np.ndarray]
Score: TypeAlias = tuple[int, ...]

BETWEEN_SCORES = re.compile(r"(?<=\d)-(?=\d)|[\s,;:/]+")
MAX_SCORE = 10**6


@keyed("score")
def read_score(given: Any, sides: int, lowest: int, highest: int) -> Score:
    """Each side's total, from a sequence or from a text such as "929,951" or "−45 : 125"."""
    if isinstance(given, str):
        words: list[Any] = [word for word in BETWEEN_SCORES.split(as_ascii(given).strip("()[] ")) if word]
    else:
        words = (
            list(given) if isinstance(given, Iterable) and not isinstance(given, Mapping | set) else [given]
        )
    if len(words) != sides:
        raise InputError(f"The score must be {sides} numbers, one for each side, not {quoted(given)}.")
    return tuple(whole_number(word, "A side's score", lowest, highest) for word in words)


class MatchModel:
    MEASURED_UNDER: ClassVar[dict[str, Value]] = {}  # rules under which no score changes a deal's result
    IN_MATCHES: ClassVar[bool] = (
        False  # whether later deals differ from the first, so that matches are measured
    )
    KEYS: ClassVar[tuple[str, ...]] = ("dealer",)  # what a user may say of the carry
    SWING: ClassVar[float] = inf  # the most that one side can gain on another in a deal
    SCORES: ClassVar[tuple[int, int]] = (0, MAX_SCORE)  # the least and the most that a side can have

    def __init__(self, rules: dict[str, Value], score: Score) -> None:
        """A model that covers the match with this score."""
        self.rules, self.sides = rules, len(score)
        self.rounds = int(rules.get("rounds", 0))  # deals in a match, if that is fixed
        self.size = self.rounds  # all that the tables depend on, besides the measured results

    def results(self, rows: np.ndarray) -> np.ndarray:
        """For each row of a deal, its result as one whole number."""
        raise NotImplementedError

    def solve(self, results: np.ndarray, counts: np.ndarray) -> Tables:
        """The tables for `look_up`, given how often each result came."""
        raise NotImplementedError

    def look_up(self, tables: Tables, totals: np.ndarray, carry: np.ndarray, deals: int) -> np.ndarray:
        """Weights in proportion to the chances, as [match, side], for matches that are not over."""
        raise NotImplementedError

    def is_over(self, score: Score) -> bool:
        """Whether the score alone says that the match has ended."""
        return False

    def is_decided(self, totals: np.ndarray, side: int, deals: int) -> np.ndarray:
        """For each match with so many deals to play: whether the side's lead is out of reach, either way."""
        lead = totals[:, side] - np.delete(totals, side, axis=1).max(axis=1)
        return np.abs(lead) > self.SWING * max(deals, 1)

    def deals_played(self, score: Score) -> int:
        """The fewest that give this score, in a match of a fixed length."""
        return min(int(any(score)), self.rounds - 1)

    def carries(self, tables: Tables, score: Score, given: Mapping[str, Any]) -> dict[int, float]:
        """The carries that fit what is given of the `KEYS`, each with a weight."""
        return {given["dealer"]: 1} if "dealer" in given else dict.fromkeys(range(self.sides), 1)

    def carried_into(self, rows: np.ndarray) -> np.ndarray:
        """The carry that each row's deal began with."""
        return rows["dealer"].astype(np.int64)

    def usual_score(self, view: View) -> Score:
        """The score to assume for a position that is given none."""
        return tuple(view.total[: self.sides].tolist())

    def enter(self, view: View, score: Score) -> list[str]:
        """Put a score into a position. Gives what had to be assumed, in words."""
        view.total[: self.sides] = score
        return []

    def deals_left(self, view: View) -> int:
        """After the deal in play; 0 where that is not fixed."""
        return int(view.rules.rounds - view.deal - 1) if self.rounds else 0
