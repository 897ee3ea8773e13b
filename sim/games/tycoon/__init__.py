from ...game import Game
from ...kernel.verbs import register
from . import choices, features, notation, players, rules, running, worlds

register(rules.STATE, rules, running, choices, features, worlds)

GAME = Game(
    name="tycoon",
    title="Tycoon",
    about="Daifugo as played in Persona 5 Royal, for four.",
    unit="points",
    value="points for the place",
    state=rules.STATE,
    options=rules.OPTIONS,
    presets=rules.PRESETS,
    table=lambda _options: (4, 4),
    dealers=lambda _options: 0,
    hand_sizes=(13, 14),
    notation=notation,
    strategies=players.STRATEGIES,
    columns=features.COLUMNS,
    decisions=features.DECISIONS,
    features=features.FEATURES,
)
