"""`pettingzoo_env`, kept apart from the environment's class so that it can be imported without PettingZoo."""

from importlib.util import find_spec
from typing import Any

from ..core.rules import RulesLike
from ..errors import InputError, look_up
from ..players.specs import PlayersLike
from .batched import Seats, batched_env


def pettingzoo_env(
    game: str,
    *,
    players: PlayersLike | None = None,
    seats: Seats = None,
    episode: str = "deal",
    reward: str = "worth",
    rules: RulesLike = None,
    seed: int | None = None,
    render_mode: str | None = None,
) -> Any:
    """Return a PettingZoo AEC environment, with agents `player_0`, `player_1`, ... It needs the extra `rl`.

    Args:
        game: One of `sim.GAMES`, or the folder of your own.
        players: Who plays the seats that are not agents: one for each side, or one for all.
        seats: The agents' seats, if `players` are named: one or a list. By default, seat 0.
        episode: What a game is: a lone first "deal", or a whole "match".
        reward: Each deal's "worth" to the side, as in advice; its "score"; or the share of the "win".
        rules: A preset, a TOML file or a mapping of options; or a list of these, applied in order.
        seed: For the cards, until `reset` is given another. By default the first `reset` draws one at random.
        render_mode: "ansi" or "human".

    >>> env = pettingzoo_env("kanpai")
    >>> env.reset(seed=1)
    >>> env.legal_moves()
    {36: 'draw', 37: 'take'}
    """
    if not find_spec("pettingzoo"):
        raise InputError("PettingZoo is not installed. Get it with: pip install 'tefuda[rl]'")
    from pettingzoo.utils import OrderEnforcingWrapper

    from .aec import CardsEnv

    mode = render_mode and look_up("render mode", render_mode, ("ansi", "human"))
    batch = batched_env(
        game, 1, players=players, seats=seats, episode=episode, reward=reward, rules=rules, seed=seed
    )
    return OrderEnforcingWrapper(CardsEnv(batch, mode))
