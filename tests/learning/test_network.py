"""The network's arithmetic and its gradient, against slow and obvious numpy."""

import ctypes
from dataclasses import replace
from functools import cache
from pathlib import Path

import numpy as np
import pytest

import sim
from sim.core.player import Lineup
from sim.games.kakeya.encoder import shortlist
from sim.kernel.jit import call_compiled
from sim.network import layout
from sim.network.features import DECISION, OPTION_ROWS
from sim.network.layout import CEILING, ONE, ROWS, RULE_ROWS, SCORE_ONE
from sim.network.weights import Progress, Weights
from sim.runner.spec import make_spec
from sim.search.learned import listing_address, network_links
from sim.training import descent
from sim.training.recipe import BATCH, Schedule
from sim.training.trainer import Trainer

VIEW_INPUTS, OPTION_INPUTS = 42, 21  # the most that cannot overflow
VERSION_1 = Path(__file__).parent.parent / "data/weights-v1.weights"


@cache
def learner_of(game, rules=None):
    """A learner whose samples are decisions from real play."""
    spec = make_spec(game, "tuned", rules=rules)
    return Trainer([spec], None, 1, True).learners[0]


def decision_of(game, sample, network):
    """The scores of the sample's options, and their lists of inputs."""
    spec, decision = make_spec(game, "tuned"), np.zeros(1, DECISION)
    lineup, width = Lineup(spec.players), network["mixers"].shape[2]
    view, moves = sample["seen"].copy(), int(sample["moves"][0])
    if game == "kakeya":
        (states := spec.new_states())["seen"] = view
        moves = shortlist(spec.game.plain_views.one(states), moves)
    for address in (
        network_links(spec.game, lineup, network, False)["appraise"],
        listing_address(spec.game, width, network["rows"].shape[1]),
    ):
        code = ctypes.CFUNCTYPE(*[ctypes.c_int64] * 6)(address)
        code(view.ctypes.data, moves, 0, network.ctypes.data, decision.ctypes.data)
    return decision[0]


