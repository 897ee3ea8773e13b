"""Other engines, each through its own loop. Each function gives a measure, or None if the peer is missing."""

import time
from collections.abc import Callable
from importlib.util import find_spec

from .measuring import rate

Measure = Callable[[], float] | None

SECONDS = 0.4
OPEN_SPIEL = {"kakeya": "hearts", "kanpai": "gin_rummy", "tycoon": "dou_dizhu", "mpourloto": "euchre"}
RLCARD = {"kakeya": "bridge", "kanpai": "gin-rummy", "tycoon": "doudizhu", "mpourloto": "bridge"}
MOVES_A_DEAL: dict[str, float] = {}  # by peer and game, as last measured


def open_spiel_moves(name: str) -> Measure:
    """Random bots in `evaluate_bots`. Dealing is timed, but only the players' moves are counted."""
    if not find_spec("pyspiel"):
        return None
    import pyspiel

    game = pyspiel.load_game(name)
    bots = [pyspiel.make_uniform_random_bot(seat, seat) for seat in range(game.num_players())]

    def measure() -> float:
        seconds, moves, deals = 0.0, 0, 0
        while seconds < SECONDS:
            state = game.new_initial_state()
            start = time.perf_counter()
            pyspiel.evaluate_bots(state, bots, deals)
            seconds += time.perf_counter() - start
            moves += sum(action.player >= 0 for action in state.full_history())
            deals += 1
        MOVES_A_DEAL[f"OpenSpiel {name}"] = moves / deals
        return moves / seconds

    return measure


def rlcard_moves(name: str) -> Measure:
    """Random agents in `Env.run`, which also encodes an observation for each move."""
    if not find_spec("rlcard"):
        return None
    import rlcard
    from rlcard.agents.random_agent import RandomAgent

    table = rlcard.make(name, config={"seed": 1})
    table.set_agents([RandomAgent(table.num_actions)] * table.num_players)

    def work() -> float:
        start, before, deals = time.perf_counter(), table.timestep, 0
        while time.perf_counter() - start < SECONDS:
            table.run(is_training=True)
            deals += 1
        MOVES_A_DEAL[f"RLCard {name}"] = (table.timestep - before) / deals
        return table.timestep - before

    return rate(work)


def colver_moves() -> Measure:
    """`Env.rollout` from the first bid: random bids and cards, on hands that it deals only once a call."""
    if not find_spec("colver"):
        return None
    import colver

    table, moves, samples = colver.Env(), 0, 500
    for _ in range(samples):  # the native loop does not count its moves
        table.reset()
        while not table.is_terminal():
            table.step(table.action_random())
            moves += 1
    MOVES_A_DEAL["colver"] = moves / samples

    def work() -> float:
        for _ in range(100):
            table.reset()
            table.rollout(2500)
        return 100 * 2500 * MOVES_A_DEAL["colver"]

    return rate(work)
