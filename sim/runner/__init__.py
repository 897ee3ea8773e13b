"""Tasks on a range of deals, and the threads or the cluster that run them."""

from .batches import DEALING_VERSION, MAX_DEALS, Play, Totals, play_totals
from .double_dummy import Audit
from .duplicate import A, B, Duel, Sums, Tally, against_field, head_to_head, never_part, play_duels
from .faults import illegal_move
from .forks import Fork, find_decision
from .pool import Workers, thread_count
from .rollouts import Rollout, RolloutSums, seen_by_mover
from .spec import Fixed, Spec, make_spec, read_size
from .workers import open_cluster, prepare, run

__all__ = [
    "DEALING_VERSION",
    "MAX_DEALS",
    "A",
    "Audit",
    "B",
    "Duel",
    "Fixed",
    "Fork",
    "Play",
    "Rollout",
    "RolloutSums",
    "Spec",
    "Sums",
    "Tally",
    "Totals",
    "Workers",
    "against_field",
    "find_decision",
    "head_to_head",
    "illegal_move",
    "make_spec",
    "never_part",
    "open_cluster",
    "play_duels",
    "play_totals",
    "prepare",
    "read_size",
    "run",
    "seen_by_mover",
    "thread_count",
]
