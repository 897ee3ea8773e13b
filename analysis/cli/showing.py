"""How every command shows a result."""

from collections.abc import Mapping, Sequence
from pathlib import Path
from typing import TYPE_CHECKING, Any

from ..display.escaping import plain
from ..display.terminal import print_json

if TYPE_CHECKING:
    from ..result import Result


def print_saved(paths: Sequence[Path] | None) -> None:
    for path in paths or []:
        print(f"Saved {plain(path)}")


def show(
    result: "Result",
    as_json: bool,
    saved: Sequence[Path] | None = None,
    extra: Mapping[str, Any] = {},
    **options: Any,
) -> None:
    """Print a result with these options and name the saved files, or print its JSON with the extra keys."""
    if as_json:
        return print_json({**result.as_dict(), **extra})
    result.print(**options)
    print_saved(saved)
