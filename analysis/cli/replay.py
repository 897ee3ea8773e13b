"""`tefuda replay`."""

import json
from pathlib import Path
from typing import Annotated, Any

from typer import Argument, Option

from sim import InputError

from ..display.escaping import plain
from ..outputs import RECORDS
from . import options as o
from .showing import output_for, try_saving


def replay(
    source: Annotated[
        Path, Argument(metavar="FILE|DIR", help="A file of records (- for standard input), or a stored run.")
    ],
    deal: Annotated[
        str | None, Option(metavar="N", help="Of a stored run: the deal in row N, from 0.")
    ] = None,
    match: Annotated[str | None, Option(metavar="N", help="Of a stored run: match N, from 0.")] = None,
    players: Annotated[
        str | None, Option(metavar="A,B", help="Of a stored run: its players again, if any is Python code.")
    ] = None,
    record: Annotated[
        Path | None, Option(metavar="FILE", help="Of a stored run: also write the record.")
    ] = None,
    force: o.Force = False,
    as_json: o.Json = False,
) -> None:
    """Check and tell recorded games, or a stored run's deal."""
    from sim.errors import located
    from sim.notation import read_records
    from sim.text import user_path

    source = user_path(source)
    if source.is_dir():
        output = output_for(record, RECORDS, force, as_json) if record else None
        heading, entry = _from_run(source, deal, match, players)
        if output:
            try_saving(lambda: output.write(json.dumps(entry).encode() + b"\n"))
        return _print(heading, entry, as_json)
    if source.exists() and (deal, match, players, record) != (None,) * 4:
        raise InputError(
            f"{source} is a file, but --deal, --match, --players and --record are for a stored run's folder."
        )
    for number, (where, entry) in enumerate(read_records(source), 1):
        with located(where):
            _print(f"\nRecord {number}" if number > 1 else "Record 1", entry, as_json)


def _print(heading: str, record: dict[str, Any], as_json: bool) -> None:
    import sim

    if as_json:
        return print(json.dumps(sim.replay(record).as_dict()))
    story, names = sim.tell(record), record.get("players")
    if isinstance(names, list) and names:
        heading += f", played by {plain(', '.join(map(str, names)))}"
    print(f"{heading}\n{story}")


def _from_run(
    folder: Path, deal: str | None, match: str | None, players: str | None
) -> tuple[str, dict[str, Any]]:
    from sim.text import MAX_UNITS, whole_number

    from ..runs.reader import StoredRun

    run = StoredRun(folder)
    whole_match = run.manifest.setup.whole_match
    if match is not None and deal is None and whole_match:
        number = whole_number(match, "The match", 0, MAX_UNITS)
        return f"Match {number:,} of the run", run.record(number, players)
    if deal is None or match is not None:
        wanted = "either --deal N or --match N" if whole_match else "--deal N"
        raise InputError(f"{folder} is a run of {run.manifest.setup.units}. Choose one with {wanted}.")
    number, place = run.find_deal(deal)
    entry = run.record(number, players)
    if not whole_match:
        return f"Deal {number:,} of the run", entry
    # A deal depends on those before it, so the match is told up to there.
    del entry["rounds"][place + 1 :], entry["total"]
    return f"Match {number:,} of the run, up to the deal asked for", entry
