"""Gradient descent on weights that are floats. The forward pass is the player's own, in whole numbers."""

from typing import Any

import numpy as np

from ..kernel.bits import index
from ..kernel.calls import call_at
from ..kernel.interface import rule_flags
from ..kernel.jit import kernel
from ..kernel.scratch import scratch_record
from ..kernel.state import Row, record
from ..network.features import Decision, scratch_decision
from ..network.inference import moves_to_score
from ..network.layout import (
    CEILING,
    MAX_IN_BYTE,
    MAX_MIXER,
    MAX_ROW,
    MAX_WIDTH,
    MIXER_BITS,
    ONE,
    ROWS,
    RULE_ROWS,
    SCORE_ONE,
    STAGES,
)

MIXER_ONE = 1 << MIXER_BITS
BETA_1, BETA_2, EPSILON = 0.9, 0.999, 0.003  # Adam's usual constants
F32 = np.float32
TINY = F32(1e-20)  # keeps the moments of rows that are never used from turning denormal, which is very slow
scratch_gradients = scratch_record(
    record(dict.fromkeys(["summed", "context", "wide", "levels"], ("f4", 2 * MAX_WIDTH)))
)


def random_floats(seed: int, width: int) -> np.ndarray:
    """Return a new network's floats: its rows, and then a row for each stage and each output of its mixer."""
    floats = np.random.default_rng(seed).standard_normal((ROWS + STAGES * width, 2 * width), F32)
    floats[:RULE_ROWS] *= 0.04
    floats[RULE_ROWS:ROWS] = 0  # an option that it never meets must change nothing
    floats[ROWS:] *= 0.1
    return floats


def as_floats(network: np.ndarray) -> np.ndarray:
    rows = network["rows"][0]
    mixers = network["mixers"][0].transpose(0, 2, 1, 3).reshape(-1, rows.shape[1])
    return np.concatenate([rows / ONE, mixers / MIXER_ONE]).astype(F32)


def round_into(floats: Any, networks: Any, step: int) -> None:
    network = networks[0]
    rows, width = len(network.rows), network.mixers.shape[1]
    for row in range(rows):
        for unit in range(2 * width):
            network.rows[row, unit] = np.int32(np.rint(floats[row, unit] * F32(ONE / step)) * F32(step))
    for row in range(STAGES * width):
        for unit in range(2 * width):
            weight = np.int32(np.rint(floats[rows + row, unit] * F32(MIXER_ONE)))
            network.mixers[row // width, unit >> 1, row % width, unit & 1] = weight


@kernel
def _add_scaled(into: Any, row: Any, factor: Any, width: int) -> None:
    for unit in range(2 * width):
        into[unit] += row[unit] * factor


@kernel
def _add_option(decision: Decision, option: int, error: float, width: int, back: Row, gradients: Any) -> None:
    push, summed = F32(error * ONE / SCORE_ONE), decision.sums[1 + option]
    for unit in range(width):
        level: Any = np.int32(decision.context[unit]) + np.int32(summed[unit])
        through = push * F32(summed[width + unit]) * F32((level > 0) & (level < CEILING))
        back.summed[unit], back.summed[width + unit] = through, push * F32(min(max(level, 0), CEILING))
        back.context[unit] += through
    for place in range(decision.starts[option], decision.starts[option + 1]):
        _add_scaled(gradients[decision.inputs[place]], back.summed, F32(1), width)


@kernel
def _add_view(mixers: Any, decision: Decision, flags: int, width: int, back: Row, gradients: Any) -> None:
    wide = decision.sums[0]
    for unit in range(2 * width):
        back.wide[unit], back.levels[unit] = 0, F32(wide[unit]) / F32(ONE)
    for unit in range(width):
        if back.context[unit]:
            row = decision.stage * width + unit
            _add_scaled(gradients[len(gradients) - len(mixers) + row], back.levels, back.context[unit], width)
            _add_scaled(back.wide, mixers[row], back.context[unit], width)
    for unit in range(2 * width):
        back.wide[unit] *= F32((wide[unit] > 0) & (wide[unit] < CEILING))
    for place in range(decision.starts[0]):
        _add_scaled(gradients[decision.inputs[place]], back.wide, F32(1), width)
    while flags:
        _add_scaled(gradients[RULE_ROWS + index(flags)], back.wide, F32(1), width)
        flags &= flags - 1


def add_gradients(networks: Any, mixers: Any, plans: Any, samples: Any, errors: Any, gradients: Any) -> None:
    """Backpropagate `errors[sample, pick]`: how much too high each score was. `mixers` are floats."""
    back, decision, plan, width = (
        scratch_gradients(),
        scratch_decision(),
        plans[0],
        networks[0].mixers.shape[1],
    )
    for number in range(len(samples)):
        sample = samples[number]
        moves, usual = moves_to_score(sample.seen, sample.moves, plan)
        arguments = moves, usual, plan.network, decision
        call_at(plan.appraise, sample.seen, arguments)
        call_at(plan.list_inputs, sample.seen, arguments)
        for unit in range(width):
            back.context[unit] = 0
        for pick in range(sample.size):
            _add_option(decision, sample.picks[pick], errors[number, pick], width, back, gradients)
        _add_view(mixers, decision, rule_flags(sample.seen), width, back, gradients)


def limits_of(network: np.ndarray, in_bytes: bool) -> np.ndarray:
    """Return how large a weight may be in each row of a network's floats."""
    rows, width = network["rows"].shape[1], network["mixers"].shape[2]
    most = MAX_IN_BYTE / ONE if in_bytes else MAX_ROW
    return np.repeat([most, MAX_MIXER], [rows, STAGES * width]).astype(F32)


def adam_step(
    floats: Any, gradients: Any, moments: Any, limits: Any, rate: float, decay: float, bias_correction: float
) -> None:
    """Take a step of AdamW, and clear the gradients."""
    for row in range(len(floats)):
        most = limits[row]
        for unit in range(floats.shape[1]):
            gradient = gradients[row, unit]
            mean = F32(BETA_1) * moments[0, row, unit] + F32(1 - BETA_1) * gradient + TINY
            square = F32(BETA_2) * moments[1, row, unit] + F32(1 - BETA_2) * gradient * gradient + TINY
            step = (
                mean / (np.sqrt(square * F32(bias_correction)) + F32(EPSILON))
                + F32(decay) * floats[row, unit]
            )
            floats[row, unit] = min(max(floats[row, unit] - F32(rate) * step, -most), most)
            moments[0, row, unit], moments[1, row, unit], gradients[row, unit] = mean, square, 0
