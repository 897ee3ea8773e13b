"""Each option of a decision as advice shows it: its figures, what is proved of it, and why it ranks there."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass, replace
from functools import cached_property
from itertools import takewhile
from typing import Any

from sim.core import Fact, Game
from sim.notation import Position

from ..stats.intervals import Estimate, with_interval
from .guarantees import Guarantee, Outcome, guarantee_of
from .race import Race
from .reason_words import reason_words
from .reasons import Candidate, Comparison, fault, in_cards, is_news, merits

NEAR = 0.5  # a move is nearly as good if it loses less than this share of what a review would let pass
MAX_RIVALS = 3  # that the best move's reason contrasts it with


@dataclass(frozen=True)
class Option:
    """One legal move, with its figures and the reason for its rank."""

    move: str
    value: Estimate  # of the deal
    gap: Estimate  # how much less the deal is worth than after the best, world by world
    close: bool  # whether it is the best, or nearly as good
    win: Estimate | None = None  # the chance of winning the match, if that is the goal
    win_gap: Estimate | None = None
    certain: bool = False  # whether it forces the best result still possible
    reason: str = ""  # words that follow its name, made from its `facts` and its `guarantee`; or nothing
    facts: tuple[Fact, ...] = ()  # what speaks for it if it is the best, and otherwise against it
    slight: bool = False  # whether it is known to lose little, and not merely too noisy to tell
    guarantee: Guarantee | None = None  # what is proved of it
    equal: tuple[str, ...] = ()  # this move and its equals by symmetry; empty if it has none
    joint_name: str = ""  # one name for this move and its equals

    @property
    def line(self) -> tuple[str, ...]:
        """The seat's moves, from this one on, that force the best result, if this move is certain."""
        return self.guarantee.line if self.guarantee else ()

    @property
    def loses_match(self) -> bool:
        """Whether this move is sure to lose the match, while another is not."""
        return self.guarantee is not None and self.guarantee.outcome is Outcome.LOSES_MATCH

    @property
    def loss(self) -> Estimate:
        """Its gap in the chance of the match, or in the deal if the match is not at stake."""
        return self.win_gap if self.win_gap and (self.win_gap.mean or self.win_gap.error) else self.gap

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
    """Return the choices, in groups of moves that are equal by symmetry."""
    view, notation = position.known, position.table.game.notation
    groups: list[list[int]] = []
    for move in position.table.choices():
        group = next((one for one in groups if any(notation.are_equal(view, old, move) for old in one)), [])
        if not group:
            groups.append(group)
        group.append(move)
    return groups


def joint_name(game: Game, moves: Sequence[int]) -> str:
    """Return one name for some equal moves, such as "7S/8S" or "discard 4K/9K"."""
    (shared, _), *others = map(game.notation.move_parts, moves)
    names = list(map(game.notation.write_move, moves))
    rest = (cards if verb == shared else name for (verb, cards), name in zip(others, names[1:], strict=True))
    return "/".join([names[0], *rest])


def merged(options: Iterable[Option]) -> list[Option]:
    """Return one option for each group of equal moves."""
    firsts = (option for option in options if option.equal[:1] in ((), (option.move,)))
    return [replace(option, move=option.joint_name or option.move) for option in firsts]


def _in_order(race: Race, groups: list[list[int]]) -> tuple[list[int], list[int]]:
    """Return all the options with the best first, and a list of those that are certain."""
    values, sums = race.values, race.final
    sure = [option for option in race.running if values.is_certain(sums, option)]
    # Among equals, the claim of a gain starts with the highest card, and other play is the usual move.
    claims = [option for option in reversed(sure) if values.proofs[option].floor > 0]
    options = [*claims, *(option for option in range(len(race.sums)) if option not in claims)]
    keys = {
        one: (values.merit(sums, one), values.proofs[one].floor) for one in options if one in race.running
    }
    best, *tied = (option for option in keys if keys[option] == max(keys.values()))
    if best not in claims:
        best = next((option for option in tied if values.usual_move in groups[option]), best)
    # Of many moves that are about equal, an odd one often leads by chance. The network knows the natural one.
    natural = next((option for option in race.running if values.network_move in groups[option]), best)
    best = natural if values.may_be_as_good(sums, natural, best) else best

    def merit(option: int) -> tuple[float, ...]:
        win = race.win(option, best).mean if values.task.equity else 0
        has_hope = not values.proofs[option].loses_match
        return option == best, option in sure, win, has_hope, race.value(option, best).mean

    return sorted(options, key=merit, reverse=True), sure


