"""A copy with other rules uses nothing that it has inherited until that has been tested against them."""

from itertools import islice
from pathlib import Path
from types import SimpleNamespace

import pandas as pd
import pytest

import analysis
import analysis.study
import sim
from analysis.display.sheets import Sheet
from analysis.questions.ask import make_study
from analysis.questions.common import book_advice
from sim.conformance import ConformanceError, inherited, positions, proofs, suite, tables
from sim.core import built_in, read_rules
from sim.games import find_game, outdated_tips, the_book, write_copy
from sim.games.common import assembly
from sim.notation import typed_position
from sim.progress import SilentProgress, watching
from sim.runner import Ply, Sampler, seen_by_mover

from .conftest import edit

FIVE_PAIRS = "1R 1H 2R 2T 3R 3H 4K 4R 5K 5T 9K"


def copy_of(game, *edits):
    write_copy(find_game(game), Path("mine"))
    for file, old, new in edits:
        edit(Path("mine", file), old, new)
    return find_game("./mine")


@pytest.mark.parametrize(
    ("file", "old", "new", "is_changed"),
    [
        ("rules.py", "Collect five pairs", "Gather five pairs", False),
        ("heuristic.py", '"upgrade_at", 10', '"upgrade_at", 11', False),
        ("rules.py", "LAST_TURN = 200", "LAST_TURN = 20", True),
        ("cards.py", "return 5 * (4 *", "return 5 * (5 *", True),
    ],
)
def test_a_symmetry_is_dropped_once_the_rules_differ(file, old, new, is_changed):
    game = copy_of("kanpai", (file, old, new))
    assert game.has_other_rules == is_changed
    assert game.notation.are_equal.__module__.endswith(".interface") == is_changed


@pytest.mark.filterwarnings("ignore:(claims|effects).py is not used")
def test_when_the_ender_pays_no_result_is_called_secure(tefuda, monkeypatch):
    monkeypatch.setattr(suite, "variants", lambda game: ["default"])
    assert "secures" in tefuda("advise", "kanpai", "--hand", FIVE_PAIRS, "--worlds", 50).out
    paid = "        view.score[other] = theirs - view.score[other ^ 1]\n"
    game = copy_of("kanpai", ("rules.py", paid, f"{paid}        view.score[other ^ 1] -= 200\n"))
    advice = tefuda("advise", "./mine", "--hand", FIVE_PAIRS, "--worlds", 50)
    assert (advice.status, "secures" in advice.out, "claims.py" in advice.err) == (0, False, True)
    assert "effects.py is not used" in advice.err and "the ender" not in advice.out
    with pytest.raises(sim.InputError, match=r"this game's rules do not allow it\. Legal: draw, take"):
        sim.start("./mine").play("discard 1K")
    assert [game.holds(part) for part in ("sampling", "features", "beliefs", "positions")] == [True] * 4
    assert not game.holds("claims")
    with pytest.raises(sim.InputError, match=r"needs chances\.py, which does not hold"):
        analysis.match_chances("./mine", [50, 0])


@pytest.mark.slow
def test_the_check_plays_proofs_out():
    """Jacks reverse the order until their trick ends."""
    game = copy_of("tycoon", ("rules.py", "^= flips_trick(view, cards)", "^= cards & JACKS != 0"))
    with pytest.raises(ConformanceError, match="is proved to bring"):
        proofs.proofs_hold_when_played_out(suite.on_trial(game), None)


def test_the_check_reads_positions_back(monkeypatch):
    builder = (game := find_game("mpourloto")).position_builder
    monkeypatch.setattr(builder, "finish", lambda self: self.check_size(5))
    with pytest.raises(ConformanceError, match="A real position is refused"):
        positions.real_positions_are_read_back(game, None)


def test_the_check_finds_beliefs_that_are_sure_of_a_wrong_kanpai_hand(monkeypatch):
    def stubborn(self, seed, first, count, lineup, chain, draw=Sampler.draw):
        worlds = draw(self, seed, first, count)
        return worlds[[0] * count] if lineup else worlds

    monkeypatch.setattr(Sampler, "draw", stubborn)
    with pytest.raises(ConformanceError, match="worse than an even dealing"):
        suite.CHECKS_OF_PARTS["beliefs"](find_game("kanpai"), None)


