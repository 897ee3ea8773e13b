"""With its encoder in lanes, `learned` has the same scores, and so makes the same moves."""

import ctypes
from dataclasses import replace
from itertools import cycle

import numpy as np
import pytest

from sim.core.player import Lineup
from sim.kernel.lanes.passes import MAX_WIDTH
from sim.kernel.lanes.players import lane_width
from sim.network.features import DECISION
from sim.network.layout import BYTE_STEP, MAX_IN_BYTE
from sim.network.listing import LISTING, MAX_INPUTS, MAX_RUNS
from sim.notation import read_spec
from sim.notation.positions import typed_position
from sim.runner import Fork, Play, make_spec, path_taken
from sim.search.side_by_side import LEARNED_LANES

from ..advice.test_exact import duel
from ..learning.test_network import decision_of, learner_of

GAME = "mpourloto"
ODD_TYCOON = {"eleven_back": True, "pass_locks": True, "jokers": 1, "eight_stop": False}
pytestmark = pytest.mark.filterwarnings("ignore:.* was trained")


def weights_file(path, change, game=GAME):
    """Write the weights of `learned`, with a change to their rows."""
    weights = make_spec(game, "learned").players[0].strategy.weights
    network = weights.network.copy()
    change(network["rows"][0])
    path.write_bytes(replace(weights, data=network.tobytes()).as_bytes())
    return str(path)


def at_random(rows):
    """Give every input a weight, and many the largest that fit."""
    steps = np.random.default_rng(1).integers(-140, 141, rows.shape)
    rows[:] = (BYTE_STEP * steps).clip(-MAX_IN_BYTE, MAX_IN_BYTE)


def call(address, *arguments):
    numbers = [one.ctypes.data if isinstance(one, np.ndarray) else int(one) for one in arguments]
    return ctypes.CFUNCTYPE(*[ctypes.c_int64] * (1 + len(numbers)))(int(address))(*numbers)


@pytest.fixture
def compare_scores(tmp_path, monkeypatch):
    """Score decisions in lanes and one by one, with a random network. Return the last listing."""
    monkeypatch.setenv("TEFUDA_LANES", str(lane_width() or 4))

    def compare(game, rules, samples):
        spec = make_spec(game, weights_file(tmp_path / "a.weights", at_random, game), rules=rules)
        lineup = Lineup(spec.players)
        lineup.lanes(spec.views_with_rules())
        lanes = next(block[0] for block in lineup.blocks if block.dtype == LEARNED_LANES)
        listing, decision, width = np.zeros(1, LISTING), np.zeros(1, DECISION), lanes["width"]
        for group in samples.reshape(-1, width):
            views = group["seen"].copy()
            listing["views"][0, :width] = views.ctypes.data + views.itemsize * np.arange(width)
            listing["moves"][0, :width] = group["moves"]
            call(lanes["list_inputs"], listing, (1 << width) - 1)
            for lane in range(width):
                call(lanes["appraise_lane"], listing, lane, lanes["networks"][0], decision)
                plain = decision_of(game, group[lane : lane + 1], spec.players[0].strategy.weights.network)
                options = plain["options"]
                assert decision["options"] == options > 1
                for name in ("moves", "scores"):
                    assert np.array_equal(decision[name][0, :options], plain[name][:options])
        return listing[0]

    return compare


@pytest.mark.parametrize(
    ("game", "rules"),
    [(GAME, rules) for rules in (None, "traditional", "french")]
    + [("tycoon", rules) for rules in (None, "president", ODD_TYCOON)],
)
def test_each_option_has_the_same_score(game, rules, compare_scores):
    """Training's samples mix bids, swaps and cards, with rare melds and deals from memory among them."""
    compare_scores(game, rules, learner_of.__wrapped__(game, rules).samples)


