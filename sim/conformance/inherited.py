"""Testing what a copy with other rules has inherited, before its first use. The verdict is kept on disk."""

from functools import cache

from ..core.game import Game
from ..kernel.cache import read_cached, write_cached
from ..progress import watcher
from .suite import CHECKS_OF_PARTS, on_trial, run_check

PASSED = b"passed"


@cache
def fault_in(game: Game, part: str) -> str:
    """Return how a part of the game fails its check, or "" if it passes."""
    if part not in CHECKS_OF_PARTS:
        return ""
    if not (verdict := read_cached(game.name, f"check_{part}")):
        with watcher().task(f"Testing {part}.py against the changed rules", 1) as advance:
            result = run_check(CHECKS_OF_PARTS[part], on_trial(game))
            advance(1)
        verdict = result.reason.encode(errors="replace") if result.result == "failed" else PASSED
        write_cached(game.name, f"check_{part}", verdict)
    return "" if verdict == PASSED else verdict.decode()
