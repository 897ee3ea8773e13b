import re
from pathlib import Path

import pytest

from sim.games.outside import loader, places
from sim.kernel.cache import OUTSIDE

GUIDE = (Path(__file__).parents[2] / "docs/own-games.md").read_text("utf-8")
HEARTS = {name: text for text, name in re.findall(r"```python\n(# hearts/(\S+)\n.*?)```", GUIDE, re.DOTALL)}


def forget_games():
    """As a new process would."""
    for name in list(OUTSIDE):
        loader._forget(name)


@pytest.fixture(autouse=True)
def elsewhere(tmp_path, monkeypatch):
    """A new working folder, with no game remembered. Compiled code is still shared."""
    monkeypatch.chdir(tmp_path)
    monkeypatch.setattr(places, "cache_folder", lambda: tmp_path / ".cache")
    forget_games()


@pytest.fixture
def hearts(tmp_path):
    """The game of the guide."""
    (folder := tmp_path / "hearts").mkdir()
    for name, text in HEARTS.items():
        (folder / name).write_text(text, "utf-8")
    return folder


def edit(file, old, new):
    text = file.read_text("utf-8")
    assert old in text
    file.write_text(text.replace(old, new), "utf-8")
