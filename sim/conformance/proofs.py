"""Checks of what is said to be certain: the proofs and the double-dummy solver, against real play."""

from random import Random

import numpy as np

from ..core.game import Game
from ..core.player import Lineup
from ..core.rules import RulesLike
from ..core.table import Table
from ..runner.double_dummy import Solver, tricks_left
from ..runner.proofs import Prover
from .tables import positions, require, usual_lineup

EFFORT = 2000  # steps for the proofs of one decision
MOVES_PLAYED_OUT = 1500
MAX_MATCHES = 400
TRICKS_SEARCHED = 3


def _play_out(table: Table, move: int, need: int | None, lineup: Lineup, chance: Random) -> int:
    """Return the deal's worth after a move, if the seat then keeps to the moves that secure `need`."""
    world, seat, is_careless = table.copy(), table.seat, chance.random() < 0.5
    world.move(move)
    while world.legal():
        proved = need is not None and world.seat == seat and Prover(world).securing_move(need)
        world.move(proved or (chance.choice(world.choices()) if is_careless else world.ask(lineup)))
    return world.worth(seat % len(world.settle()))


def proofs_hold_when_played_out(game: Game, rules: RulesLike, wanted: int = MOVES_PLAYED_OUT) -> int:
    """Check that real deals end within the bounds that were proved, until so many moves had a proof."""
    if {"claims", "sampling"} & set(game.missing):
        return 0
    lineup, chance, tried = usual_lineup(game, rules), Random(10), 0
    for table in positions(game, rules, 10, MAX_MATCHES, lineup):
        worths = np.unique((prover := Prover(table, EFFORT)).endings["worth"]).tolist()
        for move in table.choices() if worths else ():
            bounds = prover.bounds(move)
            has_floor, has_ceiling = bounds.floor > worths[0], bounds.ceiling < worths[-1]
            # A ceiling alone, or the list of the ways to end, is the weaker claim and by far the commoner.
            if has_floor or chance.random() < (0.1 if has_ceiling else 0.01):
                worth = _play_out(table, move, bounds.floor if has_floor else None, lineup, chance)
                require(
                    bounds.floor <= worth <= bounds.ceiling and worth in worths,
                    f"'{game.notation.write_move(move)}' is proved to bring from {bounds.floor:+} to "
                    f"{bounds.ceiling:+}, in one of the ways of `end_as`, but it brought {worth:+}",
                    table,
                )
                tried += 1
        if tried >= wanted:
            break
    return tried


def _minimax(table: Table, move: int, side: int) -> int:
    (after := table.copy()).move(move)
    if not after.legal():
        after.settle()
        return after.worth(side)
    best = max if after.seat % after.look().sides == side else min
    return best(_minimax(after, reply, side) for reply in after.choices())


def the_solver_agrees_with_full_search(game: Game, rules: RulesLike) -> int:
    if not game.solvable:
        return 0
    solver, tried = Solver(game), 0
    for table in positions(game, rules, 11, 5):
        if 0 < tricks_left(table) <= TRICKS_SEARCHED:
            choices, side, tried = table.choices(), table.seat % table.look().sides, tried + 1
            solved = solver.worths(table, choices)
            searched = [_minimax(table, card, side) for card in choices]
            require(solved == searched, f"The solver values the cards at {solved}, not {searched}", table)
    return tried
