from ...core.game import Game
from ...kernel.state import meanings
from ...kernel.verbs import register
from . import (
    actions,
    chances,
    choices,
    claims,
    effects,
    encoder,
    fast_play,
    features,
    notation,
    players,
    positions,
    rules,
    sampling,
    snapshot,
)

register(
    rules.STATE, rules, fast_play, choices, features, sampling, claims, encoder, actions, effects, snapshot
)

GAME = Game(
    name="tycoon",
    title="Tycoon",
    about="Daifugo as played in Persona 5 Royal, for four.",
    unit="points",
    value="points for the place",
    state=rules.STATE,
    view_fields=meanings(rules.FIELDS),
    options=rules.OPTIONS,
    presets=rules.PRESETS,
    seats=lambda _options: 4,
    sides=lambda _options: 4,
    dealers=lambda _options: 0,
    first_seat="leader",
    hand_sizes=(13, 14),
    rollout_fault=0.2,
    actions=actions.ACTIONS,
    match=chances.Model,
    notation=notation,
    position_reader=positions.Reader,
    snapshot_reader=snapshot.Reader,
    name_suits=notation.name_suits,
    strategies=players.STRATEGIES,
    columns=features.COLUMNS,
    decisions=features.DECISIONS,
    features=features.FEATURES,
    effects=effects.EFFECTS,
    lone_deals_lack="the exchange, bankruptcy and play for the match score",
)
