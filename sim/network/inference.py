"""Scoring the options of a decision, and the worlds that may lie behind a view."""

from ..kernel.bits import count, when
from ..kernel.calls import ask, call_at
from ..kernel.interface import canonical_move, encode, encode_world, forced
from ..kernel.jit import kernel
from ..kernel.scratch import record_at, scratch_record
from ..kernel.state import CommonState, CommonView, Row, Settings
from .features import (
    FEATURES,
    WORLD_ROWS,
    WORLD_STAGE,
    Features,
    add,
    category,
    clear,
    offer,
)
from .layout import NETWORK, SCORE_ONE
from .vectors import gate, mix, sum_rows

NATURAL = SCORE_ONE // 400  # a move must beat the guide's by this much, so that play is natural

network_at, scratch_features = record_at(NETWORK), scratch_record(FEATURES)


@kernel
def sum_option(network: Row, features: Features, option: int) -> None:
    sum_rows(
        features.summed, network.rows, features.inputs, features.starts[option], features.starts[option + 1]
    )


@kernel
def score_options(network: Row, features: Features) -> None:
    features.starts[features.options] = features.size
    sum_rows(features.wide, network.rows, features.inputs, 0, features.starts[0])
    mix(features.context, features.wide, network.mixers[features.stage])
    for option in range(features.options):
        sum_option(network, features, option)
        features.scores[option] = gate(features.context, features.summed)


def appraise(view: CommonView, moves: int, guide: int, network: int, features: Features) -> int:
    """Fill the features, and return the best move. With fewer than two options, nothing is scored."""
    usual = ask(guide, view, moves)
    clear(features)
    if not forced(view, moves):
        encode(view, moves, canonical_move(view, usual), features)
    if features.options < 2:
        return features.moves[0] if features.options else usual
    score_options(network_at(network), features)
    best, most = features.usual, features.scores[features.usual] + NATURAL
    for option in range(features.options):
        best, most = when(features.scores[option] > most, option, best), max(most, features.scores[option])
    return features.moves[best]


@kernel
def best_move(view: CommonView, moves: int, settings: Settings, features: Features) -> int:
    """Call `appraise` by its address. It is large, so it is compiled only once."""
    return call_at(settings.appraise, view, (moves, settings.guide, settings.network, features))


def play_by_network(view: CommonView, moves: int, settings: Settings) -> int:
    return best_move(view, moves, settings, scratch_features())


@kernel
def begin_worlds(view: CommonView, features: Features) -> None:
    """Prepare the features for scoring worlds in the place of moves."""
    clear(features)
    features.stage, features.next_row = WORLD_STAGE, WORLD_ROWS
    add(features, category(count(view.hand), 16))


@kernel
def offer_world(state: CommonState, features: Features) -> None:
    """Add a world. Its score will be the logarithm of how much likelier it is than its proposal makes it."""
    offer(features, 0, 0, WORLD_ROWS + 16)
    encode_world(state, features)


def weigh_world(state: CommonState, network: int) -> int:
    """Return a world's score, which is its weight in the sampler."""
    features = scratch_features()
    begin_worlds(state.seen, features)
    offer_world(state, features)
    score_options(network_at(network), features)
    return features.scores[0]
