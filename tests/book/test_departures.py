"""Finding where `learned` gains on a player."""

import numpy as np
import pandas as pd

from analysis import ask
from analysis.stats.regression_tree import Condition, split


def test_learned_does_not_depart_from_itself():
    kinds = ask("mpourloto", "departures", "learned", matches=5).tables["kinds"]
    assert kinds["times_a_match"].sum() == 0


def test_a_player_that_takes_with_anything_loses_most_in_the_bidding():
    top = ask("mpourloto", "departures", "heuristic:take_at=0", matches=150).tables["kinds"].iloc[0]
    assert top["kind"].startswith("bid")
    assert top["stake_low"] > 0
    assert top["example"].startswith("pass, not take")


def test_rows_are_split_by_what_the_gain_depends_on():
    rng = np.random.default_rng(0)
    frame = pd.DataFrame({"idle": rng.random(2000) < 0.5, "costly": rng.random(2000) < 0.1})
    frame["gain"] = frame["costly"] + rng.normal(size=2000)  # 13 standard errors
    idle, costly = (Condition(lambda rows, name=name: rows[name], ("", name)) for name in ("idle", "costly"))
    assert split(frame, [()], [idle, costly], 2) == [((costly, False),), ((costly, True),)]
