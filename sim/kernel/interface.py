"""What a game supplies, file by file. A game is a folder, and only `rules.py` and `notation.py` are required.

The functions here are *verbs*: a game gives each as a compiled function of the same name, and the engine's
call goes to the game whose state or view is the first argument. A file must define its `required` verbs.
Where it leaves out an `optional` one, the body that is written here serves.

A move is a non-zero int64, and `moves` is a mask that sums up the legal ones.
"""

from typing import Any

from .bits import is_single, lowest, only
from .jit import kernel
from .rng import decision_bits, pick
from .state import CommonState, CommonView, Row, Settings
from .verbs import optional, required

# rules.py: required. With the notation, it opens everything that only plays the game.


@required
def begin_match(view: CommonView, bits: int) -> None:
    """Set the number of sides and anything that lasts a match, and choose the first dealer with `bits`."""


@required
def shuffle(state: CommonState, key: int) -> None:
    """Deal the hidden piles at random."""


@required
def begin_deal(state: CommonState) -> None:
    """Clear the table for the piles as they lie, and give the turn to the first seat."""


@required
def legal(state: CommonState) -> int:
    """Show the seat to move its own cards in the view, and return its moves: 0 when the deal is over."""
    raise NotImplementedError


@required
def apply(state: CommonState, move: int) -> None:
    """Make a legal move."""


@required
def settle(state: CommonState) -> None:
    """Score a deal that is over, `bank` it, and say whether the match is `over`."""


@required
def pass_deal(view: CommonView) -> None:
    """Carry what the next deal needs from a settled one, such as who deals."""


@optional
def worth(view: CommonView, side: int) -> int:
    """Return what a settled deal was worth to a side: the figure that advice tries to raise."""
    return view.score[side]


# choices.py: for a game whose moves are not one bit each.


@optional
def allows(view: CommonView, moves: int, move: int) -> bool:
    """Return whether a move is legal."""
    return is_single(move) & (move & moves != 0)


@optional
def forced(view: CommonView, moves: int) -> int:
    """Return the only move, or 0 if there may be a choice."""
    return only(is_single(moves), moves)


@optional
def list_choices(view: CommonView, moves: int, choices: Any) -> int:
    """Write each distinct choice once into the array `choices`, and return how many there are."""
    found = 0
    while moves:
        choices[found] = lowest(moves)
        moves &= moves - 1
        found += 1
    return found


@optional
def canonical_move(view: CommonView, move: int) -> int:
    """Return a legal move as `list_choices` writes that choice."""
    return move


@optional
def random_move(view: CommonView, moves: int) -> int:
    """Return one of the distinct choices, each as likely as the next."""
    return pick(decision_bits(view), moves)


# actions.py: the environments' actions, for a game whose moves are not one bit each.


@optional
def as_action(view: CommonView, move: int) -> int:
    """Return the one of `ACTIONS` that stands for a listed choice."""
    return move


# fast_play.py: shortcuts that change no result.


@optional
def start_running(state: CommonState) -> int:
    """Prepare for a run of calls to `run_on`, and return the `legal` moves."""
    return legal(state)


@optional
def run_on(state: CommonState, move: int) -> int:
    """Make a legal move, count it, and return the next `legal` moves.

    Nobody watches the steps between, so a game may make forced moves on the way.
    """
    apply(state, move)
    state.seen.step += 1
    return legal(state)


@optional
def in_step(view: CommonView) -> bool:
    """Return whether a *round* begins here: moves that take the same course in every deal, as a trick."""
    return True


@optional
def begin_round(view: CommonView) -> int:
    """Return how many moves a round has. Lanes play whole rounds, so a deal can end only with the last.

    It may assign the values that fields are known to have already, so that the compiler can drop branches.
    """
    return 1


@kernel
def in_round() -> bool:
    """Return True only in the lanes' code for whole rounds. It states what `begin_round` cannot assign."""
    return False


# features.py: the game's own columns, and its kinds of decision.


@optional
def describe(state: CommonState, row: Row) -> None:
    """Fill the `COLUMNS` for a settled deal."""


@optional
def hand_in_play(state: CommonState, seat: int, dealt: int) -> int:
    """Return the cards that a seat of a settled deal began to play with."""
    return dealt


@optional
def observe(view: CommonView, moves: int, row: Row) -> None:
    """Fill the `FEATURES` of a decision."""


@optional
def is_decision(view: CommonView, moves: int, kind: int) -> bool:
    """Return whether this position is a decision of the kind that has this index in `DECISIONS`."""
    return True


