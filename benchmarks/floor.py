"""F: the deals a second of the hand-written C floor, which is the speed limit for one core."""

import subprocess
import tempfile
from functools import cache
from pathlib import Path

SOURCE = Path(__file__).with_name("kakeya_floor.c")
_FOLDER = tempfile.TemporaryDirectory()


@cache
def _program() -> str:
    program = f"{_FOLDER.name}/floor"
    subprocess.run(["gcc", "-O3", "-march=native", str(SOURCE), "-o", program], check=True)
    return program


def floor_rate(copies: int = 1) -> float:
    """The summed rate of this many copies of the floor, run at once."""
    running = [subprocess.Popen([_program()], stdout=subprocess.PIPE, text=True) for _ in range(copies)]
    return sum(float(process.communicate()[0].split()[0]) for process in running)
