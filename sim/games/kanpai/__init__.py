from ...game import Game
from ...kernel.verbs import register
from . import features, notation, players, rules, worlds

register(rules.STATE, rules, features, worlds)

GAME = Game(
    name="kanpai",
    title="Kanpai",
    about="A hanafuda gin for two, by Louie Mantia.",
    unit="points",
    value="points over the other seat",
    state=rules.STATE,
    options=rules.OPTIONS,
    presets=rules.PRESETS,
    table=lambda _options: (2, 2),
    dealers=lambda _options: 2,
    hand_sizes=(10,),
    stock_size=1 + rules.STOCK_SIZE,
    turned_pile=rules.TURNED,
    notation=notation,
    strategies=players.STRATEGIES,
    columns=features.COLUMNS,
    decisions=features.DECISIONS,
    features=features.FEATURES,
)
