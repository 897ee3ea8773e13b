"""`tefuda replay`."""

from pathlib import Path
from typing import Annotated

from typer import Argument

from . import options as o
from .output import print_json


def replay(
    file: Annotated[Path, Argument(metavar="FILE", help="Records, one on each line.")],
    as_json: o.Json = False,
) -> None:
    """Check recorded games move by move, and tell what happened."""
    import sim
    from sim.record_files import read_records
    from sim.replaying import located

    for where, record in read_records(file):
        with located(where):
            if as_json:
                print_json(sim.replay(record).as_dict())
            else:
                print(sim.tell(record), end="\n\n")
