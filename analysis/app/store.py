"""The user's data folder. A file is replaced in one step, and only by one who saw its last version."""

import os
import re
import secrets
from dataclasses import dataclass
from hashlib import sha256
from pathlib import Path
from typing import Any, TypeVar

import msgspec
from filelock import FileLock
from platformdirs import user_data_path

from sim.errors import InputError, located
from sim.text import check_format_in, user_path, write_atomically

T = TypeVar("T")

FORMAT = 1  # of the companions, the reviews and the drills
MAX_GAMES = 500
TABLE, RECORD, COMPANION = "table", "record", "companion"  # the kinds of saved game
GAME_ID = re.compile(rf"({TABLE}|{RECORD}|{COMPANION})-[0-9a-f]{{12}}")


class Missing(InputError):
    """What a request names is not there."""


class Conflict(InputError):
    """A request was made from a version that has since been replaced."""

    def __init__(self) -> None:
        super().__init__("This game has moved on in another tab. Here it is as it now stands.")


class Seen(msgspec.Struct):
    """A request about a saved game, which names the revision that the browser last saw."""

    revision: str


def data_folder() -> Path:
    return user_path(os.environ.get("TEFUDA_DATA") or user_data_path("tefuda", appauthor=False))


def digest(data: bytes) -> str:
    return sha256(data).hexdigest()[:16]


def decode(data: bytes, kind: type[T], what: str) -> T:
    """Read one of the app's own files, after checking its format's version."""
    try:
        fields = msgspec.json.decode(data, type=dict[str, Any])
        check_format_in(fields, FORMAT, what)
        return msgspec.convert(fields, kind)
    except msgspec.MsgspecError as error:
        raise InputError(f"This cannot be read as {what}: {error}.") from None


@dataclass(frozen=True)
class Saved:
    """One version of a saved game."""

    id: str
    data: bytes

    @property
    def kind(self) -> str:
        return self.id.partition("-")[0]

    @property
    def revision(self) -> str:
        return digest(self.data)


class Store:
    def __init__(self, folder: Path) -> None:
        self.folder = folder
        folder.mkdir(mode=0o700, parents=True, exist_ok=True)
        for name in ("games", "reviews", "books"):
            (folder / name).mkdir(exist_ok=True)
        self.lock = FileLock(folder / "lock")  # against other threads, and other servers on this folder

    def token(self) -> str:
        """Return the token. It outlasts a restart, so that open tabs and a phone's bookmark keep working."""
        with self.lock:
            path = self.folder / "token"
            path.touch(mode=0o600)
            if not re.fullmatch(rb"[0-9a-f]{32}", path.read_bytes()):
                write_atomically(path, secrets.token_hex(16).encode())
            return path.read_text()

    def path(self, id: str) -> Path:
        path = self.folder / "games" / f"{id}.{'json' if id.startswith(COMPANION) else 'jsonl'}"
        if not GAME_ID.fullmatch(id):
            raise Missing("There is no such game.")
        return path

    def ids(self) -> list[str]:
        """Return the saved games, with the last one that was played first."""
        with self.lock:
            paths = [path for path in (self.folder / "games").iterdir() if GAME_ID.fullmatch(path.stem)]
            paths = [path for path in paths if path == self.path(path.stem)]
            return [path.stem for path in sorted(paths, key=lambda path: -path.stat().st_mtime_ns)]

    def read(self, id: str, *kinds: str, revision: str | None = None) -> Saved:
        """Return a saved game. It must be of one of the `kinds` and at the `revision`, if given."""
        try:
            saved = Saved(id, self.path(id).read_bytes())
        except FileNotFoundError:
            raise Missing("There is no such game. It may have been deleted.") from None
        if kinds and saved.kind not in kinds:
            raise Missing("There is no such game on this screen.")
        if revision not in (None, saved.revision):
            raise Conflict
        return saved

    def check_room(self, games: int) -> None:
        if len(self.ids()) + games > MAX_GAMES:
            raise InputError(f"The app keeps at most {MAX_GAMES} games. Delete some on the home page.")

    def create(self, kind: str, data: bytes) -> Saved:
        with self.lock:
            self.check_room(1)
            saved = Saved(f"{kind}-{secrets.token_hex(6)}", data)
            write_atomically(self.path(saved.id), data)
            return saved

    def replace(self, saved: Saved, data: bytes) -> Saved:
        with self.lock:
            self.read(saved.id, revision=saved.revision)
            write_atomically(self.path(saved.id), data)
            return Saved(saved.id, data)

    def delete(self, id: str) -> None:
        with self.lock:
            for path in [self.path(self.read(id).id), *(self.folder / "reviews").glob(f"{id}-*")]:
                path.unlink()

    def load(self, name: str, kind: type[T], what: str) -> T | None:
        """Return one of the app's own files, or None if it has not been written."""
        path = self.folder / name
        with located(str(path)):
            return decode(path.read_bytes(), kind, what) if path.exists() else None

    def save(self, name: str, value: object) -> None:
        write_atomically(self.folder / name, msgspec.json.encode(value))
