"""`learned` and `master`: how strong they are, and the blunders that they never make."""

import json
from itertools import product
from pathlib import Path

import pytest

import sim
from analysis import advise, compare
from benchmarks.learned_strength import beside_tuned
from sim.core.player import Lineup, built_in
from sim.games import find_game
from sim.games.kakeya.encoder import shortlist
from sim.games.mpourloto.encoder_history import read_history
from sim.notation.positions import typed_position
from sim.runner.batches import play_totals
from sim.runner.proofs import Prover
from sim.runner.spec import make_spec

from ..advice.tables import decisions
from ..marks import games_slow_but, slow

POSITIONS = Path(__file__).parent.parent / "data/positions"
BEYOND_DOUBT = 4  # standard errors
SEARCH_LEADS = {"kakeya": 0.83, "kanpai": 2.4, "tycoon": 3.9, "mpourloto": 21}  # see docs/strength.md
SHARES = {"kakeya": 4 / 5, "kanpai": 1, "tycoon": 4 / 5, "mpourloto": 2 / 3}
DEALS = {"kakeya": 4000, "kanpai": 80_000, "tycoon": 1000, "mpourloto": 6000}
SHORT_MATCHES = {
    "kakeya": {"stones": 1},
    "kanpai": {"rounds": 2},
    "tycoon": {"rounds": 2},
    "mpourloto": {"target": 200},
}

pytestmark = pytest.mark.filterwarnings("ignore:.* was trained with")


def move_of(player, table):
    return table.game.notation.write_move(table.ask(Lineup([built_in(table.game, player)])))


def recorded(name):
    return sim.replay(json.loads((POSITIONS / f"{name}.jsonl").read_text())).table


def assert_above(estimate, least):
    assert estimate.mean - BEYOND_DOUBT * estimate.error > least


