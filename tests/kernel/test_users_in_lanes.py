"""A user's compiled players and tips run in lanes, with their guards, and play as they do without."""

import math
from dataclasses import replace

import numpy as np
import pytest

import analysis
import sim
from sim.core.player import Lineup
from sim.games import GAMES, find_game
from sim.games.kakeya import vocabulary as kakeya
from sim.games.tycoon import vocabulary as tycoon
from sim.kernel.lanes import native, users
from sim.players import loop_limit, read_player
from sim.runner import Fork, Play, batches, make_spec

from ..compare.test_plain_players import every_word

WORTH = np.arange(64) * 7 % 11


@pytest.fixture
def same_in_lanes(both_paths, monkeypatch):
    """Check a table's rows. The lanes must do the work, and not leave it to be played again without them."""
    play, uses = batches.Play._play, []

    def noting(task, first, count, lineup, lanes, *others):
        uses.append(bool(lanes))
        return play(task, first, count, lineup, lanes, *others)

    def check(game, players, units=200):
        spec, uses[:] = make_spec(game, players, seed=3, whole_match=True), []
        plain, in_lanes = both_paths(spec, Play(spec, rows=True), 0, units)
        assert np.array_equal(in_lanes.rows, plain.rows) and uses == [False, True]
        return plain.totals.checksum

    monkeypatch.setattr(batches.Play, "_play", noting)
    return check


def cheap_winner(view, moves, reach=0, share=0.5):
    if view.place == 3 and view.total[view.step * reach] >= 0:
        winners = moves & view.beaters
        return min(kakeya.each(winners), key=lambda card: WORTH[card % 61] * share, default=0)
    if view.step == 8 and share > 1:
        print(view.hand)  # which only scalar code can
        return kakeya.greedy(view, moves)
    return 0


def test_a_tip_runs_in_lanes_with_any_settings_and_keeps_its_guards(same_in_lanes, both_paths, capsys):
    tipped = analysis.with_tips("kakeya", [cheap_winner], "greedy")
    sums = {same_in_lanes("kakeya", [tipped, "greedy"])}
    compiled = len(native._LOADED)
    for change in ({"cheap_winner_share": -1.0}, {"cheap_winner": False}, {"cheap_winner_share": 2.0}):
        sums.add(same_in_lanes("kakeya", [tipped.with_settings(**change), "greedy"]))
    assert len(sums) == 3 and len(native._LOADED) == compiled

    spec, _ = (
        make_spec("kakeya", [tipped.with_settings(cheap_winner_share=2.0), "greedy"]),
        capsys.readouterr(),
    )
    printed = both_paths(spec, lambda: Play(spec)(0, 100) and sorted(capsys.readouterr().err.split()))
    assert printed[0] == printed[1] != []

    spec = make_spec("kakeya", [tipped.with_settings(cheap_winner_reach=1), "greedy"])

    def message():
        with pytest.raises(sim.PlayerError, match="IndexError") as caught:
            Play(spec)(0, 100)
        return str(caught.value)

    assert len(set(both_paths(spec, message))) == 1


@pytest.mark.slow
@pytest.mark.parametrize("game", GAMES)
def test_the_whole_vocabulary_is_the_same_in_lanes(game, same_in_lanes):
    """Without `choices` all of it is vector code. With it, two of the games go lane by lane."""
    for text in (every_word(game), every_word(game).replace("choices(view, moves)", "each(moves)")):
        exec(text, names := {})
        same_in_lanes(game, names["play"], 40)


