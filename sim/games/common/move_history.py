"""The order of a deal's open moves, packed into the words of `view.history`, for beliefs to replay.

Each move has a place and a code of some bits, which is 0 where the move is not known. No player that replays
runs in lanes. So lanes keep no history, and a table of such fast players `skips_history` without lanes too.
"""

from typing import Any

from ...kernel.jit import in_lanes, kernel
from ...kernel.records import field

BYTE = 8


def history_field(words: int) -> Any:
    return field("the engine's own: the order of the moves, which is not kept in lanes", words)


@kernel
def clear_history(view: Any) -> None:
    if not view.skips_history:
        for word in range(len(view.history)):
            view.history[word] = 0


@in_lanes(clear_history)
def _clear_nothing(view: Any) -> None:
    return


@kernel
def note_move(view: Any, place: int, bits: int, code: int) -> None:
    """Write a code at an empty place. A place beyond the history's end is left out."""
    word = place * bits >> 6
    if not view.skips_history and 0 <= word < len(view.history):
        view.history[word] |= code << (place * bits & 63)


@in_lanes(note_move)
def _note_nothing(view: Any, place: int, bits: int, code: int) -> None:
    return


@kernel
def noted_move(view: Any, place: int, bits: int) -> int:
    """Return the code at a place, or 0 if it is not known."""
    word = place * bits >> 6
    return view.history[word] >> (place * bits & 63) & (1 << bits) - 1 if 0 <= word < len(view.history) else 0


@kernel
def four_bytes(view: Any, place: int) -> int:
    """Return the codes of four moves of a byte each. The place must lie before the history's last word."""
    word, shift = place >> 3 & 7, BYTE * (place & 7)
    both = view.history[word] >> shift | view.history[word + 1] << 63 - shift << 1
    return both & 0x7F7F_7F7F