@pytest.mark.parametrize("game", games_slow_but("kakeya", "mpourloto"))
def test_learned_has_its_share_of_the_lead_of_search_and_wins_more_matches(game):
    assert_above(
        compare(game, "learned", "tuned", deals=DEALS[game], seed=11).estimate,
        SHARES[game] * SEARCH_LEADS[game],
    )
    assert_above(compare(game, "learned", "tuned", matches=DEALS[game] // 10, seed=11).win_share, 0.5)


@pytest.mark.parametrize("game", ["kakeya", "mpourloto"])
def test_one_seat_gains_a_third_of_what_two_do(game):
    deals = 4 * DEALS[game]
    assert_above(beside_tuned(game, deals), compare(game, "learned", "tuned", deals=deals).difference / 3)


@pytest.mark.parametrize(
    ("game", "rules"),
    [("kakeya", "traditional"), ("kakeya", {"players": 6}), ("mpourloto", "traditional")],
    ids=str,
)
def test_learned_beats_heuristic_under_other_rules(game, rules):
    assert_above(compare(game, "learned", "heuristic", deals=1500, rules=rules).estimate, 0)


@pytest.mark.parametrize("player", ["learned", slow("master")])
@pytest.mark.parametrize(
    ("position", "moves"),
    [("tycoon-forced-out", {"JC JH"}), ("kakeya-deciding-face", {"JS"})],
)
def test_the_deciding_move_is_found(player, position, moves):
    assert move_of(player, recorded(position)) in moves


@pytest.mark.parametrize("player", ["learned", "master"])
def test_kanpai_is_not_ended_into_a_certain_loss(player):
    assert move_of(player, recorded("kanpai-behind")).startswith("discard")


def test_no_kanpai_match_is_ended_into_a_certain_loss_while_it_can_be_won():
    def lost_endings(player):
        lost = 0
        for record in sim.records("kanpai", player, matches=150, seed=12):
            table, ending = decisions(record)[-1], record["rounds"][-1]["moves"][-1]
            if ending.startswith("end") and table.view.stock_left and not Prover(table).is_match_decided():
                best = Prover(table).bounds(table.game.notation.read_move(ending)).ceiling
                lost += best < table.total[1 - table.seat] - table.total[table.seat]
        return lost

    assert lost_endings("learned") == 0 < lost_endings("tuned")


def test_no_forced_way_out_is_missed():
    def missed(player):
        lineup, count = Lineup(make_spec("tycoon", player).players), 0
        for record in sim.records("tycoon", "tuned", deals=25, seed=12):
            for table in decisions(record):
                prover, best = Prover(table), 30 - 10 * table.view.gone_out
                if any(prover.bounds(move).floor == best for move in table.choices()):
                    count += prover.bounds(table.ask(lineup)).floor < best
        return count

    assert missed("learned") == 0 < missed("tuned")


def test_four_sevens_are_kept_and_advice_knows_their_worth():
    keys = {"hand": "7H 7S 7D 7C AS", "turned": "8H"}
    assert move_of("learned", typed_position({"game": "mpourloto", "moves": "take H"} | keys).table) == "keep"
    options = advise("mpourloto", worlds=2000, **keys).options
    assert_above(next(one.value for one in options if one.move == "take H"), 0)


@pytest.mark.parametrize("name", ["learned", "master"])
@pytest.mark.parametrize("turned", ["KH", "AH"])
def test_the_seven_stays_in_a_run_of_five_whoever_took(name, turned):
    keys = {"game": "mpourloto", "hand": "7H 8H 9H 10H JH", "turned": turned, "dealer": 3}
    for seat, passes in product(range(3), range(8)):
        position = typed_position(keys | {"seat": seat, "moves": [*["pass"] * passes, "take H"]})
        assert move_of(name, position.table) == "keep"


def test_of_equal_cards_the_lowest_is_played():
    keys = {"game": "kakeya", "hand": "2C 3C 4C 5C 6C 7C 2D 3D 4D 5D 6D 7D 8D", "moves": "lead"}
    assert move_of("learned", typed_position(keys).table) in ("2C", "2D")


@pytest.mark.parametrize("game", games_slow_but("kanpai"))
def test_master_repeats_on_any_number_of_threads_and_is_not_learned(game):
    spec = make_spec(game, "master:budget=40,doubt=20", rules=SHORT_MATCHES[game], whole_match=True)
    totals = play_totals(spec, 20, 1)[0]
    assert totals == play_totals(spec, 20, 3)[0] != play_totals(spec.seating("learned"), 20, 1)[0]


@pytest.mark.parametrize("game", sim.GAMES)
def test_the_shipped_weights_are_small_and_say_how_they_were_made(game):
    folder, weights = (
        Path(sim.__file__).parent / "games" / game,
        built_in(find_game(game), "learned").strategy.weights,
    )
    assert (folder / "learned.weights").stat().st_size < 10**6
    beside = (folder / "learned.toml").read_text("utf-8")
    assert weights.commands and all(
        text in beside for text in (*weights.commands, weights.strength, weights.sha256)
    )


@pytest.mark.parametrize(
    ("moves", "kept"),
    [
        ("lead", "2C JC KC 3D 2H QH 4S"),
        ("lead,2H,AH,3H,4H,AC,3C,4C", "2C"),  # the trick is lost
        ("lead,2H,AH,3H,4H,7C,3C,4C", "2C 8C JC KC"),
        ("lead,2H,3H,AH,4H,AC,3C", "2C JC KC"),  # the partner wins it
    ],
)
def test_kakeya_leaves_the_higher_small_losers_unscored(moves, kept):
    keys = {"game": "kakeya", "hand": "2C 5C 8C JC KC 3D 6D 9D 2H 7H QH 4S 8S", "trumps": "S", "moves": moves}
    table = typed_position(keys).table
    view = table.game.plain_views.one(table.states)
    assert shortlist(view, sum(table.choices())) == sum(map(table.game.notation.read_move, kept.split()))


def history_in(**keys):
    table = typed_position({"game": "mpourloto", "seat": 1, **keys}).table
    view, write = table.game.plain_views.one(table.states), table.game.deck.write
    spades = table.game.deck.group("S")
    known, *manners, likely = read_history(view, (spades, spades, spades))
    return [set(write(cards).split()) for cards in (*known, *manners, *likely)]


def test_mpourlotos_network_is_told_how_each_card_was_played():
    moves = "take H, AS KS 8S 7S, AD 8D 9D 10H, 7C"
    *known, leads, thrown, fed, next_seat, partner, _ = history_in(
        hand="AS AD JH 9H 10C QC 8H KD", turned="10H", moves=moves
    )
    assert known == [{"KS", "8D"}, {"8S", "9D"}, {"7S", "10H", "7C"}]
    assert (leads, thrown, fed) == ({"AS", "AD", "7C"}, {"10H"}, {"8S", "9D"})
    assert next_seat == {"10S", "AS"} and len(partner) == 8  # only the king went to a lost trick


def test_from_memory_the_network_is_told_only_of_the_trick_on_the_table():
    told = history_in(hand="JH AS 7D 8C", trumps="H", taker=0, trick="KD", played={2: "AC"})
    assert told[:6] == [set(), set(), {"KD"}, {"KD"}, set(), set()]
