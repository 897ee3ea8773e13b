"""Gradient descent on weights that are floats. The forward pass is the player's own, in whole numbers."""

from typing import Any

import numpy as np

from ..kernel.jit import kernel
from ..kernel.scratch import scratch_record
from ..kernel.state import Row, record
from ..network.features import Features
from ..network.inference import sum_option
from ..network.layout import (
    CEILING,
    MAX_MIXER,
    MAX_ROW,
    MIXER_BITS,
    NARROW,
    ONE,
    ROWS,
    SCORE_ONE,
    STAGES,
    WIDE,
)
from ..network.vectors import add_scaled

# The floats are the network's rows, and then a row for each stage and each output of its mixer.
FLOAT_ROWS = ROWS + STAGES * NARROW
MIXER_ONE = 1 << MIXER_BITS
BETA_1, BETA_2, EPSILON = 0.9, 0.999, 0.003  # Adam's usual constants
F32 = np.float32
TINY = F32(1e-20)  # keeps the moments of rows that are never used from turning denormal, which is very slow
scratch_gradients = scratch_record(
    record({"summed": ("f4", WIDE), "context": ("f4", NARROW), "wide": ("f4", WIDE), "levels": ("f4", WIDE)})
)


def random_floats(seed: int) -> np.ndarray:
    floats = np.random.default_rng(seed).standard_normal((FLOAT_ROWS, WIDE), F32)
    floats[:ROWS] *= 0.04
    floats[ROWS:] *= 0.1
    return floats


def as_floats(network: np.ndarray) -> np.ndarray:
    mixers = network["mixers"][0].transpose(0, 2, 1, 3).reshape(-1, WIDE)
    return np.concatenate([network["rows"][0] / ONE, mixers / MIXER_ONE]).astype(F32)


def round_into(floats: Any, networks: Any) -> None:
    network = networks[0]
    for row in range(ROWS):
        for unit in range(WIDE):
            network.rows[row, unit] = np.int32(np.rint(floats[row, unit] * F32(ONE)))
    for row in range(STAGES * NARROW):
        for unit in range(WIDE):
            weight = np.int32(np.rint(floats[ROWS + row, unit] * F32(MIXER_ONE)))
            network.mixers[row // NARROW, unit >> 1, row % NARROW, unit & 1] = weight


@kernel
def _add_option(
    network: Row, features: Features, option: int, error: float, back: Row, gradients: Any
) -> None:
    sum_option(network, features, option)
    push = F32(error * ONE / SCORE_ONE)
    for unit in range(NARROW):
        level: Any = np.int32(features.context[unit]) + np.int32(features.summed[unit])
        through = push * F32(features.summed[NARROW + unit]) * F32((level > 0) & (level < CEILING))
        back.summed[unit], back.summed[NARROW + unit] = through, push * F32(min(max(level, 0), CEILING))
        back.context[unit] += through
    for place in range(features.starts[option], features.starts[option + 1]):
        add_scaled(gradients[features.inputs[place]], back.summed, F32(1))


@kernel
def _add_view(floats: Any, features: Features, back: Row, gradients: Any) -> None:
    for unit in range(WIDE):
        back.wide[unit], back.levels[unit] = 0, F32(features.wide[unit]) / F32(ONE)
    for unit in range(NARROW):
        if back.context[unit]:
            row = ROWS + features.stage * NARROW + unit
            add_scaled(gradients[row], back.levels, back.context[unit])
            add_scaled(back.wide, floats[row], back.context[unit])
    for unit in range(WIDE):
        back.wide[unit] *= F32((features.wide[unit] > 0) & (features.wide[unit] < CEILING))
    for place in range(features.starts[0]):
        add_scaled(gradients[features.inputs[place]], back.wide, F32(1))


def add_gradients(
    networks: Any, floats: Any, features: Any, samples: Any, errors: Any, gradients: Any
) -> None:
    """Backpropagate `errors[sample, pick]`: how much too high each score was."""
    back = scratch_gradients()
    for number in range(len(samples)):
        for unit in range(NARROW):
            back.context[unit] = 0
        for pick in range(samples[number].size):
            _add_option(
                networks[0],
                features[number],
                samples[number].picks[pick],
                errors[number, pick],
                back,
                gradients,
            )
        _add_view(floats, features[number], back, gradients)


def adam_step(
    floats: Any, gradients: Any, moments: Any, rate: float, decay: float, bias_correction: float
) -> None:
    """Take a step of AdamW, and clear the gradients."""
    for row in range(FLOAT_ROWS):
        most = F32(MAX_ROW if row < ROWS else MAX_MIXER)
        for unit in range(WIDE):
            gradient = gradients[row, unit]
            mean = F32(BETA_1) * moments[0, row, unit] + F32(1 - BETA_1) * gradient + TINY
            square = F32(BETA_2) * moments[1, row, unit] + F32(1 - BETA_2) * gradient * gradient + TINY
            step = (
                mean / (np.sqrt(square * F32(bias_correction)) + F32(EPSILON))
                + F32(decay) * floats[row, unit]
            )
            floats[row, unit] = min(max(floats[row, unit] - F32(rate) * step, -most), most)
            moments[0, row, unit], moments[1, row, unit], gradients[row, unit] = mean, square, 0
