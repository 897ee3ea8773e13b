"""Reviewing a game, and playing one in the terminal."""

import json
from dataclasses import replace

import pandas as pd
import pytest

import sim
from analysis import review
from analysis.advice import review as reviewing


@pytest.fixture
def typing(monkeypatch):
    """Answer the prompts with these lines, and then stop as given."""

    def type_in(*lines, then=EOFError):
        waiting = list(lines)

        def answer(_prompt):
            if not waiting:
                raise then
            return waiting.pop(0)

        monkeypatch.setattr("builtins.input", answer)

    return type_in


@pytest.mark.parametrize("game", sim.GAMES)
def test_the_worst_comes_first_and_the_mistakes_add_up(game):
    result = review(next(sim.records(game, "greedy", seed=1)), worlds=100)
    decisions, sides = result.decisions, result.sides
    assert decisions["cost"].is_monotonic_decreasing
    assert (decisions.loc[decisions["played"] == decisions["best"], "cost"] == 0).all()
    assert sides["mistakes"].sum() == pytest.approx(decisions["cost"].sum())


def luck_in_standard_errors():
    """Luck is what remains of the result, so it must be nothing on average, however badly a side plays."""
    records = sim.records("mpourloto", "random,tuned", deals=30, seed=2, fixed={"dealer": 3, 0: "JH 9H AH"})
    luck = pd.Series(
        review(record, players="tuned", worlds=20, workers=1).sides["luck"][0] for record in records
    )
    return luck.mean() / luck.sem()


def test_luck_evens_out():
    assert abs(luck_in_standard_errors()) < 3


@pytest.mark.parametrize("figure", ["shortfall", "outlook"])
def test_luck_does_not_even_out_if_a_figure_has_the_wrong_sign(monkeypatch, figure):
    judge = reviewing.judge

    def faulty(*arguments):
        judged = judge(*arguments)
        right = getattr(judged, figure)
        return replace(judged, **{figure: replace(right, mean=-right.mean)})

    monkeypatch.setattr(reviewing, "judge", faulty)
    assert abs(luck_in_standard_errors()) > 3


def test_random_play_is_blamed_and_good_play_is_not():
    sides = review(next(sim.records("kanpai", "random,tuned", matches=1)), worlds=300).sides
    assert sides["mistakes_low"][0] > 3 * sides["mistakes_high"][1] > 0


def test_the_command_reviews_one_seat(tefuda, tmp_path):
    file = tmp_path / "games.jsonl"
    tefuda("simulate", "mpourloto", "--players", "random", "--deals", 2, "--record", file)
    line = ["review", file, "--number", 2, "--seat", 3, "--worlds", 100]
    assert {row["seat"] for row in tefuda(*line, "--json").json["decisions"]} == {3}
    assert "luck" in tefuda(*line).out
    assert "fewer than 3 records" in tefuda("review", file, "--number", 3).refusal


@pytest.mark.parametrize("game", sim.GAMES)
def test_a_deal_is_played_with_a_hint_and_a_slip_and_saved(tefuda, typing, game, tmp_path):
    typing("hint", "nonsense", "999", *["1"] * 300)
    result = tefuda("play", game, "--seed", 5, "--deals", 1, "--record", file := tmp_path / "game.jsonl")
    assert "Best is" in result.out or "Too close to call" in result.out
    assert "nonsense" in result.out
    assert tefuda("replay", file, "--json").json["rounds"][0]["score"] is not None


def test_an_interrupted_game_is_saved_up_to_the_last_move(tefuda, typing, tmp_path):
    typing("draw", then=KeyboardInterrupt)
    result = tefuda("play", "kanpai", "--seed", 1, "--record", file := tmp_path / "game.jsonl")
    assert result.status == 130
    assert str(file) in result.err
    assert json.loads(file.read_text())["rounds"][0]["moves"][-1] == "draw"
    assert tefuda("advise", file, "--worlds", 20, "--json").json["seat"] == 0
    assert "exists already" in tefuda("play", "kanpai", "--record", file).refusal


def test_the_table_does_not_tell_what_the_other_seat_drew(tefuda, typing, tmp_path):
    typing(*["1"] * 300)
    told = tefuda("play", "kanpai", "--seed", 2, "--record", tmp_path / "game.jsonl").out.splitlines()
    assert {line for line in told if line.startswith("Seat 1: draw")} == {"Seat 1: draw"}
