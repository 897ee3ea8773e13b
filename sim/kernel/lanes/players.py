"""Whether a table is played in lanes, how wide they are, and the compiled code for it."""

import os
from collections import defaultdict
from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager
from contextvars import ContextVar
from dataclasses import dataclass, field, replace
from functools import cache, partial
from importlib import import_module
from itertools import groupby
from typing import Any

import numpy as np
from numba.core.compiler_lock import global_compiler_lock

from ...errors import InputError
from ..cache import (
    cache_is_trusted,
    digest,
    processor,
    read_cached,
    version_in_types,
    version_of,
    write_cached,
)
from ..jit import address_of
from .limits import Limits, is_narrow, lies_in, word_limits
from .native import address_in_lanes
from .passes import LANE_PLAYERS, MAX_WIDTH, SPARE_WORDS, play_passes

# Two registers, so that one works while the other waits. NEON is left to TEFUDA_LANES: see the docs.
WIDTHS = {"+avx512dq": 16, "+avx2": 8}
CHOICES = ("0", "2", "4", "8", "16", "32")
WORTH_COMPILING = 4.0  # seconds of play, which is about what the compile takes from two threads
LONG_JOB = 8.0  # seconds: with so long still to play, lanes save more than their compiling costs
NOTICEABLE = 0.25  # seconds
SMALL_SETTINGS = -1000, 1000  # which the built-in players' all are. Their sums and products then fit 32 bits
PASSED = "lanes_passed"
HANDLE = "its handle"  # the last setting of a user's code, by which it can be called lane by lane

ON_TRIAL: set[str] = set()  # outside games whose lanes are being checked
_SEEN_TO_PASS: set[tuple[str, str]] = set()  # outside games, with their versions
_SECONDS_WITHOUT: defaultdict[str, float] = defaultdict(float)  # spent playing each table without lanes
_SECONDS_LEFT: ContextVar[float] = ContextVar("seconds_left")  # of the job whose chunk this thread plays


@dataclass(frozen=True)
class Member:
    """One of the different players or tips at a table."""

    play: Any  # a kernel function, or `UserCode`
    settings: dict[str, int]
    seats: int = 0  # a bit for each of its seats
    rank: int = 0  # 0 if it is built in. In a seat, a higher rank is asked first
    usual: str = ""  # which of the `calls` of a user's code is the built-in member in its seats


@dataclass(frozen=True, eq=False)
class UserCode:
    """A user's compiled player or tip."""

    name: str  # a hash of all its code
    calls: dict[str, Member]  # the built-in players that it asks, by their symbols
    compile: Callable[[], Sequence[str]]  # returns the name of numba's function, and its LLVM modules


@dataclass(frozen=True)
class Group:
    """So many members with the same code. This is all that compiling needs to know of them."""

    name: str
    size: int
    settings: tuple[str, ...]
    usual: str
    limits: Limits | None  # of all their settings, if those are small
    play: Any = field(repr=False)


def _chosen_width() -> int | None:
    if not (given := os.environ.get("TEFUDA_LANES", "").strip()):
        return None
    if given not in CHOICES:
        raise InputError(f"TEFUDA_LANES must be one of {', '.join(CHOICES)}, or unset.")
    return int(given)


def lane_width() -> int:
    """Return how many deals of 64-bit cards are played at once; 0 for no lanes."""
    if (chosen := _chosen_width()) is not None:
        return chosen
    features = processor()[2].split(",")
    return next((width for feature, width in WIDTHS.items() if feature in features), 0)


def width_for(state: np.dtype) -> int:
    """Return the number of lanes for a game. If its cards fit 32 bits, the registers hold twice as many."""
    if state.itemsize > 8 * SPARE_WORDS:
        return 0
    return min(lane_width() << _has_narrow_cards(state), MAX_WIDTH)


@cache
def _has_narrow_cards(state: np.dtype) -> bool:
    return any(name == "hand" and is_narrow(limits) for name, limits in word_limits(state).values())


def may_use_lanes(game: str) -> bool:
    """Say whether a game may run in lanes. An outside game must first pass its check in them."""
    if not (version := version_of(game)) or game in ON_TRIAL:
        return True
    # Every chunk asks, and reading the cache hashes all the source files.
    if (game, version) not in _SEEN_TO_PASS and read_cached(game, PASSED):
        _SEEN_TO_PASS.add((game, version))
    return (game, version) in _SEEN_TO_PASS


def allow_lanes(game: str) -> None:
    """Let an outside game run in lanes until it is next edited."""
    write_cached(game, PASSED, b"yes")


def time_left(forecast: float) -> float:
    """Return the seconds for which a job is taken to go on: as forecast, or less within a shorter job."""
    return min(forecast, _SECONDS_LEFT.get(forecast))


@contextmanager
def within_job(seconds_left: float) -> Iterator[None]:
    """Tell the lanes that the block plays part of a job that is forecast to go on for so long.

    With no time left, the block compiles no lanes unless it asks for them.
    """
    token = _SECONDS_LEFT.set(time_left(seconds_left))
    try:
        yield
    finally:
        _SECONDS_LEFT.reset(token)


