"""The environments for reinforcement learning."""

import copy
import hashlib

import numpy as np
import pytest
from pettingzoo.test import api_test, seed_test

import analysis
import sim

every_game = pytest.mark.parametrize("game", sim.GAMES)


def at_random(steps, chance):
    return (steps.action_mask * (1 + chance.random(steps.action_mask.shape))).argmax(axis=1)


@every_game
@pytest.mark.filterwarnings("ignore::UserWarning:pettingzoo")
@pytest.mark.parametrize("options", [{}, {"episode": "match", "players": "tuned", "seats": 1}], ids=str)
def test_pettingzoos_own_tests_pass(game, options):
    api_test(sim.pettingzoo_env(game, seed=0, **options), num_cycles=100)
    seed_test(lambda: sim.pettingzoo_env(game, **options), num_cycles=50)


@pytest.mark.parametrize(
    ("game", "rules"),
    [
        *((game, None) for game in sim.GAMES),
        ("kakeya", {"players": 6}),
        ("tycoon", {"later_lead": "three-clubs"}),
        ("tycoon", {"jokers": 0, "eleven_back": True, "first_lead": "three-diamonds"}),
    ],
)
def test_the_mask_seats_and_rewards_are_those_of_the_table(game, rules):
    env = sim.pettingzoo_env(game, episode="match", reward="score", rules=rules, render_mode="ansi")
    chance = np.random.default_rng(1)
    for seed in range(3):
        env.reset(seed)
        table, earned = sim.start(game, seed, rules), dict.fromkeys(env.agents, 0)
        for agent in env.agent_iter():
            seen, reward, ended, _, _ = env.last()
            earned[agent] += reward
            moves = env.legal_moves()
            while len(table.legal_moves()) == 1 != len(moves):
                table.play(*table.legal_moves())
            assert np.flatnonzero(seen["action_mask"]).tolist() == list(moves)
            assert (sorted(moves.values()), ended) == (sorted(table.legal_moves()), table.over)
            action = None if ended else chance.choice(list(moves))
            if not ended:
                assert (seen["observation"][:-2, 0] > 0).tolist() == seen["action_mask"].tolist()
                assert agent == f"player_{table.seat}"
                ranks = [
                    [word.rstrip("CDH") for word in text.split()]
                    for text in (moves[action], env.actions[action])
                ]
                assert ranks[0] == ranks[1] or (game == "tycoon" and "3" not in moves[action])
                table.play(moves[action])
            env.step(action)
        by_side = np.sum(table.scores, axis=0).tolist()
        assert list(earned.values()) == by_side * (len(earned) // len(by_side))


def lowest(view, moves):
    return moves & -moves


@pytest.mark.parametrize("episode", ["deal", "match"])
def test_finished_games_start_again_and_keep_every_seats_reward(episode):
    """Action 0 up are the lowest bits, so the first legal action is a player that `simulate` can run."""
    env = sim.batched_env(
        "mpourloto", 8, players="tuned", seats=[1, 3], episode=episode, reward="score", seed=2
    )
    steps, earned = env.reset(), np.zeros((5000, 4))
    while steps.number.min() < 24:
        before, steps = steps, env.step(steps.action_mask.argmax(axis=1))
        earned[before.number] += steps.rewards
        assert (steps.number == before.number + 8 * steps.terminated).all()
        assert (steps.final_observation.any(axis=(1, 2)) == steps.terminated).all()
        assert (steps.final_seat == np.where(steps.terminated, before.seat, -1)).all()
        assert set(steps.seat) <= {1, 3}
    size = {"deals" if episode == "deal" else "matches": 24}
    totals = analysis.simulate("mpourloto", ["tuned", lowest], seed=2, **size).groupby("number").last()
    assert (earned[:24] == totals[["total_0", "total_1"] * 2]).all(axis=None)


@pytest.mark.parametrize(("reward", "total"), [("worth", 0), ("win", 1)])
def test_the_other_rewards_add_up(reward, total):
    env, chance, paid = (
        sim.batched_env("kanpai", 50, players="tuned", reward=reward, seed=0),
        np.random.default_rng(3),
        0,
    )
    steps = env.reset()
    for _ in range(30):
        steps = env.step(at_random(steps, chance))
        assert (steps.rewards.sum(axis=1) == total * steps.terminated).all()
        paid += steps.rewards.sum(axis=0)
    assert paid[1] > paid[0]


def test_a_deal_that_the_seat_sits_out_is_passed_over():
    env = sim.batched_env("kakeya", 30, players="heuristic", rules={"players": 6}, seed=0)
    steps = env.reset()
    assert (steps.seat == 0).all()
    assert 3 < (steps.number >= 30).sum() < 20


VERSIONS = {
    "kakeya-1.1": "f97320ae24214909",
    "kanpai-1.1": "a267cc33300b396a",
    "tycoon-1.1": "c7ea28abaaf89ca4",
    "mpourloto-1.1": "ab9a60cbd8e2c255",
}


@every_game
def test_a_version_keeps_its_actions_and_observations(game):
    env, chance = sim.batched_env(game, 40, episode="match", seed=0), np.random.default_rng(4)
    steps, seen = env.reset(), hashlib.sha256(" ".join(env.actions).encode())
    for _ in range(400):
        steps = env.step(at_random(steps, chance))
        seen.update(steps.observation.tobytes() + steps.final_observation.tobytes())
        assert 0 <= steps.observation.min() < steps.observation.max() < env.rows
    assert len(set(env.actions)) == len(env.actions)
    assert seen.hexdigest()[:16] == VERSIONS[env.version]


def test_a_seed_starts_the_same_games_again_and_no_seed_the_next():
    env = sim.batched_env("kanpai", 4, seed=5)
    first, second = env.reset(), env.reset()
    assert second.number.tolist() == [4, 5, 6, 7]
    assert (env.reset(5).observation == first.observation).all()
    assert (env.reset(6).observation != first.observation).any()


def test_without_a_seed_each_environment_and_each_copy_draws_its_own():
    env = sim.batched_env("kanpai", 4)
    envs = [env, copy.deepcopy(env), sim.batched_env("kanpai", 4)]
    assert env.np_random_seed is None
    first = [one.reset().observation.tobytes() for one in envs]
    assert len(set(first)) == 3
    seed = env.np_random_seed
    assert (env.reset().number.tolist(), env.np_random_seed) == ([4, 5, 6, 7], seed)
    assert sim.batched_env("kanpai", 4, seed=seed).reset().observation.tobytes() == first[0]
    singles = [sim.pettingzoo_env("kanpai", render_mode="ansi") for _ in range(2)]
    for single in singles:
        single.reset()
    assert singles[0].render() != singles[1].render()


def test_an_illegal_action_moves_no_game():
    env, twin = (sim.batched_env("kanpai", 3, seed=0) for _ in range(2))
    with pytest.raises(sim.InputError, match="reset"):
        env.step([36, 36, 36])
    env.reset(), twin.reset()
    for actions, cause in [
        ([36, 36, 0], r"Action 0 \('discard 1K'\) is not legal in game 2. The mask allows 36 \('draw'\)"),
        ([36, -1, 999], "Action -1 is not legal in game 1"),
        ([36, 36], "must be 3 whole numbers"),
        ([36.0] * 3, "float64"),
    ]:
        with pytest.raises(sim.InputError, match=cause):
            env.step(actions)
    assert (env.step([37] * 3).observation == twin.step([37] * 3).observation).all()


@pytest.mark.parametrize(
    ("options", "cause"),
    [
        ({"seats": 1}, "name the 'players'"),
        ({"players": "tuned", "seats": 2}, "seat must be"),
        ({"reward": "wins"}, "Did you mean 'win'"),
        ({"games": 0}, "number of games"),
        ({"players": lambda view, moves: 1}, "chose 'discard 1K'"),
    ],
)
def test_bad_arguments_are_refused(options, cause):
    with pytest.raises(sim.InputError, match=cause):
        sim.batched_env("kanpai", seed=0, **options).reset()
