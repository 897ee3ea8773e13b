"""Positions from `learned`'s matches that show a rule at work: the rule decides, and `learned` agrees."""

from collections.abc import Collection, Iterator
from functools import partial

from sim.core import Lineup, Table, Tip, built_in
from sim.games import the_book
from sim.notation import Position, Record, Recording, cut, read_match
from sim.runner import Spec

from ..experiments.tips.worth import BOOK, STRONG, without
from .exhibits import EXAMPLE, READER, Exhibit


def _slip(table: Table, move: int, slipping: Lineup) -> int:
    """Return the move of a player who lacks the rule, or 0 if that is as good by symmetry."""
    slip = table.canonical_move(table.ask(slipping))
    return 0 if slip == move or table.game.notation.are_equal(table.look(), move, slip) else slip


def _in_match(record: Record, slipping: dict[Tip, list[Lineup]], agreed: bool) -> Iterator[Exhibit]:
    """Yield each rule's earliest position, since a first deal can be read without a score."""
    match, wanted = read_match(record), set(slipping)
    book = the_book(match.game)
    for number, deal in enumerate(match.deals):
        for step, table, made in deal.decisions():
            if not (wanted and table.seat == READER):
                continue
            tip, move = book.deciding(table) or (None, 0)
            move = move and table.canonical_move(move)
            if tip in wanted and (not agreed or move == table.canonical_move(made)):
                for slip in filter(None, map(partial(_slip, table, move), slipping[tip])):
                    wanted.remove(tip)
                    position = Position(table, scored=number > 0)
                    yield Exhibit(EXAMPLE, tip, cut(match, number, step), position, move, slip)
                    break


def candidates(
    spec: Spec, tips: Collection[Tip], most: int, matches: int, agreed: bool = True
) -> dict[Tip, list[Exhibit]]:
    """Return at most so many positions for each rule, from at most so many matches.

    The slip is the book's move without the rule. For a closing rule it is a weaker player's. Unless
    `agreed`, `learned` may have made another move.
    """
    book, weaker = built_in(spec.game, BOOK), ("greedy", "heuristic", "random")
    slipping = {
        tip: [Lineup([built_in(spec.game, name)]) for name in weaker]
        if tip.closes
        else [Lineup([without(book, [tip])])]
        for tip in tips
    }
    found: dict[Tip, list[Exhibit]] = {tip: [] for tip in tips}
    for record in Recording(spec.seating(STRONG)).each(0, matches) if tips else ():
        for one in _in_match(record, {tip: slipping[tip] for tip in tips if len(found[tip]) < most}, agreed):
            found[one.tip].append(one)
        if min(map(len, found.values())) == most:
            break
    return found
