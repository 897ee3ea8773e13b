"""Single-observer information-set MCTS (Cowling, Powley and Whitehouse), as a rival for `search`.

It has the same worlds, the same rollout policy, and the same fallback: without a clear favourite it
plays the rollout policy's move.
"""

from dataclasses import replace
from math import log, sqrt
from pathlib import Path

from sim.core.game import Game, Strategy
from sim.core.player import Player
from sim.kernel.cache import digest
from sim.kernel.calls import ask
from sim.kernel.engine import make_move, play_out
from sim.kernel.interface import canonical_move, forced, gather_constraints, legal, list_choices, worth
from sim.kernel.jit import kernel
from sim.kernel.rng import decision_bits, subkey
from sim.kernel.scratch import scratch_array, scratch_record
from sim.kernel.state import MAX_CHOICES, Row, Settings, State, View, record, side_of
from sim.search.beliefs import draw_likely_world
from sim.search.sampling import scratch_constraints, scratch_states
from sim.text.values import Setting

NODES = 8192
MAX_DEPTH = 64
NODE_FIELDS = ("move", "side", "child", "sibling", "visits", "offers", "total")
scratch_tree = scratch_record(record({"size": 1, **dict.fromkeys(NODE_FIELDS, NODES)}))


@kernel
def _child(tree: Row, parent: int, move: int, side: int) -> int:
    node = tree.child[parent]
    while node and (tree.move[node] != move or tree.side[node] != side):
        node = tree.sibling[node]
    if not node:
        node, tree.size = tree.size, tree.size + 1
        tree.move[node], tree.side[node], tree.sibling[node] = move, side, tree.child[parent]
        tree.child[node] = tree.visits[node] = tree.offers[node] = tree.total[node] = 0
        tree.child[parent] = node
    return node


@kernel
def _select(tree: Row, parent: int, state: State, moves: int, settings: Settings) -> int:
    """UCB1 among the moves that this world offers. Of the untried ones, the rollout policy's comes first."""
    view, choices = state.seen, scratch_array(MAX_CHOICES)
    usual, best, most = canonical_move(view, ask(settings.rollout_policy, view, moves)), 0, -1e18
    for place in range(list_choices(view, moves, choices)):
        node = _child(tree, parent, choices[place], side_of(view, view.seat))
        tree.offers[node] += 1
        visits = tree.visits[node]
        bonus = settings.explore / 10 * sqrt(log(tree.offers[node]) / max(visits, 1))
        bound = tree.total[node] / visits + bonus if visits else 1e9 + (choices[place] == usual)
        if bound > most:
            best, most = node, bound
    return best


def tree_search(view: View, moves: int, settings: Settings) -> int:
    usual = ask(settings.rollout_policy, view, moves)
    if forced(view, moves):
        return usual
    tree, constraints, states = scratch_tree(), scratch_constraints(), scratch_states(view, 1)
    path, lineup, state = scratch_array(MAX_DEPTH), scratch_array(8), states[0]
    lineup[:], tree.size, tree.child[0] = settings.rollout_policy, 1, 0
    gather_constraints(view, constraints)
    for world in range(settings.budget):
        draw_likely_world(
            view,
            constraints,
            subkey(decision_bits(view), world),
            state,
            settings.rollout_policy,
            settings.infer,
        )
        node = depth = 0
        while depth < settings.depth and tree.size + MAX_CHOICES < NODES and legal(state):
            path[depth] = node = _select(tree, node, state, legal(state), settings)
            depth += 1
            make_move(state, tree.move[node])
            if not tree.visits[node]:
                break
        play_out(state, lineup)
        for place in range(depth):
            tree.visits[path[place]] += 1
            tree.total[path[place]] += worth(state.seen, tree.side[path[place]])
    best = _child(tree, 0, canonical_move(view, usual), side_of(view, view.seat))
    node, most = tree.child[0], 1.5 * tree.visits[best]
    while node:
        if tree.visits[node] > most:
            best, most = node, tree.visits[node]
        node = tree.sibling[node]
    return tree.move[best]


def tree_player(game: Game, explore: int, budget: int) -> Player:
    settings = (
        Setting("budget", budget, "worlds for each decision", 1, 1_000_000),
        Setting("explore", explore, "UCB1's constant, in tenths of the game's unit", 0, 10_000),
        Setting("depth", MAX_DEPTH, "the most moves in the tree", 1, MAX_DEPTH),
        Setting("infer", True, "as for search"),
    )
    strategy = Strategy("tree", "", tree_search, settings, (("rollout_policy", "tuned"),))
    return Player.of(game, replace(strategy, salt=digest(Path(__file__).read_bytes())))
