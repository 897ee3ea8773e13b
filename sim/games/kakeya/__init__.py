from ...game import Game
from ...kernel.verbs import register
from . import features, notation, players, rules, solving, worlds

register(rules.STATE, rules, features, worlds, solving)

GAME = Game(
    name="kakeya",
    title="Kakeya Toranpu",
    about="A whist game from Kakeya, Japan, for two or three teams of two.",
    unit="stones",
    value="stones won",
    state=rules.STATE,
    options=rules.OPTIONS,
    presets=rules.PRESETS,
    table=lambda options: (int(options["players"]), int(options["players"]) // 2),
    dealers=lambda options: int(options["players"]) // 2,
    hand_sizes=(13,),
    pays_from_total=True,
    solvable_tricks=8,
    notation=notation,
    strategies=players.STRATEGIES,
    columns=features.COLUMNS,
    decisions=features.DECISIONS,
    features=features.FEATURES,
)
