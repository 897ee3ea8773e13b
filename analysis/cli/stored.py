"""`tefuda show` and `export`: what a stored run holds."""

from pathlib import Path
from typing import Annotated

from typer import Argument, Option

from ..display.escaping import plain
from . import options as o
from .output import print_json, say
from .simulate import check_outside, print_summary

Folder = Annotated[Path, Argument(metavar="DIR", help="A folder written by `simulate --out`.")]
SPREADSHEET_ROWS = (1 << 20) - 1  # under the headings


def show(folder: Folder, as_json: o.Json = False) -> None:
    """Sum up a stored run, and check its parts."""
    from sim.text import counted

    from ..data.summary import batch_summary
    from ..runs.reader import StoredRun

    manifest, damaged = StoredRun(folder).without_damage()
    spec, totals = manifest.setup.named_spec(), manifest.totals
    size, columns = sum(part.size for part in manifest.parts), [field.name for field in manifest.columns]
    if as_json:
        stored = {
            "planned": manifest.planned,
            "finished": not manifest.gaps(),
            "parts": len(manifest.parts),
            "damaged": [part.name for part in damaged],
            "bytes": size,
            "columns": columns,
            "version": manifest.code.version,
        }
        return print_json(batch_summary(spec, totals, manifest.seconds) | stored)
    print_summary(spec, totals, 0 if damaged else manifest.seconds)
    say(f"{counted(len(manifest.parts), 'part')}, {size / 1e6:,.2f} MB. Columns: {', '.join(columns)}.")
    if damaged:
        names = ", ".join(part.name for part in damaged[:3]) + (", ..." if len(damaged) > 3 else "")
        say(f"Missing or damaged, and left out above: {counted(len(damaged), 'part')} ({names}).")
    if manifest.gaps():
        say(f"Not finished: {totals.units:,} of {counted(manifest.planned, spec.unit)}. To go on:")
        print(f"  {plain(manifest.setup.command(folder))}")


def export(
    folder: Folder,
    file: Annotated[Path, Argument(metavar="FILE.csv", help="Where to write.")],
    columns: Annotated[str | None, Option(metavar="A,B", help="Only these columns.")] = None,
    rows: Annotated[str | None, Option(metavar="N", help="Only the first N rows.")] = None,
) -> None:
    """Write a stored run as CSV, for a spreadsheet."""
    from sim.text import counted, read_count, sentences

    from ..runs.reader import StoredRun

    run = StoredRun(folder)
    check_outside(file, folder)
    most_rows = None if rows is None else read_count(rows, "The number of rows")
    written = run.write_csv(file, run.fields(columns), most_rows)
    too_many = written > SPREADSHEET_ROWS and "That is more than a spreadsheet holds: --rows 1M would fit."
    if file.is_file():  # and not a pipe, whose reader wants only the rows
        say(sentences(f"Wrote {counted(written, 'row')} to {file}.", too_many, run.shortfall()))
