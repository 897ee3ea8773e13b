"""Slow, obvious versions of the four games, written from the rules alone, to check the kernel against.

Cards and moves are the strings of a record, and hands are lists. Nothing here imports the product.
Each game is a module with the same names:

- `DEFAULT`: its options; `TRADITIONAL` and any other preset, in capitals: those that it changes;
- `Match`: `total`, `winners`, `shuffle()` for the cards of a next deal, `start(cards)`, `settle(deal)`;
- `Deal`: `seat`, `score`, `legal()`, `play(move)`, and `nudge()`, the moves that lead to rare positions.
"""

import random

from . import kakeya, kanpai, mpourloto, tycoon
from .common import Illegal, require

GAMES = {"kakeya": kakeya, "kanpai": kanpai, "tycoon": tycoon, "mpourloto": mpourloto}
MAX_DEALS = 10_000

__all__ = ["GAMES", "Illegal", "choice", "options", "position", "random_record", "replay"]


def options(game, rules=None):
    """Every option's value, from a preset's name or from the options that differ from the default."""
    module = GAMES[game]
    if isinstance(rules, str):
        rules = getattr(module, rules.upper())
    return module.DEFAULT | (rules or {})


def choice(game, rules, move):
    """What is left of a move without the details that don't make it a different choice."""
    return tycoon.choice(options(game, rules), move) if game == "tycoon" else move


def replay(record):
    """The value that `tefuda replay --json` prints."""
    match, _, rounds = _follow(record)
    return {"rounds": rounds, "total": match.total, "winners": match.winners}


def position(record):
    """The match and its last deal, where the record stops."""
    match, deal, _ = _follow(record)
    return match, deal


def _follow(record):
    game = record["game"]
    match = GAMES[game].Match(options(game, record.get("rules")))
    deal, rounds = None, []
    for cards in record["rounds"]:
        require(match.winners is None, "the match is over")
        require(len(rounds) < MAX_DEALS, "the match was cut off")
        require(deal is None or deal.score is not None, "the last deal is unfinished")
        deal, steps = match.start(cards), []
        for move in cards["moves"]:
            require(deal.score is None, "the deal is over")
            legal = deal.legal()
            # A set of cards may be written in any order.
            words = sorted(move.split())
            require(any(words == sorted(other.split()) for other in legal), f"{move} is not legal")
            steps.append({"seat": deal.seat, "move": move, "legal": legal})
            deal.play(move)
        if deal.score is not None:
            match.settle(deal)
        require(cards.get("score", deal.score) == deal.score, f"the score is {deal.score}")
        rounds.append({"steps": steps, "score": deal.score})
    require(record.get("total", match.total) == match.total, f"the total is {match.total}")
    return match, deal, rounds


def random_record(game, rules=None, seed=0, biased=False, max_deals=MAX_DEALS):
    """A match of random legal moves. `biased` clumps the cards and nudges play towards what is rare."""
    rng = random.Random(seed)
    match = GAMES[game].Match(options(game, rules))
    rounds = []
    while match.winners is None and len(rounds) < max_deals:
        cards = match.shuffle(rng, biased)
        deal, moves = match.start(cards), []
        script = list(cards.get("moves", []))
        pull = rng.choice([0.3, 0.8, 1.0]) if biased else 0.0
        while deal.score is None:
            if script:
                move = script.pop(0)
            else:
                nudged = deal.nudge() if rng.random() < pull else []
                move = rng.choice(nudged or deal.legal())
            moves.append(move)
            deal.play(move)
        match.settle(deal)
        rounds.append(cards | {"moves": moves})
    changed = {name: value for name, value in match.rules.items() if value != GAMES[game].DEFAULT[name]}
    return {"format": 1, "game": game, "rules": changed, "rounds": rounds}
