"""The four screens, through the API."""

import json
import re
import shutil
from collections import Counter
from dataclasses import asdict, replace
from pathlib import Path

import pytest

import sim
from analysis.app import verdicts
from analysis.app.scene import frames_of
from analysis.app.seats import Seats
from analysis.stats.intervals import Estimate
from sim.live import ACTION, NUMBERS, Entry, LiveMatch

from .conftest import Api
from .test_following import AFTER_A_REVOKE, BEFORE_A_REVOKE
from .watcher import Watcher, played

SAMPLES = Path(__file__).parent.parent / "data" / "app-v1"
CARD = re.compile(r"\b(?:\d+|[JQKA])[A-Z]\b")


@pytest.fixture(autouse=True)
def same_cards(monkeypatch):
    seeds = iter(range(7, 10**6))
    monkeypatch.setattr("secrets.randbits", lambda _bits: next(seeds))


def finish_deal(api, id):
    state = api.get(f"tables/{id}")
    while not state["summary"]:
        move = next((one for one in state["moves"] if one["move"].startswith("end")), state["moves"][0])
        state = api.post(f"tables/{id}/move", revision=state["revision"], move=move["move"])
    return state


@pytest.mark.parametrize("game", sim.GAMES)
def test_a_scene_names_no_card_that_its_seat_has_not_seen(game):
    match = played(game, seed=2, deals=2)
    deck, deal = match.game.deck, match.deals[-1]
    seats = Seats.cast(match.game, match.rules, 1, 1)
    plies, seen = deal.plies(1), set()
    for event in list(deal.events(1))[: -sum(1 + len(ply.effects) for ply in plies) - 1]:
        seen.update(deck.names(event.cards))
    for frame, ply in zip(frames_of(deal, seats), [*plies, None], strict=True):
        assert set(CARD.findall(json.dumps(frame, ensure_ascii=False))) <= seen
        seen.update(
            *(deck.names(event.cards) for event in ply.effects) if ply else (),
            (ply and deck.names(ply.move)) or (),
        )


def test_a_kanpai_table_is_an_ordinary_record_that_two_tabs_cannot_overwrite(api):
    id = api.post("tables", game="kanpai", rules={"rounds": 2}, level="easy")["id"]
    first = api.get(f"tables/{id}")
    assert "illegal" in api.refusal(f"tables/{id}/move", revision=first["revision"], move="discard 8H")
    drawn = api.post(f"tables/{id}/move", revision=first["revision"], move="draw")
    assert "another tab" in api.refusal(f"tables/{id}/move", 409, revision=first["revision"], move="take")
    assert Api(api.store.folder).get(f"tables/{id}") == drawn
    *rough, last = (line["advice"] for line in api.lines(f"tables/{id}/hint", revision=drawn["revision"]))
    assert rough[0]["progress"] < last["progress"] == 1
    assert {option["move"] for option in last["options"]} == {move["move"] for move in drawn["moves"]}
    assert api.post(f"tables/{id}/undo", revision=drawn["revision"])["revision"] == first["revision"]

    for path in ("reviews", "saved"):  # its hidden cards are still in play
        assert api.client.get(f"{path}/{id}").status_code == 400
    state = finish_deal(api, id)
    totals = [side["total"] for side in state["summary"]["sides"]]
    api.post(f"tables/{id}/deal", revision=state["revision"])
    download, stored = api.get(f"saved/{id}"), json.loads(api.store.read(id).data)
    assert download["rounds"] == stored["rounds"][:-1] and "seed" not in download
    assert sim.replay(download).as_dict()["total"] == sim.replay(stored).as_dict()["total"] == totals
    assert len(api.get(f"reviews/{id}")["lengths"]) == 1
    assert api.client.get(f"reviews/{id}/seats/1/deals/1").status_code == 404
    api.client.delete(f"saved/{id}")
    assert api.get("saved") == []


