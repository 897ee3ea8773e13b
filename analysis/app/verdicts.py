"""What a move cost, graded. The tutor, the reviews and the drills all go by this."""

from msgspec import Struct

from sim.core import Table
from sim.live import decision_kinds
from sim.runner import Workers, make_spec

from ..advice import judging
from ..advice.judging import Judged, judge
from ..advice.sheet_rule import SheetRule
from ..advice.values import ROLLOUT_PLAYER, usual_equity
from ..stats.intervals import Estimate
from .endpoints import Json
from .hints import costs_in_words, unit_words
from .seats import Seats

BEST, GOOD, INACCURACY, MISTAKE, BLUNDER = "best", "good", "inaccuracy", "mistake", "blunder"
# A blunder costs this much of the chance of winning the match, or of the deal's worth.
BLUNDER_CHANCE = 0.05
BLUNDER_WORTH = {"kakeya": 0.4, "kanpai": 10, "mpourloto": 30, "tycoon": 3}
MISTAKE_SHARE = 0.4  # of that. Any other move that is clearly worse than the best is an inaccuracy


class Graded(Struct):
    move: str
    cost: str
    grade: str
    is_unsure: bool = False  # whether it seems to cost as much as a mistake, which may be noise

    def shown(self) -> Json:
        return {"move": self.move, "cost": self.cost, "grade": "unsure" if self.is_unsure else self.grade}


class Verdict(Struct):
    """A judged move, with every option that its seat had. The best is the first."""

    deal: int  # from 0, as is the step
    step: int
    stage: str
    kinds: list[str]  # of decision
    played: str
    grade: str
    loss: float  # in the chance of winning the match
    chance: float  # of winning it, after the move
    reason: str
    is_for_match: bool  # whether the options' costs are in that chance
    options: list[Graded]
    sheet_rule: SheetRule | None = None

    @property
    def is_right(self) -> bool:
        return self.grade in (BEST, GOOD)

    def shown(self, seats: Seats) -> Json:
        fields = {name: getattr(self, name) for name in self.__struct_fields__}
        return fields | {
            "options": [option.shown() for option in self.options],
            "reason": seats.with_names(self.reason),
            "rule": self.sheet_rule.words if self.sheet_rule else "",
            "unit": unit_words(self.is_for_match, seats),
        }


def _grade(game: str, is_best: bool, is_mistake: bool, cost: Estimate, win_cost: Estimate | None) -> str:
    if not is_mistake:
        return BEST if is_best else GOOD
    size = max(cost.mean / BLUNDER_WORTH[game], win_cost.mean / BLUNDER_CHANCE if win_cost else 0)
    return BLUNDER if size >= 1 else MISTAKE if size >= MISTAKE_SHARE else INACCURACY


def _is_unsure(is_mistake: bool, win_cost: Estimate | None) -> bool:
    return bool(not is_mistake and win_cost and win_cost.mean >= MISTAKE_SHARE * BLUNDER_CHANCE)


def verdict_of(judged: Judged, table: Table) -> Verdict:
    game, notation = table.game.name, table.game.notation

    def choice(move: str) -> str:
        return notation.write_move(table.canonical_move(notation.read_move(move)))

    best = choice(judged.best)
    ranked = sorted(
        judged.options,
        key=lambda one: (
            choice(one.move) != best,
            one.is_mistake,
            (one.win_cost or one.cost).mean,
            one.cost.mean,
        ),
    )
    costs, is_for_match = costs_in_words([(one.cost, one.win_cost) for one in ranked])
    options = [
        Graded(
            choice(one.move),
            cost if place else BEST,
            _grade(game, not place, one.is_mistake, one.cost, one.win_cost),
            _is_unsure(one.is_mistake, one.win_cost),
        )
        for place, (one, cost) in enumerate(zip(ranked, costs, strict=True))
    ]
    played = choice(judged.played)
    return Verdict(
        judged.deal - 1,
        judged.move - 1,
        judged.stage,
        decision_kinds(table),
        played,
        _grade(game, played == best, judged.is_mistake, judged.cost, judged.win_cost),
        max(judged.win_cost.mean, 0) if judged.win_cost else 0,
        judged.prospect,
        judged.reason,
        is_for_match,
        options,
        judged.rule,
    )


def judge_move(table: Table, move: int, workers: Workers) -> Verdict:
    """Judge one move for the match, as a review would. If that leaves it in doubt, look at more worlds."""
    spec, table = make_spec(table.game, ROLLOUT_PLAYER, rules=table.rules), table.copy()
    table.legal()
    judged = judge(table, move, spec, equity := usual_equity(table, workers), None, workers)
    if _is_unsure(judged.is_mistake, judged.win_cost):
        judged = judge(table, move, spec, equity, 2 * judging.USUAL_WORLDS, workers)
    return verdict_of(judged, table)
