"""The game of the guide, whose commands run with the docs; and what the check finds in a bad game."""

from pathlib import Path

import pytest

import sim
from sim.conformance import ConformanceError, batches, hidden_information, rules
from sim.games import find_game
from sim.kernel.lanes import players as lanes

from .conftest import HEARTS, edit, forget_games


def test_the_game_is_short():
    assert sum(text.count("\n") for text in HEARTS.values()) < 250


def test_it_is_hearts(hearts):
    for record in sim.records("./hearts", "heuristic", matches=5):
        assert {sum(deal["score"]) for deal in record["rounds"]} <= {-26, -78}
        assert {deal["moves"][0] for deal in record["rounds"]} == {"2C"}
        assert min(record["total"]) <= -100
    table = sim.start("./hearts")
    with pytest.raises(sim.InputError, match="starts with 2C"):
        table.play(table.view().hand[-1])


def test_with_only_rules_and_notation_the_rest_is_named(tefuda, hearts):
    for name in ("players.py", "sampling.py"):
        (hearts / name).unlink()
    result = tefuda("simulate", "./hearts", "--deals", 1, "--record", "deal.jsonl", "--json")
    assert result.json["sides"][0]["player"] == "random"
    assert "players.py" in result.err
    assert "needs sampling.py" in tefuda("review", "deal.jsonl").refusal
    with pytest.raises(sim.InputError, match=r"needs encoder\.py"):
        sim.batched_env("./hearts")


@pytest.mark.parametrize(
    ("old", "new", "cause"),
    [
        ("def settle(state):", "def settle(state)", "SyntaxError"),
        ("FIELDS), piles", "FELDS), piles", "NameError"),
        ("def pass_deal(view):", "def pass_deal():", "the engine calls this as pass_deal(view)"),
        ("below(bits, 4)", "belwo(bits, 4)", "'belwo' is not defined. Did you mean 'below'?"),
        ("view.sides,", "view.sieds,", "there is no field 'sieds' here. Did you mean 'sides'?"),
    ],
)
def test_a_mistake_is_told_by_its_line(tefuda, hearts, old, new, cause):
    edit(hearts / "rules.py", old, new)
    lines = enumerate((hearts / "rules.py").read_text("utf-8").splitlines(), 1)
    number, line = next((number, line.strip()) for number, line in lines if new in line)
    assert f"rules.py, line {number} (`{line}`): {cause}" in tefuda("simulate", "./hearts").refusal


@pytest.mark.parametrize(
    ("file", "old", "new", "cause"),
    [
        ("rules.py", "def pass_deal", "def next_deal", "must define pass_deal"),
        ("notation.py", "DECK = french_deck", "DECK = list", "must make its DECK with french_deck"),
        ("sampling.py", "def deal_unseen", "def deal", "must define deal_unseen"),
        ("players.py", "duck),)", "duck))", "must give STRATEGIES as a tuple"),
    ],
)
def test_a_wrong_definition_is_named(tefuda, hearts, file, old, new, cause):
    edit(hearts / file, old, new)
    assert f"{file} {cause}" in tefuda("simulate", "./hearts").refusal


def test_a_helper_may_have_a_name_like_a_verbs(hearts):
    edit(hearts / "rules.py", "penalty(", "worths(")
    assert find_game(hearts).name == "hearts"


def test_an_exception_within_a_command_is_told_by_its_line(tefuda, hearts):
    (hearts / "questions.py").write_text("HALF = 1 / 0\n")
    assert "questions.py, line 1 (`HALF = 1 / 0`): ZeroDivisionError" in tefuda("ask", "./hearts").refusal


def test_a_plain_python_player_plays_as_a_compiled_one(tefuda, hearts):
    Path("low.py").write_text(
        "from sim.games.hearts.vocabulary import choices\n"
        "def quick(view, moves): return moves & -moves\n"
        "def slow(view, moves): return sorted(choices(view, moves))[0]\n"
    )
    quick, slow = (
        tefuda("simulate", "./hearts", "--players", f"low.py:{name}", "--deals", 20, "--json")
        for name in ("quick", "slow")
    )
    assert quick.json["checksum"] == slow.json["checksum"]
    assert ("plain Python" in quick.err, "plain Python" in slow.err) == (False, True)


def test_it_can_play_in_lanes(hearts, monkeypatch):
    monkeypatch.setenv("TEFUDA_LANES", str(lanes.lane_width() or 4))
    monkeypatch.setattr(lanes, "ON_TRIAL", {"hearts"})
    assert batches.lanes_give_the_results_of_play_one_by_one(find_game(hearts), None)


def test_a_pass_for_lanes_is_read_once_and_holds_until_an_edit(hearts, monkeypatch, tmp_path):
    monkeypatch.setenv("TEFUDA_CACHE", str(tmp_path / "cache"))
    monkeypatch.setattr(lanes, "_SEEN_TO_PASS", set())
    assert not lanes.may_use_lanes(find_game(hearts).name)
    lanes.allow_lanes("hearts")
    assert lanes.may_use_lanes("hearts")
    with monkeypatch.context() as patch:
        patch.delattr(lanes, "read_cached")
        assert lanes.may_use_lanes("hearts")
    edit(hearts / "rules.py", "13 * count", "14 * count")
    assert not lanes.may_use_lanes(find_game(hearts).name)


def test_an_edit_to_a_module_beside_the_folder_counts(hearts, monkeypatch):
    """First in this process, and then as in a new one, where the value comes from a data file."""

    def penalties():
        return {sum(deal["score"]) for deal in next(iter(sim.records("./hearts", "random")))["rounds"]}

    monkeypatch.syspath_prepend(hearts.parent)
    Path("house.py").write_text("QUEEN = 13\n")
    edit(hearts / "rules.py", "13 * count", "house.QUEEN * count")
    edit(hearts / "rules.py", "OPTIONS = (", "import house\n\nOPTIONS = (")
    assert -26 in penalties()
    Path("house.py").write_text("import pathlib\nQUEEN = int(pathlib.Path('queen.txt').read_text())\n")
    Path("queen.txt").write_text("30")
    assert -43 in penalties()
    Path("queen.txt").write_text("40")
    forget_games()
    assert -53 in penalties()


def test_the_check_finds_what_is_wrong(tefuda, hearts):
    """Three faults in one game, since each edit costs a compile."""
    edit(hearts / "rules.py", "    view.played |= card\n", "    view.played |= card & ~QUEEN_OF_SPADES\n")
    edit(hearts / "rules.py", "    bank(view)\n", "    bank(view)\n    bank(view)\n")
    edit(
        hearts / "rules.py",
        "    if view.step == 0:\n",
        "    view.lacks[0] = state.hands[1]\n    if view.step == 0:\n",
    )
    result = tefuda("games", "--check", "./hearts")
    assert (result.status, "QS is not in" in result.out) == (1, True)
    for check, cause in [
        (rules.cards_are_conserved, "QS is not in"),
        (hidden_information.a_seat_cannot_tell_hidden_cards_apart, "Hidden cards show in `view.lacks`"),
        (batches.players_move_legally_and_scores_add_up, "must `bank` it, once"),
    ]:
        with pytest.raises(ConformanceError, match=cause):
            check(find_game("./hearts"), None)
