"""A table in the terminal, with one seat for a person."""

import json
import secrets
from dataclasses import dataclass
from pathlib import Path

from sim.drafts import free_name, write_whole
from sim.errors import InputError
from sim.faults import illegal_move
from sim.players import Lineup, PlayersLike
from sim.positions import Position
from sim.recording import Record, new_record, write_deal
from sim.replaying import checked_move
from sim.rulesets import RulesLike
from sim.spec import Spec, make_spec
from sim.table import Table
from sim.values import MOST_UNITS, whole_number

from .advising import advise_on

HELP = "Type a move or its number, 'hint' for advice, or 'quit'."
MOST_LISTED, MOVES_A_LINE = 24, 4
RANDOM_SEEDS = 10**9


def _by_side(scores: list[int]) -> str:
    return " : ".join(map(str, scores))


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
        write_whole(self.path, json.dumps(self.record).encode() + b"\n")

    def ask_person(self, table: Table) -> int:
        notation, choices = table.game.notation, table.choices()
        numbered = [f"{place}) {notation.write_move(move)}" for place, move in enumerate(choices, 1)]
        print(f"{notation.heading(table.view)}. {notation.situation(table.view)}")
        print(f"  Your hand: {table.game.deck.write(table.view.hand) or 'face down'}")
        for start in range(0, min(len(numbered), MOST_LISTED), MOVES_A_LINE):
            print("        " if start else "  Moves:", "  ".join(numbered[start : start + MOVES_A_LINE]))
        if len(numbered) > MOST_LISTED:
            print(f"         and {len(numbered) - MOST_LISTED} more: type the cards")
        while (text := input("> ").strip()).lower() not in ("q", "quit", "exit"):
            if text.lower() in ("h", "hint", "?"):
                print(f"  {advise_on(Position(table), self.spec.seating('tuned')).sentence}")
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
        table.shuffle()
        table.start_deal()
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
            f"{notation.outcome(table.columns())} Score {_by_side(deal['score'])}; total "
            f"{_by_side(table.total)}."
        )

    def play_match(self, most_deals: int) -> None:
        spec = self.spec
        table, lineup = Table(spec.game, spec.rules, spec.new_states()), Lineup(spec.players)
        table.start_match(spec.seed)
        self.play_deal(table, lineup)
        while table.goes_on and table.view.deal + 1 < most_deals:
            table.next_deal()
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
) -> Path:
    """Play a match, or its first `deals`, by typing. Gives the path of the record, saved after every move.

    `players` fill the other seats. Without a `seed`, the cards are new each time.
    """
    spec = make_spec(
        game, players, rules=rules, seed=secrets.randbelow(RANDOM_SEEDS) if seed is None else seed
    )
    seats = spec.game.table(spec.rules)[0]
    place = whole_number(seat, "The seat", 0, seats - 1)
    most_deals = MOST_UNITS if deals is None else whole_number(deals, "The number of deals", 1, MOST_UNITS)
    path = Path(record).expanduser() if record else free_name(f"{spec.game.name}-game", ".jsonl")
    if path.exists():
        raise InputError(f"{path} exists already. Choose another name for the record.")
    names, side = [player.name for player in spec.players], place % spec.sides
    names[side] = f"you and {names[side]}" if seats > spec.sides else "you"
    sitting = _Sitting(
        spec,
        place,
        path,
        new_record(spec.game, spec.rules) | {"players": names, "seed": spec.seed, "rounds": []},
    )
    print(f"{spec.game.title}, seed {spec.seed}. You are seat {place}, on side {side}. {HELP}")
    try:
        sitting.play_match(most_deals)
    except EOFError:
        print()
    except KeyboardInterrupt as stop:
        stop.add_note(f"The game so far is in {path}.")
        raise
    return path
