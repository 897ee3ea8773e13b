"""The check that a game's columns say what really happened."""

from ..core.game import Game
from ..core.rules import RulesLike
from ..runner.match import Match
from ..runner.spec import make_spec
from .tables import require, usual_lineup

DEALS, DEALS_OF_VARIANT = 1000, 40  # a rule may differ only in a rare case, such as a tie


def columns_agree_with_played_deals(game: Game, rules: RulesLike) -> int:
    if "contradiction" not in vars(game.own_features):
        return 0
    table, lineup = make_spec(game, "random", rules=rules).new_table(), usual_lineup(game, rules)
    for number in range(deals := DEALS if rules == "default" else DEALS_OF_VARIANT):
        match = Match.start(table, 17, number)
        match.deal_on()
        match.play_deal(lineup)
        deal = match.deals[0]
        assert deal.result
        states = [*game.plain_states.each(deal.trace().states[:-1]), game.plain_states.one(table.states)]
        problem = game.own_features.contradiction(deal.result.columns, states, deal.moves)
        require(not problem, problem)
    return deals
