"""Playing many deals side by side, so that a Python player that takes batches gets all their turns at once.

The batcher has the interface of `LanePlayers`, and so serves the same loops.
"""

import ctypes
from collections import defaultdict
from typing import Any

import numpy as np

from ..core.player import LINEUP_SIZE, Lineup, Player
from ..games.common.tips import NO_OPINION
from ..kernel import hosting
from ..kernel.jit import address_of, compiled
from ..kernel.lanes.passes import LANE_PLAYERS, TABLES
from .spec import Spec

BATCH_TABLES = 4096
BETWEEN_SIGNALS = 128  # states played in one call: beside a slow player, Ctrl-C would wait for them all


class DecisionBatcher:
    def __init__(self, lineup: Lineup) -> None:
        self._game, self._lineup = lineup.players[0].game, lineup
        # The seats, as bits, of each chain of tips and their base that includes a batch player.
        self._chains: dict[tuple[int, ...], int] = defaultdict(int)
        self._batch_players = {
            one.handle: one for one in lineup.python_players.values() if one.strategy.takes_batches
        }
        handles = {id(player): self._handles(player) for player in lineup.players}
        for seat in range(LINEUP_SIZE):
            if self._batch_players.keys() & (chain := handles[id(lineup.players[seat])]):
                self._chains[chain] |= 1 << seat
        lanes = np.zeros(1, LANE_PLAYERS)
        lanes["play_passes"] = address_of(
            hosting.passes_in_python, self._game.name, LANE_PLAYERS, int, int, int, int
        )
        lanes["settings"][0, :2] = id(self), id(lineup.stops)
        self.address, lineup.batcher = lineup.keep(lanes), self
        examples = np.zeros(0, self._game.state), lineup.handles, 0, 0, True, np.zeros(0, hosting.WAITING)
        self._play = compiled(hosting.play_to_batch, self._game.name, *examples)
        self._ask = next(iter(self._batch_players.values())).engine.each

    def _handles(self, player: Player) -> tuple[int, ...]:
        return tuple(map(self._lineup.handle, player.in_order()))

    def __call__(self, address: int, size: int, kind: int) -> int:
        """Do the work of `play_ahead` for the states at this address."""
        state, seats = self._game.state, sum(self._chains.values())
        memory: Any = (ctypes.c_char * (size * state.itemsize)).from_address(address)
        states = np.frombuffer(memory, state)
        turns, starting = np.zeros(size, hosting.WAITING), True
        while (starting or turns["moves"].any()) and not self._lineup.stops:
            for first in range(0, size, BETWEEN_SIGNALS):
                some = slice(first, first + BETWEEN_SIGNALS)
                self._play(states[some], self._lineup.handles, seats, kind, starting, turns[some])
            turns["answer"], starting = self._answers(states, turns["seat"], turns["moves"]), False
        if kind >= 0:  # the fork loop asks one position at a time, so have the answers ready
            for batch_player in self._batch_players.values():
                batch_player.ready.clear()
            chosen = self._answers(states, turns["seat"], turns["at_fork"], keep=True)
            said_yes = chosen & turns["at_fork"] & ~turns["without_yes"] != 0
            self._answers(states, turns["seat"], turns["without_yes"] * said_yes, keep=True)
        return 0

    def _answers(self, states: np.ndarray, seats: np.ndarray, moves: np.ndarray, keep: bool = False) -> Any:
        """Return the chosen move for each state in which a batch player's seat has any `moves`."""
        answers = np.zeros(len(states), np.int64)
        for chain, own in self._chains.items():
            places = np.flatnonzero(moves * (own >> seats & 1))
            for handle in chain:
                if not len(places):
                    break
                views = states["seen"][places]
                if batch_player := self._batch_players.get(handle):
                    answers[places] = batch_player.answer_all(views, moves[places], keep)
                else:
                    answers[places] = self._ask(hosting.ASK, views, moves[places], handle)
                places = places[answers[places] == NO_OPINION]
        return answers


def takes_batches(lineup: Lineup) -> bool:
    """Return whether to batch the lineup's decisions. A player with a memory needs its deals one by one."""
    return (
        any(player.strategy.takes_batches for player in lineup.python_players.values())
        and not lineup.memories
    )


def lanes_for(lineup: Lineup, spec: Spec) -> tuple[int, int]:
    """Return the address of the lineup's lanes or batcher, or 0, and how many states the loop should keep."""
    if takes_batches(lineup):
        return DecisionBatcher(lineup).address, BATCH_TABLES
    return (lanes, TABLES) if (lanes := lineup.lanes(spec.views_with_rules())) else (0, 1)
