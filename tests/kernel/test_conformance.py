"""Every built-in game passes the conformance suite, under every preset and option."""

import pytest

from sim.conformance import CHECKS, ConformanceError, hidden_information, variants
from sim.conformance.suite import CHECKS_OF_PARTS, LANES
from sim.conformance.tables import positions
from sim.core import built_in
from sim.games import GAMES, find_game
from sim.games.tycoon import fast_play
from sim.kernel.lanes.players import lane_width

from ..marks import games_slow_but

pytestmark = pytest.mark.filterwarnings("ignore:.* was trained with")
QUICK_CHECKS = [*CHECKS[: -len(CHECKS_OF_PARTS)], CHECKS_OF_PARTS["sampling"]]
every_variant = pytest.mark.parametrize(
    ("game", "rules"), [(name, rules) for name in GAMES for rules in variants(find_game(name))], ids=str
)


@every_variant
@pytest.mark.parametrize("check", QUICK_CHECKS, ids=lambda check: check.__name__)
def test_a_game_conforms(check, game, rules):
    assert check(find_game(game), rules) >= 5


@pytest.mark.parametrize("game", games_slow_but("kanpai"))
def test_what_a_game_states_of_its_rules_is_true(game):
    """Other rule options are covered by the tests of proofs, positions, chances and the solver."""
    found = find_game(game)
    assert CHECKS_OF_PARTS["claims"](found, None, wanted=300) >= 300
    assert CHECKS_OF_PARTS["beliefs"](found, None) >= 50
    assert CHECKS_OF_PARTS["positions"](found, None) >= 50
    assert bool(CHECKS_OF_PARTS["features"](found, None)) == (game in ("kanpai", "mpourloto"))
    assert CHECKS_OF_PARTS["chances"](found, None) >= 1000
    assert bool(CHECKS_OF_PARTS["double_dummy"](found, None)) == bool(found.solvable)


@pytest.mark.slow
@pytest.mark.parametrize(
    "rules",
    [
        ["president", {"eleven_back": True, "pass_locks": True, "first_lead": "three-diamonds"}],
        {"jokers": 1, "eleven_back": True, "first_lead": "three-diamonds", "later_lead": "three-clubs"},
    ],
    ids=["president", "one joker"],
)
def test_tycoons_positions_and_proofs_hold_under_several_options_at_once(rules):
    assert CHECKS_OF_PARTS["claims"](find_game("tycoon"), rules, wanted=300) >= 300
    assert CHECKS_OF_PARTS["positions"](find_game("tycoon"), rules) >= 50


@every_variant
def test_lanes_give_the_results_of_play_one_by_one(game, rules, monkeypatch):
    monkeypatch.setenv("TEFUDA_LANES", str(lane_width() or 4))
    drops = f"book:{built_in(find_game(game), 'book').strategy.tips[0].switch}=false"
    tables = ["heuristic", "tuned", "expert", "notes"], ["random", "greedy"], ["book", drops]
    assert LANES(find_game(game), rules, tables)


def test_a_field_outside_its_limits_is_caught(monkeypatch):
    game = find_game("tycoon")
    monkeypatch.setitem(fast_play.LIMITS, "held", (0, 13))
    with pytest.raises(ConformanceError, match="`held` is 14, outside"):
        LANES(game, "default")


@pytest.mark.parametrize("game", GAMES)
def test_a_leak_of_one_card_through_the_legal_moves_is_caught(game, monkeypatch):
    given = hidden_information.given_to_the_player

    def leaky(table):
        """Withholds a move when the next seat holds one particular card."""
        moves, hidden = table.legal(), table.state.hands[(table.view.seat + 1) % len(table.total)]
        return given(table) | {"`legal`": moves & moves - 1 if hidden >> 12 & 1 else moves}

    monkeypatch.setattr(hidden_information, "given_to_the_player", leaky)
    with pytest.raises(ConformanceError, match="Hidden cards show in `legal`"):
        hidden_information.a_seat_cannot_tell_hidden_cards_apart(find_game(game), "default")


def test_kakeya_trumps_are_named_without_a_hand():
    table = next(positions(find_game("kakeya"), None, 0, 1))
    assert (table.view.hand, len(table.choices())) == (0, 4)
