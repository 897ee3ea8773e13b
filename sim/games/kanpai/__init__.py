from ..common.assembly import make_game
from . import rules

GAME = make_game(
    __name__,
    title="Kanpai",
    about="A hanafuda gin for two, by Louie Mantia.",
    value="points over the other seat",
    seats=2,
    hand_sizes=(10,),
    stock_size=1 + rules.STOCK_SIZE,
    turned_pile=rules.TURNED,
    rollout_fault=0.02,
    master={"budget": 400, "doubt": 1},  # rollouts find little that `learned` misses
    lone_deals_lack="play for the match score, as in the last deal",
)
