"""The chance of winning a match, by the lead and the deals to play."""

from functools import partial
from itertools import product
from typing import Any

import pandas as pd

from sim.text import counted, sentences

from ...answer import Answer
from ...display import plots
from ...study import Study
from ..common.equity import DEALS, TITLE, Chances
from ..registry import question
from ..subjects import later_deals

LEADS = range(0, 251, 10)
TOLD_LEADS = (50, 100)
MAX_SHOWN = 3  # deals to play


@question("match-chances", TITLE, deals=DEALS, about=[later_deals("rounds")])
def match_chances(study: Study) -> Answer:
    chances, to_play = Chances(study), range(1, min(int(study.rules["rounds"]), MAX_SHOWN) + 1)
    table = pd.DataFrame(
        {"deals_to_play": deals, "lead": lead} | chances.row(chances.at([lead, 0], deals))
        for deals, lead in product(to_play, LEADS)
    )
    told = (
        f"With {counted(deals, 'deal')} to play, a lead of {lead} points wins "
        f"{chances.told([lead, 0], deals)} of matches."
        for deals, lead in product(to_play[:2], TOLD_LEADS)
    )
    check, checked = chances.check(chances.played_out())
    labels: dict[str, Any] = {
        "title": "The leader's chance of the match",
        "xlabel": "points ahead",
        "ylabel": "matches won",
    }
    return Answer(
        sentences(*told, checked),
        {"chances": table, "check": check},
        partial(plots.lines, table, "lead", "win_rate", hue="deals_to_play", reference=0.5, **labels),
        alt="Line plot of the chance of winning the match by the lead, for each number of deals to play.",
    )
