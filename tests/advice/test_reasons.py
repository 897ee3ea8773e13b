"""The reasons, and where the cards lie: both come from the dealings."""

import re

import pytest

from analysis import advise


def reasons(game, **keys):
    return {option.move: option.reason for option in advise(game, players="tuned", **keys).options}


def test_a_reason_gives_the_chance_that_a_tycoon_card_holds():
    """Only a joker beats the two. One is gone, and the other is among 11 of the 48 unplaced cards."""
    found = reasons("tycoon", hand="2H 4D", top="AS", held="2,4,4,3", gone="JK", worlds=4000)
    assert 100 * (1 - 11 / 50) - 3 < int(re.match(r"gets you the next lead (\d+)%", found["2H"])[1]) < 100
    assert found["pass"] == "very likely lets another seat lead"


def test_a_kakeya_reason_names_the_cards_at_stake():
    found = reasons("kakeya", hand="AH 3H 2C 2D", trick="KH QH JH", trumps="S", won="5,4", worlds=500)
    assert found["AH"].startswith("wins the trick, with KH, QH and JH in it")
    assert found["3H"] == "lets them have KH, QH and JH"


def test_a_mpourloto_pass_is_explained_by_the_hand_and_never_by_a_contract_that_it_has_not():
    found = reasons("mpourloto", hand="JS 9S AS 7C 8D", turned="JH", worlds=1000)
    assert found["pass"].startswith("lets you take spades in round two")
    assert "makes the contract" not in found["pass"]
    assert found["take H"] == "makes a trump of JH, which they stand to get"


def test_the_unseen_cards_lie_where_they_can(tefuda):
    keys = {"hand": "AKQJ.AKQ.AKQ.AK", "gone": "QC 2C 4C 3D", "trick": "2H 2D", "void": "1=C"}
    keys |= {"players": "tuned", "worlds": 2}
    cards = advise("kakeya", **keys).cards.set_index(["card", "place"])["share"]
    assert cards.groupby("card").sum().tolist() == pytest.approx([1] * 34)
    assert cards["3C", "seat 1"] == cards["3H", "seat 3"] == 0
    flags = [word for key, value in keys.items() for word in (f"--{key}", value)]
    assert "seat 3 H" in tefuda("advise", "kakeya", *flags, "--cards").out
    assert len(tefuda("advise", "kakeya", *flags, "--cards", "--json").json["cards"]) == 3 * 34


def test_a_notebook_shows_the_hand_and_a_chart():
    html = advise("mpourloto", hand="7C 8C 7D 9S QS", turned="JH", worlds=200)._repr_html_()
    assert (html.count('<svg class="card'), html.count('<svg viewBox="-4')) == (5, 2)
    assert 'aria-label="queen of spades"' in html


@pytest.mark.parametrize(
    ("game", "keys", "move", "words"),
    [
        (
            "mpourloto",
            {"hand": "AH KH QH 7C 8D", "turned": "8H"},
            "take H",
            "gives you trumps without JH and 9H",
        ),
        ("kakeya", {"hand": "JH 4H 3H", "trick": "KH 2H AH", "won": "4,3"}, "JH", "puts the jack on a trick"),
        (
            "kanpai",
            {"hand": "2R 2K 2K 3H 3K 4T 4K 8H 8T 11H 12H"},
            "discard 2K",
            "spare third card of February",
        ),
    ],
)
def test_a_reason_speaks_of_the_cards(game, keys, move, words):
    found = reasons(game, worlds=400, **keys)
    assert words in found[move], found


def test_a_mpourloto_pass_is_given_the_odds_of_the_best_take_alone():
    keys = {"hand": "QC AD QD 9D 9S", "turned": "9H", "moves": "P P P P", "worlds": 1000}
    best, rival, *_ = advise("mpourloto", **keys).options
    assert (best.move, rival.move) == ("pass", "take D")
    assert "diamonds, where you would lack JD" in best.reason
    assert all(fact.change.worse < 0.45 for fact in best.facts if fact.reason.name == "FAILS")


@pytest.mark.parametrize(
    ("game", "keys"),
    [
        ("mpourloto", {"hand": "7H 8H 9H 10H JH", "turned": "AH"}),
        ("kanpai", {"hand": "1K 3K 4T 5T 6T 8H 11T 11R 12H 12K", "top": "4K"}),
    ],
)
def test_the_best_move_has_a_reason_though_no_rival_is_clearly_worse(game, keys):
    advice = advise(game, players="tuned", worlds=4, **keys)
    assert advice.near and advice.reason
