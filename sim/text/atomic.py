"""Atomic writes: a crash or a full disk leaves the old file or the new one, never half of either."""

import os
import re
from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress
from itertools import count
from pathlib import Path
from typing import BinaryIO

TEMPORARY_NAME = re.compile(r"_(.+?)(?:\.[0-9a-f]{8}\.tmp|\.draft)")  # release 1 wrote the second form


@contextmanager
def _named(path: Path) -> Iterator[None]:
    """A failed write does not say which file it was, and a temporary name would only puzzle."""
    try:
        yield
    except OSError as error:
        error.filename = str(path)
        raise


def _publish(file: BinaryIO, path: Path) -> None:
    os.fsync(file.fileno())
    file.close()
    os.replace(file.name, path)
    with suppress(OSError):  # not every system can sync a folder
        folder = os.open(path.parent, os.O_RDONLY)
        try:
            os.fsync(folder)
        finally:
            os.close(folder)


def _write_all(file: BinaryIO, data: bytes) -> None:
    rest = memoryview(data)
    while rest:
        rest = rest[file.write(rest) :]


def write_atomically(path: Path, data: bytes) -> None:
    """Replace a file in one step. The temporary one starts with `_`, which Parquet readers skip."""
    temporary = path.with_name(f"_{path.name}.{os.urandom(4).hex()}.tmp")
    try:
        with _named(path), temporary.open("xb", buffering=0) as file:
            _write_all(file, data)
            _publish(file, path)
    finally:
        temporary.unlink(missing_ok=True)


def final_name(name: str) -> str:
    """The name that a temporary file, which a crash has left, was to get. Any other name stays as it is."""
    return found[1] if (found := TEMPORARY_NAME.fullmatch(name)) else name


def _new_partial(path: Path) -> BinaryIO:
    for attempt in count(1):
        with suppress(FileExistsError):
            return open(f"{path}.{attempt}.partial" if attempt > 1 else f"{path}.partial", "xb", buffering=0)
    raise AssertionError


@contextmanager
def write_lines(path: Path) -> Iterator[Callable[[bytes], None]]:
    """Stream whole lines to `FILE.partial`, which takes the file's place only if the block ends well."""
    direct = path.exists() and not path.is_file()  # a pipe or a device cannot be replaced
    target = Path(os.path.realpath(path))
    with _named(path):
        file = path.open("wb", buffering=0) if direct else _new_partial(target)
    written = 0

    def write(lines: bytes) -> None:
        nonlocal written
        with _named(path):
            _write_all(file, lines)
        written += len(lines)

    with file:
        try:
            yield write
            if not direct:
                with _named(path):
                    _publish(file, target)
        except BaseException as error:
            if not direct:
                _keep_whole_lines(file.name, written, error)
            raise


def _keep_whole_lines(partial: str, written: int, error: BaseException) -> None:
    with suppress(OSError):
        if written:
            os.truncate(partial, written)
            error.add_note(f"The lines written so far are in {partial}.")
        else:
            os.unlink(partial)


def free_name(stem: str, suffix: str) -> Path:
    """A file name that is not taken, with a number if need be."""
    names = (Path(f"{stem}-{number}{suffix}" if number > 1 else stem + suffix) for number in count(1))
    return next(name for name in names if not name.exists())
