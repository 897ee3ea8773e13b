"""Running every check on a game."""

from collections.abc import Callable, Iterator
from dataclasses import dataclass, replace
from typing import Any

from ..core.game import Game
from ..core.rules import RulesLike
from ..errors import InputError
from ..kernel.lanes.players import ON_TRIAL, allow_lanes, lane_width
from ..mistakes.games import in_own_words
from ..progress import SilentProgress, watching
from ..text.values import Setting
from ..text.wording import spell_all
from . import batches, beliefs, chances, features, hidden_information, positions, proofs, rules
from .tables import ConformanceError

Check = Callable[[Game, RulesLike], int]
SHORT_RANGE = 3  # an option with no more values than this is checked at each

# Each of these files states something about the rules, which a change to them can make false.
CHECKS_OF_PARTS: dict[str, Check] = {
    "features": features.columns_agree_with_played_deals,
    "sampling": rules.search_worlds_fit_the_view,
    "beliefs": beliefs.beliefs_are_no_worse_than_even_dealing,
    "claims": proofs.proofs_hold_when_played_out,
    "double_dummy": proofs.the_solver_agrees_with_full_search,
    "positions": positions.real_positions_are_read_back,
    "chances": chances.match_chances_come_true,
}
# Those that step through a deal come first: they can stop one that would never end.
CHECKS: tuple[Check, ...] = (
    rules.cards_are_conserved,
    rules.only_listed_choices_are_allowed,
    rules.records_replay,
    hidden_information.a_seat_cannot_tell_hidden_cards_apart,
    batches.players_move_legally_and_scores_add_up,
    batches.batches_equal_play_step_by_step,
    batches.results_do_not_depend_on_threads_or_chunks,
    batches.cards_do_not_depend_on_the_players,
    rules.each_choice_has_its_own_action,
    *CHECKS_OF_PARTS.values(),
)
LANES: Check = batches.lanes_give_the_results_of_play_one_by_one


@dataclass(frozen=True)
class CheckResult:
    check: str
    result: str  # "passed", "failed" or "skipped"
    cases: int = 0
    reason: str = ""


def _numbers(option: Setting) -> range:
    return range(option.low, (option.high if option.high - option.low < SHORT_RANGE else option.low) + 1)


def variants(game: Game) -> Iterator[Any]:
    """Yield each preset, and each option alone at each of its other values (for a long range, its least)."""
    yield from ["default", *game.presets]
    for option in game.options:
        values = [True, False] if isinstance(option.default, bool) else option.choices or _numbers(option)
        yield from ({option.name: value} for value in values if value != option.default)


def _words(check: Check) -> str:
    return check.__name__.replace("_", " ")


def on_trial(game: Game) -> Game:
    """Return the game with all its parts in use, so that they can be tested."""
    return replace(game, has_other_rules=False)


def run_check(check: Check, game: Game) -> CheckResult:
    """Run one check under every variant of the rules."""
    name, cases = _words(check), 0
    for variant in variants(game):
        try:
            with watching(SilentProgress()):
                cases += check(game, variant)
        except Exception as error:
            is_worded = isinstance(error, ConformanceError | InputError)
            reason = str(error if is_worded else in_own_words(error, game.folder))
            if variant != "default":
                reason = f"Under {variant if isinstance(variant, str) else spell_all(variant)}: {reason}"
            # A game need not be written for lanes, but if it runs in them it must be right.
            return CheckResult(
                name, "skipped" if check is LANES and not is_worded else "failed", cases, reason
            )
    return CheckResult(name, "passed", cases) if cases else CheckResult(name, "skipped", 0, "Nothing to try.")


def _try_lanes(game: Game) -> CheckResult:
    if not lane_width():
        return CheckResult(_words(LANES), "skipped", reason="Lanes are off, or need AVX2.")
    ON_TRIAL.add(game.name)
    try:
        outcome = run_check(LANES, game)
    finally:
        ON_TRIAL.discard(game.name)
    if outcome.result == "passed":
        allow_lanes(game.name)
    return outcome


def check_game(game: Game) -> Iterator[CheckResult]:
    """Run each check under every variant, up to the first failure. A game that passes may use lanes."""
    game = on_trial(game)
    for check in CHECKS:
        yield (outcome := run_check(check, game))
        if outcome.result == "failed":
            return
    yield _try_lanes(game)
