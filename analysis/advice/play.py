"""A table in the terminal, with one seat for a person."""

import json
import secrets
from dataclasses import dataclass
from itertools import islice
from pathlib import Path

from sim.core import Lineup, RulesLike, Table, checked_move
from sim.errors import InputError
from sim.notation import Position, Record, new_record, spell_score, write_deal
from sim.players import PlayersLike
from sim.runner import Spec, illegal_move, make_spec
from sim.text import MAX_UNITS, free_name, whole_number, write_atomically, write_new

from ..outputs import PLAYED_GAME, Output
from .advise import advise_on
from .weighing import ROLLOUT_PLAYER

HELP = "Type a move or its number, 'hint' for advice, or 'quit'."
MAX_LISTED, MOVES_A_LINE = 24, 4
RANDOM_SEEDS = 10**9


def _line(record: Record) -> bytes:
    return json.dumps(record).encode() + b"\n"


def _read_move(table: Table, text: str) -> int:
    """Besides the move in full: its number, or the cards alone for a discard or a gift."""
    choices = table.choices()
    if text.isascii() and text.isdigit():
        return choices[whole_number(text, "The move's number", 1, len(choices)) - 1]
    try:
        return checked_move(table, text)
    except InputError:
        verb = table.game.notation.write_move(choices[0]).split()[0]
        if verb.isalpha() and choices[0] & table.game.deck.mask and not text[:3].isalpha():
            return checked_move(table, f"{verb} {text}")
        raise


@dataclass
class _Sitting:
    spec: Spec
    seat: int
    path: Path
    record: Record

    def save(self) -> None:
        write_atomically(self.path, _line(self.record))

    def ask_person(self, table: Table) -> int:
        notation, choices = table.game.notation, table.choices()
        numbered = [f"{place}) {notation.write_move(move)}" for place, move in enumerate(choices, 1)]
        print(f"{notation.heading(table.view)}. {notation.situation(table.view)}")
        print(f"  Your hand: {table.game.deck.write(table.view.hand) or 'face down'}")
        for start in range(0, min(len(numbered), MAX_LISTED), MOVES_A_LINE):
            print("        " if start else "  Moves:", "  ".join(numbered[start : start + MOVES_A_LINE]))
        if len(numbered) > MAX_LISTED:
            print(f"         and {len(numbered) - MAX_LISTED} more: type the cards")
        while (text := input("> ").strip()).lower() not in ("q", "quit", "exit"):
            if text.lower() in ("h", "hint", "?"):
                position = Position(table, scored=table.view.deal > 0)
                print(f"  {advise_on(position, self.spec.seating(ROLLOUT_PLAYER)).sentence}")
            elif text.lower() in ("", "help"):
                print(f"  {HELP}")
            else:
                try:
                    return _read_move(table, text)
                except InputError as error:
                    print(f"  {error}")
        raise EOFError

    def next_move(self, table: Table, lineup: Lineup) -> int:
        if table.seat == self.seat:
            return self.ask_person(table) if len(table.choices()) > 1 else table.choices()[0]
        if not table.allows(move := table.ask(lineup)):
            raise illegal_move(self.spec, table.states, lineup, 0)
        return move

    def play_deal(self, table: Table, lineup: Lineup) -> None:
        notation = table.game.notation
        deal: Record = write_deal(table) | {"moves": []}
        self.record["rounds"].append(deal)
        print(f"\nDeal {table.view.deal + 1}")
        while table.legal():
            self.save()
            before, move = table.copy(), self.next_move(table, lineup)
            table.move(move)
            deal["moves"].append(notation.write_move(move))
            who = "You" if before.seat == self.seat else f"Seat {before.seat}"
            print(f"{who}: {notation.witness(before.state, move, table.state, self.seat)}")
        deal["score"] = table.settle()
        self.save()
        print(
            f"{notation.outcome(table.columns())} Score {spell_score(deal['score'])}; total "
            f"{spell_score(table.total)}."
        )

    def play_match(self, table: Table, lineup: Lineup, most_deals: int) -> None:
        spec = self.spec
        for _ in islice(table.deals(spec.seed), most_deals):
            self.play_deal(table, lineup)
        if winners := table.winners:
            won = self.seat % spec.sides in winners
            print("You share the win." if won and len(winners) > 1 else "You win." if won else "You lose.")


def play(
    game: str,
    players: PlayersLike = "tuned",
    *,
    seat: int | str = 0,
    deals: int | str | None = None,
    record: str | Path | None = None,
    rules: RulesLike = None,
    seed: int | str | None = None,
    overwrite: bool = False,
) -> Path:
    """Play a match by typing. Gives the path of its record, which is saved after every move.

    Args:
        game: One of `sim.GAMES`.
        players: Who fills the other seats: one for each side, or one for all. "master" is the strongest.
        seat: Yours, from 0.
        deals: Stop after this many deals of the match.
        record: The file for the record. By default, a new GAME-game.jsonl.
        rules: A preset, a TOML file or a mapping of options; or a list of these, applied in order.
        seed: The same seed gives the same cards. By default they are new each time.
        overwrite: Replace the record's file if it exists.

    >>> path = play("kanpai", seed=1, record="mine.jsonl")  # doctest: +ELLIPSIS
    Kanpai, seed 1. You are seat 0, on side 0. ...
    """
    spec = make_spec(
        game, players, rules=rules, seed=secrets.randbelow(RANDOM_SEEDS) if seed is None else seed
    )
    seats = spec.game.seats(spec.rules)
    place = whole_number(seat, "The seat", 0, seats - 1)
    most_deals = MAX_UNITS if deals is None else whole_number(deals, "The number of deals", 1, MAX_UNITS)
    stem = f"{spec.game.name}-game"
    Output(record or free_name(stem, ".jsonl"), PLAYED_GAME, overwrite)
    table, lineup = spec.new_table(), Lineup(spec.players)
    names, side = [player.name for player in spec.players], place % spec.sides
    names[side] = f"you and {names[side]}" if seats > spec.sides else "you"
    entry = new_record(spec.game, spec.rules) | {"players": names, "seed": spec.seed, "rounds": []}
    # Checked again and taken in one go, because another game may have begun while this one was compiled.
    if record:
        path = Output(record, PLAYED_GAME, overwrite).write(_line(entry))
    else:
        path = write_new(stem, ".jsonl", _line(entry))
    print(f"{spec.game.title}, seed {spec.seed}. You are seat {place}, on side {side}. {HELP}")
    try:
        _Sitting(spec, place, path, entry).play_match(table, lineup, most_deals)
    except EOFError:
        print()
    except KeyboardInterrupt as stop:
        stop.add_note(f"The game so far is in {path}.")
        raise
    return path
