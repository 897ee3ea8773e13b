"""Pick a game's examples and problems again, after its tips have changed.

    python -m analysis.book.picking kanpai

`learned` plays matches. A position is a candidate for a tip if `learned` and the book make the same move, and
the book without that tip makes another. The clearest and shortest are then held against every other move.
"""

import json
import random
import sys
from collections import defaultdict
from collections.abc import Iterator
from dataclasses import replace
from itertools import chain, islice, zip_longest

from sim.core import Tip
from sim.games import find_game
from sim.notation import Position, Record, Recording, read_match
from sim.runner import Spec, make_spec

from ..experiments.tips.worth import STRONG
from .exhibits import EXAMPLE, PROBLEM, READER, Exhibit, Readers, path_of
from .problems import solve

SEED = 18  # which no report uses unless asked to
PROBLEMS = 10
MATCHES, KEPT = 10_000, 4  # at most; the second for each tip
CANDIDATES = (40, 300)  # for each tip; the second if the first give too few problems
GLANCE, LOOK = 300, 1500  # worlds
CLEAR = 7  # standard errors in a LOOK, so that a report's smaller sample agrees
PLENTY = 6  # standard errors in a GLANCE, beyond which only shortness counts
MOVES_TO_AN_ERROR = 5  # a position with so many more moves behind it must be one standard error clearer


def _decisions(record: Record) -> Iterator[tuple[Record, Position, int]]:
    """The record up to each choice of the reader's seat, with the position and the move that was made."""
    deals = [{key: value for key, value in deal.items() if key != "score"} for deal in record["rounds"]]
    head = {"format": record["format"], "game": record["game"]}
    for number, deal in enumerate(read_match(record).deals):
        for place, (table, move) in enumerate(deal.positions()):
            if table.seat == READER and len(table.choices()) > 1:
                rounds = [*deals[:number], deals[number] | {"moves": deals[number]["moves"][:place]}]
                yield (
                    head | {"rounds": rounds},
                    Position(table, scored=number > 0),
                    table.canonical_move(move),
                )


def _candidates(spec: Spec, readers: Readers, most: int) -> dict[Tip, list[Exhibit]]:
    """One from a match for each tip: its earliest, since a first deal needs no score to be understood."""
    found: dict[Tip, list[Exhibit]] = defaultdict(list)
    for match in Recording(spec).each(0, MATCHES):
        if not (wanted := [tip for tip in readers.tips.values() if len(found[tip]) < most]):
            break
        for record, position, made in _decisions(match):
            for tip in list(wanted):
                if (moves := readers.moves(position.table, tip)) and moves[0] == made:
                    found[tip].append(Exhibit(PROBLEM, tip, record, position, *moves))
                    wanted.remove(tip)
    return found


def _clearness(exhibit: Exhibit, spec: Spec, worlds: int, every_move: bool) -> float:
    solved = solve(exhibit, spec, worlds, None, every_move)
    return solved.gain.mean / (solved.gain.error or 1e-9) if solved else 0


def _best(candidates: list[Exhibit], spec: Spec) -> list[Exhibit]:
    """Those that hold against every move on other dealings. The plainest come first."""

    def merit(exhibit: Exhibit) -> float:
        deals = exhibit.record["rounds"]
        length = len(deals[-1]["moves"]) + MOVES_TO_AN_ERROR * (len(deals) > 1)
        return min(_clearness(exhibit, spec, GLANCE, False), PLENTY) - length / MOVES_TO_AN_ERROR

    again, ranked = replace(spec, seed=SEED + 1), sorted(candidates, key=merit, reverse=True)
    holding = (
        one
        for one in ranked
        if _clearness(one, again, LOOK, False) > CLEAR and _clearness(one, again, LOOK, True)
    )
    return (
        list(islice(holding, KEPT)) or [one for one in ranked if _clearness(one, again, 4 * LOOK, True)][:1]
    )


def pick(name: str) -> list[Exhibit]:
    """An example for each tip, and then problems from each tip in turn, shuffled."""
    spec = make_spec(name, STRONG, seed=SEED, whole_match=True)
    readers = Readers(spec.game)
    for most in CANDIDATES:
        found = _candidates(spec, readers, most)
        best = [_best(found[tip], spec) for tip in readers.tips.values()]
        examples, *later = ([one for one in row if one] for row in zip_longest(*best))
        if len(problems := list(islice(chain(*later), PROBLEMS))) == PROBLEMS:
            break
    random.Random(SEED).shuffle(problems)
    return [replace(one, use=EXAMPLE) for one in examples] + problems


if __name__ == "__main__":
    for game in map(find_game, sys.argv[1:]):
        picked = pick(game.name)
        path_of(game).write_text("".join(json.dumps(one.entry()) + "\n" for one in picked), encoding="utf-8")
        bare = set(Readers(game).tips) - {one.tip.switch for one in picked}
        print(f"Wrote {len(picked)} positions to {path_of(game)}.", *(f"None for {tip}." for tip in bare))
