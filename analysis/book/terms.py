"""The card players' words that a sheet explains, if it uses them."""

import re

TRICKS = {
    "plain": "not trumps",
    "top card": "the highest of its suit that is still unplayed",
    "top trump": "the highest trump that is still unplayed",
    "cash": "lead a sure winner",
    "ruff": "trump a lead of another suit",
    "void": "with no card of a suit",
}
TERMS = {
    "kakeya": TRICKS | {"face card": "an ace, king, queen or jack"},
    "mpourloto": TRICKS
    | {
        "run": "three or more cards of a suit in a row",
        "meld": "a run, or four of a kind",
        "taker": "the player who chose trumps",
        "turned card": "the card shown face up before the bidding",
    },
    "kanpai": {
        "hikari": "a 20-point card, marked H",
        "tane": "10 points, T",
        "ribbon": "5 points, R",
        "kasu": "no points, K",
        "pair": "two cards of one month",
        "unseen": "in the stock or your opponent's hand, for all you know",
    },
    "tycoon": {
        "rank": "a card's number or letter",
        "follow": "beat the last play, when you do not lead",
        "revolution": "four of a kind turns the order of the ranks over",
        "tycoon": "the last deal's winner",
    },
}
ALWAYS = {"tane", "ribbon"}  # these are always explained, because the drawn cards are marked with them


def terms_in(text: str, game: str) -> dict[str, str]:
    known = TERMS.get(game, {}).items()
    return {term: sense for term, sense in known if term in ALWAYS or re.search(rf"(?i)\b{term}", text)}
