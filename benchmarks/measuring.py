"""What all benchmarks share: rounds that interleave the rivals, and figures with their spread."""

import os
import time
from collections.abc import Callable, Mapping, Sequence
from contextlib import AbstractContextManager
from dataclasses import dataclass
from statistics import median
from unittest.mock import patch

ROUNDS = 5


@dataclass(frozen=True)
class Figure:
    """One line of the table. `samples` holds a value from each round; none if a peer is missing."""

    what: str
    samples: Sequence[float]
    unit: str = ""

    @property
    def value(self) -> float:
        return median(self.samples)


def lanes(width: int | str) -> AbstractContextManager:
    """Within the block, this process and its children play in so many lanes; with "", as they choose."""
    return patch.dict(os.environ, TEFUDA_LANES=str(width))


def rate(work: Callable[[], float]) -> Callable[[], float]:
    """Turn work that returns how much it did into a measure of how much it does a second."""

    def measure() -> float:
        start = time.perf_counter()
        amount = work()
        return amount / (time.perf_counter() - start)

    return measure


def interleaved(measures: Mapping[str, Callable[[], float]], rounds: int = ROUNDS) -> dict[str, list[float]]:
    """Take every measure once in each round, so that a slow spell of the machine hits all alike."""
    for measure in measures.values():  # not counted: the first call may compile
        measure()
    samples: dict[str, list[float]] = {name: [] for name in measures}
    for _ in range(rounds):
        for name, measure in measures.items():
            samples[name].append(measure())
    return samples


def ratios(ours: Sequence[float], theirs: Sequence[float]) -> list[float]:
    """Round by round."""
    return [a / b for a, b in zip(ours, theirs, strict=True)]
