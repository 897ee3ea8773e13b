"""A match that is followed from one seat agrees with the match itself."""

import pytest

from analysis.app.prompts import STALE_TOPICS, Prompter
from analysis.app.seats import Seats
from sim import InputError
from sim.live import ACTION, CARDS, CHOICE, MOVE, NUMBERS, Entry, LiveMatch, board_of

from ..marks import slow
from .watcher import Watcher, played

VARIANTS = [
    ("kakeya", {"players": 6}),
    ("kanpai", {"no_ending": "score"}),
    ("mpourloto", {}),
    ("tycoon", {}),
    slow("kakeya", "traditional"),
    slow("kanpai", {"count": "all"}),
    slow("mpourloto", "traditional"),
    slow("mpourloto", "french"),
    slow("tycoon", "president"),
    slow("tycoon", {"jokers": 1, "pass_locks": True, "eleven_back": True, "later_lead": "three-clubs"}),
    slow("tycoon", {"first_lead": "three-diamonds", "spade_reversal": False}),
]
SEEDS = [0, *map(slow, range(1, 6))]


def follow(watcher, deals, check=lambda: None):
    live = watcher.live
    while live.prompt and len(live.deals) <= deals:
        watcher.catch_up()
        if live.prompt.form == MOVE and live.prompt.seat == 0:
            watcher.pass_asked_moves()
            check()
        seats = Seats.cast(live.game, live.rules, 0, 0)
        prompter, prompt, entry = Prompter(live.follower, seats), live.prompt, watcher.entry()
        assert prompt.form == MOVE or prompter.shown(prompt)["question"]
        live.enter(entry)
        assert prompter.logged(prompt, entry)


def watching(match, **how):
    return Watcher(LiveMatch(match.game, match.rules), match, **how)


def assert_same_standing(live, match):
    for followed, deal in zip(live.deals, match.deals, strict=False):
        assert followed.follower.table.total == deal.result.total
    assert (live.prompt is None) == match.is_over


@pytest.mark.parametrize("seed", SEEDS)
@pytest.mark.parametrize(("game", "rules"), VARIANTS)
def test_the_person_has_the_real_view_and_the_real_score(game, rules, seed):
    match = played(
        game, rules, seed, deals=3 if seed else 2, players="heuristic" if seed % 2 == 0 else "random"
    )
    watcher = watching(match, is_sure=seed != 3)

    def check():
        ours, real = watcher.live.follower.position().table, watcher.tables[watcher.step]
        ours.legal()
        assert watcher.keys(ours.look().hand) == watcher.keys(real.look().hand)
        assert {watcher.keys(move) for move in ours.choices()} == {
            watcher.keys(move) for move in real.choices()
        }
        counts = watcher.live.follower.counts()
        assert all(held in may for held, may in zip(board_of(real).held, counts, strict=True))
        if game != "tycoon" and real.look().hand:  # Tycoon's suits are made up
            ours.view.dice = real.view.dice
            assert ours.look() == real.look()

    follow(watcher, len(match.deals), check)
    assert_same_standing(watcher.live, match)
    again = LiveMatch(match.game, match.rules, watcher.live.entries)
    assert again.follower.table.states.tobytes() == watcher.live.follower.table.states.tobytes()