@pytest.mark.filterwarnings("ignore:beliefs.py is not used")
def test_kanpai_is_dealt_evenly_where_its_beliefs_do_not_hold(monkeypatch):
    game = find_game("kanpai")
    *_, table = islice(tables.positions(game, None, 0, 1), 10)
    view, lineup = seen_by_mover(table), tables.usual_lineup(game, None)
    even = Sampler(game, view).draw(0, 0, 4)["hands"].tolist()
    assert Sampler(game, view).draw(0, 0, 4, lineup)["hands"].tolist() != even
    monkeypatch.setitem(vars(game), "has_other_rules", True)
    monkeypatch.setattr(inherited, "fault_in", lambda game, part: "It is wrong." * (part == "beliefs"))
    assert Sampler(game, view).draw(0, 0, 4, lineup)["hands"].tolist() == even


def test_the_check_holds_chances_against_played_matches(monkeypatch):
    game = find_game("kanpai")
    look_up = game.match.look_up
    monkeypatch.setattr(game.match, "look_up", lambda *given: look_up(*given) ** 1.5)
    with pytest.raises(ConformanceError, match=r"A side with a chance of \d+% won"):
        suite.CHECKS_OF_PARTS["chances"](game, None)


@pytest.mark.parametrize("is_changed", [False, True])
def test_the_bidding_card_is_outdated_by_other_rules(is_changed, monkeypatch):
    barred = ("rules.py", ", later, turned)", ", ANY_TAKE ^ turned, turned)")
    game = copy_of("mpourloto", *[barred] * is_changed)
    tables = Sheet.of(the_book(game), game, read_rules(game, None)).tables.values()
    assert any("can still take that suit" in table.to_csv() for table in tables) != is_changed
    trial = pd.DataFrame({"n": [1]})
    monkeypatch.setattr(book_advice, "over_heuristic", lambda *given: trial)  # which would compile the copy
    monkeypatch.setattr(book_advice, "verdicts", lambda rows: pd.Series("holds", rows.index))
    monkeypatch.setattr(book_advice, "strong_table", lambda study, share: study)
    monkeypatch.setattr(book_advice, "wins_words", lambda row, game: "helps")
    advice = book_advice.BookAdvice.tried(make_study("./mine", "random"), ["bidding_card"], 1)
    assert [tip.switch for tip in advice.tips] == ([] if is_changed else ["bidding_card"])
    assert ("not printed, as it rested on the original" in advice.words("it")) == is_changed


NINES_STOP = ("rules.py", "return EIGHTS & -view", "return EIGHTS << 4 & -view")
NO_THREES = (
    "rules.py",
    "return playable(view, set_sizes(view.hand))",
    "return ~15 & playable(view, set_sizes(view.hand))",
)


def confirming(*names):
    return "__init__.py", 'like="', f'confirmed={list(names)}, like="'


@pytest.mark.parametrize(
    ("edits", "outdated"),
    [
        ([NO_THREES], {"revolt", "run_out", "time_jokers", "use_eights"}),
        (
            [
                NO_THREES,
                confirming("revolt", "run_out", "use_eights"),
                ("book.py", "even split{added}", "split too{added}"),
            ],
            set(),
        ),
    ],
)
def test_a_sentence_that_reads_the_options_is_outdated_until_it_is_adopted(edits, outdated):
    game = copy_of("tycoon", *edits)
    assert {tip.switch for tip in outdated_tips(game, built_in(game, "book").strategy)} == outdated


@pytest.mark.parametrize("is_reworded", [False, True])
def test_a_tip_whose_code_asks_a_changed_rule_is_outdated_until_it_is_reworded(is_reworded):
    game = copy_of(
        "tycoon", NINES_STOP, *[("book.py", "with eights, even", "with nines, even")] * is_reworded
    )
    outdated = {tip.switch for tip in outdated_tips(game, built_in(game, "book").strategy)}
    assert ("use_eights" in outdated, "fight_for_first" in outdated) == (not is_reworded, False)


@pytest.mark.parametrize("is_confirmed", [False, True])
def test_what_no_test_can_confirm_is_left_out_until_its_author_does(is_confirmed, monkeypatch):
    """Tycoon's shortcuts go round `legal`, so with them a change to it would not reach `simulate`."""
    used, names = [], ("effects", "fast_play", "why_illegal")
    find_game("tycoon")
    monkeypatch.setattr(assembly, "register", lambda state, *modules: used.extend(modules))
    game = copy_of("tycoon", NO_THREES, *[confirming(*names)] * is_confirmed)
    with watching(SilentProgress()):
        assert bool(game.effects) == is_confirmed
    assert any(module.__name__.endswith("mine.fast_play") for module in used) == is_confirmed
    assert game.notation.why_illegal.__module__.endswith(".notation") == is_confirmed


