"""Copying the players of an environment. A `Lineup` holds raw addresses, so each copy must build its own."""

import io
import pickle
from collections.abc import Sequence
from copy import deepcopy
from dataclasses import dataclass
from typing import Any

import numpy as np

from ..core.player import Lineup, Player


def _addresses(states: np.ndarray) -> range:
    return range(states.ctypes.data, states.ctypes.data + states.nbytes, states.itemsize)


@dataclass(frozen=True)
class SavedLineup:
    """Some players, with what those in plain Python remember of each game in an array of states."""

    players: tuple[Player, ...]
    memories: list[list[Any]]  # by player and then by game; None where it has not yet been asked

    @classmethod
    def of(cls, players: Sequence[Player], lineup: Lineup, states: np.ndarray) -> "SavedLineup":
        memories = [list(map(one.tables.get, _addresses(states))) for one in lineup.memories]
        return cls(tuple(players), memories)

    def rebuild(self, states: np.ndarray) -> Lineup:
        """Return a new lineup that remembers the same of these states, which are copies of the saved ones."""
        lineup = Lineup(self.players)
        for one, saved in zip(lineup.memories, deepcopy(self.memories), strict=True):
            one.tables.update(pair for pair in zip(_addresses(states), saved, strict=True) if pair[1])
        return lineup

    def __deepcopy__(self, memo: dict[int, Any]) -> "SavedLineup":
        return self  # the players do not change, and `rebuild` copies the memories

    def __reduce__(self) -> tuple[Any, ...]:
        from ..players.pickling import PlayerPickler, explaining_failure

        with explaining_failure("pickled"):
            PlayerPickler(file := io.BytesIO()).dump((self.players, self.memories))
        return _load, (file.getvalue(),)


def _load(data: bytes) -> SavedLineup:
    return SavedLineup(*pickle.loads(data))
