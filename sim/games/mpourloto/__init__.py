from ...core.game import Game
from ...kernel.state import meanings
from ...kernel.verbs import register
from ..common import trick_claims, trick_encoder
from ..common.trick_solving import last_tricks
from . import (
    beliefs,
    chances,
    claims,
    double_dummy,
    effects,
    encoder,
    features,
    notation,
    players,
    positions,
    rules,
    sampling,
    snapshot,
)

register(
    rules.STATE,
    rules,
    features,
    sampling,
    beliefs,
    double_dummy,
    claims,
    trick_claims,
    encoder,
    trick_encoder,
    effects,
    snapshot,
)

GAME = Game(
    name="mpourloto",
    title="Mpourloto",
    about="Greek Belote, for two teams of two.",
    unit="points",
    value="points over the other team",
    state=rules.STATE,
    view_fields=meanings(rules.FIELDS),
    options=rules.OPTIONS,
    presets=rules.PRESETS,
    seats=lambda _options: 4,
    sides=lambda _options: 2,
    dealers=lambda _options: 4,
    hand_sizes=(5,),
    stock_size=12,
    turned_pile=rules.TURNED,
    solvable=last_tricks(8),
    rollout_fault=0.08,
    match=chances.Model,
    notation=notation,
    position_reader=positions.Reader,
    snapshot_reader=snapshot.Reader,
    strategies=players.STRATEGIES,
    columns=features.COLUMNS,
    decisions=features.DECISIONS,
    features=features.FEATURES,
    effects=effects.EFFECTS,
    lone_deals_lack="play for the match score, as near the target",
)
