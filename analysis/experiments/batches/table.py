"""A batch's table, and its file. The file is also what an interrupted batch goes on from."""

import hashlib
from collections import defaultdict
from collections.abc import Sequence
from io import BytesIO
from pathlib import Path
from typing import Any

import pandas as pd

from sim.core import changed_rules
from sim.errors import InputError
from sim.text import spell_all

from ...data.summary import side_estimates
from ...display.csv import csv_bytes
from ...stats.intervals import Estimate, with_interval
from ..ranges import column_of
from .jobs import Job
from .playing import JobTotals

BATCH_FORMAT = 1
MEASURES = ("mean_score", "win_rate", "match_length")
FIGURES = [
    *(measure + end for measure in MEASURES for end in ("", "_low", "_high")),
    "deals",
    "cut_off",
    "checksum",
]

JobFigures = list[dict[str, Any]]  # of one job, for each side


def varied_columns(table: pd.DataFrame) -> list[str]:
    return list(table.columns[table.columns.get_loc("rules") + 1 : table.columns.get_loc("players")])


def figures_of(job: Job, result: JobTotals) -> JobFigures:
    totals, spec = result.totals, job.spec
    length = Estimate.from_sums(totals.units, totals.deals, result.deals_squared)
    if not spec.whole_match:
        length = Estimate.exact(float("nan"))
    elif "rounds" in spec.rules and not length.error:  # the rules themselves set it
        length = Estimate.exact(length.mean)
    rows = []
    for side in range(spec.sides):
        score, wins = side_estimates(totals, side)
        measures = with_interval("mean_score", score) | with_interval("win_rate", wins)
        counts = {"deals": totals.deals, "cut_off": totals.cut_off, "checksum": f"{totals.checksum:016x}"}
        rows.append(measures | with_interval("match_length", length, 1) | counts)
    return rows


def _seal(key: str, side: int, figures: dict[str, Any]) -> str:
    """The job's key, and a hash of the row's figures: a spreadsheet that saves the file may round them."""
    return f"{key}-{hashlib.sha256(repr([side, *map(figures.get, FIGURES)]).encode()).hexdigest()[:6]}"


def table_of(jobs: Sequence[Job], finished: dict[str, JobFigures]) -> pd.DataFrame:
    """A row for each side of each finished job."""
    return pd.DataFrame(
        {"game": job.spec.game.name, "rules": job.rules}
        | {column_of(option): value for option, value in job.varied.items()}
        | {"players": job.players, "side": side, "player": job.spec.players[side].name}
        | {
            "options": spell_all(changed_rules(job.spec.game, job.spec.rules)) or "default",
            "fixed": job.fixed,
        }
        | {"seed": job.spec.seed, "size": job.count, "size_in": job.spec.units}
        | figures
        | {"job": _seal(job.key, side, figures), "format": BATCH_FORMAT}
        for job in jobs
        for side, figures in enumerate(finished.get(job.key, []))
    )


def is_parquet(path: Path) -> bool:
    return path.suffix.lower() == ".parquet"


def as_bytes(table: pd.DataFrame, path: Path) -> bytes:
    if not is_parquet(path):
        return csv_bytes(table)
    table.to_parquet(file := BytesIO(), index=False)
    return file.getvalue()


def read_finished(path: Path) -> dict[str, JobFigures]:
    """The figures in an earlier batch's file, by their jobs' keys. Rows that were changed are left out."""
    try:
        texts = dict.fromkeys(["checksum", "job"], str)
        table = (
            pd.read_parquet(path)
            if is_parquet(path)
            else pd.read_csv(path, dtype=texts, float_precision="round_trip")
        )
        newest, rows = int(table["format"].max()), table[["job", "side", *FIGURES]].to_dict("records")
    except (ValueError, KeyError, TypeError, OSError):
        return {}
    if newest > BATCH_FORMAT:
        raise InputError(f"{path} has format {newest}, from a newer tefuda. Upgrade, or choose another name.")
    finished: dict[str, dict[int, dict[str, Any]]] = defaultdict(dict)
    for row in rows:
        seal, side = str(row.pop("job")), row.pop("side")
        sides = finished[key := seal.partition("-")[0]]
        sides |= {side: row} if seal == _seal(key, side, row) else {}
    return {key: [sides[side] for side in sorted(sides)] for key, sides in finished.items()}
