"""A run's first few deals, played as a probe: they identify the playing code, and show how fast it is."""

import hashlib
import time
from dataclasses import dataclass
from importlib import metadata
from math import ceil, floor, log10

from sim.runner import DEALING_VERSION, Play, Spec, least_units

from .manifest import Code
from .parts import GROUP_ROWS, Field, columns_of

PROBE_SIZES = (1, 16, 256, 4096)
ENOUGH_SECONDS = 0.03  # slow players get a small probe
PART_ROWS = 1_000_000
MIN_PART_SECONDS, USUAL_PART_SECONDS, MAX_PART_SECONDS = 0.1, 2, 60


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

    @property
    def group_units(self) -> int:
        return ceil(GROUP_ROWS / self.unit_rows)

    def part_units(self, count: int, slots: int) -> int:
        """Return the size of a part: small enough to share out and to lose cheaply, yet not a tiny file."""
        seconds = count * self.unit_seconds
        longest = min(max(seconds / 1000, USUAL_PART_SECONDS), MAX_PART_SECONDS)
        part_seconds = min(max(seconds / (8 * slots), MIN_PART_SECONDS), longest)
        return _round_down(min(part_seconds / self.unit_seconds, PART_ROWS / self.unit_rows))


def probe(spec: Spec, fields: tuple[Field, ...], sizes: tuple[int, ...] = ()) -> Probe:
    """Play the first units, in growing `sizes`, until one size takes long enough to time."""
    for units in sizes or [max(size, least_units(spec) // 4) for size in PROBE_SIZES]:
        start = time.perf_counter()
        rows = Play(spec, rows=True)(0, units).rows
        if (seconds := time.perf_counter() - start) > ENOUGH_SECONDS:
            break
    columns = columns_of(spec, rows)
    digest = hashlib.sha256(b"".join(columns[field.name].astype("<f8").tobytes() for field in fields))
    return Probe(
        Code(_version(), DEALING_VERSION, units, digest.hexdigest()), seconds / units, len(rows) / units
    )
