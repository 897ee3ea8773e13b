"""Kakeya Toranpu's chances, by the stones and by who leads and who sits out.

Stones go back and forth, so a score can come again. The chances are therefore solved as linear equations.
"""

from collections.abc import Mapping
from itertools import permutations, product
from typing import Any, ClassVar

import numpy as np

from ...core.match_equity import MatchModel, Score, Tables
from ...errors import InputError, keyed
from ...kernel.state import WHOLE_WIN, win_share
from ...text.values import Value, whole_number
from .claims import PAYMENTS

MAX_STONES = 150
UNSEEN = 1e-6  # the weight of a payment that never came, so that every match has an end


class Model(MatchModel):
    MEASURED_UNDER: ClassVar = {"stones": 50}  # so that the losers can pay all that is due
    KEYS = ("dealer", "leader")
    SCORES = (0, MAX_STONES)

    def __init__(self, rules: dict[str, Value], score: Score) -> None:
        if not any(score):
            with keyed("score"):
                raise InputError("No team has a stone. The score is the stones that each holds.")
        super().__init__(rules, score)
        self.size = sum(score)

    def results(self, rows: np.ndarray) -> np.ndarray:
        """Return the stones that the leaders win in each deal."""
        return np.where(rows["winners"] == rows["leaders"], rows["stones"], -rows["stones"])

    def solve(self, results: np.ndarray, counts: np.ndarray) -> Tables:
        """Solve for the teams by their roles: the leaders, the other team in play, and any that sits out."""
        from scipy.sparse import coo_array, identity
        from scipy.sparse.linalg import spsolve

        seen = dict(zip(results.tolist(), counts.tolist(), strict=True))
        weights = {won: seen.get(won, UNSEEN) for due in PAYMENTS for won in (due, -due)}
        most = product(range(1, self.size), repeat=self.sides - 1)
        scores = [(*stones, self.size - sum(stones)) for stones in most if sum(stones) < self.size]
        unknowns = {unknown: place for place, unknown in enumerate(product(scores, range(self.sides)))}
        ends, steps = np.zeros(len(unknowns)), [(0.0, 0, 0)]
        for ((stones, role), place), (won, weight) in product(unknowns.items(), weights.items()):
            winners, losers = (0, 1) if won > 0 else (1, 0)
            after, paid, chance = list(stones), min(abs(won), stones[losers]), weight / sum(weights.values())
            after[winners], after[losers] = after[winners] + paid, after[losers] - paid
            if after[losers]:
                roles = [winners, *range(2, self.sides), losers]
                steps.append((chance, place, unknowns[tuple(after[was] for was in roles), roles.index(role)]))
            else:
                ends[place] += chance * win_share(after, self.sides, role) / WHOLE_WIN
        odds, *places = zip(*steps, strict=True)
        solved = spsolve((identity(len(ends)) - coo_array((odds, places), (len(ends),) * 2)).tocsc(), ends)
        chances = np.zeros((self.size, self.size, self.sides))
        chances[tuple(np.array(scores).T[:2])] = solved.reshape(-1, self.sides).clip(0)
        return {"chances": chances}

    def look_up(self, tables: Tables, totals: np.ndarray, carry: np.ndarray, deals: int) -> np.ndarray:
        dealers, leaders = divmod(carry, 3)
        teams = [leaders, dealers] if self.sides == 2 else [leaders, 3 - leaders - dealers, dealers]
        matches, chances = np.arange(len(totals)), np.empty(totals.shape)
        chances[matches, teams] = tables["chances"][totals[matches, teams[0]], totals[matches, teams[1]]].T
        return chances

    def is_over(self, score: Score) -> bool:
        return not all(score)

    def why_unreachable(self, score: Score, played: int) -> str:
        stones = self.sides * int(self.rules["stones"])
        why = f"stones only change hands, and with the rule stones={self.rules['stones']} there are {stones}"
        return why if sum(score) != stones else ""

    def carries(self, tables: Tables, score: Score, given: Mapping[str, Any]) -> dict[int, float]:
        pairs = list(permutations(range(self.sides), 2))
        if "leader" in given:
            team = whole_number(given["leader"], "The leader", 0, 2 * self.sides - 1) % self.sides
            pairs = [(dealer, leaders) for dealer, leaders in pairs if leaders == team]
        elif set(score) == {self.rules["stones"]}:  # as at the start
            pairs = [(dealer, (dealer + 1) % self.sides) for dealer in range(self.sides)]
        found = {
            3 * dealer + leaders: 1.0 for dealer, leaders in pairs if given.get("dealer", dealer) == dealer
        }
        if not found:
            raise InputError("The dealers do not lead. Check 'dealer' and 'leader'.")
        return found

    def carried_into(self, rows: np.ndarray) -> np.ndarray:
        return 3 * super().carried_into(rows) + rows["leaders"]
