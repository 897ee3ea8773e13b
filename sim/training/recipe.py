"""The hyperparameters of training. Short runs of Mpourloto, the hardest game to learn, chose them."""

from dataclasses import dataclass

from ..network.weights import DECISIONS_A_SECOND, Progress

BATCH = 1024  # samples in a step
LEARNERS = 8  # batches that are played at a time, and so the most threads of a run by decisions
RATE, DECAY = 0.0022, 0.2  # at the start of a new network's run of `SHORT_RUN` decisions or fewer
TAUGHT_RATE, TAUGHT_DECAY = 0.002, 0.01
SHORT_RUN = 2_500_000
WARM_UP = 100  # steps
FOR_MATCH = 0.4  # the match's share of a label. The rest is the deal's own worth, which is far less noisy
GUIDED = 400_000  # the decisions in which a new network's rollouts pass from the guide to itself
TEACHERS_WEIGHT = (
    16  # makes a teacher's small errors as large as those of rollouts, which Adam's epsilon suits
)
# `PLAN` explains each of these.
SELF_PLAY = {
    "guide_seats": 0.25,
    "temperature": 0.15,
    "exploration": 0.1,
    "rare_deals": 0.02,
    "from_memory": 0.06,
}
# A long run fills a small network. It then gains most from the closest decisions, among players like itself.
FINE_TUNING = SELF_PLAY | {"guide_seats": 0.1, "temperature": 0.04, "exploration": 0.025}
FINE_BATCHES = 4  # its batches are so many times as large, which saves up to a fifth of the time


@dataclass(frozen=True)
class Schedule:
    rate: float = 0.0
    decay: float = 0.0  # of the weights
    guide_rollouts: float = 1.0

    @classmethod
    def at(cls, progress: Progress, threads: int) -> "Schedule":
        """Return the schedule for this point of a run. Noise limits learning, so the rate falls to 0."""
        size = progress.planned_decisions or threads * progress.planned * DECISIONS_A_SECOND
        length = max(size, progress.earlier, SHORT_RUN) / SHORT_RUN
        if progress.teacher:  # its labels have no noise
            return cls(TAUGHT_RATE * max(1 - progress.done, 0), TAUGHT_DECAY, 0)
        # A longer run takes smaller steps throughout.
        rate = RATE * max(1 - progress.done, 0) / length**0.25 / (1 if progress.is_new else 2)
        if size < progress.earlier:  # its noise would undo what the longer run averaged out
            rate *= (size / progress.earlier) ** 0.5
        guided = 2 - 2 * max(progress.decisions / GUIDED, progress.done / 0.15)
        guide_rollouts = min(max(guided, 0), 1) if progress.is_new else 0
        scale = FINE_BATCHES**0.5 if progress.fine_tunes else 1  # so that a sample has the same effect
        return cls(scale * rate, scale * DECAY / length**0.6, guide_rollouts)
