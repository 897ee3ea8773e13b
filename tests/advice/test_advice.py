"""Advice: from typed positions and from records, and from nothing that the seat could not see."""

import copy
import json
import shlex
from math import hypot

import pytest

import sim
from analysis import advise
from sim.notation.positions import typed_position

from .tables import decisions, view_of

BID = 'mpourloto --turned 8H --seat 1 --hand "JH 9H AS 10S 7D"'
KAKEYA_HAND = "AS KS 7S 2S QH 9H 4H AD 8D 3D JC 6C 5C"
KANPAI_HAND = "1K 1H 2K 2T 3K 3H 4K 4R 5K 5T"
TYCOON_HAND = "3C 3H 5D 6S 6H 8C 9D JC JS QH KD AS 2H JK"


def cut(record, moves):
    """A lone deal's record, stopped after so many moves."""
    record = copy.deepcopy(record)
    deal = record["rounds"][0]
    del deal["moves"][moves:], deal["score"], record["total"]
    return record


def as_typed(record, tables, place):
    """What the seat to move would write down."""
    (table := tables[place]).legal()
    moves = map(table.game.notation.read_move, record["rounds"][0]["moves"])
    plies = list(zip(tables[:place], moves, strict=False))
    return {"game": record["game"], **table.game.position_builder.keys_from_moves(table, plies)}


@pytest.mark.parametrize("game", sim.GAMES)
def test_a_typed_position_is_what_the_seat_of_a_record_sees(game):
    for record in sim.records(game, "tuned", deals=8):
        tables = decisions(record)
        for place in range(1, len(tables), 3):
            typed, seen = (
                view_of(typed_position(as_typed(record, tables, place)).table),
                view_of(tables[place]),
            )
            if game == "kakeya":  # a typed position may be of any deal
                typed["deal"] = [0]
            assert typed == seen


@pytest.mark.parametrize(
    ("line", "best"),
    [
        ('mpourloto --turned 8H --hand "JH 9H AH 10H AS" --moves pass,pass,pass,pass', "take H"),
        ('mpourloto --turned JH --hand "7C 8C 7D 9S QS"', "pass"),
        (f'kanpai --hand "{KANPAI_HAND} 9K" --stock-left 12', "end 9K"),
        ('kanpai --hand "1K 1H 2K 2T 3K 3H 4K 4R 8K 9K" --top 8H', "take"),
        (f'kakeya --hand "{KAKEYA_HAND}" --trumps H --moves "lead, 5C 2C KC 3C, 2D 7D"', None),
        (f'tycoon --hand "{TYCOON_HAND}"', None),
    ],
)
def test_options_come_best_first_with_their_intervals(tefuda, line, best):
    options = tefuda("advise", *shlex.split(line), "--worlds", 1000 if best else 100, "--json").json[
        "options"
    ]
    values = [option["value"] for option in options]
    assert values == sorted(values, reverse=True)
    assert all(option["low"] <= option["value"] <= option["high"] for option in options)
    assert [option["gap"] for option in options] == pytest.approx([values[0] - value for value in values])
    assert best in (None, options[0]["move"])


def test_cards_are_read_as_people_type_them():
    spellings = ["JH 9H AS 10S 7D", "jh,9h, as ,TS;7d", "♥J 9♥ A♠ ♠10 7♦️"]
    assert len({advise("mpourloto", hand=hand, turned="8h", worlds=50).sentence for hand in spellings}) == 1


