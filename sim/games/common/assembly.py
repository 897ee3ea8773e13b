"""Putting a `Game` together from the files in its folder."""

from collections.abc import Mapping, Sequence
from functools import partial
from importlib import import_module
from pathlib import Path
from types import ModuleType
from typing import Any

from ...core.events import RECEIVED, TRICK_WON
from ...core.game import NEEDED_BY, ByRules, Decision, Game, Strategy, under
from ...core.match_equity import MatchModel
from ...errors import InputError
from ...kernel import interface
from ...kernel.cache import version_of
from ...kernel.game_files import FILES
from ...kernel.state import MAX_SEATS, meanings
from ...kernel.verbs import register
from ...mistakes.games import missing_file
from ...search.learned import network_strategies
from ...text.shell import readable
from .baseline import RANDOM, search_strategy
from .definitions import check_definitions, refuse_misspellings, with_verbs
from .inheritance import has_other_rules, unconfirmed
from .position_builder import PositionBuilder

ANY_MOVE = Decision("move", "any move with a choice")
USUAL_BUDGETS = {"search": 1000, "master": 400}


def _import_files(package: str, folder: Path) -> tuple[dict[str, ModuleType], dict[str, str]]:
    """Return the game's modules, and for each part that it lacks the file wanted: its own, or an import."""
    modules, missing = {}, {}
    for part, file in FILES.items():
        try:
            if file.is_imported:
                modules[part] = import_module(f"{package}.{part}")
            elif not (folder / file.file_name).exists():
                missing[part] = file.file_name
        except ImportError as error:
            missing[part] = missing_file(error, package)
            if not missing[part]:
                raise
        if file.is_required and part in missing:
            raise InputError(f"The game in {readable(folder)} needs {missing[part]}, which is missing.")
    return modules, missing | ({"learned": missing["encoder"]} if "encoder" in missing else {})


def _strategies(
    name: str, modules: Mapping[str, ModuleType], master: Mapping[str, int]
) -> tuple[Strategy, ...]:
    """Return the game's own players and those of every game, without any whose files are missing."""
    named = {one.name: one for one in (RANDOM, *interface.Players(modules.get("players")).STRATEGIES)}
    named.setdefault("search", search_strategy(USUAL_BUDGETS["search"]))
    if "encoder" in modules:
        encoding = interface.Encoder(modules["encoder"]).ENCODING
        settings = {"budget": USUAL_BUDGETS["master"], **master}
        named |= {one.name: one for one in network_strategies(name, encoding, **settings)}
    return tuple(one for one in named.values() if set(NEEDED_BY.get(one.name, ())) <= set(modules))


def _leave_out(doubted: frozenset[str], modules: dict[str, ModuleType], notation: interface.Notation) -> None:
    """Put the plain ways in the place of a copy's inherited ones, which restate the original's rules."""
    if "fast_play" in doubted:
        modules.pop("fast_play", None)
    for name in doubted & {"are_equal", "outcome"}:
        vars(notation).pop(name, None)
    if "reminder" in doubted:
        vars(modules["notation"])["reminder"] = lambda *_: ""  # in the module, where `situation` finds it
    if "events" in doubted:
        # Who won a trick and who got cards are read from the states. The other kinds name rules.
        own, plain = notation.events, (TRICK_WON, RECEIVED)
        vars(notation)["events"] = lambda *given: [event for event in own(*given) if event.kind in plain]
    if "why_illegal" in doubted:
        notation.why_illegal = lambda _view, _move: "this game's rules do not allow it"


def make_game(
    package: str,
    *,
    seats: ByRules[int] = MAX_SEATS,
    sides: ByRules[int] | None = None,
    dealers: ByRules[int] | None = None,
    master: Mapping[str, int] | None = None,
    confirmed: str | Sequence[str] = (),
    **facts: Any,
) -> Game:
    """Return the game in the package with this `__name__`. The `facts` are fields of `GameFacts`.

    By default each seat is a side and may deal. `master` holds the defaults of that player's settings.
    `confirmed` names the inherited parts and tips that are still right under a copy's own rules.
    """
    name, folder = package.rpartition(".")[2], Path(import_module(package).__path__[0])
    modules, missing = _import_files(package, folder)
    if version_of(name):
        refuse_misspellings(modules, folder)
    check_definitions(modules)
    rules, features = interface.Rules(modules["rules"]), interface.Features(modules.get("features"))
    notation = interface.Notation(modules["notation"], partial(under, given=seats))
    is_changed = bool(like := facts.get("like", "")) and has_other_rules(folder, like)
    strategies = _strategies(name, modules, master or {})
    doubted = unconfirmed(folder, like, strategies, confirmed) if is_changed else frozenset()
    _leave_out(doubted, modules, notation)
    register(rules.STATE, *with_verbs(modules))
    dealt = len(notation.DECK.all_names) - facts.get("stock_size", 0)
    usual_seats = under({option.name: option.default for option in rules.OPTIONS}, seats)
    usual: dict[str, Any] = {
        "title": name.replace("_", " ").capitalize(),
        "about": (modules["rules"].__doc__ or "").strip().partition("\n")[0],
        "value": facts.get("unit", Game.unit),
        "hand_sizes": tuple(sorted({dealt // usual_seats, -(-dealt // usual_seats)})),
    }
    if "double_dummy" in missing:
        facts.pop("solvable", None)
    return Game(
        name=name,
        folder=folder,
        version=version_of(name),
        missing=missing,
        has_other_rules=is_changed,
        unconfirmed=doubted,
        seats=partial(under, given=seats),
        sides=partial(under, given=seats if sides is None else sides),
        dealers=partial(under, given=seats if dealers is None else dealers),
        state=rules.STATE,
        view_fields=meanings(dict(rules.FIELDS)),
        options=rules.OPTIONS,
        presets=dict(rules.PRESETS),
        notation=notation,
        strategies=strategies,
        own_features=features,
        decisions=features.DECISIONS or (ANY_MOVE,),
        tells_tricks=any(hasattr(module, "trick_winner") for module in with_verbs(modules)),
        own_effects=interface.Effects(modules.get("effects")).EFFECTS,
        own_reasons=interface.Reasons(modules.get("reasons")),
        actions=interface.Actions(modules.get("actions")).ACTIONS,
        own_match=interface.Chances(modules["chances"]).Model if "chances" in modules else MatchModel,
        position_builder=getattr(modules.get("positions"), "Builder", PositionBuilder),
        **usual | facts,
    )
