"""Cards, moves and numbers as people type them give the result of the plain form."""

import copy

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

import analysis
import sim
from sim.games import find_game
from sim.notation import typed_position

from .tables import view_of

LONG, SHORT = "QS 7S 6S 5S 2S 10H 6H JD 5D 2D KC 7C 3C", "JH 9H AS 10S 7D"
TYCOON = "3C 3H 5C 6C 6D 8C 9C JC JD QC KC AC 2C JK"
BY_RANK = "3C 3H 5 6 6 8 9 J J Q K A 2 JK"


@pytest.mark.parametrize(
    ("game", "typed", "plain"),
    [
        ("kakeya", "♠Q7652 ♥106 ♦J52 ♣K73", LONG),
        ("kakeya", "♠ Q 7 6 5 2 ♥ 10 6 ♦ J 5 2 ♣ K 7 3", LONG),
        ("kakeya", "♠Q 7 6 5 2 ♥10 6 ♦J-5-2 ♣K,7,3", LONG),
        ("kakeya", "Q7652.T6.J52.K73", LONG),
        ("kakeya", "N:q7652.106.j52.k73", LONG),
        ("kakeya", "SQ7652.HT6.DJ52.CK73", LONG),
        ("kakeya", "S: Q7652 / H: T6 / D: J52 / C: K73", LONG),
        ("kakeya", "Q7652♠ T6♥ J52♦ K73♣", LONG),
        ("kakeya", "AK..Q.", "AS KS QD"),
        ("kakeya", "-.AK.-.2", "AH KH 2C"),
        ("kakeya", "♠AK ♥— ♦Q ♣ void", "AS KS QD"),
        ("kakeya", "S.HJK.D.C2", "JH KH 2C"),
        ("mpourloto", "Jh9hAsTs7d", SHORT),
        ("mpourloto", "JH、9H、AS、10S、7D", SHORT),
        ("mpourloto", "JH|9H/AS-10S+7D.", SHORT),
        ("mpourloto", "['JH', '9H', 'AS', '10S', '7D']", SHORT),
        ("mpourloto", "（JH，9H）【AS】{10S} 「7D」", SHORT),
        ("mpourloto", "J❤️ 9❤️ A♠️ 10♠️ 7♦️", SHORT),
        ("mpourloto", "J♥️9️⃣♥️🅰️♠️🔟♠️7️⃣♦️", SHORT),
        ("mpourloto", "🂻🂹🂡🂪🃇", SHORT),
        ("mpourloto", "🂽 🃞", "QH KC"),
        ("mpourloto", "ＪＨ　９Ｈ　ＡＳ　１０Ｓ　７Ｄ", SHORT),
        ("mpourloto", "JΗ 9Н ΑS ΤS\u200b 7D", SHORT),
        ("mpourloto", "jack of hearts, 9 hearts, Ace of Spades, ten ♠, 7 d", SHORT),
        ("tycoon", BY_RANK, TYCOON),
        ("tycoon", "3C3HJK🃏", "3C 3H JK JK"),
        ("tycoon", "55 1010 joker", "5C 5D 10C 10D JK"),
        ("tycoon", "2A.K.. JK", "2S AS KH JK"),
        ("kanpai", "Jan-H, 01K, sept T, August Hikari, 12月カス", "1H 1K 9T 8H 12K"),
        ("kanpai", "1K11H2k Ｈ８ 8Τ", "1K 11H 2K 8H 8T"),
    ],
)
def test_cards_as_people_type_them(game, typed, plain):
    assert analysis.cards(game, typed) == analysis.cards(game, plain)


@pytest.mark.parametrize(
    ("game", "typed", "words"),
    [
        ("mpourloto", "JH 9 AS", "9 alone does not say which"),
        ("mpourloto", "JH 9H S", "'S' is not a card of this game: it has no rank"),
        ("mpourloto", "JH AΣ", "'Σ' (U+03A3, Greek capital letter sigma)"),
        ("mpourloto", "JH 🂼", "Playing card knight of hearts"),
        ("mpourloto", "♠A2", "the deck has no 2S"),
        ("kakeya", "Q7652.T6.J52", "a hand in PBN has four"),
        ("kakeya", "11H", "'11H' is not a card"),
        ("tycoon", "♠3JK", "JK may be a joker, or a jack and a king"),
        ("tycoon", "♠Q 7", "it may be of that suit or any"),
        ("tycoon", "5 5 5 5 5", "more than four"),
        ("kanpai", "13K", "'13K' is not a card"),
        ("kanpai", "Feb-H", "the deck has no 2H"),
    ],
)
def test_what_is_ambiguous_or_no_card_is_refused_with_its_cause(game, typed, words):
    with pytest.raises(sim.InputError) as refusal:
        analysis.cards(game, typed)
    assert words in str(refusal.value)