def _close(race: Race, ranked: list[int], sure: list[int]) -> list[int]:
    """Return the best options, down to the first that is not nearly as good."""

    def is_close(option: int) -> bool:
        # An option that dropped out was shown to be worse, however wide its interval.
        return option in sure if sure else option in race.running and not race.is_beaten(option, NEAR)

    return [ranked[0], *takewhile(is_close, ranked[1:])]


@dataclass(frozen=True)
class _Explainer:
    """Gives each move of a finished race the reason for its rank."""

    race: Race
    position: Position
    groups: list[list[int]]
    ranked: list[int]
    sure: list[int]
    close: list[int]
    figures: dict[int, Option]

    @cached_property
    def _beaten(self) -> list[int]:
        """The options whose gap to the best is more than chance, with any that are nearly as good last."""
        others = sorted((one for one in self.ranked[1:] if one not in self.sure), key=self.close.__contains__)
        return [option for option in others if self._is_behind(option) or self.race.is_beaten(option, 0)]

    def _is_behind(self, option: int) -> bool:
        return option not in self.close and self.figures[option].loss.low > 0

    def _facts(self, better: tuple[int, int], worse: tuple[int, int]) -> list[Fact]:
        pair = (Candidate.among(self.groups[option], move, option) for option, move in (better, worse))
        return Comparison(self.position, self.race.values, self.race.sums[worse[0]], *pair).facts()

    def _case(self, move: int, told: Guarantee | None) -> tuple[tuple[Fact, ...], Guarantee | None]:
        """Return the facts for the best move, and its guarantee unless that would crowd them out."""

        def against(rivals: Iterable[int]) -> list[list[Fact]]:
            return [self._facts((self.ranked[0], move), (one, self.groups[one][0])) for one in rivals]

        found = against(self._beaten[:MAX_RIVALS])
        if (facts := merits(found, told)) or (told and told.outcome is not Outcome.LEAST_WORTH):
            return facts, told
        if not any(map(in_cards, found)):  # a rival that is nearly as good still shows what the move is for
            rivals = [one for one in self.close[1:] if one not in self._beaten][:MAX_RIVALS]
            found = [*filter(None, map(in_cards, against(rivals))), *found]
        facts = merits(found, None)
        return (facts, None) if in_cards(facts) or not told else ((), told)

    def explain(self, option: int, move: int) -> Option:
        values, best = self.race.values, self.ranked[0]
        proved, is_best = guarantee_of(values, option, move), option == best or option in self.sure
        told = (
            proved if proved and is_news(values, proved, self.ranked[:2][-1] if is_best else best) else None
        )
        facts: tuple[Fact, ...] = ()
        if option == best:
            facts, told = self._case(move, told)
        elif option in self._beaten:
            facts = fault(self._facts((best, self.groups[best][0]), (option, move)), told)
        name = self.position.table.game.notation.write_move(move)
        reason = reason_words(self.position.table, facts, is_best, told)
        return replace(self.figures[option], move=name, reason=reason, facts=facts, guarantee=proved)


def ranked_options(race: Race, groups: list[list[int]], position: Position) -> tuple[Option, ...]:
    """Return an option for every move, with the best first. Equal moves ran as one, and share figures."""
    values, task, (ranked, sure) = race.values, race.values.task, _in_order(race, groups)
    groups = [group[::-1] if option in sure else group for option, group in enumerate(groups)]
    best, close = ranked[0], _close(race, ranked, sure)
    figures = {}
    for option in ranked:
        sums, names = race.sums[option], tuple(map(task.spec.game.notation.write_move, groups[option]))
        figures[option] = Option(
            "",
            race.value(option, best),
            race.gap(option, best),
            option in close,
            race.win(option, best) if task.equity else None,
            race.win_gap(option, best) if task.equity else None,
            option in sure,
            slight=option in sure or values.is_slightly_better(sums, best, option, NEAR),
            equal=names if names[1:] else (),
            joint_name=joint_name(task.spec.game, groups[option]),
        )
    explainer = _Explainer(race, position, groups, ranked, sure, close, figures)
    return tuple(explainer.explain(option, move) for option in ranked for move in groups[option])
