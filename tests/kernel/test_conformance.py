"""What must hold for every registered game, under every preset and option."""

from collections import Counter
from dataclasses import replace
from functools import partial
from itertools import islice
from random import Random

import numpy as np
import pytest

import sim
from sim.core.player import Lineup
from sim.core.table import Table
from sim.games import GAMES, find_game
from sim.kernel.batch import SCORE, WINS
from sim.kernel.state import WHOLE_WIN
from sim.runner.batches import Play, Totals, play_totals
from sim.runner.spec import make_spec


def variants(game):
    """Each preset, and each option set alone to each of its other values (for a range, its least)."""
    yield from ["default", *game.presets]
    for option in game.options:
        values = [True, False] if isinstance(option.default, bool) else option.choices or [option.low]
        yield from ({option.name: value} for value in values if value != option.default)


def fast_players(game):
    """Players that look ahead are a thousand times slower, and have tests of their own."""
    return [strategy.name for strategy in find_game(game).strategies if not strategy.slow]


pytestmark = pytest.mark.filterwarnings("ignore:.* was trained with")
every_variant = pytest.mark.parametrize(
    ("game", "rules"), [(name, rules) for name in GAMES for rules in variants(find_game(name))], ids=str
)


def positions(spec, matches):
    """The table before every move of some matches. The caller must leave it as it is."""
    table, lineup = spec.new_table(), Lineup(spec.players)
    for number in range(matches):
        for _ in islice(table.deals(spec.seed, number), 3):
            while table.legal():
                yield table
                table.move(table.ask(lineup))
            table.settle()


def cards_everywhere(table):
    """The names of the cards in every pile and on the table."""
    state, view, deck = table.state, table.view, table.game.deck
    if "stock" in state.dtype.names:
        piles = [*state.hands[:2], view.pile, *(1 << bit for bit in state.stock[: view.stock_left].tolist())]
    elif "face_up" in view.dtype.names and state.hands[table.game.turned_pile]:
        piles = [*np.delete(state.hands, table.game.turned_pile), view.face_up]
    else:
        piles = [*state.hands, view.played]
    return Counter(name for pile in piles for name in deck.names(pile))


@every_variant
def test_cards_are_conserved(game, rules):
    spec = make_spec(game, "random", rules=rules, seed=1)
    deck = Counter(spec.game.deck.all_names)
    assert all(cards_everywhere(table) == deck for table in positions(spec, 2))


@every_variant
def test_only_listed_choices_are_allowed(game, rules):
    spec, chance = make_spec(game, "random", rules=rules, seed=2), Random(2)
    notation = spec.game.notation

    def kind(move):
        """In a game of sets, the listed choices stand for all their suits."""
        words = notation.write_move(move).split()
        return sorted(word.rstrip("CDHS") for word in words) if game == "tycoon" else move

    for table in positions(spec, 1):
        choices = table.choices()
        assert len(set(choices)) == len(choices) > 0
        assert all(
            table.allows(move) and notation.read_move(notation.write_move(move)) == move for move in choices
        )
        kinds = [kind(move) for move in choices]
        near_misses = [chance.choice(choices) ^ 1 << chance.randrange(63) for _ in range(12)]
        for move in [0, -1, -(1 << 63), *near_misses, *(1 << chance.randrange(63) for _ in range(6))]:
            assert not table.allows(move) or (move > 0 and move >> 58 == 0 and kind(move) in kinds)


@every_variant
def test_every_player_moves_legally_and_scores_add_up(game, rules):
    for player in fast_players(game):
        spec = make_spec(game, player, rules=rules, seed=3, whole_match=True)
        batch = Play(spec, outcomes=True, rows=True)(0, 200)
        rows, totals = batch.rows, batch.totals
        before = rows["total"] - rows["score"]
        assert (before[1:] == rows["total"][:-1])[rows["deal"][1:] > 0].all()
        assert (before[rows["deal"] == 0] == before[0]).all()
        last = np.append(rows["deal"][1:] == 0, True)
        assert (batch.outcomes[:, SCORE] == rows["total"][last]).all()
        assert (batch.outcomes[:, WINS].sum(axis=1) == WHOLE_WIN).all()
        assert totals.score == tuple(rows["total"][last].sum(axis=0))
        assert (totals.units, totals.deals, totals.moves) == (200, len(rows), rows["moves"].sum())


@every_variant
def test_batches_equal_play_step_by_step(game, rules):
    rows = Play(make_spec(game, "random", rules=rules, seed=4, whole_match=True), rows=True)(0, 20).rows
    deals = [
        deal
        for record in sim.records(game, "random", matches=20, rules=rules, seed=4)
        for deal in record["rounds"]
    ]
    assert [len(deal["moves"]) for deal in deals] == rows["moves"].tolist()
    assert [deal["score"] for deal in deals] == rows["score"][:, : len(deals[0]["score"])].tolist()


@every_variant
def test_results_do_not_depend_on_threads_or_chunks(game, rules):
    spec = make_spec(game, "random", rules=rules, seed=5, whole_match=True)
    whole = Play(spec)(0, 300).totals
    assert play_totals(spec, 300, 1)[0] == play_totals(spec, 300, 3)[0] == whole
    assert sum((Play(spec)(first, 100).totals for first in (0, 100, 200)), Totals()) == whole
    assert Play(replace(spec, seed=6))(0, 300).totals.checksum != whole.checksum


