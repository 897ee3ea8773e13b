"""Pick a game's examples and problems again, after its tips have changed.

    python -m analysis.book.picking kanpai
    python -m analysis.book.picking tycoon president run_out  # for a preset, and only some tips

`learned` plays matches. A position is a candidate for a tip if `learned` and the book make the same move, and
the book without that tip makes another. The clearest and shortest are then held against every other move.
"""

import json
import random
import sys
from collections import defaultdict
from collections.abc import Collection, Iterator
from dataclasses import replace
from itertools import chain, islice, zip_longest

from sim.core import Tip
from sim.games import find_game
from sim.notation import Position, Record, Recording, read_match
from sim.runner import Spec, make_spec

from ..experiments.tips.worth import STRONG
from .exhibits import EXAMPLE, PROBLEM, READER, BookPlayers, Exhibit, path_of
from .problems import play_against, solve

SEED = 18  # no report uses this one unless asked to
PROBLEMS = 10
MAX_MATCHES = 10_000
KEPT = 4  # positions for each tip, at most
CANDIDATES = (
    40,
    300,
)  # for each tip; the larger is tried if the smaller gives too few problems
FEW_WORLDS, MANY_WORLDS = 300, 1500
CLEAR = 6  # the lead needed in MANY_WORLDS, in standard errors, so that a report's smaller sample agrees
PLENTY = 6  # beyond this lead in FEW_WORLDS, only a position's shortness counts
MOVES_TO_AN_ERROR = 5  # a position with so many more moves behind it must be one standard error clearer


def _decisions(record: Record) -> Iterator[tuple[Record, Position, int]]:
    """Yield the record up to each of the reader's choices, with the position and the move that was made."""
    deals = [{key: value for key, value in deal.items() if key != "score"} for deal in record["rounds"]]
    head = {"format": record["format"], "game": record["game"]}
    head |= {"rules": record["rules"]} if record.get("rules") else {}
    for number, deal in enumerate(read_match(record).deals):
        for place, (table, move) in enumerate(deal.positions()):
            if table.seat == READER and len(table.choices()) > 1:
                rounds = [*deals[:number], deals[number] | {"moves": deals[number]["moves"][:place]}]
                yield (
                    head | {"rounds": rounds},
                    Position(table, scored=number > 0),
                    table.canonical_move(move),
                )


def _candidates(spec: Spec, players: BookPlayers, most: int) -> dict[Tip, list[Exhibit]]:
    """Take each tip's earliest position from each match, since a first deal can be read without a score."""
    found: dict[Tip, list[Exhibit]] = defaultdict(list)
    for match in Recording(spec).each(0, MAX_MATCHES):
        if not (wanted := [tip for tip in players.tips.values() if len(found[tip]) < most]):
            break
        for record, position, made in _decisions(match):
            for tip in list(wanted):
                if (moves := players.moves(position.table, tip)) and moves[0] == made:
                    found[tip].append(Exhibit(PROBLEM, tip, record, position, *moves))
                    wanted.remove(tip)
    return found


def _lead_over_slip(exhibit: Exhibit, spec: Spec, worlds: int) -> float:
    solved = play_against(exhibit, [exhibit.slip], spec, worlds, None)
    return solved.margin if solved else 0


def _best(candidates: list[Exhibit], spec: Spec) -> list[Exhibit]:
    """Return the candidates that clearly beat every other move in other worlds, the plainest first."""

    def holds(exhibit: Exhibit) -> bool:
        if _lead_over_slip(exhibit, again, MANY_WORLDS) < CLEAR:  # much cheaper than trying every move
            return False
        solved = solve(exhibit, again, MANY_WORLDS, None)
        return solved is not None and solved.margin > CLEAR

    def merit(exhibit: Exhibit) -> float:
        deals = exhibit.record["rounds"]
        length = len(deals[-1]["moves"]) + MOVES_TO_AN_ERROR * (len(deals) > 1)
        return min(_lead_over_slip(exhibit, spec, FEW_WORLDS), PLENTY) - length / MOVES_TO_AN_ERROR

    again, ranked = replace(spec, seed=SEED + 1), sorted(candidates, key=merit, reverse=True)
    if holding := list(islice(filter(holds, ranked), KEPT)):
        return holding
    # The first of a tip's positions is only its example, which shows no move but the slip.
    return list(islice((one for one in ranked if _lead_over_slip(one, again, 4 * MANY_WORLDS)), 1))


def pick(name: str, preset: str = "", switches: Collection[str] = ()) -> list[Exhibit]:
    """Return an example for each tip, and then problems from each tip in turn, shuffled."""
    spec = make_spec(name, STRONG, rules=preset or None, seed=SEED, whole_match=True)
    players = BookPlayers(spec.game)
    players.tips = {switch: players.tips[switch] for switch in switches or players.tips}
    for most in CANDIDATES:
        found = _candidates(spec, players, most)
        best = [_best(found[tip], spec) for tip in players.tips.values()]
        examples, *later = ([one for one in row if one] for row in zip_longest(*best))
        if len(problems := list(islice(chain(*later), PROBLEMS))) == PROBLEMS:
            break
    random.Random(SEED).shuffle(problems)
    return [replace(one, use=EXAMPLE) for one in examples] + problems


if __name__ == "__main__":
    game, preset, switches = find_game(sys.argv[1]), "".join(sys.argv[2:3]), sys.argv[3:]
    picked, path = pick(game.name, preset, switches), path_of(game, preset)
    path.write_text("".join(json.dumps(one.entry()) + "\n" for one in picked), encoding="utf-8")
    bare = set(switches or BookPlayers(game).tips) - {one.tip.switch for one in picked}
    print(f"Wrote {len(picked)} positions to {path}.", *(f"None for {tip}." for tip in bare))
