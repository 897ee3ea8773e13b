"""The past of a position from memory: some of the played cards are forgotten, and who played which.

All the ways to lay the cards that fit what is remembered are equally likely. They are too tangled to count,
with exact points and melds, so a chain of swaps walks among them (Metropolis's method).
"""

from typing import Any, TypeAlias

from ..kernel.bits import count, is_single, only, when
from ..kernel.interface import misfits, recall
from ..kernel.jit import kernel
from ..kernel.rng import below, draw, pick, subkey
from ..kernel.scratch import record_at, scratch_record
from ..kernel.state import CommonView, record

Memory: TypeAlias = Any

# There is a pile for each seat's hand, one for what each seat played, and one for what the even seats won.
PLAYED, WON, PILES = 4, 8, 9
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
IN_PILES, IN_POINTS, IN_MELDS = range(3)  # where a layout can conflict with the memory
STEPS = 128  # of the walk, between two worlds
MAX_DETOUR = 24  # steps that the walk may spend away from the layouts that fit
HANDS_A_PAST = 4  # hands are dealt far sooner than a past is made up, so each past gets several tries
WARM_UP = 16  # the walk to the first world is this many times as long
SEARCHES, SEARCH_STEPS = 40, 20_000

scratch_memory, memory_at = scratch_record(MEMORY), record_at(MEMORY)


@kernel
def _mismatches(view: CommonView, memory: Memory) -> tuple[int, int, int]:
    strays = 0
    for pile in range(WON):
        strays += count(memory.piles[pile] & ~memory.may[pile])
    in_points, in_melds = misfits(view, memory)
    return 6 * strays, in_points, in_melds


@kernel
def _mismatch(view: CommonView, memory: Memory) -> int:
    in_piles, in_points, in_melds = _mismatches(view, memory)
    return in_piles + in_points + in_melds


@kernel
def played_before(memory: Memory) -> int:
    """Return the cards that were played before those on the table."""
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
def _step(view: CommonView, memory: Memory, key: int, mismatch: int, strictness: int) -> int:
    """Try a change. Each bit of mismatch that it adds halves its chance, at a `strictness` of 4."""
    _change(memory, key)
    after = _mismatch(view, memory)
    worse = min((after - mismatch) * strictness >> 2, 62)
    if worse <= 0 or draw(key, 3) & (1 << worse) - 1 == 0:
        return after
    _change(memory, key)
    return mismatch


@kernel
def _random_walk(view: CommonView, memory: Memory, key: int, steps: int) -> None:
    """Walk from one layout that fits to another. A detour that does not soon come back is undone."""
    last, mismatch, away = scratch_memory(), 0, 0
    for step in range(steps + MAX_DETOUR):
        if not mismatch:
            if step >= steps:
                return
            _copy_piles(memory, last)
            away = 0
        mismatch = _step(view, memory, subkey(key, step), mismatch, 4)
        away += 1
        if mismatch and away == MAX_DETOUR:
            _copy_piles(last, memory)
            mismatch = 0


def find_fit(states: Any, memories: Any) -> int:
    """Lay out the cards of `memories[0]` to fit, by annealing. Return -1, or where they cannot."""
    view, memory, best = states[0].seen, memories[0], scratch_memory()
    mismatch = least = _mismatch(view, memory)
    _copy_piles(memory, best)
    for step in range(SEARCHES * SEARCH_STEPS):
        if not mismatch:
            recall(view, memory, 0)
            return -1
        mismatch = _step(
            view, memory, subkey(0, step), mismatch, 1 + 24 * (step % SEARCH_STEPS) // SEARCH_STEPS
        )
        if mismatch < least:
            _copy_piles(memory, best)
            least = mismatch
    _copy_piles(best, memory)
    in_piles, in_points, _ = _mismatches(view, memory)
    return IN_PILES if in_piles else IN_POINTS if in_points else IN_MELDS


def recall_past(view: CommonView, memory_address: int, key: int, drawn: int, attempt: int) -> int:
    """Give the view another past that fits the memory, for this attempt at the world after those drawn."""
    memory = memory_at(memory_address)
    first_steps = when(drawn, STEPS, WARM_UP * STEPS)
    steps = when(attempt, only(attempt % HANDS_A_PAST == 0, STEPS // 2), first_steps)
    _random_walk(view, memory, subkey(key, 0), steps)
    recall(view, memory, subkey(key, 1))
    return 0