@pytest.mark.parametrize("seed", SEEDS)
@pytest.mark.parametrize(("game", "rules"), [("kakeya", {}), *VARIANTS[1:]])
def test_a_deal_that_is_joined_midway_is_followed_to_its_score(game, rules, seed):
    match = played(game, rules, seed, deals=1, players="greedy")
    watcher = watching(match, is_sure=seed % 2 == 0)
    watcher.catch_up()
    turns = [step for step, table in enumerate(watcher.tables) if table.seat == 0]
    watcher.step = turns[len(turns) // 2]
    watcher.live.enter(Entry(ACTION, "join"))

    def check():
        position, real = watcher.live.follower.position(), watcher.tables[watcher.step]
        assert position.scored
        assert set(map(watcher.keys, position.table.choices())) == set(map(watcher.keys, real.choices()))

    follow(watcher, 1, check)
    assert_same_standing(watcher.live, match)


@pytest.mark.parametrize("seed", SEEDS)
@pytest.mark.parametrize(("game", "rules"), [("kakeya", {}), *VARIANTS[1:]])
def test_catching_up_fills_in_what_was_entered(game, rules, seed):
    match = played(game, rules, seed, deals=1, players="greedy")
    live = (watcher := watching(match)).live
    watcher.catch_up()
    turns = [step for step, table in enumerate(watcher.tables) if table.seat == 0]
    while watcher.step < turns[len(turns) * 2 // 3] or (live.prompt.form, live.prompt.seat) != (MOVE, 0):
        live.enter(watcher.entry())
    before, decisions = live.follower.board(), [*live.follower.decisions]
    live.enter(Entry(ACTION, "join"))
    while (prompt := live.prompt).form != MOVE:
        if prompt.topic in STALE_TOPICS:
            live.enter(Entry(prompt.form, cards=prompt.cards, numbers=prompt.numbers))
        elif prompt.topic in ("void", "past_melds"):
            live.enter(Entry(CHOICE, "done"))
        else:
            live.enter(prompt.ticked[0] if prompt.topic in ("trumps", "taker") else watcher.entry())
    after = live.follower.board()
    for name in ("held", "trumps", "taken", "melds", "conditions"):
        assert getattr(after, name) == getattr(before, name)
    assert live.follower.decisions == decisions
    follow(watcher, 1)
    assert_same_standing(live, match)


def live_match(game, *entries, rules=None):
    match = played(game, rules, deals=0)
    live = LiveMatch(match.game, match.rules)
    for entry in entries:
        live.enter(entry)
    return live


def cards(text):
    return Entry(CARDS, cards=tuple(text.split()))


def move(seat, *moves):
    return Entry(MOVE, seat=seat, moves=moves)


def offered(live):
    return {entry.moves[-1] for entry in live.prompt.turns[0].moves.values()}


BIDDING = [Entry(CHOICE, seat=3), cards("JH 9H AS 10S 7H"), cards("8H"), move(0, "take H"), move(0, "keep")]


def test_mpourloto_offers_only_what_the_melds_and_the_play_leave_possible():
    meld = [Entry(CHOICE, seat=1), cards("7S 8S 9S"), Entry(CHOICE, "done")]
    live = live_match("mpourloto", *BIDDING, cards("AC 7D KD"), *meld, move(0, "AS"))
    assert offered(live) == {"7S", "8S", "9S", "JS", "QS", "KS"}  # it has shown spades, and must follow
    live.enter(move(1, "7S"))
    live.enter(move(2, "KH"))
    assert not {"8S", "9S", "7S", "KH", "AC", "7C"} & offered(live) and "JS" in offered(live)


GONE = "AS 7C 8S 7S  7D 9D AD KH  9S 10S"  # seat 1 shows out of spades, and seat 3 of diamonds
BEFORE_A_REVOKE = [
    *(*BIDDING, cards("AC 7D KD"), Entry(CHOICE, seat=1), cards("7C 8C 9C"), Entry(CHOICE, "done")),
    *map(move, (0, 1, 2, 3, 0, 1, 2, 3, 3, 0), GONE.split()),
]
AFTER_A_REVOKE = [
    *(Entry(CHOICE, "H"), Entry(CHOICE, seat=0), cards("JH 9H 7H AC KD"), Entry(CHOICE, seat=0)),
    *(cards(f"{GONE} KS JS"), Entry(CHOICE, "done"), Entry(NUMBERS, numbers=(27, 14)), Entry(CHOICE, "done")),
]


def test_a_mpourloto_revoke_is_refused_and_catching_up_keeps_the_melds_the_points_and_the_other_voids():
    live = live_match("mpourloto", *BEFORE_A_REVOKE)
    with pytest.raises(InputError, match="cannot be played"):
        live.enter(move(1, "KS"))
    for entry in [Entry(ACTION, "join"), *AFTER_A_REVOKE]:
        live.enter(entry)
    asked = {prompt.topic: prompt for prompt, _ in live.deals[-1].log}
    assert (asked["void"].ticked, asked["won"].numbers) == ((Entry(CHOICE, "D", 3),), (11, 14))
    assert (live.prompt.seat, live.follower.board().melds) == (0, [0, 20])


def test_a_mpourloto_meld_can_be_shown_late_and_a_false_one_changes_nothing():
    start = [*BIDDING, cards("AC 7D KD"), Entry(CHOICE, "done"), move(0, "JH")]
    live = live_match("mpourloto", *start, Entry(ACTION, "meld"), Entry(CHOICE, seat=2))
    with pytest.raises(InputError, match="in no meld"):
        live.enter(cards("KH QS"))
    live.enter(cards("KH QH"))
    assert (live.follower.board().melds, live.prompt.seat, len(live.follower.plies)) == ([20, 0], 1, 3)


def test_a_kakeya_deal_that_was_joined_offers_no_face_card_once_all_have_been_won():
    start = [
        Entry(ACTION, "join"),
        Entry(CHOICE, seat=0),
        Entry(CHOICE, "S"),
        cards("2H 3H"),
        Entry(CHOICE, seat=0),
    ]
    past = [cards(""), Entry(CHOICE, "done"), Entry(NUMBERS, numbers=(8, 8))]
    live = live_match("kakeya", *start, *past, move(0, "2H"))
    assert offered(live) == {f"{rank}{suit}" for rank in range(2, 11) for suit in "CDHS"} - {"2H", "3H"}


def test_tycoon_infers_the_passes_and_any_entry_can_be_taken_back():
    hand = cards("3 4 4 5 6 7 9 9 10 J Q K A 2")
    live = live_match("tycoon", hand, Entry(CHOICE, seat=2), Entry(CHOICE, seat=0), move(0, "4C 4D"))
    assert [(turn.seat, len(turn.implied)) for turn in live.prompt.turns] == [(1, 0), (2, 1), (3, 2), (0, 3)]
    assert not any(text.startswith(("3", "4")) for text in offered(live))
    live.enter(move(3, "pass", "pass", "KD KH"))
    assert (live.prompt.seat, live.follower.counts()) == (0, [[12], [13], [14], [11]])
    live.rewind(1)
    assert live.prompt.topic == "odd_hand"


def test_a_tycoon_match_can_be_taken_up_at_its_score():
    places = [Entry(CHOICE, seat=seat) for seat in (2, 1, 3)]
    live = live_match("tycoon", Entry(ACTION, "standing"), Entry(NUMBERS, numbers=(2,)), *places)
    with pytest.raises(InputError, match="does not agree"):
        live.enter(Entry(NUMBERS, numbers=(30, 20, 10, 0)))
    for entry in [
        Entry(NUMBERS, numbers=(0, 20, 30, 10)),
        cards("3 4 4 5 6 7 9 9 10 J Q K A JK"),
        Entry("unsure"),
    ]:
        live.enter(entry)
    assert offered(live) == {"give AC JK"}