@settings(max_examples=300, derandomize=True, deadline=None)
@given(st.sampled_from(sim.GAMES), st.text("♠♥SHDCJKQAT0123789 .,-[]:é", max_size=14))
def test_any_text_gives_cards_or_a_message(game, text):
    deck = find_game(game).deck
    try:
        wanted = deck.wanted(text)
    except sim.InputError:
        return
    assert all(0 < cards <= deck.mask for cards in wanted)


BIDS = {"game": "mpourloto", "hand": SHORT, "turned": "8H", "seat": 3}
SHED = {"game": "tycoon", "hand": TYCOON}
GIN = {"game": "kanpai", "hand": "1K 1H 2K 2T 3K 3H 4K 4R 8K 9K", "turned": "8H"}
PLAYED = {"game": "mpourloto", "hand": f"{SHORT} KH 8C QD", "turned": "8H"}


@pytest.mark.parametrize(
    ("keys", "typed", "plain"),
    [
        *[
            (BIDS, {"moves": moves}, {"moves": "pass, pass"})
            for moves in [
                "Pass Pass",
                "P, P",
                "p p",
                "['pass', 'pass']",
                "1: P 2: P",
                "[1] pass [2] pass",
                "ΡΑSS、ｐ",
            ]
        ],
        (PLAYED, {"moves": "take ❤️ J♥7♥T♥8♥"}, {"moves": "take H, JH, 7H, 10H, 8H"}),
        (BIDS, {"seat": "３", "score": "９２９，９５１"}, {"score": [929, 951]}),
        (SHED, {"moves": "6C 6D Pass P pass"}, {"moves": "6C 6D, pass, pass, pass"}),
        (SHED, {"moves": "[[6C,6D], [7C,7D], p, p]"}, {"moves": "6C 6D, 7C 7D, pass, pass"}),
        (SHED, {"hand": BY_RANK, "moves": "6 6, 7 7, P, P"}, {"moves": "6C 6D, 7C 7D, pass, pass"}),
        (
            GIN,
            {"moves": "take discard Sep-K draw discard 05K"},
            {"moves": "take, discard 9K, draw, discard 5K"},
        ),
    ],
)
def test_moves_and_numbers_as_people_type_them(keys, typed, plain):
    assert view_of(typed_position(keys | typed).table) == view_of(typed_position(keys | plain).table)


def by_rank(text):
    return " ".join(
        word if word in ("JK", "3S", "3C", "pass", "give") else word[:-1] for word in text.split()
    )


def test_a_tycoon_record_by_rank_alone_plays_the_same():
    for record in sim.records("tycoon", "tuned", matches=10):
        typed = copy.deepcopy(record)
        for deal in typed["rounds"]:
            deal["hands"], deal["moves"] = ([*map(by_rank, deal[key])] for key in ("hands", "moves"))
        assert sim.replay(typed).as_dict()["total"] == record["total"]


@pytest.mark.parametrize("whole", [True, False])
def test_a_tycoon_position_by_rank_alone_leaves_the_same_ranks(whole):
    for record in sim.records("tycoon", "tuned", deals=6):
        [deal], tables = record["rounds"], []
        sim.replay(record, lambda table, _, tables=tables: tables.append(table))
        for place in range(5, len(tables), 9):
            table, deck = tables[place], tables[place].game.deck
            held = deck.write(table.view.hand)
            if not whole and len(held.split()) > 12:
                continue
            keys = {"game": "tycoon", "seat": table.seat, "leader": tables[0].seat}
            keys["sizes"] = [len(hand.split()) for hand in deal["hands"]]
            keys["hand"] = by_rank(deal["hands"][table.seat] if whole else held)
            view = typed_position(keys | {"moves": [*map(by_rank, deal["moves"][:place])]}).known
            assert by_rank(deck.write(view.hand)) == by_rank(held)
            assert by_rank(deck.write(view.played)) == by_rank(deck.write(table.view.played))


@pytest.mark.parametrize(
    ("hand", "moves", "words"),
    [
        (BY_RANK, "", "3S not seen and 3C in your hand"),
        (BY_RANK.replace("3C 3H", "3 3"), "", "3S not seen and 3C in your hand"),  # it leads, so it has 3C
        (BY_RANK, "JK, 3, 4, P, P", "3S gone"),
    ],
)
def test_it_says_what_it_assumed_of_the_two_threes(hand, moves, words):
    assert words in " ".join(typed_position({"game": "tycoon", "hand": hand, "moves": moves}).assumed)


def test_a_three_without_a_suit_is_ambiguous_in_a_deal(tefuda):
    assert "3C and 3S apart" in tefuda("simulate", "tycoon", "--fix", "0=3 5", "--deals", 1).refusal
