"""`tefuda train`, and the files of weights that it writes."""

import hashlib
import json
import signal
from dataclasses import replace
from pathlib import Path

import numpy as np
import pytest

import analysis
import sim
from analysis.experiments.compare import compare_on
from sim.core.player import Lineup
from sim.games import find_game
from sim.network import Progress, Weights
from sim.network.layout import blank_network
from sim.players import trained_player
from sim.runner.spec import make_spec
from sim.search.learned import network_links
from sim.training import Trainer
from sim.training.recipe import BATCH

from ..advice.tables import decisions
from ..processes import finish, start, wait_until

SAMPLE = Path(__file__).parent.parent / "data/weights-v1.weights"
SAMPLE_MOVES = {
    1: "0921cde88f2b0985",
    2: "78742a2de004b508",
}  # hashes of what each sample's network played when it was new


@pytest.fixture(autouse=True)
def in_a_new_folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)


def read(path, game="kanpai"):
    return Weights.read(Path(path), game, f"{game}-1")


def checksum(tefuda, player):
    return tefuda("simulate", "kanpai", "--players", player, "--deals", 50, "--json").json["checksum"]


@pytest.mark.slow
@pytest.mark.parametrize(("game", "deals"), [("tycoon", 1000), ("mpourloto", 10_000)])
def test_a_few_hundred_steps_from_nothing_beat_tuned(game, deals):
    spec = make_spec(game, "tuned")
    trainer = Trainer([spec], None, 1, True)
    assert len(list(trainer.train(Progress(planned_decisions=300 * BATCH), 1))) == 300
    player = trained_player(spec.game, trainer.weights(), Path("new.weights"))
    lead = compare_on(spec, player, "tuned", deals).estimate
    assert lead.mean > 4 * lead.error


@pytest.mark.slow
def test_a_short_run_does_not_spoil_the_network_that_it_starts_from():
    further = analysis.train("mpourloto", decisions="1M", start="learned").player
    lead = analysis.compare("mpourloto", further, "learned", deals=50_000).estimate
    assert lead.mean >= -3 * lead.error  # so short a run may change no move


def test_a_network_learns_to_move_as_its_teacher_does():
    spec = make_spec("kanpai", "learned")
    trainer = Trainer([spec], None, 1, True, teacher=spec.players[0].strategy.weights)
    tables = [table for record in sim.records("kanpai", "learned", deals=30) for table in decisions(record)]

    def agreement():
        pupil = Lineup([trained_player(spec.game, trainer.weights(), Path("new.weights"))])
        teacher = Lineup(spec.players)
        return sum(table.ask(pupil) == table.ask(teacher) for table in tables) / len(tables)

    assert agreement() < 0.6
    list(trainer.train(Progress(planned_decisions=200 * BATCH, teacher="learned"), 1))
    assert agreement() > 0.8


def test_fine_tuning_learns_from_closer_decisions():
    spec = make_spec("mpourloto", "learned")

    def usual_gap(fine_tunes):
        trainer = Trainer([spec], spec.players[0].strategy.weights, 1, True, fine_tunes=fine_tunes)
        list(trainer.train(Progress(planned_decisions=BATCH, is_new=False), 1))
        scores = trainer.learners[1].samples["scores"]
        return np.median(scores[:, 0] - scores[:, 1])

    assert 0 < usual_gap(True) < 0.7 * usual_gap(False)


def test_fine_tuning_needs_a_start_and_is_recorded(tefuda):
    line = "train", "kanpai", "--decisions", "2k", "--fine-tune", "--out", "fine.weights"
    assert "needs weights to start from" in tefuda(*line).refusal
    assert tefuda(*line, "--start", "learned").status == 0
    weights = read("fine.weights")
    assert weights.progress.fine_tunes and weights.commands[-1].endswith("--fine-tune")
    for given, goes_on in (({}, True), ({"teacher": "learned"}, False), ({"rules": {"count": "all"}}, False)):
        further = analysis.train("kanpai", decisions="2k", start="fine.weights", **given)
        assert further.player.strategy.weights.progress.fine_tunes == goes_on
    assert (
        "was not being fine-tuned"
        in tefuda(*line[:-1], further.path, "--rule", "count=all", "--resume").refusal
    )


