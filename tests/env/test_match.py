"""`Match`: its events and positions, what it keeps secret, and taking moves back."""

import json
from collections import Counter

import pytest

import sim
from sim.core import Lineup
from sim.notation import read_match, tell_ply, write_rounds
from sim.runner import Match, make_spec

every_table = pytest.mark.parametrize(
    ("game", "rules"), [*((game, None) for game in sim.GAMES), ("kakeya", {"players": 6})]
)


def start(game, rules=None, seed=1):
    spec = make_spec(game, "random", rules=rules)
    return Match.start(spec.new_table(), seed), Lineup(spec.players)


def played(game, rules=None, deals=2, seed=1):
    match, lineup = start(game, rules, seed)
    while match.deal_on(deals):
        match.play_deal(lineup)
    return match


def of_kind(events, kind):
    return [event for event in events if event["kind"] == kind]


@every_table
def test_the_events_tell_what_the_record_does(game, rules):
    record = next(sim.records(game, "random", matches=1, rules=rules, seed=1))
    match = read_match(record)
    write, events = match.game.notation.write_move, list(match.events())
    steps = [step for deal in sim.replay(record).rounds for step in deal.steps]
    moved = [(event.seat, write(event.move)) for event in events if event.kind == "moved"]
    assert moved == [(step.seat, step.move) for step in steps]
    dealt = [match.game.deck.write(event.cards) for event in events if event.kind == "dealt"]
    assert dealt == [hand for deal in record["rounds"] for hand in deal["hands"] if hand]
    scored = [event.facts for event in events if event.kind == "deal_scored"]
    assert [facts["score"] for facts in scored] == [deal["score"] for deal in record["rounds"]]
    assert [bool(facts["winners"]) for facts in scored] == [False] * (len(scored) - 1) + [True]
    assert scored[-1]["total"] == record["total"]


@pytest.mark.parametrize("game", ["kakeya", "mpourloto", "tycoon"])
def test_the_winner_of_a_trick_leads_to_the_next(game):
    match = played(game, deals=1)
    winner, out, led = None, set(), 0
    for event in match.events():
        if event.kind == "moved" and winner is not None:
            assert event.seat == winner or winner in out
            winner, led = None, led + 1
        elif event.kind == "went_out":
            out.add(event.seat)
        elif event.kind == "trick_won":
            winner = event.seat
    assert led == (match.table.view.tricks if game == "tycoon" else {"kakeya": 13, "mpourloto": 8}[game]) - 1


@every_table
def test_a_seat_is_sent_no_card_that_it_has_not_seen(game, rules):
    """A card may be named only if the seat has held it, or it has lain face up."""
    match, lineup = start(game, rules)
    deck, seats = match.game.deck, range(match.game.seats(match.rules))
    while match.deal_on(2):
        table, view = match.table, match.table.view
        if not view.step:
            seen = {seat: set() for seat in seats}
        shown = [match.game.notation.gone(view), *getattr(view, "shown", ()), getattr(view, "rensho", 0)]
        for seat in seats:
            seen[seat].update(*map(deck.names, [*shown, table.hand_seen_by(seat)]))
            if view.step < 6 or view.step % 7 == 0:
                sent = json.loads(json.dumps(match.as_dict(seat)))
                began = sent["events"].index(of_kind(sent["events"], "deal_began")[-1])
                words = json.dumps([sent["position"], sent["events"][began:]]).replace('"', " ").split()
                assert set(words) & set(deck.all_names) <= seen[seat]
        match.move(match.ask(lineup))


def test_a_kakeya_hand_is_seen_only_once_trumps_are_named():
    match, lineup = start("kakeya")
    match.deal()
    before = match.as_dict(0)
    assert [(one["cards"], one["face_down"]) for one in of_kind(before["events"], "dealt")] == [([], 13)] * 4
    assert (before["position"]["hand"], before["position"]["hand_sizes"]) == ([], [13] * 4)
    match.move(match.ask(lineup))
    hands = [one["cards"] for one in of_kind(match.as_dict(0)["events"], "received")]
    assert hands == [write_rounds(match)[0]["hands"][0].split(), [], [], []]


def test_a_gift_in_tycoon_is_seen_by_its_two_seats_alone():
    match = played("tycoon")
    told = [tell_ply(match.game, match.deals[1].plies(seat)[0], seat) for seat in range(4)]
    assert Counter(told) == {"give 2 cards": 2, write_rounds(match)[1]["moves"][0]: 2}


@every_table
def test_undo_goes_back_to_the_last_free_choice_and_play_goes_on_alike(game, rules):
    match, lineup = start(game, rules)
    assert match.undo(0) is None
    choices = []
    while match.deal_on(2):
        move = match.ask(lineup)
        if match.table.seat == 0 and len(match.table.choices()) > 1:
            choices.append((match.table.states.tobytes(), move))
        match.move(move)
    twin, whole = match.copy(), write_rounds(match)
    for state, move in reversed(choices):
        assert match.undo(0) == move
        assert match.table.states.tobytes() == state
    assert match.undo(0) is None
    assert write_rounds(twin) == whole
    while match.deal_on(2):
        match.play_deal(lineup)
    assert write_rounds(match) == whole
