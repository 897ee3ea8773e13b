"""A Python player with a memory, in the terminal."""

import json

import analysis
import sim


def test_a_python_player_remembers_its_moves_after_an_undo_and_in_a_saved_game(typing, tmp_path):
    turns = []

    def counting(view, moves, memory):
        memory["steps"] = [*memory.get("steps", []), view.step]
        turns.append(memory["steps"])
        return moves & -moves

    typing(*["#1"] * 8, "undo", "undo", "undo", *["#1"] * 4)
    path = analysis.play("kanpai", counting, seed=1, record=tmp_path / "game.jsonl")
    typing(*["#1"] * 4)
    analysis.play(path, counting)
    [deal] = sim.replay(json.loads(path.read_text())).rounds
    own = [number for number, step in enumerate(deal.steps) if step.seat == 1]
    assert turns[-1] == own
    assert all(steps == own[: len(steps)] for steps in turns)
