"""Dealing a review's mistakes again, for the person to find a better move."""

from contextlib import suppress
from itertools import chain

from sim.text import counted, sentences

from ..display.positions import print_in_colour
from ..display.terminal import wrapped
from .judging import Judged, Reviewer
from .prompt import ask_move, show_turn
from .wording import goal_words

HELP = "Type a move or its #number; or skip, or quit."


def _help() -> None:
    print(f"  {HELP}")


def _verdict(old: Judged, new: Judged, unit: str) -> str:
    if new.is_mistake:
        return sentences(
            f"Better is {new.best}, which {new.gain(unit)}.",
            new.reason and f"Why: {new.reason}.",
            new.rule_words,
        )
    if new.played == new.best:
        return sentences("Right.", old.reason and f"Why: {old.reason}.", new.rule_words)
    return f"Good: {new.played} is about as good as {new.best}."


def retry(reviewer: Reviewer, mistakes: list[Judged]) -> int:
    """Ask for a better move at each mistake, in the order of the game. Return how many were mended."""
    places, mended = {(mistake.deal, mistake.move): mistake for mistake in mistakes}, 0
    if not places:
        print("There is no mistake to try again.")
        return 0
    print(f"{counted(len(places), 'mistake')} to try again. {HELP}")
    with suppress(EOFError):
        for position, _ in chain.from_iterable(map(reviewer.positions, reviewer.match.deals)):
            table, view = position.table, position.table.look()
            if not (old := places.get((view.deal + 1, view.step + 1))):
                continue
            where = f"Deal {old.deal}, move {old.move}. You are seat {old.seat}."
            print("\n" + wrapped(sentences(where, position.scored and goal_words(table))))
            show_turn(position, with_count=True)
            move = ask_move(table, {"skip": lambda: True, "help": _help, "": _help})
            new = reviewer.judge(position, move) if move else old
            mended += not new.is_mistake
            verdict = sentences(_verdict(old, new, table.game.value), f"In the game it was {old.played}.")
            print_in_colour(wrapped(verdict, "  "), table.game.name)
    print(f"\nYou mended {mended} of {len(places)}.")
    return mended
