from sim.core.player import Lineup
from sim.runner.double_dummy import tricks_left
from sim.runner.spec import make_spec


def dealt_tables(game, players="random", rules=None, seed=0):
    """Endless deals, each with the lineup that plays it."""
    spec = make_spec(game, players, rules=rules)
    lineup = Lineup(spec.players)
    for number in range(10**6):
        table = spec.new_table()
        table.start_match(seed, number)
        table.shuffle()
        table.start_deal()
        yield table, lineup


def endings(game, cards, players="random", rules=None, seed=0):
    """Endless positions with this many cards still to play."""
    for table, lineup in dealt_tables(game, players, rules, seed):
        deck = table.game.deck.mask
        while table.legal() and (not tricks_left(table) or (deck & ~table.view.played).bit_count() > cards):
            table.move(table.ask(lineup))
        if table.legal():
            yield table


def minimax(table, side):
    """The deal's worth to a side, by trying every line to the end."""
    choices = table.choices()
    if not choices:
        table.settle()
        return table.worth(side)
    best = max if table.seat % table.view.sides == side else min
    return best(worths_by_minimax(table, choices, side))


def worths_by_minimax(table, choices, side):
    saved, worths = table.states.tobytes(), []
    for move in choices:
        table.move(move)
        worths.append(minimax(table, side))
        table.states.view("u1").data[:] = saved
    return worths
