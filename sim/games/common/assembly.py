"""From a game's folder to its `Game`. Only `rules` and `notation` are required; the rest have defaults."""

from collections.abc import Callable, Mapping
from importlib import import_module
from pathlib import Path
from types import ModuleType
from typing import Any

from ...core.game import NEEDED_BY, Decision, Game, Strategy
from ...core.match_equity import MatchModel
from ...core.position import PositionReader
from ...errors import InputError
from ...kernel.cache import version_of
from ...kernel.state import MAX_SEATS, meanings
from ...kernel.verbs import register
from ...mistakes.games import missing_file
from ...network.weights import SUFFIX
from ...search.learned import network_strategies
from ...text.shell import readable
from ...text.values import Value
from .baseline import RANDOM, search_strategy
from .definitions import REQUIRED, check_definitions
from .plain_notation import complete

Count = int | Callable[[dict[str, Value]], int]  # a number, or how it follows from the rules

WITH_VERBS = (
    *("rules", "fast_play", "choices", "actions", "features", "sampling", "beliefs", "double_dummy"),
    *("claims", "encoder", "effects", "snapshot"),
)
OTHERS = ("notation", "players", "chances", "positions")
ANY_MOVE = Decision("move", "any move with a choice")
USUAL_BUDGETS = {"search": 1000, "master": 400}


def _import_parts(package: str, folder: Path) -> tuple[dict[str, ModuleType], dict[str, str]]:
    """The modules that there are; and for the others, the file that is wanted: its own, or an import."""
    found, missing = {}, {}
    for part in (*WITH_VERBS, *OTHERS):
        try:
            found[part] = import_module(f"{package}.{part}")
        except ImportError as error:
            missing[part] = missing_file(error, package)
            if not missing[part]:
                raise
    if wanted := next((missing[part] for part in REQUIRED if part in missing), ""):
        raise InputError(f"The game in {readable(folder)} needs {wanted}, which is missing.")
    for part, module in found.items():
        check_definitions(part, module, part in WITH_VERBS)
    files = {"starter": "starter.py", "learned": f"learned{SUFFIX}"}
    missing |= {part: file for part, file in files.items() if not (folder / file).exists()}
    return found, missing | ({"learned": missing["encoder"]} if "encoder" in missing else {})


def _strategies(name: str, parts: Mapping[str, Any], master: Mapping[str, int]) -> tuple[Strategy, ...]:
    """The game's own, with those that every game can have, and without those whose files are missing."""
    named = {one.name: one for one in (RANDOM, *getattr(parts.get("players"), "STRATEGIES", ()))}
    named.setdefault("search", search_strategy(USUAL_BUDGETS["search"]))
    if "encoder" in parts:
        settings = {"budget": USUAL_BUDGETS["master"], **master}
        named |= {one.name: one for one in network_strategies(name, parts["encoder"].ENCODING, **settings)}
    return tuple(one for one in named.values() if set(NEEDED_BY.get(one.name, ())) <= set(parts))


def _by_rules(count: Count) -> Callable[[dict[str, Value]], int]:
    return count if callable(count) else lambda _rules: count


def make_game(
    package: str,
    *,
    seats: Count = MAX_SEATS,
    sides: Count | None = None,
    dealers: Count | None = None,
    master: Mapping[str, int] | None = None,
    **facts: Any,
) -> Game:
    """The game in the package with this `__name__`. The `facts` are fields of `Game`, such as its `title`.

    By default each seat is a side and may deal, and the deck is dealt evenly but for `stock_size` cards.
    `master` holds that player's `budget` and `doubt`.
    """
    name, folder = package.rpartition(".")[2], Path(import_module(package).__path__[0])
    parts, missing = _import_parts(package, folder)

    def given(part: str, what: str, otherwise: Any = ()) -> Any:
        return getattr(parts.get(part), what, otherwise)

    rules, notation, options = parts["rules"], parts["notation"], given("rules", "OPTIONS")
    register(rules.STATE, *(parts[part] for part in WITH_VERBS if part in parts))
    complete(notation, _by_rules(seats))
    dealt = len(notation.DECK.all_names) - facts.get("stock_size", 0)
    usual_seats = _by_rules(seats)({option.name: option.default for option in options})
    usual: dict[str, Any] = {
        "title": name.replace("_", " ").capitalize(),
        "about": (rules.__doc__ or "").strip().partition("\n")[0],
        "unit": "points",
        "value": facts.get("unit", "points"),
        "hand_sizes": tuple(sorted({dealt // usual_seats, -(-dealt // usual_seats)})),
    }
    if "double_dummy" in missing:
        facts.pop("solvable", None)
    return Game(
        name=name,
        folder=folder,
        version=version_of(name),
        missing=missing,
        state=rules.STATE,
        view_fields=meanings(given("rules", "FIELDS", {})),
        options=options,
        presets=given("rules", "PRESETS", {}),
        seats=_by_rules(seats),
        sides=_by_rules(seats if sides is None else sides),
        dealers=_by_rules(seats if dealers is None else dealers),
        notation=notation,
        name_suits=given("notation", "name_suits", None),
        match=given("chances", "Model", MatchModel),
        position_reader=given("positions", "Reader", PositionReader),
        snapshot_reader=given("snapshot", "Reader", None),
        strategies=_strategies(name, parts, master or {}),
        columns=given("features", "COLUMNS"),
        decisions=given("features", "DECISIONS", (ANY_MOVE,)),
        features=given("features", "FEATURES"),
        effects=given("effects", "EFFECTS"),
        actions=given("actions", "ACTIONS"),
        **usual | facts,
    )