def rounded(floats):
    network = layout.blank_network(floats.shape[1] // 2)
    call_compiled(descent.round_into, "kanpai", floats, network, 1)
    return network


def inputs_of(decision):
    return np.split(decision["inputs"], decision["starts"][: decision["options"] + 1])[:-1]


def obvious_scores(floats, decision, flags=(), whole=np.floor):
    width = floats.shape[1] // 2
    rows, mixer = floats[:ROWS] * float(ONE), floats[ROWS:].reshape(-1, width, 2 * width)[decision["stage"]]
    view, *options = inputs_of(decision)
    wide = rows[[*view, *(RULE_ROWS + flag for flag in flags)]].sum(axis=0, dtype=float).clip(0, CEILING)
    context = whole(mixer.astype(float) @ wide).clip(-layout.MAX_CONTEXT, layout.MAX_CONTEXT)
    summed = np.array([rows[option].sum(axis=0, dtype=float) for option in options])
    return ((context + summed[:, :width]).clip(0, CEILING) * summed[:, width:]).sum(axis=1)


@pytest.mark.parametrize("width", [32, 64])
@pytest.mark.parametrize("times", [1, 20, 1e6], ids=["small", "clipped", "all at the limit"])
def test_whole_numbers_give_the_exact_score(times, width):
    floats = descent.random_floats(1, width) * times
    floats = abs(floats) if times > 100 else floats
    floats[:ROWS] = floats[:ROWS].clip(-layout.MAX_ROW, layout.MAX_ROW)
    floats[ROWS:] = floats[ROWS:].clip(-layout.MAX_MIXER, layout.MAX_MIXER)
    network, samples = rounded(floats), learner_of("kanpai").samples
    for number in range(10):
        decision = decision_of("kanpai", samples[number : number + 1], network)
        found = decision["scores"][: decision["options"]].tolist()
        assert len(found) > 1 and found == obvious_scores(descent.as_floats(network), decision).tolist()


# Not every sample serves: a unit that lies just where it is clipped has no one slope.
@pytest.mark.parametrize("number", range(5))
def test_the_gradients_are_those_of_the_scores_with_the_rows_of_the_rule_options(number):
    learner, flags = learner_of("kakeya", "traditional"), [1]
    width = make_spec("kakeya").game.encoding.width
    floats = descent.random_floats(2, width)
    floats[RULE_ROWS:ROWS] = floats[: ROWS - RULE_ROWS]
    floats = descent.as_floats(network := rounded(floats))
    errors = np.zeros((len(learner.samples), 4))
    errors[number, :2] = 1.0, -0.5
    learner.gradients[:] = 0
    learner.prepare(floats, Schedule())
    learner.backpropagate(errors)
    sample = learner.samples[number : number + 1]
    decision, picks = decision_of("kakeya", sample, network), sample[0]["picks"][:2]
    assert decision["scores"][picks].tolist() == obvious_scores(floats, decision, flags)[picks].tolist()
    view, *options = inputs_of(decision)
    mixer = ROWS + decision["stage"] * width + np.arange(width)
    for rows in (view, np.concatenate(options), mixer, [RULE_ROWS + 1]):
        step = np.zeros(floats.shape)
        step[rows] = 1e-6 * np.sign(learner.gradients[rows])
        up, down = (obvious_scores(floats + sign * step, decision, flags, np.positive) for sign in (1, -1))
        expected = (up - down)[picks] @ errors[number, :2] / (2 * SCORE_ONE)
        assert expected > 0 and expected == pytest.approx((learner.gradients * step).sum(), rel=0.03)


@pytest.mark.parametrize("game", sim.GAMES)
def test_an_encoder_keeps_within_the_network_and_its_kinds_of_input_apart(game):
    samples, of_views, of_options = learner_of(game).samples, set(), set()
    encoding = make_spec(game).game.encoding
    network = layout.blank_network(encoding.width, encoding.rows)
    for number in range(0, len(samples), 4):
        view, *options = inputs_of(decision_of(game, samples[number : number + 1], network))
        assert len(view) <= VIEW_INPUTS and max(map(len, options)) <= OPTION_INPUTS
        of_views.update(view)
        of_options.update(np.concatenate(options))
    assert of_views and not of_views & of_options and max(of_views | of_options) < encoding.rows
    assert (of_views | of_options).isdisjoint(range(RULE_ROWS, ROWS))


def test_later_inputs_only_add_to_those_of_an_older_network():
    samples, encoding = learner_of("mpourloto").samples, make_spec("mpourloto").game.encoding
    old = Weights("mpourloto", encoding.name, {}, rounded(descent.random_floats(3, 32)).tobytes(), width=32)
    networks, added = (old.network, old.grown_to(32, encoding.rows).network), 0
    for number in range(40):
        before, after = (decision_of("mpourloto", samples[number : number + 1], one) for one in networks)
        assert before["scores"].any() and np.array_equal(before["scores"], after["scores"])
        for first, every in zip(inputs_of(before), inputs_of(after), strict=True):
            assert np.array_equal(first, every[every < ROWS])
            added += len(every) - len(first)
    assert added


def test_a_widened_network_scores_nearly_alike_and_its_new_units_can_learn():
    spec, samples = make_spec("kanpai", "learned"), learner_of("kanpai").samples
    old = spec.players[0].strategy.weights
    wide = old.grown_to(2 * old.width, old.rows)
    for number in range(40):
        before, after = (decision_of("kanpai", samples[number : number + 1], w.network) for w in (old, wide))
        assert before["scores"].any() and abs(before["scores"] - after["scores"]).max() < SCORE_ONE / 100
    trainer = Trainer([spec], wide, 1, True)
    list(trainer.train(Progress(planned_decisions=20 * BATCH, is_new=False), 1))
    gradients = trainer.learners[0].find_gradients().gradients[:ROWS, np.r_[32:64, 96:128]]
    assert all(rows.any(axis=0).mean() > 0.9 for rows in np.split(gradients, [OPTION_ROWS]))


def test_training_rounds_the_rows_to_the_step_of_the_encoding():
    spec = make_spec("mpourloto", "tuned")
    rows = Trainer([spec], None, 1, True).weights().network["rows"]
    assert np.gcd.reduce(rows, axis=None) == spec.game.encoding.step > 1


def test_training_cuts_the_weights_that_would_keep_a_network_out_of_lanes():
    spec = make_spec("mpourloto", "learned")
    start = spec.players[0].strategy.weights
    (network := start.network.copy())["rows"][0, 7, :2] = 600, -600
    trained = Trainer([spec], replace(start, data=network.tobytes()), 1, True).weights()
    assert trained.fits_bytes and trained.network["rows"][0, 7, :2].tolist() == [508, -508]


def test_a_file_with_too_few_later_rows_gets_none_of_their_inputs():
    samples, encoding = learner_of("mpourloto").samples, make_spec("mpourloto").game.encoding
    network = layout.blank_network(encoding.width, ROWS + 100)
    for number in range(40):
        inputs = inputs_of(decision_of("mpourloto", samples[number : number + 1], network))
        assert np.concatenate(inputs).max() < ROWS


def test_some_of_the_training_lacks_the_order_of_the_first_cards():
    views = learner_of("mpourloto").samples["seen"]
    played = np.array([int(cards).bit_count() for cards in views["played"]])
    known = np.count_nonzero(np.ascontiguousarray(views["history"]).view("u1"), axis=1)
    assert (known <= played).all() and 0 < (known < played).mean() < 0.25


def test_format_1_knows_no_rule_options_whatever_it_keeps_in_their_rows():
    old = Weights.read(VERSION_1, "kanpai", "kanpai-1")
    full = replace(old, data=np.ones(len(old.data) // 2, "<i2").tobytes())
    assert not full.network["rows"][0, RULE_ROWS:].any() and full.network["rows"][0, :RULE_ROWS].all()
    assert replace(full, format=2).network["rows"].all()
