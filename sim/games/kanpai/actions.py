"""Kanpai's fixed list of actions, for reinforcement learning."""

from .cards import DECK, DISTINCT
from .rules import DRAW, END, TAKE

_CARDS = [1 << bit for bit in range(DECK.bit_length()) if DISTINCT >> bit & 1]
ACTIONS = (*_CARDS, DRAW, TAKE, *(END | card for card in _CARDS))
