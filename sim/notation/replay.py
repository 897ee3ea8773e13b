"""Replaying a record: everything is worked out again from its cards and moves, and checked."""

from collections.abc import Callable, Mapping
from dataclasses import dataclass, field
from typing import Any

from ..core.rules import read_rules
from ..core.table import Table, checked_move, new_states, read_dealer
from ..errors import InputError, by_name, located, quoted
from ..games import find_game
from ..text.files import check_format_in
from .writer import RECORD_FORMAT, Record, write_deal

RECORD_KEYS = ("format", "game", "rules", "rounds", "total", "players", "seed", "number")
DEAL_KEYS = ("dealer", "hands", "stock", "moves", "score")


@dataclass(frozen=True)
class Step:
    seat: int
    move: str
    legal: list[str]


@dataclass
class Round:
    cards: Record  # the dealer, hands and stock
    steps: list[Step] = field(default_factory=list)
    score: list[int] | None = None
    columns: dict[str, Any] = field(default_factory=dict)  # once it is finished
    worths: list[int] = field(default_factory=list)  # the same, by side


@dataclass
class Replay:
    """What `replay` gives: the `rounds` with their steps and scores, and the `table` where they stop."""

    table: Table  # as it stands where the record stops
    rounds: list[Round]

    def as_dict(self) -> dict[str, Any]:
        """The value that `tefuda replay --json` prints."""
        rounds = [{"steps": [vars(step) for step in deal.steps], "score": deal.score} for deal in self.rounds]
        return {"rounds": rounds, "total": self.table.total, "winners": self.table.winners}


def _fields(entry: object, keys: tuple[str, ...], what: str) -> Record:
    if not isinstance(entry, Mapping):
        raise InputError(f"{what.capitalize()} must be a JSON object with the keys {', '.join(keys)}.")
    fields = by_name("key", entry.items(), keys, f"in {what}")
    return {key: value for key, value in fields.items() if value is not None}


def _texts(value: object, name: str) -> list[str]:
    if not isinstance(value, list) or not all(isinstance(item, str) for item in value):
        raise InputError(f"'{name}' must be a list of texts, not {quoted(value)}.")
    return value


def _check(entry: Record, name: str, actual: list[int] | None) -> None:
    if entry.get(name, actual) != actual:
        found = f"the moves give {actual}" if actual else "the deal is not finished"
        raise InputError(f"'{name}' is {quoted(entry[name])}, but {found}. Correct it or leave it out.")


def _set_dealer(table: Table, entry: Record) -> None:
    game, view = table.game, table.view
    if "dealer" in entry:
        dealer = read_dealer(game, table.rules, entry["dealer"])
        if view.deal and dealer != view.dealer:
            raise InputError(f"The dealer must be seat {view.dealer} after the deal before, not {dealer}.")
        view.dealer = dealer
    elif game.dealers(table.rules) and not view.deal:
        raise InputError("'dealer' is missing. Give the dealer's seat.")


def _lay_out(table: Table, entry: Record) -> None:
    game, deck = table.game, table.game.deck
    seats, playing = game.seats(table.rules), game.notation.seats_in_play(table.rules, table.view.dealer)
    hands = [deck.sequence(text) for text in _texts(entry.get("hands"), "hands")]
    if len(hands) != seats:
        raise InputError(f"'hands' must have {seats} entries, one for each seat, not {len(hands)}.")
    for seat, hand in enumerate(hands):
        sizes = game.hand_sizes if seat in playing else (0,)
        if len(hand) not in sizes:
            raise InputError(
                f"Seat {seat} has {len(hand)} cards, but is dealt {' or '.join(map(str, sizes))}."
            )
    if not isinstance(entry.get("stock", ""), str | list):
        raise InputError("'stock' must be a text of cards, with spaces between.")
    stock = deck.sequence(entry.get("stock", ""))
    if len(stock) != game.stock_size:
        raise InputError(f"'stock' has {len(stock)} cards, but must have {game.stock_size}.")
    if missing := deck.mask ^ deck.gather(card for pile in [*hands, stock] for card in pile):
        raise InputError(f"The whole deck must be dealt, but {deck.write(missing)} is missing.")
    game.notation.lay_out(table.state, [deck.gather(hands[seat]) for seat in playing], stock)


def _replay_deal(table: Table, entry: Record, before_move: Callable[[Table, int], None] | None) -> Round:
    _set_dealer(table, entry)
    _lay_out(table, entry)
    table.start_deal()
    deal, write_move = Round(write_deal(table)), table.game.notation.write_move
    for number, text in enumerate(_texts(entry.get("moves", []), "moves"), 1):
        with located(f"move {number}"):
            move = checked_move(table, text)
        # The move keeps the record's own order of cards, where it is already spelt the usual way.
        words = write_move(move)
        words = text if sorted(text.split(" ")) == sorted(words.split(" ")) else words
        deal.steps.append(Step(table.seat, words, [write_move(choice) for choice in table.choices()]))
        if before_move:
            before_move(table, move)
        table.move(move)
    if not table.legal():
        deal.score, deal.columns = table.settle(), table.columns()
        deal.worths = [table.worth(side) for side in range(len(deal.score))]
    _check(entry, "score", deal.score)
    return deal


def replay(record: Mapping[str, Any], before_move: Callable[[Table, int], None] | None = None) -> Replay:
    """Work a record out again from its cards and moves. One that breaks a rule is refused.

    Args:
        record: A record, such as `sim.records` gives, or one line of a record file as a dict.
        before_move: Called with the table and each move that is about to be made.

    >>> record = next(records("kanpai", matches=1))
    >>> replay(record).as_dict()["total"] == record["total"]
    True
    """
    if isinstance(record, Mapping):
        check_format_in(record, RECORD_FORMAT, "a record")
    fields = _fields(record, RECORD_KEYS, "a record")
    if "game" not in fields or not isinstance(fields.get("rounds"), list):
        raise InputError("A record needs its 'game', and a list of 'rounds'.")
    if not isinstance(fields.get("rules", {}), Mapping):
        raise InputError("'rules' must map option names to values, as in {\"rounds\": 6}.")
    game = find_game(str(fields["game"]))
    rules = read_rules(game, fields.get("rules"))
    result = Replay(table := Table(game, rules, new_states(game, rules)), [])
    table.start_match()
    for number, entry in enumerate(fields["rounds"], 1):
        with located(f"deal {number}"):
            if result.rounds and result.rounds[-1].score is None:
                raise InputError(f"Deal {number - 1} is not finished, so no deal can follow. Add its moves.")
            if result.rounds and not table.goes_on:
                raise InputError(f"The match ended with deal {number - 1}. Start a new record.")
            if result.rounds:
                table.next_deal()
            result.rounds.append(_replay_deal(table, _fields(entry, DEAL_KEYS, "a deal"), before_move))
    _check(fields, "total", table.total)
    return result
