"""Atomic writes: a crash or a full disk leaves the old file or the new one, never half of either."""

import os
import re
import shutil
import sys
import time
from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress
from io import FileIO
from itertools import count
from pathlib import Path

TEMPORARY_NAME = re.compile(r"_(.+?)\.[0-9a-f]{8}\.tmp")
OPEN_DESCRIPTOR = re.compile(r"/dev/(stdout|stderr|fd/\d+)|/proc/self/fd/\d+")
RETRY_SECONDS = (0.01, 0.05, 0.2, 0.5, 1)


@contextmanager
def _errors_naming(path: Path) -> Iterator[None]:
    """Make any OSError in the block name this path, in place of a temporary name or none."""
    try:
        yield
    except OSError as error:
        error.filename, error.filename2 = str(path), None
        raise


def _open_for(target: Path, name: str | Path) -> FileIO:
    """Open the file that will replace `target`, with the same permissions."""
    file = FileIO(name, "w")
    with suppress(OSError):  # there may be no old file, and not every disk has permissions
        shutil.copymode(target, name)
    return file


def _write_all(file: FileIO, data: bytes) -> None:
    rest = memoryview(data)
    while rest:
        rest = rest[file.write(rest) :]


def _replace(target: Path, file: FileIO) -> None:
    os.fsync(file.fileno())
    file.close()
    # Windows refuses while the old file is being read, by `tefuda show` or a virus scanner, say.
    for seconds in RETRY_SECONDS if sys.platform == "win32" else ():
        with suppress(PermissionError):
            return os.replace(file.name, target)
        time.sleep(seconds)
    os.replace(file.name, target)


def write_atomically(path: Path, data: bytes) -> None:
    """Replace a file in one step. The temporary file's name starts with `_`, so Parquet readers skip it."""
    target = Path(os.path.realpath(path))  # a link stays a link
    temporary = target.with_name(f"_{target.name[:50]}.{os.urandom(4).hex()}.tmp")
    try:
        with _errors_naming(path), _open_for(target, temporary) as file:
            _write_all(file, data)
            _replace(target, file)
    finally:
        with suppress(OSError):
            temporary.unlink()


def final_name(name: str) -> str:
    """Return the name that a temporary file was to get. Any other name is returned as it is."""
    return found[1] if (found := TEMPORARY_NAME.fullmatch(name)) else name


def is_stream(path: Path) -> bool:
    """Return whether a path is a pipe, a device or an open descriptor, which can only be appended to."""
    return bool(OPEN_DESCRIPTOR.fullmatch(str(path))) or (
        path.exists() and not (path.is_file() or path.is_dir())
    )


@contextmanager
def write_lines(path: Path) -> Iterator[Callable[[bytes], None]]:
    """Stream whole lines to `FILE.partial`, which takes the file's place only if the block ends well."""
    direct, target, written = is_stream(path), Path(os.path.realpath(path)), 0
    with _errors_naming(path):
        file = FileIO(path, "a") if direct else _open_for(target, _new_partial(target))

    def write(lines: bytes) -> None:
        nonlocal written
        with _errors_naming(path):
            _write_all(file, lines)
        written += len(lines)

    try:
        with file:
            yield write
            if not direct:
                with _errors_naming(path):
                    _replace(target, file)
    except BaseException as error:
        with suppress(OSError):
            if written and not direct:
                os.truncate(file.name, written)
                error.add_note(f"The lines written so far are in {file.name}.")
            elif not direct:
                os.unlink(file.name)
        raise


def _new_partial(target: Path) -> Path:
    """Create an empty FILE.partial, numbered if need be, so that an earlier one is kept."""
    names = (Path(f"{target}.{number}.partial" if number > 1 else f"{target}.partial") for number in count(1))
    while True:
        with suppress(FileExistsError):
            (path := next(names)).touch(exist_ok=False)
            return path
