"""Writing records: a deal or match is played again from its seed and number, and put into words."""

import json
from collections.abc import Callable, Iterator
from dataclasses import dataclass
from functools import cache, lru_cache
from typing import Any, TypeAlias

from ..core.game import Game
from ..core.player import Lineup
from ..core.rules import Rules, RulesLike, changed_rules
from ..core.table import Table
from ..kernel.state import MAX_DEALS
from ..players.specs import PlayersLike
from ..runner.match import Deal, Match
from ..runner.spec import Fixed, Spec, make_spec, read_size

RECORD_FORMAT = 1

Record: TypeAlias = dict[str, Any]


def new_record(game: Game, rules: Rules) -> Record:
    """Return the fields that every record begins with."""
    return {"format": RECORD_FORMAT, "game": game.name, "rules": changed_rules(game, rules)}


def write_cards(deal: Deal) -> Record:
    """Return a deal's dealer, hands and stock, as an entry of a record's `rounds` has them."""
    game, state = deal.game, deal.game.plain_states.one(deal.opening)
    hands, dealer = [""] * game.seats(deal.rules), state.seen.dealer
    for pile, seat in enumerate(game.notation.seats_in_play(deal.rules, dealer)):
        hands[seat] = game.deck.write(state.hands[pile])
    entry: Record = {"dealer": dealer, "hands": hands} if dealer >= 0 else {"hands": hands}
    if game.stock_size:
        entry["stock"] = " ".join(map(game.deck.name, game.notation.stock_of(state)))
    return entry


@cache
def move_writer(game: Game) -> Callable[[int], str]:
    """Return the game's `write_move` with a cache, because records name the same moves again and again."""
    return lru_cache(maxsize=1 << 14)(game.notation.write_move)


def write_rounds(match: Match) -> list[Record]:
    """Return the `rounds` of a match's record."""
    write, rounds = move_writer(match.game), []
    for deal in match.deals:
        rounds.append(entry := write_cards(deal))
        entry["moves"] = list(map(write, deal.moves))
        if deal.result:
            entry["score"] = [*deal.result.score]
    return rounds


def cut(match: Match, deal: int, step: int) -> Record:
    """Return the record of a match up to a move. Both are counted from 0."""
    *earlier, last = write_rounds(match)[: deal + 1]
    last = {key: value for key, value in last.items() if key != "score"} | {"moves": last["moves"][:step]}
    return new_record(match.game, match.rules) | {"rounds": [*earlier, last]}


@dataclass(frozen=True)
class Recording:
    """A task that plays a range of lone deals or matches, and returns the record of each."""

    spec: Spec

    def __call__(self, first: int, count: int) -> list[Record]:
        return list(self.each(first, count))

    def each(self, first: int, count: int) -> Iterator[Record]:
        spec = self.spec
        table, lineup = spec.new_table(), Lineup(spec.players)
        return (self._record(table, lineup, number) for number in range(first, first + count))

    def _record(self, table: Table, lineup: Lineup, number: int) -> Record:
        spec, match = self.spec, Match.start(table, self.spec.seed, number)
        while match.deal_on(MAX_DEALS if spec.whole_match else 1):
            match.play_deal(lineup)
        origin = {"players": [player.name for player in spec.players], "seed": spec.seed, "number": number}
        played = {"rounds": write_rounds(match), "total": table.total}
        return new_record(spec.game, spec.rules) | origin | played


@dataclass(frozen=True)
class Lines:
    text: bytes

    @property
    def nbytes(self) -> int:
        return len(self.text)


@dataclass(frozen=True)
class RecordLines:
    """A task that plays a range of lone deals or matches, and returns their lines of a record file."""

    spec: Spec

    def __call__(self, first: int, count: int) -> Lines:
        return Lines(
            "".join(json.dumps(entry) + "\n" for entry in Recording(self.spec).each(first, count)).encode()
        )


def records(
    game: str,
    players: PlayersLike = "heuristic",
    *,
    deals: int | str | None = None,
    matches: int | str | None = None,
    rules: RulesLike = None,
    seed: int = 0,
    fixed: Fixed = None,
) -> Iterator[Record]:
    """Yield the record of each deal or match that `analysis.simulate` plays with the same arguments.

    Args:
        game: One of `sim.GAMES`, or the folder of your own.
        players: One for each side, or one for all: "tuned", "heuristic:take_at=44", a file or a function.
        deals: How many lone first deals to play. By default, one.
        matches: How many whole matches to play instead.
        rules: A preset, a TOML file or a mapping of options; or a list of these, applied in order.
        seed: The same seed gives the same cards and results.
        fixed: Cards to place in the first deal, as in {0: "JH 9H", "turned": "10H", "dealer": 3}.

    >>> [len(record["rounds"]) for record in records("kanpai", matches=2)]
    [3, 3]
    """
    count, whole_match = read_size(deals, matches, default=1)
    task = Recording(make_spec(game, players, rules=rules, seed=seed, whole_match=whole_match, fixed=fixed))
    return task.each(0, count)
