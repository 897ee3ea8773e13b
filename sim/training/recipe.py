"""The hyperparameters of training. Short runs of Mpourloto, the hardest game to learn, chose them."""

from dataclasses import dataclass

from ..network.weights import Progress

BATCH = 1024  # samples in a step
RATE, DECAY = 0.0022, 0.2  # at the start of a new network's run of one minute on one thread
WARM_UP = 100  # steps
FOR_MATCH = 0.4  # the match's share of a label. The rest is the deal's own worth, which is far less noisy
GUIDED = 0.15  # the part of a new network's run in which the rollouts pass from the guide to itself
# `PLAN` explains each of these.
SELF_PLAY = {"guide_seats": 0.4, "effort": 20, "temperature": 0.15, "exploration": 0.1, "world_samples": 0.05}


@dataclass(frozen=True)
class Schedule:
    rate: float = 0.0
    decay: float = 0.0  # of the weights
    guide_rollouts: float = 1.0

    @classmethod
    def at(cls, progress: Progress, spent: float, threads: int) -> "Schedule":
        """Return the schedule for this moment. Noise limits learning, so the rate falls to 0."""
        done, minutes = spent / progress.planned, max(threads * progress.planned / 60, 1)
        # A longer run takes smaller steps throughout.
        rate = RATE * (1 - done) / minutes**0.25 / (1 if progress.is_new else 2)
        guided = min(max(2 - 2 * done / GUIDED, 0), 1) if progress.is_new else 0
        return cls(rate, DECAY / minutes**0.6, guided)