def test_a_trained_file_is_a_player_for_its_own_rules(tefuda):
    rules = ["--rule", "count=all"]
    result = tefuda(
        "train", "kanpai", *rules, "--start", "learned", "--minutes", 0.01, "--out", "my.weights", "--json"
    )
    found, weights = result.json, read("my.weights")
    assert [point["minutes"] for point in found["curve"]] == pytest.approx([0.001 * n for n in range(1, 11)])
    assert (weights.sha256, weights.strength, weights.rules["count"]) == (
        found["sha256"],
        found["answer"],
        "all",
    )
    assert "--rule count=all" in weights.commands[-1] and len(weights.commands) > 1
    again = tefuda("compare", "kanpai", "my.weights", "tuned", *rules, "--deals", found["deals"], "--json")
    assert again.json["difference"] == found["difference"] and "my.weights" not in again.err
    other = tefuda("simulate", "kanpai", "--players", "my.weights", "--deals", 9)
    assert (other.status, other.err.count("my.weights was trained with count=all")) == (0, 1)
    with pytest.warns(UserWarning, match="trained with count=all"):
        analysis.simulate("kanpai", "my.weights", deals=9)
    assert "exists already" in tefuda("train", "kanpai", "--out", "my.weights").refusal
    assert "is finished" in tefuda("train", "kanpai", *rules, "--out", "my.weights", "--resume").refusal
    assert read("my.weights").as_bytes() == weights.as_bytes()


def test_a_seed_and_a_number_of_decisions_give_the_same_weights_on_any_threads(tefuda):
    def trained(name, *flags):
        line = "train", "kanpai", "--decisions", "12k", "--also", "count=all", "--out", name, "--json"
        return tefuda(*line, *flags).json["sha256"]

    first = trained("a.weights", "--threads", 1)
    assert first == trained("b.weights", "--threads", 3) != trained("c.weights", "--seed", 1)
    assert (
        "--decisions 12k" in read("a.weights").commands[0]
        and "--also count=all" in read("a.weights").commands[0]
    )
    line = "simulate", "kanpai", "--players", "a.weights", "--deals", 5, "--rule"
    assert "trained with" not in tefuda(*line, "count=all").err + tefuda(*line, "count=pairs").err
    assert "trained with rounds=3, so" in tefuda(*line, "count=all", "--rule", "rounds=6").err


def test_ctrl_c_keeps_the_training_and_it_goes_on(tefuda):
    Trainer([make_spec("kanpai")], None, 1, True)  # compiled for the other process too
    process = start("train", "kanpai", "--minutes", 0.2, "--threads", 1, "--out", "my.weights")
    # Past the first comparison, whose imports would let Ctrl-C stop the process at once, without the hint.
    wait_until(lambda: Path("my.weights").exists() and read("my.weights").progress.curve)
    assert "Another tefuda is writing" in tefuda("train", "kanpai", "--out", "my.weights", "--force").refusal
    process.send_signal(signal.SIGINT)
    status, _, err = finish(process)
    stopped = read("my.weights").progress
    assert (status, "--resume" in err, 0 < stopped.spent < stopped.planned) == (130, True, True)
    assert "--resume" in tefuda("train", "kanpai", "--out", "my.weights").refusal
    assert (
        "count=pairs"
        in tefuda("train", "kanpai", "--out", "my.weights", "--resume", "--rule", "count=all").refusal
    )
    assert (
        "no teacher"
        in tefuda("train", "kanpai", "--out", "my.weights", "--resume", "--teacher", "learned").refusal
    )
    minutes = (stopped.spent + 0.5) / 60
    done = analysis.train("kanpai", out="my.weights", resume=True, minutes=minutes, workers=1)
    assert done.curve[: len(stopped.curve)] == stopped.curve
    assert read("my.weights").progress.decisions > stopped.decisions
    assert done.figure().axes[0].get_xlabel() == "minutes"


@pytest.mark.parametrize(
    ("flags", "words"),
    [
        ("--minutes 0", "minutes must be"),
        ("--minutes nan", "minutes must be"),
        ("--minutes 1.000", "ambiguous"),
        ("--minutes 1 --decisions 1M", "not both"),
        ("--decisions none", "decisions"),
        ("--also rounds=0", "rounds"),
        ("--also nonsense", "nonsense"),
        ("--out my.toml", ".weights"),
        ("--out no/my.weights", "Cannot write"),
        ("--start tuned", "no network"),
        ("--teacher tuned", "no network"),
        ("--start no.weights", "Cannot read no.weights"),
        ("--against search", "too slow"),
        ("--resume", "--out"),
    ],
)
def test_bad_input_is_refused_before_any_training(tefuda, flags, words):
    assert words in tefuda("train", "kanpai", *flags.split()).refusal
    assert list(Path().iterdir()) == []


def hash_of_choices(spec, network, is_guided):
    lineup, moves = Lineup(spec.players), []
    lineup.handles[:] = network_links(spec.game, lineup, network, is_guided)["policy"]
    for number in range(50):
        table = spec.new_table()
        table.start_match(0, number)
        table.shuffle()
        table.start_deal()
        moves += table.play(lineup)
    return hashlib.sha256(str(moves).encode()).hexdigest()[:16]


