"""Writing a copy of a game to start from. Its imports become absolute, and use the kit where they can."""

import ast
import os
import re
import shutil
from collections import defaultdict
from importlib import import_module
from importlib.util import resolve_name
from pathlib import Path
from textwrap import fill

from ...core.game import Game
from ...errors import InputError
from ...text.shell import readable
from .loader import HOME
from .places import name_for, remember

KIT = f"{HOME}.kit"
COPIED = (".py", ".toml", ".weights")
WIDTH = 110


def _kit_with(module: str, name: str) -> str:
    if name == "*":
        return module.replace(f"{HOME}.common", KIT)
    wanted = getattr(__import__(module, fromlist=[name]), name)
    return KIT if vars(import_module(KIT)).get(name) is wanted else module


def _import_lines(module: str, names: list[str]) -> str:
    line = f"from {module} import {', '.join(names := sorted(names))}"
    if len(line) <= WIDTH:
        return line + "\n"
    listed = fill(", ".join(name.replace(" ", "\0") for name in names) + ",", WIDTH - 4).replace("\0", " ")
    return "".join([f"from {module} import (\n", *(f"    {row}\n" for row in listed.splitlines()), ")\n"])


def with_kit_imports(source: str, package: str) -> str:
    """Replace the relative imports from the rest of the package, which fail outside it."""
    lines, wanted = source.splitlines(keepends=True), defaultdict(list)
    imports = [node for node in ast.parse(source).body if isinstance(node, ast.ImportFrom) and node.level > 1]
    for node in reversed(imports):
        module = resolve_name("." * node.level + (node.module or ""), package)
        for one in node.names:
            wanted[_kit_with(module, one.name)].append(one.name + (f" as {one.asname}" if one.asname else ""))
        del lines[node.lineno - 1 : node.end_lineno]
    if imports:
        new = "".join(_import_lines(*pair) for pair in sorted(wanted.items()))
        is_followed = lines[imports[0].lineno - 1].startswith("from .")
        lines.insert(imports[0].lineno - 1, new + "\n" * is_followed)
    return "".join(lines)


def _copied(game: Game, file: Path, folder: Path) -> str:
    text = with_kit_imports(file.read_text("utf-8"), f"{HOME}.{game.name}")
    if file.name == "__init__.py" and not game.like:
        return re.sub(r'title=".*"', f'like="{game.name}"', text, count=1)
    text = text.replace(f"{HOME}.{game.name}.", f"{HOME}.{name_for(folder.name)}.")
    return re.sub(rf"(tefuda \w+) {game.name}\b", rf"\1 {name_for(folder.name)}", text)


def write_copy(game: Game, folder: Path) -> None:
    """Write a copy of a game, so that its folder appears whole or not at all."""
    if folder.exists() and any(folder.iterdir()):
        raise InputError(f"{readable(folder)} exists already, and is not empty. Name a new folder.")
    folder = folder.resolve()
    folder.parent.mkdir(parents=True, exist_ok=True)
    # On Windows with Python 3.11 or 3.12, `tempfile` would retry for ever in a folder that denies writing.
    (draft := folder.with_name(f".tefuda-{os.urandom(4).hex()}")).mkdir()
    try:
        for file in game.folder.iterdir():
            if file.suffix == ".py":
                (draft / file.name).write_text(_copied(game, file, folder), "utf-8")
            elif file.suffix in COPIED:
                shutil.copyfile(file, draft / file.name)
        if folder.exists():  # it may be the working folder, which must stay
            shutil.copytree(draft, folder, dirs_exist_ok=True)
        else:
            draft.rename(folder)
    finally:
        shutil.rmtree(draft, ignore_errors=True)
    remember(folder)
