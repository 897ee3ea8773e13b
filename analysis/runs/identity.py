"""Whether today's code plays a stored run as it was played. Code is known by what it does."""

import time
from bisect import bisect_left
from collections.abc import Sequence
from dataclasses import replace
from pathlib import Path

import pyarrow as pa
import pyarrow.parquet as pq

from sim.errors import InputError, quoted
from sim.runner import Play, Spec

from .manifest import Manifest
from .parts import Field, can_fill, columns_of
from .probe import Probe, probe

RECHECK_SECONDS = 1  # for playing an edited player's stored units again
MIN_RECHECKED = 16


def same_rows(spec: Spec, stored: pa.Table, fields: Sequence[Field], first: int, count: int) -> bool:
    """Return whether some units, played again, give the rows that a part holds for them."""
    played = columns_of(spec, Play(spec, rows=True)(first, count).rows)
    start, end = (
        bisect_left(stored["number"], at, key=lambda cell: cell.as_py()) for at in (first, first + count)
    )
    rows = stored.slice(start, end - start)
    return all(rows[field.name].to_pylist() == field.as_stored(played[field.name]) for field in fields)


def _plays_as_stored(manifest: Manifest, spec: Spec, folder: Path) -> bool:
    """The probe may be a single deal, and an edit may seldom matter. So play the stored units again."""
    start, count = time.perf_counter(), MIN_RECHECKED
    for part in manifest.parts:
        if (data := part.read(folder)) is None:
            continue
        stored, first = pq.ParquetFile(pa.BufferReader(data)).read(), part.first
        while first < part.end:
            if not same_rows(spec, stored, manifest.columns, first, min(count, part.end - first)):
                return False
            if time.perf_counter() - start > RECHECK_SECONDS:
                return True
            first, count = first + count, min(2 * count, 4096)
    return True


def check_same_play(manifest: Manifest, spec: Spec, folder: Path) -> Probe:
    """Refuse a spec whose code gives other results than the run has. Return the probe that was played."""
    code, edited = manifest.code, manifest.setup.edited_players(spec)
    if all(can_fill(spec, field) for field in manifest.columns):
        Play(spec)(0, 0)  # so that compiling is not timed
        again = probe(spec, manifest.columns, (code.probe_units,))
        if replace(again.code, version=code.version) == code and (
            not (edited or spec.game.version) or _plays_as_stored(manifest, spec, folder)
        ):
            return again
    if edited:
        raise InputError(
            f"The run in {folder} was played with other playing code: {quoted(','.join(edited))} now gives "
            "other results. Put the player back as it was, or use a new folder."
        )
    if spec.game.version:
        raise InputError(
            f"The run in {folder} was played with other playing code: the game in {spec.game.folder} "
            "now gives other results. Put it back as it was, or use a new folder."
        )
    raise InputError(
        f"The run in {folder} was played with other playing code (tefuda {code.version}), which gives other "
        "results. Use that version, or a new folder."
    )