short_jobs = partial(within_job, 0)  # for jobs that are all too short to repay the compiling


def ranked(parts: Sequence[Member]) -> list[Member]:
    """Return the members of one player, given its tips in order and then its base.

    A base that is a user's code is taken to fall back on the built-in player that it names last.
    """
    *own, base = parts
    if isinstance(base.play, UserCode):
        own.append(base)
        built_in = [replace(member, seats=base.seats) for member in base.play.calls.values()][-1:]
    else:
        built_in = [base]

    def usual(code: UserCode) -> str:
        return next(
            (name for name, one in code.calls.items() if replace(one, seats=base.seats) in built_in), ""
        )

    return built_in + [
        replace(member, rank=rank, usual=usual(member.play)) for rank, member in enumerate(reversed(own), 1)
    ]


def _merged(members: Sequence[Member]) -> list[Member]:
    """Make one of the members that differ only in their seats, and sort them into their groups."""
    different: dict[tuple[Any, ...], Member] = {}
    for member in members:
        key = (_kind(member), member.play, *(pair for pair in member.settings.items() if pair[0] != HANDLE))
        different[key] = replace(member, seats=member.seats | different.get(key, member).seats)
    return sorted(different.values(), key=_kind)


def _kind(member: Member) -> tuple[int, str, str]:
    name = member.play.name if member.rank else f"{member.play.__module__}.{member.play.__name__}"
    return member.rank, name, member.usual


def _limits(members: Sequence[Member]) -> Limits | None:
    values = (value for member in members for value in member.settings.values())
    return SMALL_SETTINGS if all(lies_in((value, value), SMALL_SETTINGS) for value in values) else None


class LaneCode:
    """A table's code for lanes. Its `address` is 0 until it is compiled, which waits until it pays."""

    def __init__(
        self, game: str, state: np.dtype, width: int, kind: object, eager: bool, build: Callable[[], Any]
    ) -> None:
        """Load the `code`, which `build` writes as an LLVM module. The `kind` tells it from any other."""
        marker, self.address = (state["seen"].names or ())[1], 0
        self._identity = repr((game, marker, kind, width))
        self._game, self._slow_mark = game, f"slow_{digest(self._identity.encode())}"

        def from_source() -> Any:
            # The translator reads the source files, which an upgrade may have replaced.
            return build() if cache_is_trusted(game) and marker.endswith(version_in_types(game)) else None

        def is_wanted() -> bool:
            is_asked_for = eager or bool(_chosen_width())
            return is_asked_for or self._would_pay()

        with global_compiler_lock:
            self.code = width and address_in_lanes(game, self._identity, is_wanted, from_source)

    def _would_pay(self) -> bool:
        """Return whether compiling now is likely to save time, by the play so far and the play to come."""
        left, has_played_long = _SECONDS_LEFT.get(None), _SECONDS_WITHOUT[self._identity] > WORTH_COMPILING
        if left is None:  # between the jobs of a command that may have many
            return has_played_long
        if has_played_long:
            return left > LONG_JOB
        return left > NOTICEABLE and bool(read_cached(self._game, self._slow_mark))

    def note_play(self, seconds: float) -> None:
        """Count time that was played without lanes. Once it is long, leave a mark for later processes."""
        if not self.address:
            before = _SECONDS_WITHOUT[self._identity]
            _SECONDS_WITHOUT[self._identity] += seconds
            if before <= WORTH_COMPILING < before + seconds:
                write_cached(self._game, self._slow_mark, b"yes")


class LanePlayers(LaneCode):
    """A table's players and rules in lanes.

    Code for the `default_rules` serves no others, and is faster for holding none of their branches.
    """

    def __init__(
        self, game: str, state: np.dtype, members: Sequence[Member], eager: bool, default_rules: bool
    ) -> None:
        self._members = _merged(members)
        alike = {kind: list(group) for kind, group in groupby(self._members, _kind)}
        groups = [
            Group(name, len(same), tuple(same[0].settings), usual, _limits(same), same[0].play)
            for (_, name, usual), same in alike.items()
        ]
        width = width_for(state) * may_use_lanes(game)

        def passes() -> int:
            return address_of(play_passes, game, LANE_PLAYERS, int, int, int, int)

        def build() -> Any:
            passes()  # which is compiled too, and must not count as play
            return import_module(".entry", __package__).pass_module(state, groups, width, default_rules)

        super().__init__(game, state, width, (groups, default_rules), eager, build)
        self.address = self.code and self._fill(self.code, passes(), width)

    def _fill(self, play_pass: int, passes: int, width: int) -> int:
        lanes = self._record = np.zeros(1, LANE_PLAYERS)
        lanes["play_passes"], lanes["play_pass"], lanes["width"] = passes, play_pass, width
        self._settings = [np.array([*member.settings.values(), 0], np.int64) for member in self._members]
        for place, member in enumerate(self._members):
            lanes["settings"][0, place] = self._settings[place].ctypes.data
            lanes["seats"][0, place] = member.seats
        return lanes.ctypes.data
