"""A network as a file: one line of JSON that says what it is, and then the weights, packed by zlib."""

import hashlib
import json
import zlib
from dataclasses import asdict, dataclass, field, replace
from functools import cached_property
from pathlib import Path

import numpy as np

from ..errors import InputError, quoted
from ..text.values import Value
from .layout import (
    BYTE_STEP,
    MAX_IN_BYTE,
    MAX_ROWS,
    MAX_WIDTH,
    ROWS,
    RULE_ROWS,
    WIDTHS,
    blank_network,
    grown,
    network_type,
)

WEIGHTS_FORMAT = 2
SUFFIX = ".weights"
MARK = "tefuda weights"
MAX_HEADER = 1 << 20  # bytes
DECISIONS_A_SECOND = 70_000  # roughly, on one thread
MAX_DATA = network_type(MAX_WIDTH, MAX_ROWS).itemsize
IN_HEADER = (
    "game",
    "encoding",
    "width",
    "rows",
    "is_guided",
    "rules",
    "also",
    "sha256",
    "commands",
    "strength",
)


@dataclass(frozen=True)
class Progress:
    """How far the run that wrote a file has come."""

    planned: float = 0  # seconds, in a run by the clock
    spent: float = 0
    decisions: int = 0
    planned_decisions: int = 0  # in a run by a number of decisions
    against: str = ""  # the player that it learns to beat, if not itself
    teacher: str = ""  # the player whose scores it learns, if not the results of rollouts
    is_new: bool = True  # whether it began from nothing
    fine_tunes: bool = False  # whether it learns from the closest decisions alone
    earlier: int = 0  # the decisions of the longest run that led to the weights that it began from
    curve: list[list[int | float]] = field(default_factory=list)  # minutes, decisions, lead, low, high

    @property
    def seconds(self) -> float:
        """The run's length: as planned, or roughly what its decisions take on one thread."""
        return self.planned or self.planned_decisions / DECISIONS_A_SECOND

    @property
    def done(self) -> float:
        """The share of the run that is done."""
        if self.planned_decisions:
            return self.decisions / self.planned_decisions
        return self.spent / self.planned if self.planned else 1.0


@dataclass(frozen=True, eq=False)
class Weights:
    game: str
    encoding: str
    rules: dict[str, Value]  # those that it was trained under
    data: bytes = field(repr=False)  # a network of its `width` and `rows`
    progress: Progress = field(default_factory=Progress)
    commands: tuple[str, ...] = ()  # those that made it, in order
    strength: str = ""  # as measured on fresh deals
    also: tuple[dict[str, Value], ...] = ()  # other rules that had a share of its training
    # These three defaults are those of format 1, which does not state them.
    width: int = 64
    rows: int = ROWS
    is_guided: bool = True
    format: int = WEIGHTS_FORMAT

    @cached_property
    def sha256(self) -> str:
        return hashlib.sha256(self.data).hexdigest()

    @cached_property
    def network(self) -> np.ndarray:
        """An array of one network, for compiled code to read."""
        network = blank_network(self.width, self.rows)
        network[:] = np.frombuffer(self.data, network.dtype)
        if self.format == 1:
            network["rows"][0, RULE_ROWS:] = (
                0  # it knew no rule options, and used these rows for something else
            )
        return network

    @cached_property
    def fits_bytes(self) -> bool:
        """Whether each weight of the rows is a byte's worth of steps."""
        rows = self.network["rows"]
        return bool(max(-rows.min(), rows.max()) <= MAX_IN_BYTE and not (rows & BYTE_STEP - 1).any())

    def grown_to(self, width: int, rows: int) -> "Weights":
        """Return the weights with at least this width, and at least so many rows."""
        width, rows = max(width, self.width), max(rows, self.rows)
        data = grown(self.network, width, rows).tobytes()
        return replace(self, data=data, width=width, rows=rows, format=WEIGHTS_FORMAT)

    def __getstate__(self) -> dict[str, object]:
        # A copy of `network` would not start on a cache line.
        return {name: value for name, value in vars(self).items() if name != "network"}

    def as_bytes(self) -> bytes:
        header = {"kind": MARK, "format": self.format, **{name: getattr(self, name) for name in IN_HEADER}}
        header["progress"] = asdict(self.progress)
        packed = zlib.compress(self.data, level=4)  # the usual level is four times slower, and hardly smaller
        return json.dumps(header).encode() + b"\n" + packed

    @classmethod
    def read(cls, path: Path, game: str, encoding: str) -> "Weights":
        """Read the weights in a file. Refuse them unless they are whole, and for this game and encoding."""
        import msgspec  # here, because most commands read no weights

        try:
            with path.open("rb") as file:
                line, packed = file.readline(MAX_HEADER), file.read(2 * MAX_DATA)
        except OSError as error:
            raise InputError(f"Cannot read {path}: {error.strerror}.") from None
        if MARK.encode() not in line[:40]:
            raise InputError(f"{path} is not a file of weights. `tefuda train` writes one.")
        try:
            header = json.loads(line)
            _check_fit(path, header, game, encoding)
            data = zlib.decompressobj().decompress(packed, MAX_DATA + 1)
            weights = msgspec.convert(header | {"game": game, "data": data}, cls)
            is_whole = weights.width in WIDTHS and ROWS <= weights.rows <= MAX_ROWS
            is_whole = is_whole and len(data) == network_type(weights.width, weights.rows).itemsize
            is_whole &= weights.sha256 == header["sha256"]
            is_whole &= all(len(point) == 5 for point in weights.progress.curve)
        except InputError:
            raise
        except (ValueError, KeyError, TypeError, OverflowError, RecursionError, zlib.error):
            is_whole = False
        if not is_whole:
            raise InputError(f"{path} is damaged: its weights do not match the hash in its header.")
        return weights


def _check_fit(path: Path, header: dict[str, object], game: str, encoding: str) -> None:
    if header["format"] not in range(1, WEIGHTS_FORMAT + 1):
        raise InputError(
            f"{path} has format {quoted(header['format'])}, and this tefuda reads weights up to format "
            f"{WEIGHTS_FORMAT}. Upgrade tefuda."
        )
    if header["game"] != game and header["encoding"] != encoding:  # a copy of a game has its encoding
        raise InputError(f"The game of {path} is {quoted(header['game'])}, not {game}.")
    if header["encoding"] != encoding:
        raise InputError(
            f"{path} is for the encoding {quoted(header['encoding'])}, and this tefuda has '{encoding}'. "
            "Use the version that wrote it, or train again."
        )
