"""Atomic writes: a crash or a full disk leaves the old file or the new one, never half of either."""

import os
import re
import shutil
import sys
import time
from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress
from itertools import count
from pathlib import Path
from typing import BinaryIO

TEMPORARY_NAME = re.compile(r"_(.+?)(?:\.[0-9a-f]{8}\.tmp|\.draft)")  # release 1 wrote the second form
OPEN_ALREADY = re.compile(r"/dev/(stdout|stderr|fd/\d+)|/proc/self/fd/\d+")
READER_WAITS = (0.01, 0.05, 0.2, 0.5, 1)  # seconds


@contextmanager
def _named(path: Path) -> Iterator[None]:
    """A failed write does not say which file it was, and a temporary name would only puzzle."""
    try:
        yield
    except OSError as error:
        error.filename, error.filename2 = str(path), None
        raise


def _replace(temporary: str, path: Path) -> None:
    # Windows refuses while the old file is being read, by `tefuda show` or a virus scanner, say.
    for seconds in READER_WAITS if sys.platform == "win32" else ():
        with suppress(PermissionError):
            return os.replace(temporary, path)
        time.sleep(seconds)
    os.replace(temporary, path)


def _keep_permissions(file: BinaryIO, path: Path) -> None:
    with suppress(OSError):  # there may be no old file, and not every disk has permissions
        shutil.copymode(path, file.name)


def _publish(file: BinaryIO, path: Path) -> None:
    os.fsync(file.fileno())
    file.close()
    _replace(file.name, path)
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
    target = Path(os.path.realpath(path))  # a link stays a link
    temporary = target.with_name(f"_{target.name[:50]}.{os.urandom(4).hex()}.tmp")
    try:
        with _named(path), temporary.open("xb", buffering=0) as file:
            _keep_permissions(file, target)
            _write_all(file, data)
            _publish(file, target)
    finally:
        with suppress(OSError):
            temporary.unlink()


def final_name(name: str) -> str:
    """The name that a temporary file, which a crash has left, was to get. Any other name stays as it is."""
    return found[1] if (found := TEMPORARY_NAME.fullmatch(name)) else name


def _new_partial(path: Path) -> BinaryIO:
    for attempt in count(1):
        with suppress(FileExistsError):
            return open(f"{path}.{attempt}.partial" if attempt > 1 else f"{path}.partial", "xb", buffering=0)
    raise AssertionError


def is_stream(path: Path) -> bool:
    """Whether it can be added to but not replaced: a pipe, a device, or what the shell has opened."""
    return bool(OPEN_ALREADY.fullmatch(str(path))) or (
        path.exists() and not (path.is_file() or path.is_dir())
    )


@contextmanager
def write_lines(path: Path) -> Iterator[Callable[[bytes], None]]:
    """Stream whole lines to `FILE.partial`, which takes the file's place only if the block ends well."""
    direct, target = is_stream(path), Path(os.path.realpath(path))
    with _named(path):
        file = path.open("ab", buffering=0) if direct else _new_partial(target)
    if not direct:
        _keep_permissions(file, target)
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
                file.close()  # or Windows would not let it be removed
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
    return next(name for name in names if not os.path.lexists(name))


def write_new(stem: str, suffix: str, data: bytes) -> Path:
    """Write to a free name. Two processes never get the same one."""
    while True:
        with suppress(FileExistsError):
            (path := free_name(stem, suffix)).touch(exist_ok=False)
            break
    try:
        write_atomically(path, data)
    except BaseException:
        path.unlink()
        raise
    return path
