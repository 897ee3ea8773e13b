"""Scoring the options of a decision."""

from ..kernel.bits import index, when
from ..kernel.calls import address_of_record, ask, call_at
from ..kernel.interface import canonical_move, encode, forced, is_decided, rule_flags, shortlist
from ..kernel.jit import kernel, unaliased_view
from ..kernel.state import CommonView, Row, Settings
from .features import (
    OPTION_MASK,
    VIEW_ROWS,
    Decision,
    Features,
    add,
    begin,
    end,
    scratch_decision,
    scratch_features,
)
from .layout import RULE_ROWS, SCORE_ONE
from .vectors import gate, mix

NATURAL = SCORE_ONE // 400  # a move must beat the guide's by this much, so that play is natural


def list_inputs(view: CommonView, moves: int, usual: int, network: Row, decision: Decision) -> int:
    """List the encoder's inputs in the decision, and return the number of options.

    The network is not read. Its type is that of `appraise`, so that the encoder's parts are compiled once.
    """
    features = scratch_features(network)
    begin(features, decision, 0, len(network.rows))
    encode(view, moves, canonical_move(view, usual) if usual else 0, features)
    end(features, decision)
    return decision.options


@kernel
def encode_with_rules(view: CommonView, moves: int, usual: int, features: Features) -> None:
    """Add an input for each rule option that is not at its default, and then the encoder's."""
    flags = rule_flags(view)
    while flags:
        features.next_row = RULE_ROWS + index(flags)
        add(features)
        flags &= flags - 1
    features.next_row = VIEW_ROWS
    encode(view, moves, usual, features)


@kernel
def best_option(usual: int, network: Row, decision: Decision) -> int:
    """Score the options, and return the best move. One option is not scored. With none, return 0."""
    if decision.options < 2:
        return decision.moves[0] if decision.options else 0
    mix(network.rows, decision.sums, network.mixers[decision.stage], decision.context)
    best, most = 0, -(1 << 41)
    for option in range(decision.options):
        score = gate(network.rows, decision.context, decision.sums[1 + option & OPTION_MASK])
        decision.scores[option & OPTION_MASK] = score
        best, most = when(score > most, option, best), max(most, score)
    if usual and most <= decision.scores[decision.usual] + NATURAL:
        best = decision.usual
    return decision.moves[best & OPTION_MASK]


@unaliased_view
def appraise(view: CommonView, moves: int, usual: int, network: Row, decision: Decision) -> int:
    """Encode a decision, and return its `best_option`."""
    features, address = scratch_features(network), address_of_record(network)
    if not address:  # this tells LLVM that no input needs listing
        return 0
    begin(features, decision, address, len(network.rows))
    encode_with_rules(view, moves, canonical_move(view, usual) if usual else 0, features)
    end(features, decision)
    return best_option(usual, network, decision)


@kernel
def moves_to_score(view: CommonView, moves: int, settings: Settings) -> tuple[int, int]:
    """Return the moves to score, and the guide's move if the network takes that as an input, else 0."""
    if settings.is_guided:  # its guide's move might not be on the shortlist
        return moves, ask(settings.guide, view, moves)
    return shortlist(view, moves), 0


@kernel
def best_move(view: CommonView, moves: int, settings: Settings, decision: Decision) -> int:
    """Return the network's move, or the guide's where there is nothing to score.

    `appraise` is large, so it is compiled only once, and called by its address.
    """
    move, decision.options = forced(view, moves), 0
    if not (move or is_decided(view)):
        scored, usual = moves_to_score(view, moves, settings)
        move = call_at(settings.appraise, view, (scored, usual, settings.network, decision))
    return move if move else ask(settings.guide, view, moves)


def play_by_network(view: CommonView, moves: int, settings: Settings) -> int:
    return best_move(view, moves, settings, scratch_decision())
