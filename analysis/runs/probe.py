"""A run's first few deals, played as a probe: a quick check of the playing code, and its speed."""

import hashlib
from dataclasses import dataclass
from importlib import metadata
from math import ceil, floor, log10

import numpy as np

from sim.runner import DEALING_VERSION, ListMoves, code_identity, least_units, play_clock

from .manifest import Code
from .parts import GROUP_ROWS, Field, RowTask, columns_of

FULL_PROBE, FULL_PROBE_OF_MOVES = 4096, 256  # units
ENOUGH_SECONDS = 0.03  # to time the players by
PART_ROWS = 1_000_000
MIN_PART_SECONDS, USUAL_PART_SECONDS, MAX_PART_SECONDS = 0.25, 2, 60


def _version() -> str:
    try:
        return metadata.version("tefuda")
    except metadata.PackageNotFoundError:
        return "unreleased"


def _round_down(number: float) -> int:
    """Round down to 1, 2, 5, 10, 20, 50 and so on."""
    power = 10 ** floor(log10(max(number, 1)))
    return power * next((step for step in (5, 2) if step * power <= number), 1)


@dataclass(frozen=True)
class Probe:
    code: Code
    unit_seconds: float
    unit_rows: float
    constant: frozenset[str]  # the columns that had one value in all the rows of a full probe

    @property
    def group_units(self) -> int:
        return ceil(GROUP_ROWS / self.unit_rows)

    def part_units(self, count: int, slots: int) -> int:
        """Return the size of a part: small enough to share out and to lose cheaply, yet not a tiny file."""
        seconds = count * self.unit_seconds
        longest = min(max(seconds / 1000, USUAL_PART_SECONDS), MAX_PART_SECONDS)
        part_seconds = min(max(seconds / (8 * slots), MIN_PART_SECONDS), longest)
        return _round_down(min(part_seconds / self.unit_seconds, PART_ROWS / self.unit_rows))


def _timed_rows(task: RowTask, units: int) -> tuple[np.ndarray, float]:
    start = play_clock()
    return task(0, units).rows, play_clock() - start


def probe(task: RowTask, fields: tuple[Field, ...], units: int = 0) -> Probe:
    """Hash the rows of the first `units`, and time the players.

    By default the frozen players, whose identity says nothing of their code, get a full probe. Others may be
    slow, and get the smallest.
    """
    spec, full = task.spec, FULL_PROBE_OF_MOVES if isinstance(task, ListMoves) else FULL_PROBE
    identity = code_identity([*spec.players, *(spec.start.players if spec.start else ())])
    units = units or (full if identity == "" else max(least_units(spec) // 4, 1))
    task(0, 0)  # so that compiling is not timed
    rows, seconds = _timed_rows(task, units)
    columns = columns_of(task, rows)
    digest = hashlib.sha256(b"".join(columns[field.name].astype("<f8").tobytes() for field in fields))
    code = Code(_version(), DEALING_VERSION, units, digest.hexdigest(), identity)
    while seconds < ENOUGH_SECONDS and units < full:
        rows, seconds = _timed_rows(task, units := min(16 * units, full))
    alike = (name for name, values in columns_of(task, rows).items() if (values == values[:1]).all())
    constant = frozenset(alike if units == full and len(rows) >= full else ())
    return Probe(code, seconds / units, max(len(rows) / units, 1), constant)
