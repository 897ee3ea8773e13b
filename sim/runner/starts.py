"""Where a spec's deals or matches begin, if not afresh: at a score, or at a position in mid-deal."""

from abc import ABC, abstractmethod
from dataclasses import dataclass
from typing import Any

import numpy as np

from ..core.player import Lineup, Player
from ..errors import InputError
from .views import Sampler


@dataclass(frozen=True, eq=False)
class Start(ABC):
    keys: dict[str, Any]  # as the user gave them, in values that JSON can hold
    assumed: tuple[str, ...]  # what was not given, in words

    @property
    @abstractmethod
    def identity(self) -> bytes:
        """What two starts share if they mean the same, however they were typed."""

    @property
    @abstractmethod
    def views(self) -> np.ndarray:
        """What is known at the start, which includes the rules."""

    @property
    def players(self) -> tuple[Player, ...]:
        """The players that the start itself depends on."""
        return ()

    @abstractmethod
    def openings(self, seed: int, first: int, count: int) -> np.ndarray:
        """Return the states that `start_unit` takes for these units."""


@dataclass(frozen=True, eq=False)
class StartBeforeDeal(Start):
    """A start before a deal. Each unit draws one of the `states`, which may differ in their dealer."""

    states: np.ndarray

    @property
    def identity(self) -> bytes:
        return self.states.tobytes()

    @property
    def views(self) -> np.ndarray:
        return self.states["seen"]

    def openings(self, seed: int, first: int, count: int) -> np.ndarray:
        return self.states.copy()


@dataclass(frozen=True, eq=False)
class StartInDeal(Start):
    """A start in mid-deal. Each unit gets a world of its own, whichever players then play it."""

    sampler: Sampler
    model: Player  # how the others are taken to have played so far

    @property
    def identity(self) -> bytes:
        return b"".join(part.tobytes() for part in (self.views, self.sampler.memory) if part is not None)

    @property
    def views(self) -> np.ndarray:
        return self.sampler.view

    @property
    def players(self) -> tuple[Player, ...]:
        return (self.model,)

    def openings(self, seed: int, first: int, count: int) -> np.ndarray:
        # The statistics take the units to be independent, so each has a chain of its own.
        worlds = self.sampler.draw(seed, first, count, Lineup([self.model]), chain=1)
        if len(worlds) < count:
            raise InputError("No dealing of the unseen cards fits this position. Check its moves.")
        return worlds