@pytest.mark.parametrize(
    ("line", "groups"),
    [
        ('kakeya --hand "♣23456789TJ ♦234" --leader 0', ["2C/3C/4C/5C/6C/7C/8C/9C/10C", "2D/3D/4D", "JC"]),
        ('kakeya --hand "AS KS QS" --trumps S', ["AS", "QS/KS"]),  # the Rensho stands alone
        ('kakeya --hand "5H 7H 9H" --gone 6H', ["5H/7H", "9H"]),  # the eight may not be gone
        ('kakeya --hand "5H 7H" --trick 6H', ["5H", "7H"]),
        ('mpourloto --hand "7H 9H 7S 9S" --gone "8H 8S" --trumps H --taker 1', ["7H", "7S/9S", "9H"]),
        ('kakeya --hand "5H 7H" --trick "6H KH"', ["5H/7H"]),
        ('kakeya --hand "2H 3H KH 2D 3D KD 2C 3C KC" --trumps H', ["2C/3C", "2D/3D"]),  # AC is the Rensho
        ('kakeya --hand "2H 3H KH 2D 3D KD 2C"', ["2D/2H/3D/3H", "KD/KH", "2C"]),
        ('kakeya --hand "2H 3H KH 2D 3D KD" --void 1=D', ["2D/3D", "2H/3H"]),
        ('mpourloto --hand "JH 9H AH 8S 8C" --turned 8D --moves "P P P P"', ["take C/S", "take D"]),
        ('mpourloto --hand "KS 7C 7H" --gone "789TJQA♠ 8TJQKA9♣" --trumps H --taker 1', ["KS", "7C", "7H"]),
        ('mpourloto --hand "8S 7C 7H" --gone "79TJQKA♠ 8TJQKA9♣" --trumps H --taker 1', ["7C/8S", "7H"]),
        ('tycoon --hand "4 A 2" --gone "A A A 2 2 2"', ["4C", "AC/2C"]),
        ('tycoon --hand "4 A 2" --gone "A A A 2 2"', ["AC", "2C"]),
        ('tycoon --hand "7 8 9" --gone "7 7 7 8 8 8 9 9 9"', ["7C/9C", "8C"]),
        ('kanpai --hand "1K 1H 2K 2T 3K 3H 4K 8K 5K 6K 7K" --gone 7T', ["discard 4K/5K/6K", "discard 7K"]),
    ],
)
def test_equal_cards_are_one_option_in_the_text_and_each_their_own_in_json(tefuda, line, groups):
    command = ["advise", *shlex.split(line), "--worlds", 50, "--all"]
    text, options = tefuda(*command).out, tefuda(*command, "--json").json["options"]
    assert [group for group in groups if f"\n{group} " not in text] == []
    values = {option["move"]: option["value"] for option in options}
    assert all(values[move] == option["value"] for option in options for move in option["equal"])


def test_a_gap_too_small_to_matter_leaves_a_move_nearly_as_good():
    """The first seat can pass, and still take hearts in the second round."""
    second = advise("mpourloto", hand="JH 9H AH 10H AS", turned="8H", players="tuned").options[1]
    assert second.close
    assert second.gap.low > 0


@pytest.mark.parametrize("game", ["kakeya", "kanpai", "tycoon"])
def test_advice_on_a_record_ignores_its_hidden_cards(tefuda, game, tmp_path):
    record = cut(next(sim.records(game, seed=3)), 2 * (game == "kakeya"))
    other, seat = copy.deepcopy(record), sim.replay(record).table.seat
    deal = other["rounds"][0]
    if game == "kanpai":
        turned, *stock = deal["stock"].split()
        deal["hands"][1 - seat], stock[:10] = " ".join(stock[:10]), deal["hands"][1 - seat].split()
        deal["stock"] = " ".join([turned, *stock])
    else:
        a, b = (deal["hands"][(seat + step) % 4].split() for step in (1, 2))
        a[:5], b[:5] = b[:5], a[:5]
        deal["hands"][(seat + 1) % 4], deal["hands"][(seat + 2) % 4] = " ".join(a), " ".join(b)
    (file := tmp_path / "other.jsonl").write_text(json.dumps(other))
    assert tefuda("advise", file, "--worlds", 200, "--json").json == advise(record, worlds=200).as_dict()


@pytest.mark.parametrize(
    "keys", [{"leader": 3, "moves": "KH"}, {"moves": "3: KH"}, {"leader": 3, "moves": "partner, KH"}]
)
def test_kakeyas_leader_is_the_seat_that_leads(keys):
    advice = advise("kakeya", hand=KAKEYA_HAND, worlds=2, **keys)
    assert {option.move for option in advice.options} == {"QH", "9H", "4H"}