def kanpai_with_a_win_to_throw_away():
    """Return a last deal in which seat 0 holds five pairs and a spare card, and wins the match by ending."""
    deck = sim.games.find_game("kanpai").deck
    ours, theirs = "1H 1K 2T 2K 3R 3K 4R 4K 12H 12K", "2K 2R 4K 4T 5K 5K 6K 6K 7K 9K"
    stock = ["10K", *(Counter(deck.all_names) - Counter(f"{ours} {theirs} 10K".split())).elements()]
    deal = {"dealer": 1, "hands": [ours, theirs], "stock": " ".join(stock), "moves": ["take", "discard 12H"]}
    return {"game": "kanpai", "rules": {"rounds": 1}, "players": ["you", "<b>Bo</b>"], "rounds": [deal]}


def test_a_kanpai_mistake_is_reviewed_stopped_by_the_tutor_and_drilled_until_it_is_mended(api, monkeypatch):
    monkeypatch.setattr("analysis.advice.judging.USUAL_WORLDS", 200)
    [id] = api.upload(kanpai_with_a_win_to_throw_away()).json()["ids"]
    assert api.get(f"reviews/{id}")["seats"][1]["player"] == "<b>Bo</b>"
    *progress, last = api.lines(f"reviews/{id}/seats/0/verdicts")
    _, verdict = last["review"]["verdicts"]
    assert progress and (verdict["grade"], verdict["options"][0]["move"]) == ("blunder", "end 10K")
    assert api.lines(f"reviews/{id}/seats/0/verdicts") == [last]  # from its file
    step = api.get(f"reviews/{id}/seats/0/deals/0")["steps"][1]
    assert {move["move"] for move in step["moves"]} == {option["move"] for option in verdict["options"]}
    assert "9K" in step["hands"]["1"] and "9K" not in json.dumps(step["scene"])

    table = api.post(f"reviews/{id}/play", seat=0, deal=0, step=1)["id"]
    seen = {"revision": api.get(f"tables/{table}")["revision"], "tutor": True}
    assert api.post(f"tables/{table}/move", **seen, move="discard 12H")["blunder"]["grade"] == "blunder"
    assert (
        api.post(f"tables/{table}/move", **seen, move="end 10K")["summary"]["title"] == "You won the match!"
    )

    api.lines("drills/collect")
    assert api.get("drills")["waiting"] == 1  # the same position counts once
    for move, is_right in [("discard 12H", False), ("end 10K", True)]:
        key = api.post("drills/mistake")["problem"]["key"]
        assert api.post("drills/answer", key=key, move=move)["is_right"] == is_right
    history = api.get("drills")["history"]["kanpai"]
    assert api.post("drills/mistake")["problem"] is None
    assert history["drills"][0]["decisions"] == 2 and history["matches"][0]["loss"] > 0
    assert [one["decisions"] for one in history["matches"]] == [
        2,
        1,
    ]  # the table's first move was the record's


def test_a_kanpai_move_that_seems_costly_is_looked_at_again_and_never_shown_as_nearly_as_good(
    monkeypatch, small
):
    table, move = list(played("kanpai", seed=2, deals=1, players="tuned").deals[0].positions())[1]
    judge, asked = verdicts.judge, []

    def noisy(*args):
        asked.append(args[4])
        judged, doubt = judge(*args), {"is_mistake": False, "win_cost": Estimate(0.1, 0.1, 20)}
        return replace(judged, **doubt, options=tuple(replace(one, **doubt) for one in judged.options))

    monkeypatch.setattr(verdicts, "judge", noisy)
    verdict = verdicts.judge_move(table, move, 1)
    assert asked == [None, 40] and verdict.is_right
    assert {option.shown()["grade"] for option in verdict.options[1:]} == {"unsure"}


def test_a_fresh_kanpai_problem_is_of_its_kind_and_survives_a_reload(api):
    problem = api.post("drills/fresh", game="kanpai", kind="take-or-draw")["problem"]
    assert {move["move"] for move in problem["moves"]} == {"draw", "take"}
    assert api.post("drills/fresh", game="kanpai", kind="take-or-draw")["problem"] == problem
    verdict = api.post("drills/answer", key=problem["key"], move="draw")["verdict"]
    grade = next(one["grade"] for one in verdict["options"] if one["move"] == "draw")
    assert verdict["grade"] == grade.replace("unsure", "good")
    assert api.post("drills/fresh", game="kanpai", kind="take-or-draw")["problem"] != problem


