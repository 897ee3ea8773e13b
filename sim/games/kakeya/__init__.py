from ...core.game import Game
from ...kernel.state import meanings
from ...kernel.verbs import register
from ..common import trick_claims, trick_encoder
from ..common.trick_solving import last_tricks
from . import (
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
    double_dummy,
    claims,
    trick_claims,
    encoder,
    trick_encoder,
    effects,
    snapshot,
)

GAME = Game(
    name="kakeya",
    title="Kakeya Toranpu",
    about="A whist game from Kakeya, Japan, for two or three teams of two.",
    unit="stones",
    value="stones won",
    state=rules.STATE,
    view_fields=meanings(rules.FIELDS),
    options=rules.OPTIONS,
    presets=rules.PRESETS,
    seats=lambda options: int(options["players"]),
    sides=lambda options: int(options["players"]) // 2,
    dealers=lambda options: int(options["players"]) // 2,
    hand_sizes=(13,),
    pays_from_total=True,
    solvable=last_tricks(8),
    rollout_fault=0.07,
    match=chances.Model,
    notation=notation,
    position_reader=positions.Reader,
    snapshot_reader=snapshot.Reader,
    strategies=players.STRATEGIES,
    columns=features.COLUMNS,
    decisions=features.DECISIONS,
    features=features.FEATURES,
    effects=effects.EFFECTS,
    lone_deals_lack="play for the stones that each team has left",
)
