"""The decisions at which two players would move differently, with both moves played out."""

import numpy as np
import pandas as pd

from sim.core import Player
from sim.runner import Fork, Spec, Workers, run

from .frames import to_frame

DECISION_ID = ["number", "deal", "step"]


def _of_kind(task: Fork, count: int, workers: Workers, first: int) -> pd.DataFrame:
    game = task.spec.game
    chunks = run(task, count, workers, first=first, label=f"{game.title}: {task.decision.name}")
    rows = np.concatenate([forked.rows for forked in chunks])
    own, other = (to_frame(rows[option::2], game.fork_columns, task.spec.sides) for option in range(2))
    features = [column.name for column in game.features]
    theirs = other[["move", *(name for name in features if name.startswith("move_"))]].add_prefix("rival_")
    gain = own["value"] - other["value"]
    return (
        own[[*DECISION_ID, "hand", *features, "move"]]
        .join(theirs)
        .assign(decision=task.decision.name, gain=gain)
    )


def departures(
    spec: Spec, rival: Player, count: int, workers: Workers = None, first: int = 0
) -> pd.DataFrame:
    """Return a row for each decision at which the rival would not make the move of the spec's player.

    `gain` is what the player's move was worth over the rival's, when the spec's players finish the deal.
    """
    kinds = [one for one in spec.game.decisions if one.in_first_deal or spec.whole_match]
    frames = [_of_kind(Fork(spec, kind, rival=rival), count, workers, first) for kind in kinds]
    return pd.concat(frames).drop_duplicates(DECISION_ID, ignore_index=True)  # some kinds lie within others
