"""Reviewing a game."""

import json
import re
import weakref
from dataclasses import replace

import pandas as pd
import pytest

import sim
from analysis import review
from analysis.advice import judging, values
from analysis.stats.intervals import Estimate
from sim.runner import CERTAINTY

from ..reference.mpourloto import DECK


@pytest.mark.parametrize("game", sim.GAMES)
def test_the_worst_comes_first_and_the_mistakes_add_up(game):
    result = review(next(sim.records(game, "greedy", seed=1)), worlds=30)
    decisions, sides = result.decisions, result.sides
    assert decisions["cost"].is_monotonic_decreasing
    assert (decisions.loc[decisions["played"] == decisions["best"], "cost"] == 0).all()
    assert sides["mistakes"].sum() == pytest.approx(decisions["cost"].sum())


def luck_in_standard_errors(monkeypatch, judge):
    monkeypatch.setattr(judging, "judge", judge)
    records = sim.records("mpourloto", "random,tuned", deals=30, seed=2, fixed={"dealer": 3, 0: "JH 9H AH"})
    luck = pd.Series(
        review(record, players="tuned", worlds=20, workers=1).sides["luck"][0] for record in records
    )
    return luck.mean() / luck.sem()


def test_luck_evens_out_unless_a_figure_has_the_wrong_sign(monkeypatch):
    """Luck is what remains of the result, so it must be nothing on average, however badly a side plays."""
    judge, judged = judging.judge, []

    def noting(*arguments):
        judged.append(judge(*arguments))
        return judged[-1]

    assert abs(luck_in_standard_errors(monkeypatch, noting)) < 3
    for figure in ("shortfall", "outlook"):
        faulty = (replace(one, **{figure: getattr(one, figure).mapped(-1)}) for one in judged)
        assert abs(luck_in_standard_errors(monkeypatch, lambda *_, faulty=faulty: next(faulty))) > 3, figure


def test_a_cost_that_was_alike_in_every_world_may_fall_only_towards_its_proved_bound():
    cost = values.chance_within(Estimate(0.05, 0, 20), -CERTAINTY // 20, CERTAINTY // 20)
    unseen = 1 - 0.025 ** (1 / 20)
    assert (cost.low, cost.high) == pytest.approx((0.05 - unseen * 0.1, 0.05), abs=1e-4)


def test_no_mistake_has_a_cost_that_may_be_a_gain():
    record = next(iter(sim.records("tycoon", players="random", rules="president", matches=1)))
    mistakes = review(record, worlds=2, players="heuristic", seat=1).mistakes
    costs = [one.win_cost for one in mistakes if one.win_cost.mean > 0 and not one.is_fatal]
    assert all(cost.low >= 0 for cost in costs)


@pytest.mark.slow
def test_random_play_is_blamed_and_good_play_is_not():
    sides = review(next(sim.records("kanpai", "random,tuned", matches=1))).sides
    assert sides["mistakes_low"][0] > 3 * sides["mistakes_high"][1] > 0


def test_the_command_reviews_one_seat(tefuda, tmp_path):
    file = tmp_path / "games.jsonl"
    tefuda("simulate", "mpourloto", "--players", "random", "--deals", 2, "--record", file)
    line = ["review", file, "--number", 2, "--seat", 3, "--worlds", 100]
    assert {row["seat"] for row in tefuda(*line, "--json").json["decisions"]} == {3}
    assert "luck" in tefuda(*line).out
    assert "fewer than 3 records" in tefuda("review", file, "--number", 3).refusal


@pytest.fixture
def careless(tmp_path):
    (file := tmp_path / "game.jsonl").write_text(
        json.dumps(next(sim.records("mpourloto", "random,tuned", seed=5)))
    )
    return file, review(file, seat=0, worlds=200).mistakes


def test_a_mistake_is_shown_as_the_position_and_numbered_as_in_the_replay(tefuda, careless):
    file, mistakes = careless
    text, told = (
        " ".join(tefuda("review", file, "--seat", 0, "--worlds", 200).out.split()),
        tefuda("replay", file).out,
    )
    assert mistakes
    for one in mistakes:
        assert f"move {one.move}, seat {one.seat} {one.stage}. {one.scene.situation} Hand:" in text
        assert f"Better was {one.best}," in text and (not one.reason or f"Why: {one.reason}." in text)
        assert re.search(rf"{one.stage}:.* {one.move}\. \[{one.seat}\] {one.played}", told)


def test_a_mistake_shows_the_cards_that_are_gone_and_still_out(tefuda, typing, careless):
    file, mistakes = careless
    last = max(mistakes, key=lambda one: one.move)
    played = [
        move for move in json.loads(file.read_text())["rounds"][0]["moves"][: last.move - 1] if move in DECK
    ]
    gone, out = ([card for group in groups for card in group] for groups in (last.scene.gone, last.scene.out))
    assert (sorted(gone), sorted(out)) == (sorted(played), sorted(set(DECK) - {*played, *last.hand.split()}))
    typing(*["skip"] * len(mistakes))
    for flags in ([], ["--retry"]):
        text = " ".join(tefuda("review", file, "--seat", 0, "--worlds", 200, *flags).out.split())
        assert f"Gone: {' '.join(gone)} Still out: {' '.join(out)}" in text


def test_the_mistakes_are_dealt_again(tefuda, typing, careless):
    file, mistakes = careless
    first, *rest = sorted(mistakes, key=lambda one: one.move)
    typing("nonsense", first.played, *(one.best for one in rest))
    out = tefuda("review", file, "--seat", 0, "--worlds", 200, "--retry").out
    assert f"Better is {first.best}" in out
    assert rest and f"You mended {len(rest)} of {len(mistakes)}." in out


def test_the_page_works_offline_and_replaces_only_an_earlier_one(tefuda, tmp_path):
    record = next(sim.records("kanpai", "random,tuned", matches=1, rules={"rounds": 2}))
    (file := tmp_path / "game.jsonl").write_text(json.dumps(record))
    line = ["review", file, "--worlds", 60, "--players", "tuned", "--out", page := tmp_path / "game.html"]
    assert [tefuda(*line).status for _ in range(2)] == [0, 0]
    html = page.read_text("utf-8")
    assert 'class="mistake"' in html and 'alt="The chance of winning the match' in html
    assert not re.search(r"""(src|href)=["'](?!data:|#card-)|<script""", html)
    assert html.count('id="card-paper"') == 1
    page.write_text("<p>Mine</p>")
    assert "was changed after tefuda wrote it" in tefuda(*line).refusal


def test_a_review_keeps_no_table_of_the_past(monkeypatch):
    judge, alive = judging.judge, []

    def counting(table, *rest):
        alive.append(weakref.ref(table))
        return judge(table, *rest)

    monkeypatch.setattr(judging, "judge", counting)
    result = review(next(sim.records("kanpai", matches=1)), players="tuned", worlds=2, goal="deal")
    assert len(alive) == len(result.judged) > 20
    assert not any(table() for table in alive[:-1])
