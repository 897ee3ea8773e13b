"""What lanes serve, and when they are compiled. That they keep the rules is in test_conformance.py."""

import time
from collections import defaultdict
from dataclasses import replace
from functools import cache
from math import inf

import numpy as np
import pytest

import sim
from analysis.experiments.batches import playing
from analysis.experiments.batches.jobs import list_jobs
from sim.core.game import Strategy
from sim.core.player import Lineup, Player
from sim.errors import PlayerError
from sim.games import GAMES, find_game
from sim.games.common.vocabulary import search
from sim.games.kanpai import rules as kanpai_rules
from sim.games.kanpai.rules import DRAW, is_drawing
from sim.kernel.bits import lowest, when
from sim.kernel.jit import address_of
from sim.kernel.lanes import native, players
from sim.kernel.lanes.limits import word_limits
from sim.kernel.lanes.passes import LANE_PLAYERS, play_passes
from sim.kernel.rollouts import ALL_PLAYED
from sim.notation import read_spec
from sim.runner import Fork, Play, batches, make_spec, path_taken, play_totals
from sim.search.options import play_options
from sim.search.proofs import ENDING
from sim.text.values import Setting

from ..advice.tables import decisions, sampler_of

MIXED = ["heuristic", "tuned", "expert", "notes"]


def mixed_table(game, **setup):
    return make_spec(game, MIXED[: make_spec(game).sides], seed=5, **setup)


@pytest.mark.parametrize(
    ("game", "decision"),
    [pytest.param(game, one, id=f"{game}-{one.name}") for game in GAMES for one in find_game(game).decisions],
)
def test_forks_are_the_same_in_lanes(game, decision, both_paths):
    spec = mixed_table(game, whole_match=True)
    for task, count in ((Fork(spec, decision), 20), (Fork(spec, decision, True, True, side=1), 270)):
        plain, in_lanes = both_paths(spec, task, 2, count)
        assert len(plain.rows) and np.array_equal(in_lanes.rows, plain.rows)
        assert in_lanes.moves == plain.moves


@pytest.mark.parametrize(
    "start", [{"score": [900, 950]}, {"hand": "JH 9H AS 10S 7D", "trumps": "H", "taker": 1, "trick": "7C"}]
)
def test_a_start_and_a_filter_of_mpourloto_are_the_same_in_lanes(start, both_paths):
    spec = read_spec("mpourloto", MIXED[:2], whole_match=True, start=start)
    forks = Fork(spec, spec.game.decisions[2], ranks=True, keep=lambda rows: rows["place"] > 0)
    for task in (Play(spec, rows=True), forks):
        plain, in_lanes = both_paths(spec, task, 2, 40)
        assert len(plain.rows) and np.array_equal(in_lanes.rows, plain.rows)


def test_lanes_heed_the_deals_that_a_start_has_left(both_paths):
    spec = read_spec("kanpai", MIXED[:2], whole_match=True, start={"score": "50,0", "deals_left": 1})
    plain, in_lanes = both_paths(spec, Play(spec), 0, 40)
    assert in_lanes.totals == plain.totals and plain.totals.deals == 80


