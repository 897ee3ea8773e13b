"""What every game's book promises: few short rules in explained words, which decide every move."""

import pickle
import re

import pytest

from sim.core import Lineup, built_in, read_rules, under
from sim.games import GAMES, find_game
from sim.runner import Match, make_spec

MAX_RULES, MAX_WORDS, MAX_CONDITIONS = 24, 22, 2
# The words that bring in a condition, in a rule or in its heading.
CONDITION = re.compile(
    r"\b(?:[Ii]f|[Ww]hen|[Ww]hile|[Uu]nless|[Uu]ntil|Once|With|In the|in which|and(?! (?:keep|make|throw)))\b"
)
BOOKS = {name: built_in(find_game(name), "book").strategy for name in GAMES}
HOUSE_RULES = {
    "kakeya": [{"players": 6}],
    "mpourloto": [{"melds": "none", "seven": "none"}],
    "tycoon": [dict.fromkeys(["eight_stop", "revolution", "spade_reversal", "bankruptcy"], False)],
    "kanpai": [{"no_ending": "score"}],
}
CASES = [
    pytest.param(name, rules, id=f"{name}-{'house' if isinstance(rules, dict) else rules or 'usual'}")
    for name in GAMES
    for rules in [None, *find_game(name).presets, *HOUSE_RULES[name]]
]
# The words of the table that a newcomer to the game does not know.
JARGON = (
    "plain|top card|top trump|master|cash|ruff|void|singleton|doubleton|face card|meld|taker|turned card"
    "|finesse|duck|hikari|tane|kasu|ribbon|unseen|loose|promise|chasing|loser|winner|single|revolution|tycoon"
)


def printed(name, rules):
    game = find_game(name)
    rules = read_rules(game, rules)
    return rules, [tip for one in BOOKS[name].checklists_under(game, rules) for tip in one.tips]


@pytest.mark.parametrize(("name", "rules"), CASES)
def test_the_rules_are_few_and_short_and_each_says_why(name, rules):
    rules, tips = printed(name, rules)
    assert len({tip.switch for tip in tips}) == len({tip.about for tip in tips}) == len(tips) <= MAX_RULES
    assert [tip.switch for tip in tips if len(under(rules, tip.sentence).split()) > MAX_WORDS] == []
    assert all(tip.why for tip in tips)
    assert 3 <= sum(tip.learn_first for tip in tips) <= 7


@pytest.mark.parametrize(("name", "rules"), CASES)
def test_no_rule_has_more_than_two_conditions_with_its_heading(name, rules):
    game = find_game(name)
    for rule in BOOKS[name].printed(game, read_rules(game, rules)):
        heading = rule.situation.replace("When you cannot follow suit", "")  # which is a kind of turn
        assert len(CONDITION.findall(f"{heading}. {rule.sentence}")) <= MAX_CONDITIONS, rule.sentence


@pytest.mark.parametrize("name", GAMES)
def test_the_book_can_be_pickled(name):
    assert pickle.loads(pickle.dumps(BOOKS[name])).tips == BOOKS[name].tips


@pytest.mark.parametrize(("name", "rules"), CASES)
def test_every_term_is_explained(name, rules):
    rules, tips = printed(name, rules)
    text = " ".join(f"{tip.about} {under(rules, tip.sentence)} {tip.why}" for tip in tips)
    explained = " ".join(under(rules, BOOKS[name].terms))
    assert {word for word in re.findall(rf"\b(?:{JARGON})", text.lower()) if word not in explained} == set()


@pytest.mark.parametrize(("name", "rules"), CASES)
def test_every_choice_is_made_by_a_printed_rule(name, rules):
    """Half the moves are random, so that the book also meets positions that it would not get into."""
    tips, spec = printed(name, rules)[1], make_spec(name, "book", rules=rules, whole_match=True)
    table, book, chance = spec.new_table(), Lineup(spec.players), Lineup([built_in(spec.game, "random")])
    for number in range(4):
        match, made = Match.start(table, 3, number), 0
        while made < 150 and match.deal_on():
            move, made = match.ask(book), made + 1
            if len(table.choices()) > 1:
                tip, said = BOOKS[name].deciding(table)
                assert tip in tips and said == move, tip.switch
            match.move(match.ask(chance) if number % 2 and made % 3 else move)
