"""The chance of winning a match, by the stones held."""

from functools import partial
from typing import Any

import pandas as pd

from sim.notation import spell_score

from ...answer import Answer
from ...display import plots
from ...study import Study
from ..common.equity import DEALS, TITLE, Chances
from ..registry import question
from . import LATER_DEALS


def _score(stones: int, start: tuple[int, ...]) -> list[int]:
    """Return the score at which the other teams share the rest of the stones as evenly as they can."""
    rest, others = sum(start) - stones, len(start) - 1
    return [stones, *((rest + other) // others for other in range(others))]


@question("match-chances", TITLE, deals=DEALS, about=[LATER_DEALS])
def match_chances(study: Study) -> Answer:
    chances = Chances(study)
    held = range(1, sum(chances.start) - len(chances.start) + 2)
    scores = {stones: _score(stones, chances.start) for stones in held}
    table = pd.DataFrame(
        {"stones": stones, "score": spell_score(score)} | chances.row(chances.at(score))
        for stones, score in scores.items()
    )
    examples = dict.fromkeys([held[0], held[len(held) // 3], held[2 * len(held) // 3], held[-1]])
    told = [
        f"With the stones at {spell_score(scores[stones])}, your team wins {chances.told(scores[stones])} of "
        "matches."
        for stones in examples
    ]
    check, checked = chances.check(chances.played_out())
    labels: dict[str, Any] = {
        "title": "A team's chance of the match",
        "xlabel": "stones held",
        "ylabel": "matches won",
    }
    return Answer(
        " ".join([*told, checked]),
        {"chances": table, "check": check},
        partial(plots.lines, table, "stones", "win_rate", reference=1 / len(chances.start), **labels),
        alt="Line plot of a team's chance of winning the match, by the stones that it holds.",
    )
