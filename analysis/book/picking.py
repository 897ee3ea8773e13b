"""Pick a game's examples and problems again, after its rules or `learned` have changed.

    python -m analysis.book.picking kanpai
    python -m analysis.book.picking tycoon president  # for a preset
    python -m analysis.book.picking tycoon jokers=1  # or for one option

The candidates are ranked by how clear and how short they are, and then held against every other move.
"""

import json
import random
import sys
from dataclasses import replace
from itertools import chain, islice, zip_longest

from sim.core import Lineup, Tip, built_in
from sim.games import the_book
from sim.runner import Spec, make_spec

from ..experiments.tips.worth import STRONG
from .candidates import candidates
from .exhibits import PROBLEM, Exhibit, path_of
from .problems import Solved, is_sound, play_against, solve

SEED = 18  # no report uses this one unless asked to
PROBLEMS, MOST_ALIKE = 10, 3  # in all, and for one rule
CANDIDATES, MATCHES = 20, 200  # for each rule, and the most in which they are sought
RARE_MATCHES = 2000  # for the example of a rule that hardly ever decides
ROUNDS = 6  # each looks in new matches, for what the earlier ones did not find
FEW_WORLDS, MANY_WORLDS = 160, 1000
EXAMPLE_WORLDS = 8000  # in few, the intervals are so wide that a poor move counts as nearly as good
CLEAR = 5.5  # the lead needed in MANY_WORLDS, in standard errors, so that a report's other sample agrees
PLENTY = 5  # beyond this lead in FEW_WORLDS, only a position's shortness counts
MOVES_TO_AN_ERROR = 5  # a position with so many more moves behind it must be one standard error clearer


def _ranked(found: list[Exhibit], spec: Spec) -> list[tuple[Exhibit, float]]:
    """Return the plainest first, each with its lead over the slip in standard errors, if that is clear."""

    def merit(pair: tuple[Exhibit, float]) -> tuple[bool, float]:
        deals, lead = pair[0].record["rounds"], pair[1]
        length = len(deals[-1]["moves"]) + MOVES_TO_AN_ERROR * (len(deals) > 1)
        return lead > 0, min(lead, PLENTY) - length / MOVES_TO_AN_ERROR

    solved = (play_against(one, [one.slip], spec, FEW_WORLDS, None) for one in found)
    return sorted(zip(found, (one.margin if one else 0 for one in solved), strict=True), key=merit)[::-1]


def _is_clear(exhibit: Exhibit, spec: Spec) -> bool:
    def holds(solved: Solved | None) -> bool:
        return solved is not None and solved.margin > CLEAR

    # The slip alone is much cheaper to try than every move.
    return holds(play_against(exhibit, [exhibit.slip], spec, MANY_WORLDS, None)) and holds(
        solve(exhibit, spec, MANY_WORLDS, None)
    )


def pick(spec: Spec) -> list[Exhibit]:
    """Return an example for each rule, and then problems from each rule in turn, shuffled.

    Problems that a beginner would solve only make up the number.
    """
    tips = [rule.tip for rule in the_book(spec.game).printed(spec.game, spec.rules)]
    wanted, again = sorted(tips, key=lambda tip: not tip.learn_first), replace(spec, seed=SEED - 1)
    examples: dict[Tip, Exhibit] = {}
    problems: list[Exhibit] = []

    beginner = Lineup([built_in(spec.game, "greedy")])

    def has_room(tip: Tip) -> bool:
        return len(problems) < PROBLEMS and sum(one.tip is tip for one in problems) < MOST_ALIKE

    def is_easy(one: Exhibit) -> bool:
        table = one.position.table
        return one.tip.closes or table.canonical_move(table.ask(beginner)) == one.move

    spare: list[Exhibit] = []
    for seed in range(SEED, SEED + ROUNDS):
        promising = {}
        agreed = seed < SEED + ROUNDS // 2  # later, it is enough that the rollouts bear the move out
        size = (CANDIDATES, MATCHES) if agreed or len(problems) < PROBLEMS else (1, RARE_MATCHES)
        for tip, found in candidates(replace(spec, seed=seed), wanted, *size, agreed).items():
            ranked = _ranked([one for one in found if tip not in examples or not is_easy(one)], spec)
            sound = (one for one, _ in ranked if is_sound(one, again, EXAMPLE_WORLDS))
            if example := examples.get(tip) or next(sound, None):
                examples[tip] = example
            promising[tip] = [one for one, lead in ranked if one is not example and lead]
        for one in filter(None, chain.from_iterable(zip_longest(*promising.values()))):
            if is_easy(one):
                spare.append(one)
            elif has_room(one.tip) and _is_clear(one, again):
                problems.append(one)
        fruitful = [tip for tip in wanted if has_room(tip) and not all(map(is_easy, promising[tip]))]
        wanted = [tip for tip in wanted if tip not in examples or tip in fruitful]
    problems += islice((one for one in spare if _is_clear(one, again)), PROBLEMS - len(problems))
    random.Random(SEED).shuffle(problems)
    return [examples[tip] for tip in tips if tip in examples] + [
        replace(one, use=PROBLEM) for one in problems
    ]


if __name__ == "__main__":
    variant = "".join(sys.argv[2:])
    option, is_set, value = variant.partition("=")
    rules = {option: value} if is_set else variant or None
    spec = make_spec(sys.argv[1], STRONG, rules=rules, seed=SEED, whole_match=True)
    picked, path = pick(spec), path_of(spec.game, variant)
    path.write_text("".join(json.dumps(one.entry()) + "\n" for one in picked), encoding="utf-8")
    bare = {rule.tip for rule in the_book(spec.game).printed(spec.game, spec.rules)} - {
        one.tip for one in picked
    }
    print(f"Wrote {len(picked)} positions to {path}.", *(f"None for {tip.switch}." for tip in bare))
