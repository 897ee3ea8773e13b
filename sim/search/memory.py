"""Worlds for a position from memory: some of the played cards are forgotten, and who played which.

All the ways to lay the cards that fit what is remembered are equally likely. They are too tangled to count,
with exact points and melds, so a chain of swaps walks among them (Metropolis's method).
"""

from typing import Any, TypeAlias

from ..kernel.bits import count, is_single, only, when
from ..kernel.interface import CERTAIN, gather_constraints, likelihood, misfits, recall
from ..kernel.jit import kernel
from ..kernel.rng import below, draw, pick, subkey
from ..kernel.scratch import scratch_record
from ..kernel.state import View, record
from .beliefs import MAX_TRIES
from .constraints import Constraints
from .sampling import draw_world, scratch_constraints, scratch_states

Memory: TypeAlias = Any

PLAYED, WON, PILES = (
    4,
    8,
    9,
)  # a pile for each seat's hand, then for what each played; what the even seats won
MEMORY = record(
    {
        "piles": PILES,  # one way that the cards may lie
        "may": WON,  # the cards that each pile can hold
        "movable": 1,  # all but those in the seat's own hand and on the table
        "gone": 1,  # the cards that are known to be played
        "points": 2,  # that the even seats have won, and the odd; -1 if that is not known
        "guesses": 1,  # a game's own flags, for what else it must make up
    }
)
IN_PILES, IN_POINTS, IN_MELDS = range(3)  # the kinds of misfit
STEPS, MAX_DETOUR = 128, 24  # between two worlds; and away from the ways that fit
HANDS_A_PAST = 4  # hands are dealt far sooner than a past is made up, so each past gets several tries
WARM_UP = 16  # times `STEPS`
SEARCHES, SEARCH_STEPS = 40, 20_000

scratch_memory = scratch_record(MEMORY)


@kernel
def _misfits(view: View, memory: Memory) -> tuple[int, int, int]:
    strays = 0
    for pile in range(WON):
        strays += count(memory.piles[pile] & ~memory.may[pile])
    in_points, in_melds = misfits(view, memory)
    return 6 * strays, in_points, in_melds


@kernel
def _misfit(view: View, memory: Memory) -> int:
    in_piles, in_points, in_melds = _misfits(view, memory)
    return in_piles + in_points + in_melds


@kernel
def played_before(memory: Memory) -> int:
    """The cards that were played before those on the table."""
    piles = memory.piles
    return piles[PLAYED] | piles[PLAYED + 1] | piles[PLAYED + 2] | piles[PLAYED + 3]


@kernel
def _copy_piles(source: Memory, target: Memory) -> None:
    for pile in range(PILES):
        target.piles[pile] = source.piles[pile]


@kernel
def _change(memory: Memory, key: int) -> None:
    """Swap two cards, or give one to the other team. Doing it twice undoes it."""
    kind, played = below(draw(key, 0), 8), played_before(memory)
    among = when(kind & 1, memory.movable, memory.movable & ~memory.gone)
    card = pick(draw(key, 1), among)
    both = card | pick(draw(key, 2), among)
    if kind == 7:
        memory.piles[WON] ^= card & played
        return
    for pile in range(when(kind < 4 and not is_single(both & played), WON, PILES)):
        memory.piles[pile] ^= only(count(memory.piles[pile] & both) == 1 and both != card, both)


@kernel
def _step(view: View, memory: Memory, key: int, misfit: int, strictness: int) -> int:
    """Try a change. Each bit of misfit that it adds halves its chance, at a `strictness` of 4."""
    _change(memory, key)
    after = _misfit(view, memory)
    worse = min((after - misfit) * strictness >> 2, 62)
    if worse <= 0 or draw(key, 3) & (1 << worse) - 1 == 0:
        return after
    _change(memory, key)
    return misfit


@kernel
def _wander(view: View, memory: Memory, key: int, steps: int) -> None:
    """From one way that fits to another. A detour that does not soon come back is undone."""
    last, misfit, away = scratch_memory(), 0, 0
    for step in range(steps + MAX_DETOUR):
        if not misfit:
            if step >= steps:
                return
            _copy_piles(memory, last)
            away = 0
        misfit = _step(view, memory, subkey(key, step), misfit, 4)
        away += 1
        if misfit and away == MAX_DETOUR:
            _copy_piles(last, memory)
            misfit = 0


def find_fit(states: Any, memories: Any) -> int:
    """Lay the cards of `memories[0]` to fit, by annealing. Gives -1, or the kind of misfit that stays."""
    view, memory, best = states[0].seen, memories[0], scratch_memory()
    misfit = least = _misfit(view, memory)
    _copy_piles(memory, best)
    for step in range(SEARCHES * SEARCH_STEPS):
        if not misfit:
            recall(view, memory, 0)
            return -1
        misfit = _step(view, memory, subkey(0, step), misfit, 1 + 24 * (step % SEARCH_STEPS) // SEARCH_STEPS)
        if misfit < least:
            _copy_piles(memory, best)
            least = misfit
    _copy_piles(best, memory)
    in_piles, in_points, _ = _misfits(view, memory)
    return IN_PILES if in_piles else IN_POINTS if in_points else IN_MELDS


@kernel
def _has_dealing(view: View, memory: Memory, key: int, constraints: Constraints) -> bool:
    recall(view, memory, key)
    gather_constraints(view, constraints)
    return constraints.ways > 0


def recall_worlds(states: Any, memories: Any, key: int, rollout_policy: int) -> int:
    """Fill the states after the first, whose view they share but for what is forgotten. Gives how many."""
    memory, constraints, seen = memories[0], scratch_constraints(), scratch_states(states[0].seen, 1)
    seen[0] = states[0]
    view = seen[0].seen
    for world in range(1, len(states)):
        best = -1
        for attempt in range(MAX_TRIES):
            trial = subkey(subkey(key, world), attempt)
            steps = when(attempt, only(attempt % HANDS_A_PAST == 0, STEPS // 2), STEPS)
            _wander(view, memory, subkey(trial, 0), steps * when(world + attempt == 1, WARM_UP, 1))
            if not _has_dealing(view, memory, subkey(trial, 1), constraints):
                continue
            draw_world(view, constraints, subkey(trial, 2), states[0])
            fit = likelihood(states[0], rollout_policy) if rollout_policy else CERTAIN
            is_taken = below(draw(trial, 3), CERTAIN) < fit
            if is_taken or fit > best:
                states[world], best = states[0], fit
            if is_taken:
                break
        if best < 0:
            return world - 1
    return len(states) - 1
