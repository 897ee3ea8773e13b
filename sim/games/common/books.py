"""A game's book: checklists that decide every move, with the words that print them."""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, field
from typing import Any, NamedTuple

from ...core.game import ByRules, Game, Strategy, Tip, under
from ...core.rules import Rules
from ...core.table import Table, new_states
from ...errors import InputError
from ...kernel.jit import kernel
from .tips import Checklist, Kernel, TippedPlayer, switch_of

ABOUT = "Plays by the rules on the strategy book's sheet, and by nothing else. Most rules have a switch."


class Rule(NamedTuple):
    """A rule as the sheet prints it under some rule options."""

    number: int
    situation: str
    tip: Tip
    sentence: str
    why: str


@kernel
def only_move(moves: int) -> int:
    return moves


def _call(function: Kernel, known: Mapping[str, Any]) -> Any:
    code = function.__code__
    return function(*(known[name] for name in code.co_varnames[: code.co_argcount]))


@dataclass(frozen=True, kw_only=True)
class Book(TippedPlayer):
    """A player whose `base` makes only the moves that are forced. Its `tips` are the rules with a switch."""

    terms: ByRules[Mapping[str, str]] = field(compare=False)
    ties: ByRules[str]
    signal: Strategy | None = None  # the book with a signal between partners, which is measured beside it

    def checklists_under(self, game: Game, rules: Rules) -> list[Checklist]:
        """Return what is printed and played under these rule options."""
        return list(self._in_force(game.plain_views.one(new_states(game, rules))))

    def printed(self, game: Game, rules: Rules) -> list[Rule]:
        tips = ((one.title, tip) for one in self.checklists_under(game, rules) for tip in one.tips)
        return [
            Rule(number, situation, tip, under(rules, tip.sentence), tip.why)
            for number, (situation, tip) in enumerate(tips, 1)
        ]

    def _in_force(self, view: Any) -> Iterator[Checklist]:
        for one in self.checklists:
            if tips := tuple(tip for tip in one.tips if not tip.only_if or tip.only_if(view)):
                yield one._replace(tips=tips)

    def deciding(self, table: Table, better: int = 0) -> tuple[Tip, int] | None:
        """Return the rule that decides at this table and its move, or None if the move is left to `base`.

        That is the first rule with an opinion, unless one that narrows the moves has changed the outcome.
        Given a `better` move, such a rule is named only if it forbids that move.
        The rules run as plain Python here, so nothing is compiled.
        """
        moves, view = table.legal(), table.look()
        checklists = list(self._in_force(view))

        def tips_for(known: dict[str, Any]) -> Iterator[Tip]:
            return (tip for one in checklists if _call(one.applies, known) for tip in one.tips)

        def first_opinion(skipped: Tip | None = None) -> tuple[Tip, int] | None:
            known = {"view": view, "moves": moves}
            for tip in tips_for(known):
                if tip.narrow and tip is not skipped:
                    known["moves"] = _call(tip.narrow, known)
            known |= {fact: _call(finds, known) for fact, finds in self.facts}
            opinions = ((tip, _call(tip.choose, known)) for tip in tips_for(known) if tip.choose)
            return next(((tip, int(move)) for tip, move in opinions if move), None)

        if found := first_opinion():
            known = {"view": view, "moves": moves}
            for tip in tips_for(known):
                is_at_issue = tip.narrow and (not better or better & moves & ~_call(tip.narrow, known))
                if is_at_issue and (first_opinion(tip) or (tip, 0))[1] != found[1]:
                    return tip, found[1]
        return found


def book_in(game: Game) -> Book | None:
    return next((one for one in game.strategies if isinstance(one, Book)), None)


def the_book(game: Game) -> Book:
    if book := book_in(game):
        return book
    raise InputError(f"{game.title} has no sheet, as its players.py lists no book.")


def book_of(
    checklists: Sequence[Checklist],
    terms: ByRules[Mapping[str, str]],
    ties: ByRules[str],
    forced: Kernel = only_move,
    signal: Strategy | None = None,
    **facts: Kernel,
) -> Book:
    """Return the player `book`, which asks the checklists' rules in order until one has an opinion.

    The functions get the arguments that they name: `view` and `moves`, and for a rule's `choose` any of the
    `facts`. `terms` is the glossary, and `ties` says which card to play where a rule allows several.
    `forced` returns the move where the game's rules leave no choice.
    """
    tips = tuple(tip for one in checklists for tip in one.tips if not tip.closes)
    return Book(
        "book",
        ABOUT,
        settings=tuple(map(switch_of, tips)),
        tips=tips,
        base=Strategy(forced.__name__, "", forced),
        checklists=tuple(checklists),
        facts=tuple(facts.items()),
        terms=terms,
        ties=ties,
        signal=signal,
    )
