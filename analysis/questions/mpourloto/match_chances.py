"""The chance of winning a match, by the two scores."""

from functools import partial
from itertools import product

import pandas as pd

from sim.notation import spell_score

from ...answer import Answer
from ...display import plots
from ...study import Study
from ..common.equity import DEALS, TITLE, Chances
from ..registry import question

STEPS = 10


@question("match-chances", TITLE, deals=DEALS)
def match_chances(study: Study) -> Answer:
    chances, target = Chances(study), int(study.rules["target"])
    scores = sorted({target * step // STEPS for step in range(STEPS)})
    table = pd.DataFrame(
        {"our_score": ours, "their_score": theirs} | chances.row(chances.at([ours, theirs]))
        for ours, theirs in product(scores, repeat=2)
    )
    examples = dict.fromkeys(
        (target * ours // STEPS, target * theirs // STEPS) for ours, theirs in ((2, 0), (6, 4), (9, 7))
    )
    told = [
        f"From {spell_score(score)}, the team ahead wins {chances.told(score)} of matches."
        for score in examples
    ]
    check, checked = chances.check(chances.played_out())
    title = "Our chance of the match, before a deal"
    return Answer(
        " ".join([*told, checked]),
        {"chances": table, "check": check},
        partial(
            plots.heat_map, table, "their_score", "our_score", "win_rate", centre=0.5, reach=0.5, title=title
        ),
        alt="Heat map of a team's chance of winning the match, by its score and the other team's.",
    )