@optional
def singled_out(view: CommonView, moves: int, kind: int) -> int:
    """Return the move that means yes in a yes-or-no kind of decision, and 0 in any other kind."""
    return 0


# sampling.py: dealing the unseen cards. It opens search, review, and advise on a record.


@required
def gather_constraints(view: CommonView, constraints: Row) -> None:
    """Work out where the unseen cards can be. `view.hand` must be up to date, as it is for a player."""


@required
def deal_unseen(view: CommonView, constraints: Row, key: int, state: CommonState) -> None:
    """Fill the hidden part of a state at random. It may use the counters of `key` from 0 up."""


@optional
def has_world(view: CommonView, constraints: Row) -> bool:
    """Return whether any world fits. One always does in a real game, but a typed history can be wrong."""
    return constraints.ways > 0


# beliefs.py: which of the possible worlds are likely.

CERTAIN = 256


@optional
def likelihood(state: CommonState, rollout_policy: int) -> int:
    """Return how well a world fits its moves had the rollout policy made them, from 0 to `CERTAIN`."""
    return CERTAIN


@optional
def make_likely(view: CommonView, constraints: Row, key: int, state: CommonState) -> None:
    """Deal a world's hidden cards again, as sensible play would have kept them."""


# claims.py: proofs from the view alone. A proof may be missed, but is never false.


@optional
def reaches(view: CommonView, move: int, need: int, surely: bool, effort: int) -> bool:
    """Return whether the deal is worth `need` or more after a move: `surely`, or else with everyone's help.

    After `effort` steps the answer is the safe one: not surely, but perhaps.
    """
    return not surely


@optional
def priority_in_line(view: CommonView, move: int) -> int:
    """Rank a move that secures a result, from 0 up. Of several, the highest is shown and played."""
    return 0


@optional
def best_possible(view: CommonView) -> int:
    """Return a quick upper bound on what the deal can still be worth to the side to move."""
    return 0


@optional
def claim_effort(view: CommonView, moves: int) -> int:
    """Return the steps that a rollout may spend on proving `best_possible`. An answer of 0 must be quick."""
    return 0


@optional
def has_hope(view: CommonView, moves: int, need: int) -> bool:
    """Return whether `need` is still open, so that a rollout should try to prove it move by move."""
    return True


@optional
def claim_match(view: CommonView, moves: int, usual: int, settings: Settings) -> int:
    """Return the `usual` move, unless a proof shows that another is better for the match."""
    return usual


@optional
def end_as(state: CommonState, number: int) -> bool:
    """Settle the deal in one of the ways that it may end, and return whether a way has this number."""
    return False


@optional
def carried(view: CommonView) -> int:
    """Return what a deal takes over from the one before, besides the score, as one number."""
    return view.dealer


# effects.py: what a move brings about. It opens the reasons in advice.


@optional
def note_soon(before: CommonView, state: CommonState, effects: Row) -> bool:
    """Note a move's early `EFFECTS`. It is called after each move, until it returns that all are known."""
    return True


@optional
def note_result(before: CommonView, state: CommonState, effects: Row) -> None:
    """Note the other `EFFECTS`, once the deal is settled."""


# double_dummy.py: a trick game with all hands open. It opens the player `solver`.


@required
def set_rules_and_cards(state: CommonState, position: Row) -> None:
    """Fill in the rules of the solver's position, and call `lay_cards`."""


@required
def card_points(view: CommonView, cards: int) -> int:
    """Return what these cards count."""
    raise NotImplementedError


@required
def outcome_worth(state: CommonState, ours: int, theirs: int) -> int:
    """Return the deal's `worth` to the seat to move, given each pair's points in cards and the last trick."""
    raise NotImplementedError


# encoder.py: what a network sees. It opens the environments, and train.


@required
def encode(view: CommonView, moves: int, usual: int, features: Row) -> None:
    """`add` the view's inputs, and `offer` the options worth scoring. With none, the `usual` move stands."""


@optional
def encode_world(state: CommonState, features: Row) -> None:
    """`add` what makes the hidden cards of a world more or less likely, given how the others have played."""


# snapshot.py: positions from memory, in which some of the past is forgotten.


@optional
def recall(view: CommonView, memory: Row, key: int) -> None:
    """Make the view one that has seen the cards go as the piles of `memory` have it."""


@optional
def misfits(view: CommonView, memory: Row) -> tuple[int, int]:
    """Return how far the piles are from the remembered points, and from the melds, roughly in bits."""
    return 0, 0
