"""A copied or pickled environment or table goes on as the original would, in this process or another."""

import copy
import gc
import pickle
import subprocess
import sys
import threading
from pathlib import Path

import pytest

import sim

from ..processes import PATIENCE

# Its moves depend on its memory, and neither it nor its helper can be imported by name.
REMEMBERING = """
from functools import cache
from sim.games.kanpai.vocabulary import *

@cache
def is_due(turns):
    return turns % 3 == 0

class Player:
    def __init__(self):
        self.turns = 0

    def __call__(self, view, moves):
        if is_drawing(view):
            self.turns += 1
            return TAKE if is_due(self.turns) else DRAW
        return moves & -moves
"""
ELSEWHERE = f"""
import pickle, sys
from {__name__} import go_on
things, player = pickle.load(sys.stdin.buffer)
pickle.dump([go_on(thing, player) for thing in things], sys.stdout.buffer)
"""


def go_on(thing, player, steps=40):
    """Make some moves in an environment or at a table, and return all that they show."""
    shown = []
    for _ in range(steps):
        if hasattr(thing, "games"):
            found = thing.step([min(thing.legal_moves(game)) for game in range(thing.games)])
            shown.append((found.observation.tobytes(), found.rewards.tolist(), found.number.tolist()))
        elif hasattr(thing, "agents"):
            seen, reward, *_ = thing.last()
            shown.append((seen["observation"].tobytes(), reward))
            thing.step(min(thing.legal_moves()))
        else:
            thing.play(thing.ask(player))
            shown.append(repr(thing))
    return shown


@pytest.fixture
def player(tmp_path):
    (file := tmp_path / "mine.py").write_text(REMEMBERING)
    return f"{file}:Player"


def under_way(player):
    things = [sim.start("kanpai", seed=1)]
    for players in (None, "heuristic", player):
        options = {"players": players, "episode": "match", "seed": 1}
        things += [sim.batched_env("kanpai", 3, **options), sim.pettingzoo_env("kanpai", **options)]
    for env in things[1:]:
        env.reset()
    for thing in things:
        go_on(thing, player, 5)
    return things


def test_a_pickle_goes_on_alike_in_another_process(player):
    things = under_way(player)
    done = subprocess.run(
        [sys.executable, "-c", ELSEWHERE],
        input=pickle.dumps((things, player)),
        stdout=subprocess.PIPE,
        cwd=Path(__file__).parents[2],
        timeout=PATIENCE,
        check=True,
    )
    assert pickle.loads(done.stdout) == [go_on(thing, player) for thing in things]


def test_a_deep_copy_goes_on_alike_once_the_original_is_gone(player):
    things = under_way(player)
    twins = [*copy.deepcopy(things), things[0].copy()]
    expected = [go_on(thing, player) for thing in things]
    del things
    gc.collect()
    assert [go_on(twin, player) for twin in twins] == [*expected, expected[0]]


def test_a_player_that_cannot_be_pickled_is_named_but_can_be_deep_copied():
    lock = threading.Lock()

    def locking(view, moves):
        with lock:
            return moves & -moves

    env = sim.batched_env("kanpai", 2, players=locking, seed=1)
    assert (copy.deepcopy(env).reset().observation == env.reset().observation).all()
    with pytest.raises(sim.InputError, match="A player holds what cannot be pickled"):
        pickle.dumps(env)
