"""Each option of a decision as advice shows it: its figures, and what is proved of it."""

from dataclasses import dataclass
from functools import partial
from typing import Any

from sim.core import Lineup
from sim.runner import CERTAINTY

from ..stats.intervals import Estimate, with_interval
from .race import Race
from .weighing import Weighing

LOSES = "loses the match for certain"


@dataclass(frozen=True)
class Option:
    move: str
    value: Estimate  # of the deal
    gap: Estimate  # how much less the deal is worth than after the best, world by world
    close: bool  # whether it may really be the best
    win: Estimate | None = None  # the chance of winning the match, if that is the goal
    win_gap: Estimate | None = None
    certain: bool = False  # whether it forces the best result still possible
    reason: str = ""  # what is proved of it
    line: tuple[str, ...] = ()  # the seat's moves, from this one on, that force the result

    def row(self) -> dict[str, Any]:
        figures = {"value": self.value.mean, "low": self.value.low, "high": self.value.high}
        row = {"move": self.move} | figures | with_interval("gap", self.gap) | {"close": self.close}
        if self.win and self.win_gap:
            row |= with_interval("win", self.win) | with_interval("win_gap", self.win_gap)
        return row | {"certain": self.certain, "reason": self.reason, "line": list(self.line)}


def proved(weighing: Weighing, option: int) -> tuple[str, tuple[str, ...]]:
    """What is proved of an option, in words; and its line, if it forces the best."""
    proof, spec = weighing.proofs[option], weighing.task.spec
    if proof.loses_match and not all(other.loses_match for other in weighing.proofs):
        return LOSES, ()
    if weighing.forces_best_match(option):
        result = "wins the match" if proof.win_floor == CERTAINTY else "shares the match's win"
    elif weighing.forces_best_deal(option):
        result = f"is worth {proof.floor:+}"
    elif proof.floor == proof.ceiling:
        return f"is worth exactly {proof.floor:+}", ()
    else:
        is_news = proof.floor > 0 and proof.floor > weighing.prover.endings["worth"].min()
        return f"secures at least {proof.floor:+}" if is_news else "", ()
    moves = weighing.prover.line(weighing.task.moves[option], int(proof.floor), Lineup(spec.players))
    first, *later = line = tuple(map(spec.game.notation.write_move, moves))
    return f"{result} for certain" + (f": {first}, then {', '.join(later)}" if later else ""), line


def _in_order(race: Race) -> tuple[list[int], list[int]]:
    """All the options, the best first; and those that are certain."""
    weighing, sums = race.weighing, race.final
    sure = [option for option in race.running if weighing.is_certain(sums, option)]
    # Among equals, a claim starts with the highest card, and other play with the lowest.
    options = [*reversed(sure), *(option for option in range(len(race.sums)) if option not in sure)]
    best = max((option for option in options if option in race.running), key=partial(weighing.merit, sums))

    def merit(option: int) -> tuple[float, ...]:
        win = race.win(option, best).mean if weighing.task.equity else 0
        has_hope = not weighing.proofs[option].loses_match
        return option == best, option in sure, win, has_hope, race.value(option, best).mean

    return sorted(options, key=merit, reverse=True), sure


def ranked_options(race: Race) -> tuple[Option, ...]:
    """The best first."""
    weighing, task, (ranked, sure) = race.weighing, race.weighing.task, _in_order(race)
    best, options = ranked[0], []
    for option in ranked:
        sums = race.sums[option]
        options.append(
            Option(
                task.spec.game.notation.write_move(task.moves[option]),
                race.value(option, best),
                weighing.gap(sums, best, option),
                option in sure if sure else not weighing.is_clearly_better(sums, best, option),
                race.win(option, best) if task.equity else None,
                weighing.win_gap(sums, best, option) if task.equity else None,
                option in sure,
                *proved(weighing, option),
            )
        )
    return tuple(options)
