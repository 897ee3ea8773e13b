"""The `solver` player of the trick games: in the last tricks it solves each sampled world exactly."""

from ..game import Strategy
from ..kernel.bits import count, lowest
from ..kernel.calls import ask
from ..kernel.chance import luck, subkey
from ..kernel.scratch import scratch_array, scratch_record
from ..kernel.state import Settings, View
from ..values import Setting
from .beliefs import draw_likely_world
from .puzzle import puzzle_type, set_puzzle
from .sampling import gather_clues, scratch_clues, scratch_states
from .solver import NO_GUESS, best_rung

scratch_puzzle = scratch_record(puzzle_type(slots=1 << 12))
MOST_CARDS = 16


def solve_ending(view: View, moves: int, settings: Settings) -> int:
    if not (view.played and count(view.hand) <= settings.tricks and count(moves) > 1):
        return ask(settings.early, view, moves)
    clues, states, puzzle = scratch_clues(), scratch_states(view, 1), scratch_puzzle()
    sums, usual = scratch_array(MOST_CARDS), ask(settings.guide, view, moves)
    for place in range(MOST_CARDS):
        sums[place] = 0
    gather_clues(view, clues)
    for world in range(settings.worlds):
        draw_likely_world(view, clues, subkey(luck(view), world), states[0], settings.guide, 1)
        set_puzzle(states[0], puzzle)
        cards, rung = moves, NO_GUESS
        for place in range(count(moves)):
            rung = best_rung(puzzle, lowest(cards), rung)
            sums[place] += puzzle.worths[rung]
            cards &= cards - 1
    best, most = usual, sums[count(moves & usual - 1)]
    for place in range(count(moves)):
        if sums[place] > most:
            best, most = lowest(moves), sums[place]
        moves &= moves - 1
    return best


SOLVER = Strategy(
    "solver",
    "Plays as search does, but in the last tricks it solves each dealing of the hidden cards exactly.",
    solve_ending,
    (
        Setting("tricks", 4, "how many of the last tricks it solves", 1, 8),
        Setting("worlds", 100, "dealings solved for each decision", 1, 100_000),
    ),
    helpers=(("guide", "tuned"), ("early", "search")),
    slow=True,
)
