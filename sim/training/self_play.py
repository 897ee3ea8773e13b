"""Self-play. A training sample is one decision, with a few of its options played out on the true cards."""

from math import exp
from typing import Any

import numpy as np

from ..kernel.bits import only
from ..kernel.engine import LINEUP_SIZE, deal_on, decide, make_move, match_key, start_deal, start_match
from ..kernel.interface import allows, legal, rarity, settle, shuffle
from ..kernel.jit import kernel
from ..kernel.rng import below, decision_bits, draw, subkey
from ..kernel.rollouts import finish_rollouts, start_rollouts
from ..kernel.scratch import copy_record
from ..kernel.state import CommonState, CommonView, Row, record, side_of
from ..network.features import Decision, scratch_decision
from ..network.inference import best_move
from ..network.layout import SCORE_ONE
from ..search.proofs import note_ending

PICKS = 4  # the most options in a sample
REDEAL_DOUBLINGS = 14  # a rare deal is the rarest of 1, 2, 4 and so on, up to 8,192 deals
FORGOTTEN = 32  # a deal from memory lacks the order of up to so many moves
PLAN = record(
    {
        **dict.fromkeys(["learner", "guide", "rival"], 1),  # handles; any rival plays the other sides
        **dict.fromkeys(["appraise", "list_inputs", "network", "is_guided"], 1),
        "rolls_out": 1,  # false if a teacher gives the labels
        **dict.fromkeys(["seed", "match", "key"], 1),  # of the match in play
        "guide_seats": "f8",  # the share of seats that the guide plays
        "guide_rollouts": "f8",  # the share of samples in which it plays every option out, for every seat
        "temperature": "f8",  # an option that is so far behind is picked 1 / e as often
        "exploration": "f8",  # the least chance that some other option is picked
        "rare_deals": "f8",  # the share of deals that are chosen for their `rarity`
        "from_memory": "f8",  # the share of deals in which the order of the first moves is not known
    }
)
MAIN, COPIES = range(2)  # places among the states
STATES = COPIES + PICKS
TABLE, GUIDES = range(2)
FINE = 1 << 20


def sample_type(view: np.dtype) -> np.dtype:
    """Return the type of a sample. Its `picks` are the places of its `choices` among the options."""
    counts = dict.fromkeys(["moves", "size", "side", "is_guided"], 1)
    return record({"seen": view, **counts, "picks": PICKS, "choices": PICKS, "scores": PICKS})


@kernel
def _happens(chance: float, key: int, counter: int) -> bool:
    return below(draw(key, counter), FINE) < chance * FINE


@kernel
def _seat_players(view: CommonView, plan: Row, lineups: Any) -> None:
    """Seat the guide now and then, so that the learner invents no signals and can partner others."""
    own_side = below(draw(view.dice, -1), view.sides)
    for seat in range(LINEUP_SIZE):
        mixed = plan.guide if _happens(plan.guide_seats, view.dice, -2 - seat) else plan.learner
        fixed = plan.learner if seat % view.sides == own_side else plan.rival
        lineups[TABLE, seat], lineups[GUIDES, seat] = fixed if plan.rival else mixed, plan.guide


@kernel
def _deal_rare_cards(state: CommonState, plan: Row) -> None:
    """Now and then, replace the new deal by the rarest of many. Without that, it would never be learnt."""
    dice, most, chosen = state.seen.dice, -1, 0
    if rarity(state) < 0 or not _happens(plan.rare_deals, dice, -20):
        return
    attempts = 1 << below(draw(dice, -21), REDEAL_DOUBLINGS)
    for attempt in range(attempts + 1):
        shuffle(state, subkey(dice, attempt if attempt < attempts else chosen))
        start_deal(state, plan.key)
        if rarity(state) > most:
            most, chosen = rarity(state), attempt


@kernel
def _pick_options(decision: Decision, move: int, plan: Row, key: int, sample: Row) -> None:
    """Pick the move that is made, and at random some that look nearly as good."""
    sample.size = 0
    for option in range(decision.options):
        if decision.moves[option] == move:
            sample.size, sample.picks[0] = 1, option
    start = below(draw(key, 0), decision.options)
    for step in range(decision.options):
        option = (start + step) % decision.options
        if 0 < sample.size < PICKS and option != sample.picks[0]:
            behind = (decision.scores[sample.picks[0]] - decision.scores[option]) / SCORE_ONE
            if _happens(
                exp(-behind / plan.temperature) + plan.exploration / (decision.options - 1), key, 1 + step
            ):
                sample.picks[sample.size] = option
                sample.size += 1


@kernel
def _roll_out(states: Any, lineup: Any, sample: Row, endings: Any) -> None:
    """Fill in each pick's ending. Unless the guide plays them, the deal that goes on gives the first."""
    first = 0 if sample.is_guided else 1
    start_rollouts(states[MAIN], sample.choices[first : sample.size], states[COPIES + first :])
    finish_rollouts(states[COPIES + first : COPIES + sample.size], lineup, 0)
    for pick in range(first, sample.size):
        note_ending(states[COPIES + pick].seen, sample.side, endings[pick])


@kernel
def _take_sample(
    states: Any, lineups: Any, plan: Row, moves: int, move: int, sample: Row, endings: Any
) -> bool:
    """Make a sample of the decision at hand, if it holds one."""
    view, decision = states[MAIN].seen, scratch_decision()
    key = subkey(decision_bits(view), -1)
    if best_move(view, moves, plan, decision) != move or decision.options < 2:
        return False
    _pick_options(decision, move, plan, key, sample)
    if sample.size < 2:
        return False
    copy_record(sample.seen, view)
    sample.moves, sample.side = moves, side_of(view, view.seat)
    for pick in range(sample.size):
        sample.choices[pick] = decision.moves[sample.picks[pick]]
        sample.scores[pick] = decision.scores[sample.picks[pick]]
    sample.is_guided = _happens(plan.guide_rollouts, key, -2)
    if plan.rolls_out:
        _roll_out(states, lineups[GUIDES if sample.is_guided else TABLE], sample, endings)
    return True


def collect_samples(states: Any, lineups: Any, plans: Any, samples: Any, endings: Any) -> bool:
    """Play on until all the samples are filled. Return False where a rival wants an illegal move."""
    state, plan, found = states[MAIN], plans[0], 0
    view = state.seen
    while found < len(samples):
        while not (plan.match and deal_on(state, plan.key, True)):
            plan.match += 1
            plan.key = match_key(plan.seed, plan.match)
            start_match(state, plan.key)
        _deal_rare_cards(state, plan)
        _seat_players(view, plan, lineups)
        first, moves = found, legal(state)
        forgotten = only(_happens(plan.from_memory, view.dice, -22), below(draw(view.dice, -23), FORGOTTEN))
        while moves:
            move = decide(view, moves, lineups[TABLE])
            if not allows(view, moves, move):
                return False
            if lineups[TABLE, view.seats[view.seat]] == plan.learner and found < len(samples):
                found += _take_sample(states, lineups, plan, moves, move, samples[found], endings[found])
            view.skips_history = view.step < forgotten
            make_move(state, move)
            view.skips_history = False
            moves = legal(state)
        settle(state)
        for number in range(first, found):
            if not samples[number].is_guided:
                copy_record(states[COPIES], state)
                note_ending(states[COPIES].seen, samples[number].side, endings[number, 0])
    return True
