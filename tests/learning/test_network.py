"""The network's arithmetic and its gradient, against slow and obvious numpy."""

import numpy as np
import pytest

import sim
from sim.errors import InputError
from sim.kernel.jit import call_compiled
from sim.network import layout
from sim.network.features import FEATURES, WORLD_STAGE
from sim.network.inference import score_options
from sim.network.layout import CEILING, NARROW, ONE, ROWS, SCORE_ONE, WIDE
from sim.network.weights import Weights
from sim.runner.spec import make_spec
from sim.training import descent
from sim.training.self_play import SAMPLE
from sim.training.trainer import Trainer

VIEW_INPUTS, OPTION_INPUTS, OPTIONS = 42, 21, 3


def score(networks, features):
    score_options(networks[0], features[0])


def scored_features(floats, seed):
    network, features = layout.blank_network(), np.zeros(1, FEATURES)
    call_compiled(descent.round_into, "kanpai", floats, network)
    features["stage"], features["options"], features["size"] = (
        seed % layout.STAGES,
        OPTIONS,
        VIEW_INPUTS + OPTIONS * OPTION_INPUTS,
    )
    features["starts"][0, :OPTIONS] = VIEW_INPUTS + OPTION_INPUTS * np.arange(OPTIONS)
    features["inputs"] = np.random.default_rng(seed).integers(ROWS, size=FEATURES["inputs"].shape)
    call_compiled(score, "kanpai", network, features)
    return network, features


def obvious_scores(floats, features, rounded=np.floor):
    rows, mixer = floats[:ROWS] * float(ONE), floats[ROWS:].reshape(-1, NARROW, WIDE)[features["stage"]]
    view, *options, _ = np.split(features["inputs"], features["starts"][: OPTIONS + 1])
    context = rounded(mixer.astype(float) @ rows[view].sum(axis=0, dtype=float).clip(0, CEILING))
    context = context.clip(-layout.MAX_CONTEXT, layout.MAX_CONTEXT)
    summed = np.array([rows[option].sum(axis=0, dtype=float) for option in options])
    return ((context + summed[:, :NARROW]).clip(0, CEILING) * summed[:, NARROW:]).sum(axis=1)


@pytest.mark.parametrize("times", [1, 20, 1e6], ids=["small", "clipped", "all at the limit"])
def test_whole_numbers_give_the_exact_score(times):
    floats = descent.random_floats(1) * times
    floats = abs(floats) if times > 100 else floats
    floats[:ROWS] = floats[:ROWS].clip(-layout.MAX_ROW, layout.MAX_ROW)
    floats[ROWS:] = floats[ROWS:].clip(-layout.MAX_MIXER, layout.MAX_MIXER)
    for seed in range(10):
        network, features = scored_features(floats, seed)
        assert (
            features["scores"][0, :OPTIONS].tolist()
            == obvious_scores(descent.as_floats(network), features[0]).tolist()
        )


def test_a_file_with_fewer_rows_and_units_scores_as_its_own_shape_does(tmp_path):
    shape, chance, path = layout.Shape(3000, 24), np.random.default_rng(3), tmp_path / "small.weights"
    small = chance.integers(-200, 200, shape.dtype.itemsize // 2).astype("<i2").view(shape.dtype)[0]
    path.write_bytes(Weights("kanpai", "kanpai-1", {}, small.tobytes(), shape=shape).as_bytes())
    _, features = scored_features(descent.random_floats(1), 1)
    call_compiled(score, "kanpai", Weights.read(path, "kanpai", "kanpai-1").network, features)

    view, *options, _ = np.split(features["inputs"][0], features["starts"][0, : OPTIONS + 1])
    wide, *summed = (small["rows"][rows[rows < shape.rows]].sum(axis=0) for rows in (view, *options))
    mixer = small["mixers"][1].transpose(1, 0, 2).reshape(shape.narrow, -1)
    context = mixer @ wide.clip(0, CEILING) >> layout.MIXER_BITS
    scores = [(context + sums[: shape.narrow]).clip(0, CEILING) @ sums[shape.narrow :] for sums in summed]
    assert features["scores"][0, :OPTIONS].tolist() == scores and all(scores)

    path.write_bytes(path.read_bytes().replace(b'"narrow": 24', b'"narrow": 640'))
    with pytest.raises(InputError, match="shape"):
        Weights.read(path, "kanpai", "kanpai-1")


def test_the_gradients_are_those_of_the_scores():
    network, features = scored_features(descent.random_floats(2), 2)
    floats, samples, errors = descent.as_floats(network), np.zeros(1, SAMPLE), np.array([[1.0, -0.5, 0, 0]])
    samples["size"], samples["picks"], gradients = 2, [2, 0, 0, 0], np.zeros_like(floats)
    call_compiled(descent.add_gradients, "kanpai", network, floats, features, samples, errors, gradients)
    inputs, first_mixer = features["inputs"][0], ROWS + 2 * NARROW
    for rows in (
        inputs[:VIEW_INPUTS],
        inputs[VIEW_INPUTS : features["size"][0]],
        np.arange(NARROW) + first_mixer,
    ):
        step = np.zeros(floats.shape)
        step[rows] = 1e-6 * np.sign(gradients[rows])
        up, down = (obvious_scores(floats + sign * step, features[0], np.positive) for sign in (1, -1))
        assert (up - down)[[2, 0]] @ errors[0, :2] / (2 * SCORE_ONE) == pytest.approx(
            (gradients * step).sum(), rel=0.03
        )


@pytest.mark.parametrize("game", sim.GAMES)
def test_an_encoder_keeps_within_the_network_and_its_kinds_of_input_apart(game):
    batch = Trainer(make_spec(game), None, 1).learners[0].features
    kinds = {"view": set(), "option": set(), "world": set()}
    for features in batch:
        view, *options, _ = np.split(features["inputs"], features["starts"][: features["options"] + 1])
        assert len(view) <= VIEW_INPUTS and max(map(len, options)) <= OPTION_INPUTS
        is_on_worlds = features["stage"] == WORLD_STAGE
        kinds["world" if is_on_worlds else "view"].update(view)
        kinds["world" if is_on_worlds else "option"].update(np.concatenate(options))
    every = set.union(*kinds.values())
    assert len(every) == sum(map(len, kinds.values())) and all(kinds.values()) and max(every) < ROWS
