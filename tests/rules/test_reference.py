"""The kernel and the reference games agree, move by move, whichever of them made the record."""

import json
import random
from pathlib import Path

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

import sim
from sim.games import find_game
from tests import reference

RECORDS = Path(__file__).parent.parent / "data" / "records-v1"

# The values of each option that differ from its default. Short matches make more endings for the time.
OTHER_VALUES = {
    "kakeya": {"players": [6], "stones": [1, 8], "rensho": ["off-trump", "none"], "payout": ["underdog"]},
    "kanpai": {"rounds": [1, 6], "count": ["all"], "no_ending": ["score"]},
    "tycoon": {
        "rounds": [1, 4],
        "later_lead": ["three-clubs"],
        "pass_locks": [True],
        "eight_stop": [False],
        "spade_reversal": [False],
        "revolution": [False],
        "bankruptcy": [False],
        "jokers": [0, 1],
        "eleven_back": [True],
        "first_lead": ["three-diamonds"],
    },
    "mpourloto": {
        "target": [1, 250, 400],
        "trump_king": [4],
        "seven": ["turned", "none"],
        "fours": ["ranked"],
        "melds": ["best", "none"],
        "beat_plain": [False],
        "sweep": [0, 100],
        "partner_exempt": [True],
        "undertrump": [False],
        "turned_to": ["taker"],
        "second_round": ["other"],
        "keep_belote": [True],
    },
}
GAMES = list(OTHER_VALUES)
PRESETS = [(game, preset) for game in GAMES for preset in ["default", *find_game(game).presets]]
RULE_SETS = [pytest.param(game, preset, id=f"{game}-{preset}") for game, preset in PRESETS] + [
    pytest.param(game, {name: value}, id=f"{game}-{name}={value}")
    for game in GAMES
    for name, values in OTHER_VALUES[game].items()
    for value in values
]


def any_rules(game):
    default = reference.options(game)
    values = {name: st.sampled_from([default[name], *others]) for name, others in OTHER_VALUES[game].items()}
    return st.fixed_dictionaries(values)


def assert_same(record, found, expected):
    def plain(step):
        choices = {reference.choice(record["game"], record["rules"], move) for move in step["legal"]}
        return step["seat"], sorted(step["move"].split()), choices

    for number, (deal, wanted) in enumerate(zip(found["rounds"], expected["rounds"], strict=True)):
        for index, (step, wanted_step) in enumerate(zip(deal["steps"], wanted["steps"], strict=True)):
            assert plain(step) == plain(wanted_step), (
                f"rounds[{number}].moves[{index}] of {json.dumps(record)}"
            )
        assert deal["score"] == wanted["score"], f"rounds[{number}] of {json.dumps(record)}"
    assert (found["total"], found["winners"]) == (expected["total"], expected["winners"]), json.dumps(record)


def assert_agree(record):
    assert_same(record, sim.replay(record).as_dict(), reference.replay(record))


def cut_short(record, rng):
    """The record up to a random move, and that move."""
    rounds = record["rounds"][: rng.randrange(len(record["rounds"])) + 1]
    *made, following = rounds[-1]["moves"][: rng.randrange(len(rounds[-1]["moves"])) + 1]
    return record | {"rounds": [*rounds[:-1], rounds[-1] | {"moves": made}]}, following


def with_move(record, move):
    *earlier, last = record["rounds"]
    return record | {"rounds": [*earlier, last | {"moves": [*last["moves"], move]}]}


def example(game):
    return [json.loads((RECORDS / f"{game}.{ending}").read_text()) for ending in ["jsonl", "replay.json"]]


@pytest.mark.parametrize("game", GAMES)
def test_the_reference_replays_the_example_record_exactly(game):
    record, expected = example(game)
    assert_same(record, reference.replay(record), expected)


@pytest.mark.parametrize("game", GAMES)
def test_the_kernel_replays_the_example_record_exactly(game):
    record, expected = example(game)
    assert_same(record, sim.replay(record).as_dict(), expected)


@pytest.mark.parametrize("game", GAMES)
def test_every_option_of_the_reference_is_varied(game):
    assert OTHER_VALUES[game].keys() == reference.options(game).keys()


