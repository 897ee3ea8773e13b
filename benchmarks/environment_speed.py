"""Time the environments for reinforcement learning, beside OpenSpiel's and RLCard's.

In every engine a step makes an observation, and the caller plays all seats at random. Only steps with a
choice are counted.
"""

import random
import time
from collections.abc import Callable
from importlib.util import find_spec

import numpy as np

import sim

from .peers import OPEN_SPIEL, RLCARD, SECONDS, Measure
from .timing import Figure, interleaved, rate, ratios

PEERS = ("open_spiel", "rlcard", "pettingzoo")
GAMES_AT_ONCE = 1024


def _repeated(step: Callable[[], int]) -> Measure:
    def work() -> float:
        start, steps = time.perf_counter(), 0
        while time.perf_counter() - start < SECONDS:
            steps += step()
        return steps

    return rate(work)


def batched(game: str) -> Measure:
    env, rng = sim.batched_env(game, GAMES_AT_ONCE), np.random.default_rng(1)
    steps = env.reset()

    def step() -> int:
        nonlocal steps
        legal = np.flatnonzero(steps.action_mask.view(bool))
        ends = np.searchsorted(legal, np.arange(GAMES_AT_ONCE + 1) * len(env.actions))
        steps = env.step(legal[rng.integers(ends[:-1], ends[1:])] % len(env.actions))
        return int((np.diff(ends) > 1).sum())

    return _repeated(step)


def pettingzoo(game: str) -> Measure:
    if not find_spec("pettingzoo"):
        return None
    env = sim.pettingzoo_env(game)

    def deal() -> int:
        env.reset()
        choices = 0
        for _agent in env.agent_iter():
            legal = np.flatnonzero(env.last()[0]["action_mask"])
            env.step(random.choice(legal) if len(legal) else None)
            choices += len(legal) > 1
        return choices

    return _repeated(deal)


def open_spiel(name: str) -> Measure:
    if not find_spec("pyspiel"):
        return None
    from open_spiel.python import rl_environment

    env = rl_environment.Environment(name)

    def deal() -> int:
        step, choices = env.reset(), 0
        while not step.last():
            legal = step.observations["legal_actions"][step.observations["current_player"]]
            step = env.step([random.choice(legal)])
            choices += len(legal) > 1
        return choices

    return _repeated(deal)


def rlcard(name: str) -> Measure:
    if not find_spec("rlcard"):
        return None
    from rlcard import make

    env = make(name, config={"seed": 1})

    def deal() -> int:
        (state, _seat), choices = env.reset(), 0
        while not env.is_over():
            legal = list(state["legal_actions"])
            state, _seat = env.step(random.choice(legal))
            choices += len(legal) > 1
        return choices

    return _repeated(deal)


def measure() -> list[Figure]:
    figures = []
    for game in sim.GAMES:
        ours = {f"{game}, batched": batched(game), f"{game}, PettingZoo": pettingzoo(game)}
        theirs = {
            f"OpenSpiel {OPEN_SPIEL[game]}": open_spiel(OPEN_SPIEL[game]),
            f"RLCard {RLCARD[game]}": rlcard(RLCARD[game]),
        }
        rates = interleaved({name: one for name, one in (ours | theirs).items() if one})
        figures += [Figure(name, rates.get(name, []), "steps/s") for name in ours | theirs]
        faster = list(map(max, zip(*(rates[name] for name in theirs if name in rates), strict=True)))
        lead = ratios(rates[f"{game}, batched"], faster) if faster else []
        figures.append(Figure(f"**{game}, batched, over the faster peer**", lead, "times"))
    return figures