@pytest.mark.parametrize("game", GAMES)
def test_cards_do_not_depend_on_the_players(game):
    def hands(player):
        return [record["rounds"][0]["hands"] for record in sim.records(game, player, deals=20, seed=7)]

    assert hands("random") == hands("heuristic")


def with_hidden_cards_dealt_again(record, seat, chance):
    """The record with the last deal's unseen cards shuffled: not this seat's, or any named in a move."""
    deal = record["rounds"][-1]
    piles = [text.split() for text in [*deal["hands"], deal.get("stock", "")]]
    seen = {word for move in deal["moves"] for word in move.split()} | set(piles[-1][:1])
    places = [
        (pile, at)
        for pile in piles
        if pile is not piles[seat]
        for at, card in enumerate(pile)
        if card not in seen
    ]
    # Few moved cards are likelier to fit the moves made, and many to bring out a leak.
    moved = chance.sample(places, min(len(places), chance.choice([2, 4, 8, 99])))
    for (pile, at), card in zip(
        moved, chance.sample([pile[at] for pile, at in moved], len(moved)), strict=True
    ):
        pile[at] = card
    *hands, stock = map(" ".join, piles)
    return record | {"rounds": [*record["rounds"][:-1], deal | {"hands": hands, "stock": stock}]}


def openly_known(table):
    """What the rules show a seat apart from the moves: its own cards, and melds."""
    view = table.view
    melds = view.melded.tolist() if "melded" in view.dtype.names else None
    return view.seat, table.state.hands[view.seat], melds


def twin_tables(game, rules):
    """Pairs of tables that the seat to move cannot tell apart: by the same moves from other hidden cards."""
    chance = Random(8)
    for whole in sim.records(game, "random", matches=25, rules=rules, seed=8):
        *before, deal = whole["rounds"][: chance.choice([1, 2])]
        cut = {key: value for key, value in deal.items() if key != "score"}
        cut["moves"] = deal["moves"][: chance.randrange(len(deal["moves"]))]
        record = {"game": game, "rules": whole["rules"], "rounds": [*before, cut]}
        table = sim.replay(record).table
        try:
            other = sim.replay(with_hidden_cards_dealt_again(record, table.seat, chance)).table
        except sim.InputError:
            continue  # the moves made rule this world out
        if openly_known(table) == openly_known(other):
            yield table, other


def given_to_the_player(table, legal=Table.legal):
    """The legal moves, and then every field of the view."""
    return legal(table), [table.view[name].tobytes() for name in table.view.dtype.names]


def leaks_in_play(game, rules):
    """How often a seat is shown anything else when the piles that it cannot see change places, or go."""
    leaks = 0
    for table in positions(make_spec(game, "random", rules=rules, seed=9), 3):
        other, hands = table.copy(), table.state.hands
        hidden = [pile for pile in range(len(hands)) if pile != table.view.seat]
        for piles in (np.roll(hands[hidden], 1), 0):
            other.state.hands[hidden] = piles
            leaks += given_to_the_player(table) != given_to_the_player(other)
    return leaks


@every_variant
def test_a_seat_cannot_tell_hidden_cards_apart(game, rules):
    """A player is given nothing but the view and the moves, so these must be equal to the byte."""
    lineups = [Lineup(make_spec(game, player).players) for player in fast_players(game)]
    twins = list(twin_tables(game, rules))
    assert len(twins) >= 5
    for table, other in twins:
        assert given_to_the_player(table) == given_to_the_player(other)
        assert all(table.ask(lineup) == other.ask(lineup) for lineup in lineups)
    assert leaks_in_play(game, rules) == 0


@pytest.mark.parametrize("game", GAMES)
def test_a_leak_of_one_card_through_the_legal_moves_is_caught(game, monkeypatch):
    def leaky(table):
        """Withholds a move when the next seat holds one particular card."""
        moves, hidden = table.legal(), table.state.hands[(table.view.seat + 1) % len(table.total)]
        return moves & moves - 1 if hidden >> 12 & 1 else moves

    monkeypatch.setattr(f"{__name__}.given_to_the_player", partial(given_to_the_player, legal=leaky))
    assert leaks_in_play(game, "default") > 0


def test_kakeya_trumps_are_named_without_a_hand():
    table = next(positions(make_spec("kakeya", "random"), 1))
    assert (table.view.hand, len(table.choices())) == (0, 4)


@every_variant
def test_lanes_give_the_results_of_play_one_by_one(game, rules, both_paths):
    sides = make_spec(game, rules=rules).sides
    for names in (["heuristic", "tuned", "expert", "notes"], ["random", "greedy"] * 2):
        for whole_match, count in ((False, 700), (True, 290)):
            spec = make_spec(game, names[:sides], rules=rules, seed=4, whole_match=whole_match)
            plain, in_lanes = both_paths(spec, Play(spec, outcomes=True, rows=True), 3, count)
            assert (in_lanes.totals, in_lanes.deals_squared) == (plain.totals, plain.deals_squared)
            assert np.array_equal(in_lanes.outcomes, plain.outcomes)
            assert np.array_equal(in_lanes.rows, plain.rows)
