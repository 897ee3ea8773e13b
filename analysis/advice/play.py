"""Seating a person at a table: for a new match, or to go on with a saved one."""

import re
import secrets
from contextlib import ExitStack
from dataclasses import dataclass
from pathlib import Path

from sim.core import Lineup, RulesLike
from sim.errors import InputError, located, look_up
from sim.notation import Record, Seating, new_record, only_record, read_match, record_fields
from sim.players import PlayersLike
from sim.runner import Match, Spec, make_spec
from sim.text import MAX_UNITS, command_line, user_path, whole_number

from ..display.escaping import plain
from ..outputs import PLAYED_GAME, FileLocked, WorkFile
from .terminal import TerminalPlay, record_line

LEVELS = {"easy": "casual:slack=30,naive=true", "medium": "casual", "hard": "master"}
PARTNER = "learned"
RANDOM_SEEDS = 10**9


class _DefaultText(str): ...


class _DefaultNumber(int): ...


# A saved game's players and seat replace these, but not an equal value that was given. Test them with `is`.
USUAL_PLAYERS, USUAL_SEAT = _DefaultText("tuned"), _DefaultNumber(0)


@dataclass(frozen=True)
class _Start:
    """The game and rules of a match, and its saved record if it is not a new one."""

    game: str
    rules: RulesLike
    record: Record | None = None
    seed: int | None = None
    seating: Seating | None = None  # if a person played the record


def _saved(path: str | Path, rules: RulesLike) -> _Start:
    where, record = only_record(path, "Keep the one to go on from.")
    if any(layer not in (None, "default", {}) for layer in (rules if isinstance(rules, list) else [rules])):
        raise InputError("A record has its own rules. Leave them out.")
    with located(where):
        table, fields = read_match(record).table, record_fields(record)
    if table.winners:
        raise InputError(
            f"The match in {path} is over. See it with: {command_line('tefuda', 'review', path)}"
        )
    seed = fields["seed"] if type(fields.get("seed")) is int else None
    return _Start(table.game.name, table.rules, record, seed, Seating.read(fields, table))


def _built_in(names: list[str]) -> list[str]:
    """Return a record's players if all are built in. Any other would let a file make code run."""
    if files := [name for name in names if not re.fullmatch(r"\w+(:[\w=,-]+)?", name)]:
        raise InputError(
            f"This game was played against {files[0]!r}. Name the players again, or give a level."
        )
    return names


def _seated(
    start: _Start, players: PlayersLike, level: str | None, seat: int | str, seed: int | str
) -> tuple[Spec, int]:
    """Return the players of the match, and the person's seat."""
    if level is not None and players is not USUAL_PLAYERS:
        raise InputError("Give the players or a level, not both.")
    if level is None and players is USUAL_PLAYERS and start.seating:
        players = _built_in([name or PARTNER for name in start.seating.players])
    spec = make_spec(start.game, players, rules=start.rules, seed=seed)
    what = "The seat"
    if seat is USUAL_SEAT and start.seating:
        seat, what = start.seating.seat, "The record's seat"
    place = whole_number(seat, what, 0, spec.game.seats(spec.rules) - 1)
    if level is not None:
        opponent = LEVELS[look_up("level", level, LEVELS)]
        spec = spec.seating(
            [PARTNER if side == place % spec.sides else opponent for side in range(spec.sides)]
        )
    return spec, place


def _new_file(spec: Spec, record: str | Path | None, overwrite: bool) -> WorkFile:
    try:
        return WorkFile(record, f"{spec.game.name}-game", PLAYED_GAME, overwrite)
    except InputError as error:
        if record and user_path(record).is_file() and not isinstance(error, FileLocked):
            error.args = (f"{error} To go on with a saved game: {command_line('tefuda', 'play', record)}",)
        raise


def _set_up(
    game: str | Path,
    players: PlayersLike,
    level: str | None,
    seat: int | str,
    record: str | Path | None,
    rules: RulesLike,
    seed: int | str | None,
    overwrite: bool,
    held: ExitStack,
) -> TerminalPlay:
    """Return the match, ready to play. Its file stays locked until `held` is closed."""
    is_saved = str(game).lower().endswith((".jsonl", ".json")) or (
        user_path(game).is_file() and not str(game).isalpha()
    )
    start = _saved(game, rules) if is_saved else _Start(str(game), rules)
    seed = next(one for one in (seed, start.seed, secrets.randbelow(RANDOM_SEEDS)) if one is not None)
    spec, place = _seated(start, players, level, seat, seed)
    is_same_file = not record or user_path(record).resolve() == user_path(game).resolve()
    if start.seating and is_same_file:
        file = held.enter_context(WorkFile(game, "", PLAYED_GAME, overwrite, continued=True))
        start = _saved(game, rules)  # Another window may have moved before the file was locked.
    else:
        file = held.enter_context(_new_file(spec, record, overwrite))
    lineup, side = Lineup(spec.players), place % spec.sides
    is_alone = spec.game.seats(spec.rules) == spec.sides
    names = [None if is_alone and n == side else player.name for n, player in enumerate(spec.players)]
    header = new_record(spec.game, spec.rules) | {"players": Seating(place, names).write(), "seed": spec.seed}
    match = read_match(start.record, spec.seed) if start.record else Match.start(spec.new_table(), spec.seed)
    file.write(record_line(header, match))
    return TerminalPlay(match, spec, lineup, place, file, header)


def _play_on(terminal: TerminalPlay, deals: int) -> None:
    terminal.welcome()
    try:
        terminal.play(deals)
    except EOFError:
        print(f"\nGo on with: {plain(command_line('tefuda', 'play', terminal.file.path))}")
    except KeyboardInterrupt as stop:
        stop.add_note(f"The game so far is in {terminal.file.path}.")
        raise
    review = command_line("tefuda", "review", terminal.file.path, "--seat", terminal.seat)
    print(f"See what your moves cost with: {plain(review)}")


def play(
    game: str | Path,
    players: PlayersLike = USUAL_PLAYERS,
    *,
    level: str | None = None,
    seat: int | str = USUAL_SEAT,
    deals: int | str | None = None,
    record: str | Path | None = None,
    rules: RulesLike = None,
    seed: int | str | None = None,
    overwrite: bool = False,
) -> Path:
    """Play a match by typing, and return the path of its record, which is saved after every move.

    Args:
        game: One of `sim.GAMES`; or the file of a record, to go on from. Its seat and players are kept,
            unless you give others.
        players: Who fills the other seats: one for each side, or one for all.
        level: Instead, opponents that are "easy", "medium" or "hard". A partner is then "learned".
        seat: Yours, from 0.
        deals: Stop after this many deals.
        record: The file for the record. By default a new GAME-game.jsonl, or that of your saved game.
        rules: A preset, a TOML file or a mapping of options; or a list of these, applied in order.
        seed: The same seed gives the same cards. By default they are new each time.
        overwrite: Replace the record's file if it exists.

    >>> path = play("kanpai", seed=1, record="mine.jsonl")  # doctest: +ELLIPSIS
    Kanpai, seed 1. You are seat 0, on side 0. ...
    """
    most_deals = MAX_UNITS if deals is None else whole_number(deals, "The number of deals", 1, MAX_UNITS)
    with ExitStack() as held:
        terminal = _set_up(game, players, level, seat, record, rules, seed, overwrite, held)
        _play_on(terminal, most_deals)
    return terminal.file.path