@pytest.mark.parametrize("version", SAMPLE_MOVES)
def test_a_network_of_each_format_keeps_its_choices(tefuda, version):
    path = SAMPLE.with_stem(f"weights-v{version}")
    spec, weights = make_spec("kanpai", path), read(path)
    assert hash_of_choices(spec, weights.network, weights.is_guided) == SAMPLE_MOVES[version]
    assert weights.format == version and checksum(tefuda, path) != checksum(tefuda, "learned")


@pytest.mark.parametrize(
    ("game", "width", "rows", "choices"),
    [
        ("kakeya", 32, 5504, "c11d58dc97caf62b"),
        ("kanpai", 32, 5504, "58e90d74383ab10e"),
        ("tycoon", 32, 5504, "c6b85831e372a017"),
        ("mpourloto", 32, 14080, "7349fcee8df2e32b"),
        ("mpourloto", 64, 17312, "c5a1f0499534ee07"),
    ],
)
def test_the_released_inputs_of_each_game_keep_their_rows(game, width, rows, choices):
    network = blank_network(width, rows)
    for part in (network["rows"], network["mixers"]):
        part.flat = np.arange(part.size) ** 2 % 1009 % 101 - 50
    assert hash_of_choices(make_spec(game, "tuned"), network, False) == choices


def with_header(**changes):
    line, _, packed = SAMPLE.read_bytes().partition(b"\n")
    return json.dumps(json.loads(line) | changes).encode() + b"\n" + packed


@pytest.mark.parametrize(
    ("data", "words"),
    [
        (lambda: with_header(encoding="kanpai-9"), "encoding 'kanpai-9'"),
        (lambda: with_header(sha256="0" * 64), "hash"),
        (lambda: with_header(game="tycoon", encoding="tycoon-1"), "'tycoon', not kanpai"),
        (lambda: with_header(format=3), "Upgrade"),
        (lambda: with_header(progress={"spent": "x"}), "damaged"),
        (lambda: with_header(width=32), "damaged"),
        (lambda: with_header(width=10**9), "damaged"),
        (lambda: with_header(rows=6000), "damaged"),
        (lambda: with_header(rows=10**12), "damaged"),
        (lambda: with_header(commands=7), "damaged"),
        (lambda: SAMPLE.read_bytes()[:-40], "damaged"),
        (lambda: SAMPLE.read_bytes()[:60], "damaged"),
        (lambda: b"", "not a file of weights"),
    ],
)
def test_wrong_weights_are_refused_by_name(tefuda, data, words):
    Path("bad.weights").write_bytes(data())
    assert words in tefuda("simulate", "kanpai", "--players", "bad.weights").refusal


def test_weights_serve_master_and_player_files_too(tefuda):
    Path("my.weights").write_bytes(SAMPLE.read_bytes())
    least = {"field": "greedy", "deals": 1, "generations": 1, "population": 4, "confirm": 2}
    tuning = analysis.tune("kanpai", "my.weights:master,budget=8", "doubt=5..6", **least)
    Path("club").mkdir()
    tuning.save("club/my.toml")
    named = f"my.weights:master,budget=8,doubt={tuning.settings['doubt']}"
    assert checksum(tefuda, "club/my.toml") == checksum(tefuda, named) != checksum(tefuda, "master:budget=8")


def test_a_stored_run_knows_its_weights(tefuda):
    weights = read(SAMPLE)
    Path("my.weights").write_bytes(weights.as_bytes())
    command = ["simulate", "kanpai", "--players", "my.weights,learned", "--out", "run"]
    assert tefuda(*command, "--deals", 20).status == 0
    shipped = make_spec("kanpai", "learned").players[0].strategy.weights
    players = json.loads(Path("run/_manifest.json").read_text())["players"]
    assert [player["weights"] for player in players] == [weights.sha256, shipped.sha256]
    assert tefuda(*command, "--deals", 30, "--resume").status == 0
    Path("my.weights").write_bytes(replace(weights, data=weights.data[::-1]).as_bytes())
    assert weights.sha256[:12] in tefuda(*command, "--deals", 40, "--resume").refusal


def test_a_users_player_can_hand_back_to_learned():
    from sim.games.kanpai.vocabulary import learned

    def mine(view, moves):
        return learned(view, moves)

    assert analysis.compare("kanpai", mine, "learned", deals=100).verdict is None
    assert next(sim.records("kanpai", mine))["rounds"] == next(sim.records("kanpai", "learned"))["rounds"]


def test_weights_that_are_older_than_an_option_were_trained_under_its_default(tefuda):
    shipped = read(find_game("tycoon").folder / "learned.weights", "tycoon")
    rules = {name: value for name, value in shipped.rules.items() if name != "jokers"}
    Path("old.weights").write_bytes(replace(shipped, rules=rules, also=()).as_bytes())
    line = "simulate", "tycoon", "--players", "old.weights", "--deals", 5
    assert "trained with" not in tefuda(*line).err
    assert "trained with jokers=2, so" in tefuda(*line, "--rule", "jokers=0").err