def told_by(game, position, move):
    """Return what a copy says of a position of its original, and of a move there. Nothing new is compiled."""
    table = typed_position({"game": game.like, **position}).table
    table.legal()
    before, move = table.game.plain_states.one(table.states), game.notation.read_move(move)
    table.move(move)
    events = Ply.of(game, before, move, table.game.plain_states.one(table.states)).effects
    return f"{game.notation.situation(before.seen)} {events and game.notation.tell_events(events, 0, {})}"


@pytest.mark.parametrize("is_confirmed", [False, True])
def test_tycoons_nines_are_not_told_as_an_eight_stop(is_confirmed):
    game = copy_of("tycoon", NINES_STOP, *[confirming("events")] * is_confirmed)
    told = told_by(game, {"hand": "4C 9C", "top": "7H", "held": "2,5,5,5"}, "9C")
    assert ("To beat: 7H" in told, "eight stop" in told) == (True, is_confirmed)


TO_TAKER = ("rules.py", "gets_face_up = receiver(view) & 3", "gets_face_up = view.taker & 3")


@pytest.mark.parametrize("is_confirmed", [False, True])
def test_mpourlotos_dealer_is_not_said_to_get_a_card_that_goes_to_the_taker(is_confirmed):
    game = copy_of("mpourloto", TO_TAKER, *[confirming("reminder", "events")] * is_confirmed)
    told = told_by(game, {"hand": "JH 9H 8S 10S 7D", "turned": "8H", "dealer": 3}, "take H")
    assert "Seat 3 deals" in told
    assert ("gets the turned card" in told, "the dealer gets 8H" in told) == (is_confirmed, is_confirmed)


def test_kakeya_with_tens_as_face_cards_does_not_speak_of_sixteen():
    game = copy_of("kakeya", ("rules.py", "FACES = JACKS |", "FACES = JACKS >> 4 | JACKS |"))
    assert game.notation.outcome({"winners": 0, "stones": 1, "faces": 18}) == "The deal is over."


@pytest.mark.parametrize(
    ("edits", "has_whys", "has_values"),
    [
        ([("rules.py", "LAST_TURN = 200", "LAST_TURN = 20")], False, True),
        ([("cards.py", "return 5 * (4 *", "return 5 * (5 *")], False, False),
        ([("cards.py", "return 5 * (4 *", "return 5 * (5 *"), confirming("explanations")], True, True),
    ],
)
def test_a_copy_of_kanpais_sheet_has_only_the_explanations_that_still_hold(edits, has_whys, has_values):
    game = copy_of("kanpai", *edits, ("book.py", "Any unseen card may", "Each unseen card may"))
    sheet = Sheet.of(the_book(game), game, read_rules(game, None))
    whys = {rule.tip.switch: bool(rule.why) for rule in sheet.rules}
    assert (whys["draw"], whys["end_at_once"]) == (True, has_whys)
    assert ("a 20-point card, marked H" in sheet.terms.values()) == has_values


@pytest.mark.slow
@pytest.mark.parametrize(
    ("change", "column"),
    [
        (TO_TAKER, "receiver"),
        (("rules.py", "when(makes_contract(takers, defenders),", "when(takers >= defenders,"), "made"),
    ],
)
def test_columns_that_the_rules_belie_are_left_out(change, column):
    copy_of("mpourloto", change)
    with pytest.warns(UserWarning, match=f"features.py is not used.*`{column}`"):
        deals = analysis.simulate("./mine", "tuned", deals=10, hands=True)
    assert ("score_0" in deals, "hand_0" in deals, "made" in deals) == (True, True, False)
    with pytest.raises(sim.InputError, match=r"needs features\.py, which does not hold"):
        analysis.ask("./mine", "trump-choice")


def test_kanpais_ender_is_held_against_the_seat_that_ended():
    game, states = find_game("kanpai"), [SimpleNamespace(seen=SimpleNamespace(seat=1))] * 3
    moves = list(map(game.notation.read_move, ["draw", "end 1H"]))
    assert not game.own_features.contradiction({"ender": 1, "turns": 1}, states, moves)
    assert "`ender`" in game.own_features.contradiction({"ender": 0, "turns": 1}, states, moves)


def test_a_misspelt_confirmation_is_refused():
    with pytest.raises(sim.InputError, match=r"__init__\.py.*Did you mean 'effects'"):
        copy_of("tycoon", NO_THREES, confirming("efects"))
