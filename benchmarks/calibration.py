"""Hold advised values against real results, and the chances of `--cards` against the real hands."""

from collections.abc import Iterator, Sequence
from itertools import count, islice
from math import log
from random import Random
from typing import Any

import pandas as pd

from analysis import summarise
from analysis.advice.card_locations import locate_cards
from sim.core import Lineup, Table
from sim.games import find_game
from sim.games.mpourloto.rules import PLAYING
from sim.games.tycoon.features import PLACES
from sim.kernel.state import side_of
from sim.notation import Position
from sim.runner import Match, Rollout, Sampler, make_spec, seen_by_mover

from .timing import Figure

PAGE = "strength.md"
SEED, DEALS_A_MATCH = 2600, 3
FRESH_SEED = 2800  # for the games whose corrections were fitted to the deals of `SEED`
CHANCE = 0.1  # of each decision being taken. One from each deal would favour the deals that turn out short.
DECISIONS = {"kakeya": 14_000, "kanpai": 72_000, "tycoon": 64_000, "mpourloto": 120_000}
# A tycoon scores 30 or nothing, so its group needs more decisions than its share of the others.
NOISY_GROUPS = {"was tycoon": 45_000}
WORLDS = 16  # for each decision: the first of a chain, which are the least settled
CARD_DECISIONS, CARD_WORLDS = {"learned": 80, "heuristic": 300, "book": 150}, 1920


def decisions(game: str, player: str, seed: int = SEED) -> Iterator[tuple[int, Table, int, int]]:
    """Yield some of a player's choices: the deal's number, the table, the move, and the deal's real worth."""
    spec, chance = make_spec(game, player), Random(seed)
    lineup = Lineup(spec.players)
    for number in count():
        match = Match.start(spec.new_table(), seed, number)
        while match.deal_on(DEALS_A_MATCH):
            match.play_deal(lineup)
            deal = match.deals[-1]
            for state, move in zip(deal.trace().states, deal.moves, strict=False):
                if chance.random() < CHANCE:
                    table = Table(spec.game, spec.rules, state.tobytes())
                    if len(table.choices()) > 1 and (view := table.look()).hand and deal.result:
                        worth = deal.result.worths[side_of(view, view.seat)]
                        yield DEALS_A_MATCH * number + view.deal, table, move, worth


def _stage(done: int, names: dict[int, str]) -> str:
    """Return the name that has the greatest key up to `done`."""
    return names[max(start for start in names if start <= done)]


def groups(game: str, view: Any) -> list[str]:
    """Return the groups that a decision counts in, by the seat's role and the deal's stage."""
    if game == "kanpai":
        turns = _stage(
            view.step // 4, {0: "own turns 1 and 2", 2: "own turns 3 and 4", 4: "own turns from 5"}
        )
        return ["dealer" if view.seat == view.dealer else "first to move", turns]
    played = view.played.bit_count()
    if game == "tycoon":
        cards = _stage(
            played, {0: "0 to 14 cards gone", 15: "15 to 29 cards gone", 30: "30 or more cards gone"}
        )
        return [f"was {PLACES[view.last_places[view.seat]]}" if view.deal else "first deal", cards]
    if game == "kakeya":
        tricks = _stage(played // 4, {0: "tricks 1 to 4", 4: "tricks 5 to 8", 8: "tricks 9 to 12"})
        return [
            "leading team" if view.seats[view.seat] % view.sides == view.leaders else "other team",
            tricks,
        ]
    if view.phase != PLAYING:
        return ["bidding"]
    role = ("taker", "defender", "taker's partner", "defender")[(view.seat - view.taker) % 4]
    return [f"{role}, {_stage(played // 4, {0: 'tricks 1 to 3', 3: 'tricks 4 to 7'})}"]


def value_errors(game: str, size: int, infer: bool = True, only: str = "") -> pd.DataFrame:
    """Return the mean of the advised value of the move played less the real result, in each group."""
    spec, rows = make_spec(game, "learned"), []
    taken = decisions(game, "learned", FRESH_SEED if game in ("kanpai", "tycoon") else SEED)
    taken = (one for one in taken if not only or only in groups(game, one[1].look()))
    for place, (number, table, move, worth) in enumerate(islice(taken, size)):
        task = Rollout(spec, Sampler(spec.game, seen_by_mover(table)), (move,), infer=infer)
        error = task(place * task.grain, WORLDS).values.sums[0] / WORLDS - worth
        rows += [(number, group, error) for group in groups(game, table.look())]
    return summarise(pd.DataFrame(rows, columns=["number", "group", "error"]), "group", "error")


def log_loss(table: Table, players: str) -> float:
    """Return the mean log loss of the chance that a seat holds a card, among these players."""
    found, deck = locate_cards(Position(table), make_spec(table.game, players), CARD_WORLDS), table.deck
    losses = []
    for place, seat in enumerate(table.seats_in_play):
        for cards in map(deck.group, found.unseen if f"seat {seat}" in found.piles else ()):
            chance = (CARD_WORLDS * found.chance(f"seat {seat}", cards) + 0.5) / (CARD_WORLDS + 1)
            losses.append(-log(chance if table.state.hands[place] & cards else 1 - chance))
    return sum(losses) / len(losses)


def card_figures(game: str, player: str) -> Iterator[Figure]:
    """Yield the default advice's log loss at a table of this player, and its gain over knowing no play."""
    rows = []
    for number, table, _, _ in islice(decisions(game, player), CARD_DECISIONS[player]):
        loss = log_loss(table, "learned")
        rows.append((number, loss, log_loss(table, "random") - loss))
    means = summarise(pd.DataFrame(rows, columns=["number", "loss", "gain"]), [], ["loss", "gain"]).iloc[0]
    for name, words in (("loss", "log loss"), ("gain", "less than without the replay")):
        yield Figure(
            f"{game}, table of {player}: {words}",
            means[[f"{name}_low", name, f"{name}_high"]].tolist(),
            "nats",
        )


def value_figures(game: str) -> Iterator[Figure]:
    errors = value_errors(game, DECISIONS[game]).set_index("group")
    for group in errors.index:
        if size := NOISY_GROUPS.get(group):
            errors.loc[group] = value_errors(game, size, only=group).set_index("group").loc[group]
        ends = errors.loc[group, ["error_low", "error", "error_high"]].tolist()
        yield Figure(f"{game}, {group}: advised less real", ends, find_game(game).unit)


def measure(games: Sequence[str] = tuple(DECISIONS)) -> list[Figure]:
    found: list[Figure] = []
    for game in games:
        found += value_figures(game)
        found += (one for table in CARD_DECISIONS for one in card_figures(game, table))
    return found
