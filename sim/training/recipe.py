"""The numbers that training goes by. Short runs of Mpourloto, the hardest game to learn, chose them."""

from dataclasses import dataclass

from ..network.weights import Progress

BATCH = 1024  # lessons in a step
RATE, DECAY = 0.0022, 0.2  # at the start of a new network's run of one minute on one thread
WARM_UP = 100  # steps
FOR_MATCH = 0.4  # of a label. The rest is the deal's own worth, which is far less noisy
GUIDED = 0.15  # the part of a new network's run in which the rollouts pass from the guide to itself
# Fields of a `PLAN`, where each is explained.
TEACHING = {"guide_seats": 0.4, "effort": 20, "temperature": 0.15, "exploration": 0.1, "world_lessons": 0.05}


@dataclass(frozen=True)
class Pace:
    rate: float = 0.0
    decay: float = 0.0  # of the weights
    guide_rollouts: float = 1.0

    @classmethod
    def at(cls, progress: Progress, spent: float, threads: int) -> "Pace":
        """Noise limits learning, so the rate falls to 0, and a longer run takes smaller steps throughout."""
        done, minutes = spent / progress.planned, max(threads * progress.planned / 60, 1)
        rate = RATE * (1 - done) / minutes**0.25 / (1 if progress.is_new else 2)
        guided = min(max(2 - 2 * done / GUIDED, 0), 1) if progress.is_new else 0
        return cls(rate, DECAY / minutes**0.6, guided)
