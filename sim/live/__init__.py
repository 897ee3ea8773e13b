"""A game as a person at the table sees it: what lies on the board, and following a real match."""

from .boards import Board, board_of, decision_kinds, every_move
from .follower import JOIN, Follower
from .match import LiveMatch
from .prompts import ACTION, CARDS, CHOICE, MOVE, NUMBERS, PERSON, UNSURE, Entry, Prompt, Turn
