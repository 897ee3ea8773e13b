"""Each option of a decision as advice shows it: its figures, what is proved of it, and why it ranks there."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass, replace
from functools import partial
from typing import Any

from sim.core import Lineup
from sim.notation import Position
from sim.runner import CERTAINTY

from ..stats.intervals import Estimate, with_interval
from .race import Race
from .reasons import reason_for
from .weighing import OptionValues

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
    reason: str = ""  # what is proved of it, or what it changes against the best
    line: tuple[str, ...] = ()  # the seat's moves, from this one on, that force the result
    equal: tuple[str, ...] = ()  # the moves that come to the same, if there are others, with this one

    def row(self) -> dict[str, Any]:
        figures = {"value": self.value.mean, "low": self.value.low, "high": self.value.high}
        row = {"move": self.move} | figures | with_interval("gap", self.gap) | {"close": self.close}
        if self.win and self.win_gap:
            row |= with_interval("win", self.win) | with_interval("win_gap", self.win_gap)
        return row | {
            "certain": self.certain,
            "reason": self.reason,
            "line": [*self.line],
            "equal": [*self.equal],
        }


def equal_moves(position: Position) -> list[list[int]]:
    """The choices, in groups that come to the same."""
    view, notation = position.known, position.table.game.notation
    groups: list[list[int]] = []
    for move in position.table.choices():
        group = next((group for group in groups if notation.are_equal(view, group[-1], move)), [])
        if not group:
            groups.append(group)
        group.append(move)
    return groups


def as_one(moves: Sequence[str]) -> str:
    """Such as "7S/8S", or "discard 4K/9K"."""
    verb = moves[0].partition(" ")[0]
    return "/".join(
        [moves[0], *(move.removeprefix(f"{verb} " if verb.islower() else "") for move in moves[1:])]
    )


def merged(options: Iterable[Option]) -> list[Option]:
    """One option for each group of equal moves."""
    firsts = (option for option in options if option.equal[:1] in ((), (option.move,)))
    return [replace(option, move=as_one(option.equal or [option.move])) for option in firsts]


def proved(weighing: OptionValues, option: int, move: int = 0) -> tuple[str, tuple[str, ...]]:
    """What is proved of an option, in words; and if it forces the best, its line, from any equal `move`."""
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
    start = move or weighing.task.moves[option]
    moves = weighing.prover.line(start, int(proof.floor), Lineup(spec.players), weighing.gone)
    first, *later = line = tuple(map(spec.game.notation.write_move, moves))
    return f"{result} for certain" + (f": {first}, then {', '.join(later)}" if later else ""), line


def _with_proof(proof: str, found: str) -> str:
    """A proof says it all, unless it only gives a floor."""
    return proof if proof and not proof.startswith("secures") else "; ".join(filter(None, [proof, found]))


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


def ranked_options(race: Race, groups: list[list[int]]) -> tuple[Option, ...]:
    """The best first. Each group of equal moves ran as one, and each of its moves gets an option."""
    weighing, task, (ranked, sure) = race.weighing, race.weighing.task, _in_order(race)
    groups = [group[::-1] if option in sure else group for option, group in enumerate(groups)]
    names = [tuple(map(task.spec.game.notation.write_move, group)) for group in groups]
    best, second, options = ranked[0], ranked[:2][-1], []
    for option in ranked:
        sums = race.sums[option]
        if option == best:
            found = reason_for(weighing, race.sums[second], best, second, as_one(names[second]))
        else:
            found = reason_for(weighing, sums, option, best)
        figures = Option(
            "",
            race.value(option, best),
            weighing.gap(sums, best, option),
            option in sure if sure else not weighing.is_clearly_better(sums, best, option),
            race.win(option, best) if task.equity else None,
            weighing.win_gap(sums, best, option) if task.equity else None,
            option in sure,
            equal=names[option] if names[option][1:] else (),
        )
        for move, name in zip(groups[option], names[option], strict=True):
            proof, line = proved(weighing, option, move)
            options.append(replace(figures, move=name, reason=_with_proof(proof, found), line=line))
    return tuple(options)