@pytest.mark.parametrize("game", GAMES)
def test_the_book_is_the_same_in_lanes_with_any_tip_dropped(game, both_paths):
    for tip in make_spec(game, "book").players[0].strategy.tips:
        sides = ["book", f"book:{tip.switch}=false"] * (make_spec(game).sides // 2)
        spec = make_spec(game, sides, seed=5, whole_match=True)
        plain, in_lanes = both_paths(spec, Play(spec), 0, 500)
        assert in_lanes.totals == plain.totals, tip.switch


@pytest.mark.parametrize("game", GAMES)
def test_fixed_cards_and_hands_are_the_same_in_lanes(game, both_paths):
    fixed = {1: "1H 3H" if game == "kanpai" else "AS KH"}
    for spec, hands in ((mixed_table(game, fixed=fixed), False), (mixed_table(game), True)):
        spec = replace(spec, whole_match=True)
        plain, in_lanes = both_paths(spec, Play(spec, rows=True, hands=hands), 0, 100)
        assert np.array_equal(in_lanes.rows, plain.rows)


@pytest.mark.parametrize("game", GAMES)
def test_search_is_the_same_with_rollouts_in_lanes(game, both_paths):
    task = Play(make_spec(game, "search:budget=300,caution=0"))
    plain, in_lanes = both_paths(make_spec(game, "tuned"), task, 0, 6)
    assert in_lanes.totals == plain.totals


@pytest.mark.parametrize("game", GAMES)
def test_the_options_of_advice_have_the_same_endings_and_effects_in_lanes(game, both_paths):
    spec = make_spec(game, "tuned")

    def play_out(table):
        lineup, options = Lineup(spec.players), np.array(table.choices())
        worlds = sampler_of(table).draw(0, 0, 50)
        copies = np.zeros(20 * len(options), spec.game.state)  # so the last batch of worlds is a short one
        rows = [np.zeros(len(worlds) * len(options), kind) for kind in (ENDING, spec.game.effect_row)]
        job = (worlds, options, 0 * options, lineup.handles, lineup.lanes(worlds["seen"]), copies, *rows)
        assert lineup.run(play_options, *job) == ALL_PLAYED
        return rows

    tables = [table for table in decisions(next(sim.records(game, "tuned"))) if table.choices()[1:]]
    found = [both_paths(spec, play_out, table) for table in tables[::4]]
    for plain, in_lanes in found:
        assert all(map(np.array_equal, in_lanes, plain))
    assert all(len(np.unique(rows)) > 1 for rows in found[0][0])


@pytest.mark.parametrize("count", [0, 1, 2, 3, 17])
def test_a_few_deals_are_the_same_in_lanes(count, both_paths):
    spec = mixed_table("mpourloto")
    plain, in_lanes = both_paths(spec, Play(spec), 9, count)
    assert in_lanes.totals == plain.totals


def seldom_wrong(view, moves, settings):
    if is_drawing(view):
        return DRAW
    return when((view.step == 1) & (view.hand & 15 == 15), DRAW, lowest(moves))


def test_lanes_report_the_first_illegal_move(both_paths):
    game = find_game("kanpai")
    spec = replace(make_spec(game), players=(Player.of(game, Strategy("odd", "", seldom_wrong)),) * 2)

    def message(task):
        with pytest.raises(PlayerError, match="The player odd chose") as caught:
            task(0, 50_000)
        return str(caught.value)

    for task in (Play(spec), Fork(spec, game.decisions[0])):
        plain, in_lanes = both_paths(spec, message, task)
        assert in_lanes == plain and "number 0," not in plain


def has_lanes(spec):
    return Lineup(spec.players).lanes(spec.views_with_rules())


optimised_once = cache(native.object_code)


@pytest.fixture
def cold_lanes(tmp_path, monkeypatch):
    """An empty cache. The loops are loaded first, so that only the lanes are left to compile."""
    Play(make_spec("kanpai", "greedy"))(0, 0)
    address_of(play_passes, "kanpai", LANE_PLAYERS, int, int, int, int)
    monkeypatch.setenv("TEFUDA_CACHE", str(tmp_path))
    monkeypatch.delenv("TEFUDA_LANES", raising=False)
    monkeypatch.setattr(native, "_LOADED", {})
    monkeypatch.setattr(native, "object_code", lambda module: optimised_once(str(module)))
    monkeypatch.setattr(players, "_SECONDS_WITHOUT", defaultdict(float))
    monkeypatch.setattr(players, "WIDTHS", dict.fromkeys(players.processor()[2].split(","), 4))
    return tmp_path


def test_a_large_job_compiles_the_lanes_for_every_later_one(cold_lanes, tefuda, monkeypatch):
    monkeypatch.setattr(batches, "LARGE_JOB", 1000)
    small = ["simulate", "kanpai", "--players", "greedy", "--deals", 999]
    before = tefuda(*small, "--json").json
    assert before["lanes"] == 0 and "a larger job would compile" in tefuda(*small).out
    assert "Played in 4 lanes." in tefuda(*small[:-1], 1000).out
    monkeypatch.setattr(native, "_LOADED", {})  # as in a new process
    after = tefuda(*small, "--json").json
    assert (after["lanes"], after["checksum"]) == (4, before["checksum"])


def test_all_house_rules_share_lanes_that_are_not_those_of_the_default_rules(cold_lanes):
    default, one, other = (
        make_spec("kanpai", "greedy", rules={"rounds": n} if n else None) for n in (0, 2, 3)
    )
    Play(default, eager=True)(0, 0)
    assert has_lanes(default) and not has_lanes(one)
    Play(one, eager=True)(0, 0)
    assert has_lanes(other)


def test_many_small_jobs_compile_the_lanes_too(cold_lanes, monkeypatch):
    monkeypatch.setattr(players, "WORTH_COMPILING", 0)
    spec = make_spec("kanpai", "greedy")
    assert not has_lanes(spec)
    Play(spec)(0, 10)
    assert has_lanes(spec)


def test_a_job_that_is_nearly_done_leaves_the_lanes_to_the_next_command(cold_lanes, tefuda, monkeypatch):
    monkeypatch.setattr(players, "WORTH_COMPILING", 0)
    monkeypatch.setattr(players, "LONG_JOB", inf)
    monkeypatch.setattr(players, "NOTICEABLE", 0)
    with players.within_job(seconds_left=1):  # as if all of it came after the first chunk
        first = tefuda("simulate", "kanpai", "--players", "greedy", "--deals", 9999, "--json").json
    assert first["lanes"] == 0
    monkeypatch.setattr(players, "WORTH_COMPILING", inf)  # as in a new process
    with players.within_job(seconds_left=0):
        assert not has_lanes(make_spec("kanpai", "greedy"))
    with players.within_job(seconds_left=1):
        assert has_lanes(make_spec("kanpai", "greedy"))
        monkeypatch.delattr(players, "read_cached")  # which is too slow to call for every chunk
        assert has_lanes(make_spec("kanpai", "greedy"))


def test_a_long_job_compiles_the_lanes_and_does_not_count_that_as_play(cold_lanes, monkeypatch):
    hours = []

    def slowly(module, compile=native.object_code):
        hours.append(3600)
        return compile(module)

    monkeypatch.setattr(native, "object_code", slowly)
    monkeypatch.setattr(native, "perf_counter", lambda: time.perf_counter() + sum(hours))
    monkeypatch.setattr(native.play_clock, "_lost", native.play_clock._lost)  # to be put back
    monkeypatch.setattr(players, "WORTH_COMPILING", 0.01)
    monkeypatch.setattr(players, "LONG_JOB", 0)
    spec = make_spec("kanpai", "greedy")
    totals, seconds = play_totals(spec, 1_000_000, workers=1)
    assert (hours, path_taken(spec)[0], totals.units) == ([3600], 4, 1_000_000)
    assert 0 < seconds < 3600


def test_a_batch_is_forecast_at_the_pace_of_its_lanes(cold_lanes, monkeypatch):
    def timed(job, count):
        return count * (1e-6 if path_taken(job.spec)[0] else 4e-6) + next(pauses, 0)

    pauses = iter([0, 0, 0, 0.05])  # the system holds up the first deal that is timed
    monkeypatch.setattr(playing, "_timed", timed)
    jobs = list_jobs(find_game("kanpai"), "greedy", None, {"rounds": "1..3"}, (10**7, False), 0, None)
    assert playing._paces(jobs, 1) == pytest.approx([1e-6] * 3)


def plain_player(view, moves, memory):
    return lowest(moves)


def asks_search(view, moves):
    return search(view, moves)


@pytest.mark.parametrize("player", ["learned", "search", plain_player, asks_search])
def test_other_players_play_one_by_one_and_are_named(player):
    spec = make_spec("kakeya", ["tuned", player])
    assert path_taken(spec) == (0, f"Played one deal at a time: {spec.players[1].name} cannot run in lanes.")


def test_a_wrong_width_is_refused(tefuda, monkeypatch):
    monkeypatch.setenv("TEFUDA_LANES", "yes")
    assert "TEFUDA_LANES must be one of 0, 2" in tefuda("simulate", "kanpai", "--deals", 9).refusal


@pytest.mark.parametrize(
    ("features", "width"), [("+avx2,+avx512dq", 16), ("+avx2,-avx512dq", 8), ("+neon", 0), ("", 0)]
)
def test_the_width_follows_the_processor(features, width, monkeypatch):
    monkeypatch.delenv("TEFUDA_LANES", raising=False)
    monkeypatch.setattr(players, "processor", lambda: ("", "", features))
    assert players.lane_width() == width


def test_a_state_too_large_for_the_spare_lanes_gets_none(monkeypatch):
    state = find_game("tycoon").state
    monkeypatch.setattr(players, "SPARE_WORDS", state.itemsize // 8 - 1)
    monkeypatch.setenv("TEFUDA_LANES", "4")
    assert players.width_for(state) == 0


@pytest.mark.parametrize(("low", "high"), [(-50, 50), (0, 1 << 40)])
def test_the_limits_of_the_rules_hold_every_value_of_an_option(low, high, monkeypatch):
    monkeypatch.setattr(kanpai_rules, "OPTIONS", [Setting("bonus", 0, "", low, high)])
    limits = dict(word_limits(find_game("kanpai").state).values())["rules"]
    assert limits[0] <= low and high <= limits[1]


def test_totals_past_32_bits_and_the_largest_rules_are_the_same_in_lanes(both_paths):
    spec = mixed_table("mpourloto", whole_match=True, rules={"target": 100_000, "sweep": 1000})
    openings = spec.new_states(2)
    openings["seen"]["step"], openings["seen"]["sides"], openings["seen"]["seats"] = -1, 2, range(4)
    openings["seen"]["total"][:, :2] = [1 << 32, 0], [-1 << 31, 99_000]
    plain, in_lanes = both_paths(spec, Play(spec), 0, 40, openings)
    assert in_lanes.totals == plain.totals and plain.totals.deals > 100


@pytest.mark.parametrize("game", GAMES)
def test_states_that_lanes_leave_unfinished_are_whole(game, both_paths):
    """Copies from every depth share a pass, so many are put back halfway. All of each must be saved."""
    spec = mixed_table(game)
    decision = max(spec.game.decisions, key=lambda one: len(Fork(spec, one)(0, 5).rows))
    plain, in_lanes = both_paths(spec, Fork(spec, decision), 0, 600)
    assert np.array_equal(in_lanes.rows, plain.rows)