@pytest.mark.slow
@pytest.mark.parametrize("by_lane", [False, True])
@pytest.mark.parametrize("game", GAMES)
def test_every_field_of_the_view_is_the_same_in_lanes(game, by_lane, same_in_lanes):
    view = find_game(game).state["seen"]
    fields = [name for name in view.names if name != "rules" and name[0] != "_" and "history" not in name]
    reads = [f"rules.{name}" for name in view["rules"].names]
    for name in fields:
        size = math.prod(view[name].shape)
        reads += [f"{name}[0]", f"{name}[-1]", f"{name}[view.step % {size}]"] if view[name].shape else [name]
    lines = [f"total = (total * 31 + view.{read} % 1009) % 1_000_003" for read in reads]
    lines += ["print(total)"] * by_lane
    lines += ["return random_move(view, moves) if total & 1 else greedy(view, moves)"]
    text = "\n    ".join(["def play(view, moves):", "total = 0", *lines])
    exec(f"from sim.games.{game}.vocabulary import *\n{text}", names := {})
    same_in_lanes(game, names["play"], 30)


def keeps_twos(view, moves, ranks=5):
    others = moves & ~tycoon.TWOS
    if view.size == 1 and others & tycoon.DECK:
        return tycoon.heuristic(view, others)
    if view.held[view.last] < 4:
        return tycoon.notes(view, moves, top_ranks=ranks)
    return tycoon.heuristic(view, moves)


def longest(view, moves):
    if view.size or view.gives_left or math.tanh(view.held[view.seat] / 9) > 0.6:
        return None
    usual = tycoon.heuristic(view, moves)
    return max(tycoon.choices(view, moves), key=lambda move: (tycoon.count(move), move == usual))


def blocks(view, moves):
    is_close = any(view.held[s] == 1 for s in range(4) if s != view.seat)
    return tycoon.highest(moves & tycoon.NATURALS) if is_close and view.size == 1 else 0


@pytest.mark.slow
def test_tips_and_players_mix_at_a_table_and_in_forks(same_in_lanes, both_paths):
    own = read_player(find_game("tycoon"), keeps_twos)
    players = [
        analysis.with_tips("tycoon", [blocks, longest], own),
        own.with_settings(ranks=2),
        analysis.with_tips("tycoon", [longest], "heuristic:split_at=3"),
        "heuristic",
    ]
    same_in_lanes("tycoon", players)
    spec = make_spec("tycoon", players)
    plain, in_lanes = both_paths(spec, Fork(spec, spec.game.decisions[-1]), 0, 50)
    assert len(plain.rows) and np.array_equal(in_lanes.rows, plain.rows)


def seldom_wrong(view, moves, fault=0):
    if view.step == 20 and view.hand & kakeya.ACES == kakeya.ACES & ~kakeya.HEARTS:
        while fault == 1 and spin(view.dice) != 3:
            pass
        return moves // (fault - 2) if fault < 3 else view.played
    return kakeya.greedy(view, moves)


def spin(number):
    return sum(card % 2 for card in kakeya.each(number & 0xFF00))


@pytest.mark.slow
@pytest.mark.parametrize(("fault", "words"), [(1, "does not end"), (2, "ZeroDivisionError"), (3, "Legal:")])
def test_a_fault_in_one_lane_is_told_as_it_is_without_lanes(fault, words, both_paths, monkeypatch):
    monkeypatch.setattr(loop_limit, "MAX_ITERATIONS", 1000)
    player = read_player(find_game("kakeya"), seldom_wrong).with_settings(fault=fault)
    spec = replace(make_spec("kakeya"), players=(player, player))

    def message():
        with pytest.raises(sim.PlayerError, match=words) as caught:
            Play(spec)(0, 20_000)
        return str(caught.value)

    plain, in_lanes = both_paths(spec, message)
    assert in_lanes == plain and "number 0," not in plain


@pytest.mark.slow
@pytest.mark.parametrize(
    ("game", "play"), [("tycoon", keeps_twos), ("tycoon", blocks), ("kakeya", seldom_wrong)]
)
def test_loops_helpers_and_settings_of_built_in_players_leave_nothing_to_scalar_code(game, play, monkeypatch):
    monkeypatch.setenv("TEFUDA_LANES", "4")
    monkeypatch.setattr(native, "read_cached", lambda *_: None)
    monkeypatch.delattr(users, "_lane_by_lane")
    assert Lineup(make_spec(game, play).players).lanes(None)