@pytest.mark.parametrize(("game", "rules"), RULE_SETS)
def test_the_kernel_follows_the_references_matches(game, rules):
    for seed in range(4):
        assert_agree(reference.random_record(game, rules, seed, biased=seed > 0))


@pytest.mark.parametrize("game", GAMES)
@settings(max_examples=25, derandomize=True, deadline=None, database=None)
@given(data=st.data(), seed=st.integers(0, 2**32))
def test_they_agree_under_any_mix_of_options(game, data, seed):
    assert_agree(reference.random_record(game, data.draw(any_rules(game)), seed, biased=True))


@pytest.mark.parametrize("player", ["random", "greedy", "heuristic"])
@pytest.mark.parametrize(("game", "rules"), RULE_SETS)
def test_the_reference_follows_the_kernels_matches(game, rules, player):
    (record,) = sim.records(game, players=player, matches=1, rules=rules, seed=len(str(rules)))
    assert reference.options(game, record["rules"]) == reference.options(game, rules)
    assert reference.replay(record)["winners"]
    assert_agree(record)


@pytest.mark.parametrize("game", GAMES)
def test_they_agree_on_a_record_that_stops_anywhere(game):
    rng = random.Random(1)
    for seed in range(10):
        record, _ = cut_short(reference.random_record(game, seed=seed, biased=True), rng)
        assert_agree(record)


@pytest.mark.parametrize(("game", "rules"), RULE_SETS)
def test_the_kernel_refuses_what_the_reference_refuses(game, rules):
    rng = random.Random(str(rules))
    whole = reference.random_record(game, rules, seed=rng.random(), biased=True, max_deals=2)
    steps = [step for deal in reference.replay(whole)["rounds"] for step in deal["steps"]]
    for _ in range(4):
        record, _ = cut_short(whole, rng)
        _, deal = reference.position(record)
        legal = [sorted(move.split()) for move in deal.legal()]
        # What this seat may do at other times is mostly made of its own cards, so it is nearly legal.
        near = {move for step in steps if step["seat"] == deal.seat for move in step["legal"]}
        wrong = [move for move in sorted(near) if sorted(move.split()) not in legal]
        held = [move for move in wrong if move.split()[-1] in deal.hands[deal.seat]]
        for move in [rng.choice(wrong), rng.choice(held or wrong)]:
            with pytest.raises(sim.InputError, match=r"(?is)deal.*move"):
                sim.replay(with_move(record, move))


@pytest.mark.parametrize("game", GAMES)
def test_a_move_after_the_end_of_a_deal_is_refused(game):
    record = reference.random_record(game, max_deals=1)
    with pytest.raises(sim.InputError):
        sim.replay(with_move(record, record["rounds"][0]["moves"][-1]))


@pytest.mark.parametrize("game", GAMES)
def test_a_stated_score_or_total_is_checked(game):
    record = reference.random_record(game, max_deals=1)
    replay = reference.replay(record)
    deal, score = record["rounds"][0], replay["rounds"][0]["score"]
    assert_agree(record | {"rounds": [deal | {"score": score}], "total": replay["total"]})
    with pytest.raises(sim.InputError):
        sim.replay(record | {"rounds": [deal | {"score": [points + 1 for points in score]}]})
    with pytest.raises(sim.InputError):
        sim.replay(record | {"total": [points + 1 for points in replay["total"]]})


@pytest.mark.parametrize(
    ("game", "name", "least", "most"),
    [
        ("kakeya", "stones", 1, 50),
        ("kanpai", "rounds", 1, 100),
        ("tycoon", "rounds", 1, 100),
        ("tycoon", "jokers", 0, 2),
        ("mpourloto", "target", 1, 100_000),
        ("mpourloto", "trump_king", 3, 4),
        ("mpourloto", "sweep", 0, 1000),
    ],
)
def test_they_agree_at_the_limits_of_an_option_and_values_beyond_are_refused(game, name, least, most):
    for inside, beyond in [(least, least - 1), (most, most + 1)]:
        record = reference.random_record(game, {name: inside}, max_deals=1)
        assert_agree(record)
        with pytest.raises(sim.InputError, match=name):
            sim.replay(record | {"rules": {name: beyond}})