def test_the_tycoon_may_give_back_one_of_two_jokers():
    keys = {"places": "poor tycoon rich beggar", "got": "JK JK", "gave": "6H JK", "moves": "3: 4H, 0: 5H"}
    advice = advise("tycoon", hand="3D 3S 5D 6S 9D 9H 9S 10S JH QC KH AD JK", seat=1, worlds=2, **keys)
    assert "JK" in {option.move for option in advice.options}


def test_the_match_score_does_not_change_a_deals_values():
    for record in sim.records("kanpai", "random,tuned", matches=3):
        last = cut({**record, "rounds": record["rounds"][-1:]}, 4)
        whole = {**last, "rounds": record["rounds"][:-1] + last["rounds"]}
        assert advise(whole, goal="deal", worlds=200).options == advise(last, worlds=200).options


def test_advice_does_not_depend_on_threads():
    one, three = (advise("tycoon", hand=TYCOON_HAND, worlds=100, workers=n).as_dict() for n in (1, 3))
    assert one == three


@pytest.mark.parametrize(
    ("line", "words"),
    [
        (BID.replace("7D", "JH"), "JH appears twice"),
        (BID.replace(" 7D", ""), "4 cards"),
        (BID.replace("7D", "2D"), "'2D' is not a card"),
        (BID.replace("7D", "8H"), "8H is already in your hand"),
        (BID.replace("--turned 8H", ""), "'turned'"),
        (f"{BID} --moves pass", "seat 2's turn"),
        (f"{BID} --stock-left 3", "stock_left"),
        (f'{BID} --moves "take S"', "illegal"),
        (f'kanpai --hand "{KANPAI_HAND}"', "top discard"),
        (f'kanpai --hand "{KANPAI_HAND}" --top 6T --stock-left 0', "from 1 to"),
        (f'kanpai --hand "{KANPAI_HAND}" --top 6T --moves "draw, discard 12K"', "'dealer'"),
        (f'kakeya --hand "{KAKEYA_HAND}" --leader 2 --moves lead', "seat 2 would not lead"),
        (f'tycoon --hand "{TYCOON_HAND}" --moves "4S 4D"', "'leader'"),
        (f'kanpai --hand "{KANPAI_HAND} 9K" --stock-left 40', "from 0 to"),
        (f'kakeya --hand "{KAKEYA_HAND}" --moves "lead, 5C, AS"', "AS is already in your hand"),
        (f'kakeya --hand "{KAKEYA_HAND}" --moves "lead, JC 2D 2C 3C, 5C 4C"', "shown out of clubs"),
        (f'tycoon --hand "{TYCOON_HAND}" --moves "5D, 4C"', "illegal"),
        (f'tycon --hand "{TYCOON_HAND}"', "Did you mean 'tycoon'"),
    ],
)
def test_a_half_understood_position_is_refused_by_name(tefuda, line, words):
    assert words in tefuda("advise", *shlex.split(line)).refusal


def test_a_finished_record_is_sent_to_review():
    with pytest.raises(sim.InputError, match="tefuda review"):
        advise(next(sim.records("kanpai")))


@pytest.mark.parametrize("score", [None, "0,0,0,0"])
def test_beaten_options_drop_out_and_keep_a_true_value(score):
    keys = {"hand": TYCOON_HAND, "players": "tuned", "score": score}
    raced, full = advise("tycoon", **keys), advise("tycoon", worlds=2500, seed=1, **keys)
    truths, goal = {option.move: option for option in full.options}, "win" if score else "value"
    assert {option.value.n for option in full.options} == {2500}
    assert raced.options[0].value.n > 4 * raced.options[-1].value.n
    means = [getattr(option, goal).mean for option in raced.options]
    assert means == sorted(means, reverse=True)
    for option in raced.options:
        found, truth = getattr(option, goal), getattr(truths[option.move], goal)
        assert abs(found.mean - truth.mean) < 4 * hypot(found.error, truth.error)
