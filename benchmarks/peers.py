"""Time other engines, each in its own loop.

Each public function returns a function that measures moves a second, or None if the engine is not installed.
Only moves with a choice are counted, as for tefuda.
"""

import time
from collections.abc import Callable
from importlib.util import find_spec
from typing import Any

from .timing import rate

Measure = Callable[[], float] | None

SECONDS = 0.4
SAMPLE = 2000  # deals in which choices are counted, where a native loop does not count them
OPEN_SPIEL = {"kakeya": "hearts", "kanpai": "gin_rummy", "tycoon": "dou_dizhu", "mpourloto": "euchre"}
RLCARD = {"kakeya": "bridge", "kanpai": "gin-rummy", "tycoon": "doudizhu", "mpourloto": "bridge"}
MOVES_A_DEAL: dict[str, float] = {}  # by peer and game, as last measured


def _players_moves(state: Any) -> int:
    return sum(action.player >= 0 for action in state.full_history())


def _choices_in(finished: Any) -> int:
    state, choices = finished.get_game().new_initial_state(), 0
    for action in finished.history():
        choices += not state.is_chance_node() and len(state.legal_actions()) > 1
        state.apply_action(action)
    return choices


def open_spiel_moves(name: str) -> Measure:
    """Time random bots in `evaluate_bots`, less that call's fixed cost. Dealing counts as time, not moves."""
    if not find_spec("pyspiel"):
        return None
    import pyspiel

    game = pyspiel.load_game(name)
    bots = [pyspiel.make_uniform_random_bot(seat, seat) for seat in range(game.num_players())]

    def play(state: Any, seed: int) -> float:
        start = time.perf_counter()
        pyspiel.evaluate_bots(state, bots, seed)
        return time.perf_counter() - start

    sample = [game.new_initial_state() for _ in range(SAMPLE)]
    for seed, state in enumerate(sample):
        play(state, seed)
    with_a_choice = sum(map(_choices_in, sample)) / sum(map(_players_moves, sample))

    def measure() -> float:
        seconds, moves, deals = 0.0, 0.0, 0
        while seconds < SECONDS:
            state = game.new_initial_state()
            seconds += play(state, deals)
            seconds -= play(state, deals)  # the deal is over, so this is the call's fixed cost
            moves += with_a_choice * _players_moves(state)
            deals += 1
        MOVES_A_DEAL[f"OpenSpiel {name}"] = moves / deals
        return moves / seconds

    return measure


def rlcard_moves(name: str) -> Measure:
    """Time random agents in `Env.run`, which also encodes an observation for each move."""
    if not find_spec("rlcard"):
        return None
    import rlcard
    from rlcard.agents.random_agent import RandomAgent

    class Counting(RandomAgent):
        choices = 0

        def step(self, state: Any) -> Any:
            self.choices += len(state["legal_actions"]) > 1
            return super().step(state)

    table = rlcard.make(name, config={"seed": 1})
    table.set_agents([agent := Counting(table.num_actions)] * table.num_players)

    def work() -> float:
        start, agent.choices, deals = time.perf_counter(), 0, 0
        while time.perf_counter() - start < SECONDS:
            table.run(is_training=True)
            deals += 1
        MOVES_A_DEAL[f"RLCard {name}"] = agent.choices / deals
        return agent.choices

    return rate(work)


def colver_moves() -> Measure:
    """Time `Env.rollout`, which makes random bids and plays on hands that are dealt once for each call."""
    if not find_spec("colver"):
        return None
    import colver

    table, moves = colver.Env(), 0
    for _ in range(SAMPLE):
        table.reset()
        while not table.is_terminal():
            moves += len(table.legal_actions()) > 1
            table.step(table.action_random())
    MOVES_A_DEAL["colver"] = moves / SAMPLE

    def work() -> float:
        for _ in range(100):
            table.reset()
            table.rollout(2500)
        return 100 * 2500 * MOVES_A_DEAL["colver"]

    return rate(work)
