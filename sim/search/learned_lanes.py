"""The compiled code and the networks of a table at which `learned` has its decisions encoded in lanes."""

from importlib import import_module
from typing import Any

import numpy as np

from ..core.player import Lineup, Player
from ..kernel.jit import address_of
from ..kernel.lanes.players import LaneCode, width_for
from ..kernel.state import aligned_zeros
from ..network.features import DECISION
from ..network.listing import LISTING, appraise_lane, paired_type, with_pairs
from .proofs import MEMO, proof_address
from .side_by_side import LEARNED_LANES, play_side_by_side


def _network_of(player: Player, size: tuple[int, int], lineup: Lineup) -> int:
    """Return the address of a player's network, or 0 if these lanes do not serve it."""
    weights = player.strategy.encodes_in_lanes and player.strategy.weights
    return lineup.keep(with_pairs(weights)) if weights and (weights.width, weights.rows) == size else 0


class LearnedLanes(LaneCode):
    def __init__(self, lineup: Lineup, size: tuple[int, int], eager: bool, default_rules: bool) -> None:
        """Serve the networks of this width and number of rows. Other players move one deal at a time."""
        game = lineup.players[0].game
        name, state, width = game.name, game.state, width_for(game.state)

        def numba_parts() -> dict[str, int]:
            scored = LISTING, int, paired_type(*size), DECISION
            return {
                "play_passes": address_of(play_side_by_side, name, LEARNED_LANES, state, int, int, int),
                "appraise_lane": address_of(appraise_lane, name, *scored),
            }

        def build() -> Any:
            numba_parts()  # which are compiled too, and must not count as play
            encoder = import_module("..network.encoder_in_lanes", __package__)
            return encoder.listing_module(state, size[1], width, default_rules)

        super().__init__(name, state, width, ("learned", size, default_rules), eager, build)
        if not self.code:
            return
        addresses = {player: _network_of(player, size, lineup) for player in set(lineup.players)}
        networks = [addresses[player] for player in lineup.players]
        fields = {
            **numba_parts(),
            "list_inputs": self.code,
            "proof": proof_address(game),
            "width": width,
            "memo": lineup.keep(aligned_zeros(1, MEMO)),
            "seats": sum(1 << seat for seat, network in enumerate(networks) if network),
            "networks": networks,
            "lineup": lineup.handles,
        }
        lanes = np.array([tuple(map(fields.get, LEARNED_LANES.names or ()))], LEARNED_LANES)
        self.address = lineup.keep(lanes)
