"""One game as a PettingZoo AEC environment. It runs the batched environment's loop on a batch of one."""

from typing import Any

import numpy as np
from gymnasium import spaces
from pettingzoo import AECEnv

from ..errors import InputError
from .batched import BatchedEnv, Steps
from .views import SeatView


class CardsEnv(AECEnv):
    """The PettingZoo AEC environment that `pettingzoo_env` returns."""

    def __init__(self, batch: BatchedEnv, render_mode: str | None) -> None:
        super().__init__()
        self._batch, self.render_mode = batch, render_mode
        self.actions, self.rows, self.version = batch.actions, batch.rows, batch.version
        name = f"tefuda_{batch.version}"
        self.metadata = {"name": name, "render_modes": ["ansi", "human"], "is_parallelizable": False}
        self._seats = {f"player_{seat}": seat for seat in batch.seats}
        self.possible_agents = list(self._seats)
        self.action_spaces = {agent: spaces.Discrete(len(self.actions)) for agent in self._seats}
        self.observation_spaces = {agent: self._new_observation_space() for agent in self._seats}

    def _new_observation_space(self) -> spaces.Dict:
        return spaces.Dict(
            observation=spaces.Box(0, self.rows - 1, self._batch.observation_shape, np.int16),
            action_mask=spaces.Box(0, 1, (len(self.actions),), np.int8),
        )

    @property
    def np_random_seed(self) -> int | None:
        """The seed of the game in play, under the name that Gymnasium gives it."""
        return self._batch.np_random_seed

    def observation_space(self, agent: str) -> spaces.Space:
        return self.observation_spaces[agent]

    def action_space(self, agent: str) -> spaces.Space:
        return self.action_spaces[agent]

    def reset(self, seed: int | None = None, options: dict[str, Any] | None = None) -> None:
        # A game that ended has been followed by the next already.
        steps = self._next if seed is None and getattr(self, "_next", None) else self._batch.reset(seed)
        self._next: Any = None
        self.agents = list(self._seats)
        self.rewards, self._cumulative_rewards = (dict.fromkeys(self.agents, 0.0) for _ in range(2))
        self.terminations, self.truncations = (dict.fromkeys(self.agents, False) for _ in range(2))
        self.infos: dict[str, Any] = {agent: {} for agent in self.agents}
        self._seen = dict.fromkeys(self.agents, np.zeros(self._batch.observation_shape, np.int16))
        self._take_turn(steps)

    def _take_turn(self, steps: Steps) -> None:
        self.agent_selection = f"player_{steps.seat[0]}"
        self._seen[self.agent_selection], self._mask = steps.observation[0], steps.action_mask[0]

    def observe(self, agent: str) -> dict[str, np.ndarray]:
        """Return an agent's observation. One that is not to move gets what it saw last, and an empty mask."""
        is_to_move = agent == self.agent_selection and not self._next
        return {"observation": self._seen[agent].copy(), "action_mask": self._mask * np.int8(is_to_move)}

    def step(self, action: Any) -> None:
        agent = self.agent_selection
        if self._next:
            return self._was_dead_step(action)
        if np.ndim(action) or np.asarray(action).dtype.kind not in "iu":
            raise InputError(f"An action is a whole number, not {action!r}. See legal_moves().")
        steps = self._batch.step([action])
        self._cumulative_rewards[agent] = 0.0
        self.rewards = {agent: float(steps.rewards[0, seat]) for agent, seat in self._seats.items()}
        self._accumulate_rewards()
        if steps.final_seat[0] < 0:
            self._take_turn(steps)
        else:
            self._next, self._seen[agent] = steps, steps.final_observation[0]
            self.terminations = dict.fromkeys(self.agents, bool(steps.terminated[0]))
            self.truncations = dict.fromkeys(self.agents, bool(steps.truncated[0]))
        if self.render_mode == "human":
            self.render()

    def legal_moves(self) -> dict[int, str]:
        """Return the legal actions, each with the move that it makes."""
        return {} if self._next else self._batch.legal_moves()

    def render(self) -> str | None:
        """Return what the seat to move sees, in words, or print it if the render mode is "human"."""
        table = self._batch._table(0)
        text = "The game is over." if self._next else repr(SeatView.of(table, table.seat))
        if self.render_mode != "human":
            return text
        print(text)
        return None

    def close(self) -> None:
        pass
