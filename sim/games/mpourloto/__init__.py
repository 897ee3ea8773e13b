from ..common.assembly import make_game
from ..common.trick_solving import last_tricks
from . import rules

GAME = make_game(
    __name__,
    title="Mpourloto",
    about="Greek Belote, for two teams of two.",
    value="points over the other team",
    seats=4,
    sides=2,
    hand_sizes=(5,),
    stock_size=12,
    turned_pile=rules.TURNED,
    solvable=last_tricks(8),
    rollout_fault=0.08,
    master={"budget": 1000},
    lone_deals_lack="play for the match score, as near the target",
)
