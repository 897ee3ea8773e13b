"""Playing many deals side by side, so that a Python player that takes batches gets all their turns at once.

It stands where the lanes' crew does, and so serves the same loops.
"""

import ctypes
from collections import defaultdict
from typing import Any

import numpy as np

from ..core.player import LINEUP_SIZE, Lineup, Player
from ..games.common.tips import NO_OPINION
from ..kernel import hosting
from ..kernel.jit import address_of, compiled
from ..kernel.lanes.passes import CREW, TABLES

BATCH_TABLES = 4096
BETWEEN_SIGNALS = 128  # states played in one call: beside a slow player, Ctrl-C would wait for them all


class Gatherer:
    def __init__(self, lineup: Lineup) -> None:
        self._game, self._lineup = lineup.players[0].game, lineup
        # For each line of tips and their base that has a taker of batches: a bit for each of its seats.
        self._lines: dict[tuple[int, ...], int] = defaultdict(int)
        self._takers = {one.handle: one for one in lineup.guests.values() if one.strategy.takes_batches}
        handles = {id(player): self._handles(player) for player in lineup.players}
        for seat in range(LINEUP_SIZE):
            if self._takers.keys() & (line := handles[id(lineup.players[seat])]):
                self._lines[line] |= 1 << seat
        crew = np.zeros(1, CREW)
        crew["play_passes"] = address_of(hosting.passes_in_python, self._game.name, CREW, int, int, int, int)
        crew["settings"][0, :2] = id(self), id(lineup.stops)
        self.address, lineup.gatherer = lineup.keep(crew), self
        self._play, self._ask = (
            compiled(hosting.play_to_batch, self._game.name, *self._examples()),
            next(iter(self._takers.values())).engine.each,
        )

    def _examples(self) -> tuple[Any, ...]:
        return np.zeros(0, self._game.state), self._lineup.handles, 0, 0, True, np.zeros(0, hosting.WAITING)

    def _handles(self, player: Player) -> tuple[int, ...]:
        return tuple(map(self._lineup.handle, player.in_order()))

    def __call__(self, address: int, size: int, kind: int) -> int:
        """`play_ahead`, for the states from this address on."""
        state, seats = self._game.state, sum(self._lines.values())
        memory: Any = (ctypes.c_char * (size * state.itemsize)).from_address(address)
        states = np.frombuffer(memory, state)
        turns, starting = np.zeros(size, hosting.WAITING), True
        while (starting or turns["moves"].any()) and not self._lineup.stops:
            for first in range(0, size, BETWEEN_SIGNALS):
                some = slice(first, first + BETWEEN_SIGNALS)
                self._play(states[some], self._lineup.handles, seats, kind, starting, turns[some])
            for line, own in self._lines.items():
                self._answer(line, states, turns, np.flatnonzero(turns["moves"] * (own >> turns["seat"] & 1)))
            starting = False
        return 0

    def _answer(self, line: tuple[int, ...], states: np.ndarray, turns: np.ndarray, places: Any) -> None:
        for handle in line:
            if len(places):
                views, moves = states["seen"][places], turns["moves"][places]
                taker = self._takers.get(handle)
                answers = (
                    taker.answer_all(views, moves) if taker else self._ask(hosting.ASK, views, moves, handle)
                )
                turns["answer"][places], places = answers, places[answers == NO_OPINION]


def gathers(lineup: Lineup) -> bool:
    """A player with a memory needs its deals one by one, and then a batch holds only one position."""
    return any(guest.strategy.takes_batches for guest in lineup.guests.values()) and not lineup.memories


def crew_for(lineup: Lineup) -> tuple[int, int]:
    """The address of what plays many of a lineup's states at once, or 0; and how many states to keep."""
    if gathers(lineup):
        return Gatherer(lineup).address, BATCH_TABLES
    return (crew, TABLES) if (crew := lineup.crew()) else (0, 1)
