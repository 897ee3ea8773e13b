from ...game import Game
from ...kernel.verbs import register
from . import beliefs, features, notation, players, rules, solving, worlds

register(rules.STATE, rules, features, worlds, beliefs, solving)

GAME = Game(
    name="mpourloto",
    title="Mpourloto",
    about="Greek Belote, for two teams of two.",
    unit="points",
    value="points over the other team",
    state=rules.STATE,
    options=rules.OPTIONS,
    presets=rules.PRESETS,
    table=lambda _options: (4, 2),
    dealers=lambda _options: 4,
    hand_sizes=(5,),
    stock_size=12,
    turned_pile=rules.TURNED,
    solvable_tricks=8,
    notation=notation,
    strategies=players.STRATEGIES,
    columns=features.COLUMNS,
    decisions=features.DECISIONS,
    features=features.FEATURES,
)