def test_a_mpourloto_drill_is_chosen_by_a_rule_of_the_sheet(api):
    sheet = api.post("sheet", game="mpourloto")
    for rule in (sheet[0], sheet[-1]):
        problem = api.post("drills/fresh", game="mpourloto", rule=rule["name"])["problem"]
        verdict = api.post("drills/answer", key=problem["key"], move=problem["moves"][0]["move"])["verdict"]
        assert f"rule {rule['number']} of the sheet" in verdict["rule"]
    assert "Unknown rule" in api.refusal("drills/fresh", game="mpourloto", rule="cheat")


def test_the_kanpai_companion_advises_carries_the_score_and_takes_any_entry_back(api):
    match = played("kanpai", seed=5, deals=1, players="heuristic")
    watcher = Watcher(live := LiveMatch(match.game, match.rules), match)
    path = f"companions/{api.post('companions', game='kanpai', names=['<i>Bo'])['id']}"
    state, lines = api.get(path), []
    while len(live.deals) == 1:
        if state["moves"] and not lines:
            lines = api.lines(f"{path}/advice", revision=state["revision"])
        live.enter(entry := watcher.entry())
        state = api.post(f"{path}/enter", revision=state["revision"], entry=asdict(entry))
    assert lines[0]["advice"]["action"] and 0 < max(lines[1]["locations"]["1"].values()) <= 1
    assert state["sides"] == [
        {"name": name, "total": total}
        for name, total in zip(["You", "<i>Bo"], match.table.total, strict=True)
    ]
    assert "cards" in api.refusal(
        f"{path}/enter", revision=state["revision"], entry={"kind": "cards", "cards": ["1H"]}
    )
    early = api.post(f"{path}/rewind", revision=state["revision"], kept=1)
    assert early["prompt"]["question"] == "Tap in your hand"
    assert Api(api.store.folder).post(f"{path}/redo", revision=early["revision"], count=999) == state


def test_the_mpourloto_companion_names_the_entry_from_memory_that_does_not_fit(api):
    path = f"companions/{api.post('companions', game='mpourloto')['id']}"
    state, (*recalled, _won, done) = api.get(path), AFTER_A_REVOKE
    for entry in [*BEFORE_A_REVOKE, Entry(ACTION, "join"), *recalled, Entry(NUMBERS, numbers=(11, 14))]:
        state = api.post(f"{path}/enter", revision=state["revision"], entry=asdict(entry))
    refusal = api.refusal(f"{path}/enter", revision=state["revision"], entry=asdict(done))
    assert refusal.startswith("“Won so far” adds up to 25") and refusal.endswith("Undo or change that entry.")
    assert api.get(path) == state


def test_the_first_version_of_each_kanpai_file_opens_and_a_later_one_is_refused(tmp_path, small):
    api = Api(shutil.copytree(SAMPLES, tmp_path / "data"))
    ids = {saved["kind"]: saved["id"] for saved in api.get("saved")}
    assert api.get(f"companions/{ids['companion']}")["scene"]["hand"]
    [stored] = api.lines(f"reviews/{ids['record']}/seats/0/verdicts")
    assert stored["review"]["verdicts"][1]["grade"] == "blunder"
    assert api.post("drills/mistake")["waiting"] == 1
    (path := api.store.path(ids["companion"])).write_text(json.dumps({"format": 2}))
    assert "newer" in next(saved for saved in api.get("saved") if saved["kind"] == "companion")["error"]
    assert api.client.get(f"saved/{ids['companion']}").content == path.read_bytes()


@pytest.mark.parametrize("game", sim.GAMES)
def test_the_rules_are_a_page_without_dead_links(api, game):
    html = api.get(f"games/{game}/rules")["html"]
    assert "<table>" in html and "<a " not in html and "](" not in html


def test_a_kanpai_book_is_written_once_for_each_set_of_rules(api, monkeypatch):
    def report(_game, out, rules, workers):
        out.mkdir()
        (out / "index.html").write_text(f"{rules['rounds']} deals")

    monkeypatch.setattr("analysis.report", report)
    first, again, other = (api.post("books", game="kanpai", rules={"rounds": n}) for n in (3, 3, 6))
    assert first == again
    assert [api.client.get(one["address"].removeprefix("/api/")).text for one in (first, other)] == [
        "3 deals",
        "6 deals",
    ]
