"""Tasks on a range of deals, and the threads or the cluster that run them."""

from ..kernel.lanes.native import play_clock
from ..kernel.lanes.players import LONG_JOB, short_jobs
from .batches import DEALING_VERSION, MAX_DEALS, Play, Totals, is_large, least_units, path_taken, play_totals
from .double_dummy import Audit
from .duplicate import (
    A,
    B,
    Disagreements,
    Duel,
    Sums,
    Tally,
    against_field,
    head_to_head,
    never_disagree,
    play_duels,
)
from .equity import USUAL_DEALS, USUAL_PLAYER, Equity, equity_of, win_shares
from .forks import Fork, find_decision
from .identity import code_identity, runs_python
from .match import Deal, Match, Ply
from .pool import Workers, is_client, thread_count
from .precompile import compiling_ahead
from .proofs import FULL_EFFORT, Bounds, Prover
from .rollouts import CERTAINTY, Moments, Rollout, RolloutSums
from .series import arrays_of, run_series
from .spec import Fixed, Spec, make_spec, read_size
from .views import Sampler, seen_by_mover
from .workers import open_cluster, prepare, run

__all__ = [
    "CERTAINTY",
    "DEALING_VERSION",
    "FULL_EFFORT",
    "LONG_JOB",
    "MAX_DEALS",
    "USUAL_DEALS",
    "USUAL_PLAYER",
    "A",
    "Audit",
    "B",
    "Bounds",
    "Deal",
    "Disagreements",
    "Duel",
    "Equity",
    "Fixed",
    "Fork",
    "Match",
    "Moments",
    "Play",
    "Ply",
    "Prover",
    "Rollout",
    "RolloutSums",
    "Sampler",
    "Spec",
    "Sums",
    "Tally",
    "Totals",
    "Workers",
    "against_field",
    "arrays_of",
    "code_identity",
    "compiling_ahead",
    "equity_of",
    "find_decision",
    "head_to_head",
    "is_client",
    "is_large",
    "least_units",
    "make_spec",
    "never_disagree",
    "open_cluster",
    "path_taken",
    "play_clock",
    "play_duels",
    "play_totals",
    "prepare",
    "read_size",
    "run",
    "run_series",
    "runs_python",
    "seen_by_mover",
    "short_jobs",
    "thread_count",
    "win_shares",
]
