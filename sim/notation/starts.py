"""Reading where deals or matches are to start: the keys of a position, or only its standing in the match."""

import json
from collections.abc import Iterable, Mapping
from dataclasses import replace
from os import PathLike
from typing import Any, TypeAlias

import numpy as np

from ..core.game import Game
from ..core.player import built_in
from ..core.position import Position
from ..core.rules import RulesLike, read_rules
from ..core.table import Table
from ..errors import InputError, keyed, quoted
from ..games import find_game
from ..players.specs import PlayersLike
from ..runner.spec import Fixed, Spec, make_spec, read_size
from ..runner.starts import Start, StartBeforeDeal, StartInDeal
from ..runner.views import Sampler, seen_by_mover
from .positions import FILE_KEYS, Source, is_record, read_keys, read_position, reading
from .scores import with_score

StartLike: TypeAlias = Source | None

STANDING_KEYS = ("score", "deals_left", "dealer")
MATCHES_BEGUN = 100  # enough to meet every first dealer
DEALS_FROM_A_POSITION = 5000  # the most by default, as a likely world takes a millisecond or two to draw


def _for_json(value: Any) -> Any:
    return (
        value.tolist()
        if hasattr(value, "tolist")
        else list(value)
        if isinstance(value, Iterable)
        else str(value)
    )


def _kept(entries: Mapping[str, Any], *dropped: str) -> dict[str, Any]:
    kept = {key: value for key, value in entries.items() if key not in dropped}
    return json.loads(json.dumps(kept, default=_for_json))


def _before_a_deal(spec: Spec, entries: Mapping[str, Any]) -> Start:
    """Return the start with each way that a match can begin, such as each dealer, put at the standing."""
    table, begun = spec.new_table(), {}
    for number in range(MATCHES_BEGUN):
        table.start_match(0, number)
        begun[table.states.tobytes()] = table.look().dealer
    positions = []
    for state in sorted(begun, key=begun.__getitem__):  # in this order, a seed keeps its dealers
        table = Table(spec.game, spec.rules, state)
        spec.game.position_builder.enter_last_deal(table, entries)
        table.state.pinned *= table.view.deal + 1
        positions.append(with_score(Position(table), entries.get("score"), entries.get("deals_left")))
    states = np.frombuffer(b"".join(one.table.states.tobytes() for one in positions), spec.game.state)
    return StartBeforeDeal(_kept(entries, *FILE_KEYS), positions[0].assumed, states)


def _within_a_deal(position: Position, keys: dict[str, Any]) -> Start:
    position = position if position.scored else with_score(position)
    table = position.table
    sampler = Sampler(table.game, seen_by_mover(table), position.memory)
    return StartInDeal(keys, position.assumed, sampler, built_in(table.game, "learned"))


def _check_game(game: Game, given: Mapping[str, Any]) -> None:
    for key, value in given.items():
        if str(key).strip().lower() == "game" and not game.answers_to(value):
            with keyed("game"):
                raise InputError(f"The start is a position of {quoted(value)}, not of {game.name}.")


def read_spec(
    game: str | Game,
    players: PlayersLike = "heuristic",
    *,
    rules: RulesLike = None,
    seed: int | str = 0,
    whole_match: bool = False,
    fixed: Fixed = None,
    start: StartLike = None,
) -> Spec:
    """Do as `make_spec` does, for play from a `start`. `rules` are laid over the start's own."""

    def spec_of(rules: RulesLike, fixed: Fixed) -> Spec:
        return make_spec(game, players, rules=rules, seed=seed, whole_match=whole_match, fixed=fixed)

    if start is None or start == {}:
        return spec_of(rules, fixed)
    if not isinstance(start, Mapping | str | PathLike):
        raise InputError('The start is the keys of a position, as in {"score": [940, 950]}, or their file.')
    game = find_game(game)
    with reading(start, "Keep the one to start from.") as given:
        _check_game(game, given)
        keys = {key: value for key, value in given.items() if str(key).strip().lower() != "game"}
        if is_record(keys):
            position, kept = read_position(keys | {"game": game}), _kept(keys)
            own = position.table.rules
            if read_rules(game, [own, *(rules if isinstance(rules, list | tuple) else [rules or {}])]) != own:
                raise InputError("A record has its own rules. Change them there.")
        else:
            options, entries = read_keys(game, keys, rules)
            if entries.keys() <= {*FILE_KEYS, *STANDING_KEYS, *game.position_builder.LAST_DEAL_KEYS}:
                dealer: dict[int | str, Any] = {"dealer": entries["dealer"]} if "dealer" in entries else {}
                spec = spec_of(options, {**(fixed or {}), **dealer})
                return replace(spec, start=_before_a_deal(spec, entries))
            position, kept = read_position(entries | {"game": game}, rules), _kept(entries, *FILE_KEYS)
    if fixed:
        raise InputError("A position already says where the known cards are. Fix no others.")
    return replace(spec_of(position.table.rules, None), start=_within_a_deal(position, kept))


def read_job(
    game: str | Game,
    players: PlayersLike,
    deals: int | str | None,
    matches: int | str | None,
    usual_deals: int,
    **setup: Any,
) -> tuple[Spec, int]:
    """Return a spec, for which `setup` goes to `read_spec`, and how many of its units to play."""
    count, whole_match = read_size(deals, matches, usual_deals)
    spec = read_spec(game, players, whole_match=whole_match, **setup)
    is_slow = deals is None and matches is None and isinstance(spec.start, StartInDeal)
    return spec, min(count, DEALS_FROM_A_POSITION) if is_slow else count
