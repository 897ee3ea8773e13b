"""The built-in players stand in the order that their names promise."""

import pytest

import sim
from analysis import compare
from sim.core.player import Lineup, built_in
from sim.notation.positions import typed_position
from sim.runner.batches import play_totals
from sim.runner.spec import make_spec

BEYOND_DOUBT = 4  # standard errors
LADDER = [("greedy", "random"), ("heuristic", "greedy"), ("tuned", "heuristic")]
GIVING = {"places": "tycoon rich poor beggar", "got": "2C 2D"}
MIDDLE = "9C 9D 10C 10D JC JD QC QD KC 2C 2D"
LOW = "3D 4C 4D 5C 5D 6C 6D 7D"
# For each switch: a position, the move without the tip, and the move with it.
TIPS = {
    "keep_sets": ({"hand": f"{LOW} 7H 9C 9D AH AS", "moves": "KC"}, "AH", "pass"),
    "give_singles": ({"hand": f"3D 4C 4D 5C {MIDDLE}", **GIVING}, "give 3D 4C", "give 3D 5C"),
    "keep_spade": ({"hand": f"3S 4C 5C 6C {MIDDLE}", **GIVING}, "give 3S 4C", "give 4C 5C"),
    "safe_joker": ({"hand": f"{LOW} 7H 9C 9D AH JK", "moves": "2C"}, "JK", "pass"),
    "hold_top": ({"hand": f"{LOW} 7H 9C 9D QS AH", "moves": "KC"}, "AH", "pass"),
    "save_eights": ({"hand": f"{LOW} 8C 9C 10D QS AH", "moves": "7C"}, "8C", "9C"),
    "singles_first": ({"hand": "3C 3D 4C 4D 5C 6C 6D 7C 7D 9C 9D QS AH"}, "3C 3D", "5C"),
    "revolt": ({"hand": "3C 4C 4D 5C 5D 6C 6D 6H 6S 7C 7D 9C AH"}, "3C", "6C 6D 6H 6S"),
}


def assert_beats(game, a, b, **size):
    lead = compare(game, a, b, seed=11, **size).estimate
    assert lead.mean > BEYOND_DOUBT * lead.error


@pytest.mark.parametrize("game", sim.GAMES)
@pytest.mark.parametrize(("a", "b"), LADDER)
def test_each_player_beats_the_one_below(game, a, b):
    assert_beats(game, a, b, deals=60_000 if a == "tuned" else 5000)


def test_tuned_beats_notes():
    assert_beats("tycoon", "tuned", "notes", matches=500)


@pytest.mark.slow
@pytest.mark.parametrize(
    ("game", "budget", "deals"),
    [("kakeya", 400, 200), ("kanpai", 1000, 9000), ("mpourloto", 400, 600), ("tycoon", 300, 60)],
)
def test_search_beats_tuned(game, budget, deals):
    assert_beats(game, f"search:budget={budget}", "tuned", deals=deals)


@pytest.mark.parametrize("game", sim.GAMES)
def test_search_repeats_on_any_number_of_threads(game):
    spec = make_spec(game, "search:budget=30")
    assert play_totals(spec, 12, 1)[0] == play_totals(spec, 12, 3)[0]


@pytest.mark.parametrize("tip", TIPS)
def test_each_tip_changes_the_move(tip):
    keys, without, with_tip = TIPS[tip]
    seats = {"seat": 1, "leader": 0} if "moves" in keys else {}
    table = typed_position({"game": "tycoon"} | keys | seats).table
    plain = built_in(table.game, "notes").with_settings(**dict.fromkeys(TIPS, False))
    moves = [table.ask(Lineup([player])) for player in (plain, plain.with_settings(**{tip: True}))]
    assert list(map(table.game.notation.write_move, moves)) == [without, with_tip]
