from ...core.game import Game
from ...kernel.state import meanings
from ...kernel.verbs import register
from . import (
    actions,
    chances,
    claims,
    effects,
    encoder,
    features,
    notation,
    players,
    positions,
    rules,
    sampling,
)

register(rules.STATE, rules, features, sampling, claims, encoder, effects)

GAME = Game(
    name="kanpai",
    title="Kanpai",
    about="A hanafuda gin for two, by Louie Mantia.",
    unit="points",
    value="points over the other seat",
    state=rules.STATE,
    view_fields=meanings(rules.FIELDS),
    options=rules.OPTIONS,
    presets=rules.PRESETS,
    seats=lambda _options: 2,
    sides=lambda _options: 2,
    dealers=lambda _options: 2,
    hand_sizes=(10,),
    stock_size=1 + rules.STOCK_SIZE,
    turned_pile=rules.TURNED,
    rollout_fault=0.02,
    actions=actions.ACTIONS,
    match=chances.Model,
    notation=notation,
    position_reader=positions.Reader,
    strategies=players.STRATEGIES,
    columns=features.COLUMNS,
    decisions=features.DECISIONS,
    features=features.FEATURES,
    effects=effects.EFFECTS,
    lone_deals_lack="play for the match score, as in the last deal",
)