def test_the_longest_tycoon_decisions_fit_one_listing(compare_scores):
    """Each loop runs as often as any lane needs, so these lanes have the most gifts and the most plays."""
    rules = {"later_lead": "three-clubs", "eleven_back": True, "pass_locks": True, "bankruptcy": False}
    all_unlike, ranked = "3C 3D 3S 4C 5C 6C 7C 8C 9C 10C JC QC KC AC 2C JK", "tycoon rich poor beggar"
    many_plays = "3C 3D 3S 4C 5C 6C 7C 8C 9C 10C QC KC JK JK"
    positions = [
        {"hand": all_unlike, "places": ranked, "got": "2C JK"},
        {"hand": many_plays},
        duel(many_plays, "AC AD"),
        {"hand": many_plays, "top": "JD"},
    ]
    tables = [typed_position({"game": "tycoon", "rules": rules, **keys}).table for keys in positions]
    assert [len(table.choices()) for table in tables[:3]] == [120, 43, 43]
    samples = np.zeros_like(learner_of("tycoon").samples, shape=MAX_WIDTH)
    for sample, table in zip(samples, cycle(tables)):
        sample["seen"], sample["moves"] = table.states["seen"][0], table.legal()
    listing = compare_scores("tycoon", rules, samples)
    assert 120 + 2 * 43 <= listing["runs"] < MAX_RUNS - 1
    assert listing["ends"][listing["runs"]] <= MAX_INPUTS


@pytest.mark.parametrize(
    ("game", "rules"),
    [(GAME, rules) for rules in (None, "traditional", {"target": 200, "sweep": 0, "undertrump": False})]
    + [("tycoon", rules) for rules in (None, "president", ODD_TYCOON | {"rounds": 5})],
)
def test_matches_are_the_same(game, rules, both_paths):
    spec = make_spec(game, "learned", rules=rules, whole_match=True)
    plain, in_lanes = both_paths(spec, Play(spec, rows=True), 3, 300)
    assert in_lanes.totals == plain.totals and np.array_equal(in_lanes.rows, plain.rows)


@pytest.mark.parametrize("game", [GAME, "tycoon"])
def test_each_seat_keeps_its_own_player(game, both_paths, tmp_path):
    """A random network throws many of Tycoon's duels away, unless the proofs stop it."""
    for rival in ("tuned", "casual", weights_file(tmp_path / "a.weights", at_random, game)):
        spec = make_spec(game, [rival, "learned"] * (2 if game == "tycoon" else 1))
        for count in (3, 600):
            plain, in_lanes = both_paths(spec, Play(spec), 0, count)
            assert in_lanes.totals == plain.totals, rival


@pytest.mark.parametrize(
    ("game", "start"),
    [
        (GAME, {"score": [900, 950]}),
        (GAME, {"hand": "JH 9H AS 10S 7D", "trumps": "H", "taker": 1, "trick": "7C"}),
        ("tycoon", {"hand": "3C 3D 3H 3S 5C 5D 5H 5S 9C 9D KC KD JK JK"}),  # a hand with very many plays
    ],
)
def test_forks_are_the_same(game, start, both_paths):
    spec = read_spec(game, "learned", whole_match=True, start=start)
    for decision in spec.game.decisions:
        plain, in_lanes = both_paths(spec, Fork(spec, decision), 2, 40)
        assert np.array_equal(in_lanes.rows, plain.rows) and in_lanes.moves == plain.moves > 0


@pytest.mark.parametrize("weight", [MAX_IN_BYTE + BYTE_STEP, -MAX_IN_BYTE - BYTE_STEP, 1])
def test_a_network_that_does_not_fit_bytes_plays_one_by_one(weight, tmp_path, monkeypatch):
    monkeypatch.setenv("TEFUDA_LANES", "4")
    spec = make_spec(GAME, weights_file(tmp_path / "a.weights", lambda rows: rows[7].fill(weight)))
    assert path_taken(spec) == (0, f"Played one deal at a time: {spec.players[0].name} cannot run in lanes.")


def test_a_slow_player_keeps_the_table_out_of_lanes(monkeypatch):
    monkeypatch.setenv("TEFUDA_LANES", "4")
    spec = make_spec(GAME, ["learned", "master"])
    assert path_taken(spec) == (0, "Played one deal at a time: master cannot run in lanes.")
