from pathlib import Path

import pytest

import analysis
from analysis import ask
from sim.games import find_game


@pytest.fixture(autouse=True)
def in_an_empty_folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)


def test_each_value_of_a_range_is_measured_as_it_would_be_alone():
    answer = ask("mpourloto", "house-rule", rules={"target": "500..1500..500"}, matches=300)
    table = answer.tables["changes"].set_index(["target", "measure"])
    alone = (
        ask("mpourloto", "house-rule", rules={"target": 1500}, matches=300)
        .tables["changes"]
        .set_index("measure")
    )
    assert table.loc[1500]["change"].to_dict() == alone["change"].to_dict()
    assert table.loc[1000]["change"].abs().max() == 0
    assert len(answer.figure().axes) == 4
    assert answer.source.command.endswith("--rule target=500..1500..500")


@pytest.mark.parametrize("flags", ["--rule count=all", "--rules both.toml"])
def test_a_change_is_measured_from_the_baseline(tefuda, flags):
    Path("club.toml").write_text("rounds = 5")
    Path("both.toml").write_text("rounds = 5\ncount = 'all'")
    found = tefuda(
        "ask", "kanpai", "house-rule", "--baseline", "club.toml", *flags.split(), "--matches", 50, "--json"
    ).json
    [length] = [row for row in found["tables"]["changes"] if row["measure"] == "deals in a match"]
    assert (length["before"], length["after"]) == (5, 5)
    assert "The house rule is count=all. Against the baseline (rounds=5)" in found["answer"]


def test_a_named_preset_is_a_whole_set_of_rules(tefuda):
    line = "ask kanpai house-rule --baseline rounds=5 --rules default --rule count=all --matches 50 --json"
    assert "The house rule is rounds=3, count=all." in tefuda(*line.split()).json["answer"]


@pytest.mark.parametrize(
    ("line", "words"),
    [
        ("house-rule --rule target=500..1500", "1,001 values"),
        ("house-rule --rule target=500/600 --rule sweep=1/2", "Only one rule"),
        ("house-rule --baseline traditional --rules traditional", "same as the baseline"),
        ("balance --rule target=500/600", "Only the question `house-rule`"),
        ("balance --baseline traditional", "Only the question `house-rule`"),
    ],
)
def test_what_cannot_be_measured_is_refused(tefuda, line, words):
    assert words in tefuda("ask", "mpourloto", *line.split()).refusal


@pytest.mark.usefixtures("small")
def test_a_player_under_other_rules_than_it_was_tuned_for_gets_a_note(tefuda):
    def note(player, *flags):
        return tefuda("compare", "tycoon", player, "--deals", 5, *flags).err

    assert note("tuned", "--rule", "eight_stop=false").count("tuned was tuned with eight_stop=true") == 1
    assert note("tuned") == note("expert", "--rule", "eight_stop=false") == ""
    analysis.tune(
        "tycoon", "notes", "top_ranks,revolt", deals=5, generations=1, rules={"eight_stop": False}
    ).save("p.toml")
    assert "p.toml was tuned with eight_stop=false" in note("p.toml")
    assert note("p.toml", "--rule", "eight_stop=false") == ""
    answer = tefuda(
        "ask",
        "tycoon",
        "house-rule",
        "--players",
        "tuned",
        "--rule",
        "eight_stop=false",
        "--matches",
        20,
        "--json",
    )
    assert "tuned was tuned with eight_stop=true" in answer.json["answer"]


@pytest.mark.parametrize("has_other_rules", [False, True])
@pytest.mark.usefixtures("small")
def test_a_copy_with_other_rules_is_told_of_no_certain_loss(monkeypatch, has_other_rules):
    monkeypatch.setitem(vars(game := find_game("kanpai")), "has_other_rules", has_other_rules)
    monkeypatch.setattr(type(game), "_fault_in", lambda _game, _part: "")  # Its files need no testing.
    assert ("for certain" in ask("kanpai", "early-ending", deals=50).sentence) != has_other_rules
