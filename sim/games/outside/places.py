"""Where an outside game is. Records hold only its name, so the folders that were named are remembered."""

import os
import re
from contextlib import suppress
from importlib.util import find_spec
from keyword import iskeyword
from pathlib import Path

from ...errors import InputError
from ...kernel.cache import OUTSIDE, PACKAGE, cache_folder, digest
from ...text.shell import user_path

ENTRY_POINTS = "tefuda.games"
MAX_NAME = 60


def is_path(word: str) -> bool:
    return word.startswith((".", "~")) or "/" in word or os.sep in word


def is_game_folder(folder: Path) -> bool:
    return os.path.isfile(folder / "rules.py")


def name_for(word: str) -> str:
    """Return a game's name, from its folder or entry point. The name is a module of `sim.games` too."""
    name = re.sub(r"\W+", "_", word.lower()).strip("_")[:MAX_NAME] or "game"
    is_free = name.isidentifier() and not (iskeyword(name) or (PACKAGE / "games" / name).exists())
    return name if is_free else f"my_{name}"


def installed_games() -> dict[str, str]:
    """Return the module of each game that a package has registered."""
    from importlib.metadata import entry_points

    return {name_for(entry.name): entry.module for entry in entry_points(group=ENTRY_POINTS)}


def _installed_folder(name: str) -> Path | None:
    if not (module := installed_games().get(name)):
        return None
    with suppress(ImportError):
        if (spec := find_spec(module)) and spec.submodule_search_locations:
            return Path(next(iter(spec.submodule_search_locations)))
    raise InputError(f"The game {name} is registered as the package '{module}', but there is none.")


def _note(folder: Path) -> Path:
    return cache_folder() / "games" / name_for(folder.name) / digest(os.fsencode(folder))


def remember(folder: Path) -> None:
    with suppress(OSError):
        _note(folder).parent.mkdir(parents=True, exist_ok=True)
        _note(folder).write_bytes(os.fsencode(folder))


def _remembered(name: str) -> list[Path]:
    """Return the folders of this name that still hold a game, the last used first."""
    with suppress(OSError):
        notes = sorted((cache_folder() / "games" / name).iterdir(), key=os.path.getmtime, reverse=True)
        return list(filter(is_game_folder, (Path(os.fsdecode(note.read_bytes())) for note in notes)))
    return []


def find_folder(word: str) -> tuple[str, Path] | None:
    """Find a game by its bare name: the one in use, an installed one, or else one that is remembered.

    Of the remembered folders, one in the working folder comes first, and then the last used.
    """
    name = name_for(word)
    if name in OUTSIDE:
        return name, OUTSIDE[name].folder
    folders = sorted(_remembered(name), key=lambda folder: folder.parent != Path.cwd())
    folder = _installed_folder(name) or next(iter(folders), None)
    return (name, folder) if folder else None


def is_trusted(word: str) -> bool:
    """Return whether the user has named this folder before."""
    folder = Path(os.path.realpath(user_path(word.replace("\0", ""))))
    return folder in _remembered(name_for(folder.name)) or any(
        one.folder == folder for one in OUTSIDE.values()
    )
