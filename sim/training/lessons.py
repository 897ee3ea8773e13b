"""Lessons: decisions from the network's own play, with a few options of each played out on the same cards."""

from math import exp
from typing import Any

from ..kernel.bits import count, only
from ..kernel.engine import branch_off, deal_on, decide, make_move, match_key, play_out, start_match
from ..kernel.interface import allows, gather_constraints, legal, settle
from ..kernel.jit import kernel
from ..kernel.rng import below, decision_bits, draw, subkey
from ..kernel.state import Row, View, record, side_of
from ..network.features import Features
from ..network.inference import begin_worlds, best_move, network_at, offer_world, score_options
from ..network.layout import SCORE_ONE
from ..search.beliefs import draw_candidate
from ..search.monte_carlo import SEATS
from ..search.proofs import note_ending
from ..search.sampling import scratch_constraints

PICKS, MAX_WORLDS = 4, 8  # the most options and worlds in a lesson
LESSON = record(
    {"size": 1, "picks": PICKS, "worlds": 1, "side": 1, "deal": 1, "is_on_worlds": 1, "is_guided": 1}
)
PLAN = record(
    {
        **dict.fromkeys(["learner", "guide", "rival"], 1),  # handles. With a rival, it holds the other sides
        **dict.fromkeys(["appraise", "network"], 1),
        **dict.fromkeys(["seed", "match", "key"], 1),  # of the match in play
        "guide_seats": "f8",  # the share of seats that the guide plays
        "guide_rollouts": "f8",  # the share of lessons in which it plays every option out, for every seat
        "effort": 1,  # over the square of the cards in hand: a lesson's worlds. The first is the true one
        "temperature": "f8",  # an option that is so far behind is picked 1 / e as often
        "exploration": "f8",  # and any option at least this often
        "world_lessons": "f8",  # the share of decisions that teach where the hidden cards are
    }
)
MAIN, WORLD, COPY = range(3)
TABLE, GUIDES = range(2)
FINE = 1 << 20


@kernel
def _happens(chance: float, key: int, counter: int) -> bool:
    return below(draw(key, counter), FINE) < chance * FINE


@kernel
def _seat_players(view: View, plan: Row, lineups: Any) -> None:
    """The guide sits in now and then, so that the learner invents no signals and can partner others."""
    own_side = below(draw(view.dice, -1), view.sides)
    for seat in range(SEATS):
        mixed = plan.guide if _happens(plan.guide_seats, view.dice, -2 - seat) else plan.learner
        fixed = plan.learner if seat % view.sides == own_side else plan.rival
        lineups[TABLE, seat], lineups[GUIDES, seat] = fixed if plan.rival else mixed, plan.guide


@kernel
def _pick_options(features: Features, move: int, plan: Row, key: int, lesson: Row) -> None:
    """The move that is made, and by chance some that look nearly as good. None if a proof overruled it."""
    lesson.size = 0
    for option in range(features.options):
        if features.moves[option] == move:
            lesson.size, lesson.picks[0] = 1, option
    start = below(draw(key, 0), features.options)
    for step in range(features.options):
        option = (start + step) % features.options
        if 0 < lesson.size < PICKS and option != lesson.picks[0]:
            behind = (features.scores[lesson.picks[0]] - features.scores[option]) / SCORE_ONE
            if _happens(
                exp(-behind / plan.temperature) + plan.exploration / (features.options - 1), key, 1 + step
            ):
                lesson.picks[lesson.size] = option
                lesson.size += 1


@kernel
def _roll_out(states: Any, lineup: Any, key: int, features: Features, lesson: Row, endings: Any) -> None:
    """Fill `endings[pick, world]`. In a lesson on worlds, offer each to the sheet instead."""
    view, constraints = states[MAIN].seen, scratch_constraints()
    if lesson.worlds > 1:
        gather_constraints(view, constraints)
    states[WORLD] = states[MAIN]
    for world in range(lesson.worlds):
        if world:
            draw_candidate(view, constraints, subkey(key, world), states[WORLD])
        if lesson.is_on_worlds:
            offer_world(states[WORLD], features)
            lesson.picks[world] = world
            continue
        # At the table itself, the deal that goes on is the rollout of the move that is made.
        for pick in range(0 if world or lesson.is_guided else 1, lesson.size):
            states[COPY] = states[WORLD]
            branch_off(states[COPY], features.moves[lesson.picks[pick]])
            play_out(states[COPY], lineup)
            note_ending(states[COPY].seen, lesson.side, endings[pick, world])


@kernel
def _teach(
    states: Any, lineups: Any, plan: Row, moves: int, move: int, features: Features, lesson: Row, endings: Any
) -> bool:
    """Make a lesson of the decision at hand, if it holds one."""
    view = states[MAIN].seen
    key = subkey(decision_bits(view), -1)
    if best_move(view, moves, plan, features) != move or features.options < 2:
        return False
    lesson.side, lesson.deal = side_of(view, view.seat), view.deal
    lesson.is_on_worlds = _happens(plan.world_lessons, key, -1)
    lesson.is_guided = _happens(plan.guide_rollouts, key, -2)
    if lesson.is_on_worlds:
        lesson.size = lesson.worlds = PICKS
        begin_worlds(view, features)
    else:
        _pick_options(features, move, plan, key, lesson)
        # An ending is cheap to play out in more worlds. But those ignore what the others' play gave away.
        worlds = only(features.stage, plan.effort // max(count(view.hand), 1) ** 2)
        lesson.worlds = min(max(worlds, 1 + lesson.is_guided), MAX_WORLDS)
    if lesson.size < 2:
        return False
    _roll_out(states, lineups[GUIDES if lesson.is_guided else TABLE], key, features, lesson, endings)
    if lesson.is_on_worlds:
        score_options(network_at(plan.network), features)
    return True


def gather(states: Any, lineups: Any, plans: Any, features: Any, lessons: Any, endings: Any) -> bool:
    """Play on until all the lessons are filled. Stop with False where a rival wants an illegal move."""
    state, plan, found = states[MAIN], plans[0], 0
    view = state.seen
    while found < len(lessons):
        while not (plan.match and deal_on(state, plan.key, True)):
            plan.match += 1
            plan.key = match_key(plan.seed, plan.match)
            start_match(state, plan.key)
        _seat_players(view, plan, lineups)
        first, moves = found, legal(state)
        while moves:
            move = decide(view, moves, lineups[TABLE])
            if not allows(view, moves, move):
                return False
            if lineups[TABLE, view.seats[view.seat]] == plan.learner and found < len(lessons):
                found += _teach(
                    states, lineups, plan, moves, move, features[found], lessons[found], endings[found]
                )
            make_move(state, move)
            moves = legal(state)
        settle(state)
        for number in range(first, found):
            if not lessons[number].is_guided:
                states[COPY] = state
                note_ending(states[COPY].seen, lessons[number].side, endings[number, 0, 0])
    return True
