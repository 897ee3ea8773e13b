"""Seating a person at a table: for a new match, or to go on with a saved one."""

import re
import secrets
from dataclasses import dataclass, field
from itertools import islice
from pathlib import Path

from sim.core import Lineup, RulesLike
from sim.errors import InputError, located, look_up
from sim.notation import Record, new_record, open_record, read_records, trace_deals
from sim.players import PlayersLike
from sim.runner import Spec, make_spec
from sim.text import MAX_UNITS, command_line, free_name, user_path, whole_number, write_new

from ..display.escaping import plain
from ..outputs import PLAYED_GAME, Output
from .sitting import HELP, Sitting, record_line

LEVELS = {"easy": "casual:slack=30,naive=true", "medium": "casual", "hard": "master"}
USUAL_PLAYERS, PARTNER = "tuned", "learned"
RANDOM_SEEDS = 10**9
YOU = re.compile(r"you(?: in seat (\d))?(?: and (.+))?")  # as a record names the person's side


@dataclass
class _Start:
    """What a match goes on from."""

    game: str
    rules: RulesLike
    rounds: list[Record] = field(default_factory=list)
    seed: int | None = None
    seat: int | None = None
    names: list[str] = field(default_factory=list)  # of the players, if a person played it


def _saved(path: str | Path, rules: RulesLike) -> _Start:
    (where, record), *more = islice(read_records(path), 2)
    if more:
        raise InputError(f"{path} holds several records. Keep the one to go on from.")
    if any(layer not in (None, "default", {}) for layer in (rules if isinstance(rules, list) else [rules])):
        raise InputError("A record has its own rules. Leave them out.")
    with located(where):
        table, fields = open_record(record)
        rounds = [
            deal.cards | {"moves": trace.words} | ({} if deal.score is None else {"score": deal.score})
            for deal, trace in trace_deals(table, fields)
        ]
    if table.winners:
        raise InputError(
            f"The match in {path} is over. See it with: {command_line('tefuda', 'review', path)}"
        )
    start = _Start(
        table.game.name, table.rules, rounds, fields["seed"] if type(fields.get("seed")) is int else None
    )
    names = [str(name) for name in fields["players"]] if isinstance(fields.get("players"), list) else []
    for side, name in enumerate(names):
        if you := YOU.fullmatch(name):
            is_to_move = rounds and table.legal() and table.seat % len(names) == side
            start.seat = int(you[1]) if you[1] else table.seat if is_to_move else side
            start.names = [*names[:side], you[2] or PARTNER, *names[side + 1 :]]
    return start


def _built_in(names: list[str]) -> list[str]:
    """A record must not make code run, so it can name only built-in players."""
    if files := [name for name in names if not re.fullmatch(r"\w+(:[\w=,-]+)?", name)]:
        raise InputError(
            f"This game was played against {files[0]!r}. Name the players again, or give a level."
        )
    return names


def _seated(
    start: _Start, players: PlayersLike, level: str | None, seat: int | str, seed: int | str
) -> tuple[Spec, int]:
    if level is not None and players != USUAL_PLAYERS:
        raise InputError("Give the players or a level, not both.")
    if level is None and players == USUAL_PLAYERS and start.names:
        players = _built_in(start.names)
    spec = make_spec(start.game, players, rules=start.rules, seed=seed)
    given = whole_number(seat, "The seat", 0, spec.game.seats(spec.rules) - 1)
    place = whole_number(given or start.seat or 0, "The record's seat", 0, spec.game.seats(spec.rules) - 1)
    if level is not None:
        opponent = LEVELS[look_up("level", level, LEVELS)]
        spec = spec.seating(
            [PARTNER if side == place % spec.sides else opponent for side in range(spec.sides)]
        )
    return spec, place


def _welcome(sitting: Sitting) -> str:
    spec, seat = sitting.spec, sitting.seat
    others = {
        role: [s for s in range(spec.game.seats(spec.rules)) if sitting.role(s) == role]
        for role in ("partner", "opponent")
    }
    roles = (
        f"Your {role}s are seats {', '.join(map(str, seats[:-1]))} and {seats[-1]}."
        if seats[1:]
        else f"Your {role} is seat {seats[0]}."
        for role, seats in others.items()
        if seats
    )
    you = f"You are seat {seat}, on side {seat % spec.sides}."
    return " ".join([f"{spec.game.title}, seed {spec.seed}.", you, *roles]) + f"\n{HELP}"


def _sit_down(
    game: str | Path,
    players: PlayersLike,
    level: str | None,
    seat: int | str,
    record: str | Path | None,
    rules: RulesLike,
    seed: int | str | None,
    overwrite: bool,
) -> tuple[Sitting, Lineup]:
    is_saved = str(game).lower().endswith((".jsonl", ".json")) or (
        user_path(game).is_file() and not str(game).isalpha()
    )
    start = _saved(game, rules) if is_saved else _Start(str(game), rules)
    seed = next(one for one in (seed, start.seed, secrets.randbelow(RANDOM_SEEDS)) if one is not None)
    spec, place = _seated(start, players, level, seat, seed)
    if start.names and (not record or user_path(record).resolve() == user_path(game).resolve()):
        record, overwrite = game, True
    stem = f"{spec.game.name}-game"
    try:
        Output(record or free_name(stem, ".jsonl"), PLAYED_GAME, overwrite)
    except InputError as error:
        if record and user_path(record).is_file():
            error.args = (f"{error} To go on with a saved game: {command_line('tefuda', 'play', record)}",)
        raise
    lineup, names = Lineup(spec.players), [player.name for player in spec.players]
    has_partner = spec.game.seats(spec.rules) > spec.sides
    names[place % spec.sides] = (
        f"you in seat {place} and {names[place % spec.sides]}" if has_partner else "you"
    )
    entry = new_record(spec.game, spec.rules) | {"players": names, "seed": spec.seed, "rounds": start.rounds}
    # Checked again and taken in one go, because another game may have begun while this one was compiled.
    if record:
        path = Output(record, PLAYED_GAME, overwrite).write(record_line(entry))
    else:
        path = write_new(stem, ".jsonl", record_line(entry))
    return Sitting(spec, place, path, entry), lineup


def _play_on(sitting: Sitting, lineup: Lineup, deals: int) -> None:
    print(_welcome(sitting))
    try:
        sitting.play(lineup, deals)
    except EOFError:
        print(f"\nGo on with: {plain(command_line('tefuda', 'play', sitting.path))}")
    except KeyboardInterrupt as stop:
        stop.add_note(f"The game so far is in {sitting.path}.")
        raise
    review = command_line("tefuda", "review", sitting.path, "--seat", sitting.seat)
    print(f"See what your moves cost with: {plain(review)}")


def play(
    game: str | Path,
    players: PlayersLike = USUAL_PLAYERS,
    *,
    level: str | None = None,
    seat: int | str = 0,
    deals: int | str | None = None,
    record: str | Path | None = None,
    rules: RulesLike = None,
    seed: int | str | None = None,
    overwrite: bool = False,
) -> Path:
    """Play a match by typing. Gives the path of its record, which is saved after every move.

    Args:
        game: One of `sim.GAMES`; or the file of a record, to go on from with its seat and players.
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
    sitting, lineup = _sit_down(game, players, level, seat, record, rules, seed, overwrite)
    _play_on(sitting, lineup, most_deals)
    return sitting.path
