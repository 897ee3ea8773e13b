"""A network as a file: one line of JSON that says what it is, and then the weights, packed by zlib."""

import hashlib
import json
import zlib
from dataclasses import asdict, dataclass, field
from functools import cached_property
from pathlib import Path

import numpy as np

from ..errors import InputError, quoted
from ..text.values import Value
from .layout import NETWORK, SHAPE, Shape, padded

WEIGHTS_FORMAT = 1
SUFFIX = ".weights"
MARK = "tefuda weights"
MAX_HEADER = 1 << 20  # bytes
UNSTATED_SHAPE = {"rows": 5504, "narrow": 64}  # the shape of a file whose header gives none


@dataclass(frozen=True)
class Progress:
    """How far the run that wrote a file has come."""

    planned: float = 0  # seconds
    spent: float = 0
    decisions: int = 0
    against: str = ""  # the player that it learns to beat, if not itself
    is_new: bool = True  # whether it began from nothing
    curve: list[list[int | float]] = field(default_factory=list)  # minutes, decisions, lead, low, high


@dataclass(frozen=True, eq=False)
class Weights:
    game: str
    encoding: str
    rules: dict[str, Value]  # those that it was trained under
    data: bytes = field(repr=False)  # a network of its `shape`
    progress: Progress = field(default_factory=Progress)
    commands: tuple[str, ...] = ()  # those that made it, in order
    strength: str = ""  # as measured on fresh deals
    shape: Shape = SHAPE

    @cached_property
    def sha256(self) -> str:
        return hashlib.sha256(self.data).hexdigest()

    @cached_property
    def network(self) -> np.ndarray:
        """An array of one `NETWORK`, for compiled code to read."""
        return padded(self.data, self.shape)

    def __getstate__(self) -> dict[str, object]:
        # A copy of `network` would not start on a cache line.
        return {name: value for name, value in vars(self).items() if name != "network"}

    def as_bytes(self) -> bytes:
        about = {
            name: getattr(self, name)
            for name in ("game", "encoding", "rules", "sha256", "commands", "strength")
        }
        header = {"kind": MARK, "format": WEIGHTS_FORMAT, **about}
        header |= {"shape": asdict(self.shape), "progress": asdict(self.progress)}
        packed = zlib.compress(self.data, level=1)  # the usual level is far slower, and no smaller on weights
        return json.dumps(header).encode() + b"\n" + packed

    @classmethod
    def read(cls, path: Path, game: str, encoding: str) -> "Weights":
        """Read the weights in a file. Refuse them unless they are whole, and for this game and encoding."""
        import msgspec  # here, because most commands read no weights

        try:
            with path.open("rb") as file:
                line, packed = file.readline(MAX_HEADER), file.read(2 * NETWORK.itemsize)
        except OSError as error:
            raise InputError(f"Cannot read {path}: {error.strerror}.") from None
        if MARK.encode() not in line[:40]:
            raise InputError(f"{path} is not a file of weights. `tefuda train` writes one.")
        try:
            header = json.loads(line)
            _check_fit(path, header, game, encoding)
            data = zlib.decompressobj().decompress(packed, NETWORK.itemsize + 1)
            weights = msgspec.convert({"shape": UNSTATED_SHAPE} | header | {"game": game, "data": data}, cls)
            if not weights.shape.is_supported:
                raise InputError(
                    f"The network in {path} has a shape that this tefuda cannot run. Upgrade tefuda."
                )
            is_whole = len(data) == weights.shape.dtype.itemsize and weights.sha256 == header["sha256"]
            is_whole &= all(len(point) == 5 for point in weights.progress.curve)
        except InputError:
            raise
        except (ValueError, KeyError, TypeError, OverflowError, RecursionError, zlib.error):
            is_whole = False
        if not is_whole:
            raise InputError(f"{path} is damaged: its weights do not match the hash in its header.")
        return weights


def _check_fit(path: Path, header: dict[str, object], game: str, encoding: str) -> None:
    if header["format"] != WEIGHTS_FORMAT:
        raise InputError(
            f"{path} has format {quoted(header['format'])}, and this tefuda reads weights of format "
            f"{WEIGHTS_FORMAT}. Upgrade tefuda."
        )
    if header["game"] != game and header["encoding"] != encoding:  # a copy of a game has its encoding
        raise InputError(f"The game of {path} is {quoted(header['game'])}, not {game}.")
    if header["encoding"] != encoding:
        raise InputError(
            f"{path} is for the encoding {quoted(header['encoding'])}, and this tefuda has '{encoding}'. "
            "Use the version that wrote it, or train again."
        )
