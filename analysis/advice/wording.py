"""The sentences of advice, made from its ranked options."""

from collections.abc import Sequence
from decimal import Decimal
from typing import Any

from sim.core import Game, Table
from sim.notation import Position, spell_score
from sim.text import counted, sentences, spell_list

from ..stats.intervals import Estimate
from .choice import Choice
from .guarantees import Outcome
from .options import Option
from .reason_words import OUTCOME_WORDS

MAX_NAMED = 4
FEW_WORLDS = 200  # with fewer, chance can explain even a large gap


def figure(estimate: Estimate, sign: bool = False) -> str:
    """Return an estimate as text, with its interval unless it is exact."""
    if estimate.margin:
        return estimate.text(sign)
    return f"{estimate.mean:{'+' if sign and estimate.mean else ''}g}"


def chance(estimate: Estimate) -> str:
    return estimate.percent() if estimate.margin else f"{100 * estimate.mean:.3g}%"


def goal_words(table: Table) -> str:
    """Return a sentence on how the match stands, for a table that holds the match's score."""
    model, side = table.game.match(table.rules, tuple(table.total)), table.seat % len(table.total)
    left = model.deals_left(table.view)
    when = (
        ""
        if not model.rounds
        else f", with {counted(left, 'deal')} after this one"
        if left
        else ", in the last deal"
    )
    return (
        f"The goal is the match. The score is {spell_score(table.total)}{when}, and side {side} is to move."
    )


def _decided_words(options: Sequence[Option]) -> str:
    ends = {end for option in options if option.win for end in (option.win.low, option.win.high)}
    if len(options) < 2 or ends not in ({0}, {1}):
        return ""
    return f"The match is {'won' if 1 in ends else 'lost'} whatever you do, so only the deal counts."


def _loss_words(option: Option, unit: str, amount: float) -> str:
    """Return an amount of what an option loses, to two digits. The table has its interval."""
    is_chance = option.loss is option.win_gap
    digits = f"{Decimal(f'{amount * (100 if is_chance else 1):.2g}'):f}"
    return (
        f"{digits}% in winning chances"
        if is_chance
        else f"{digits} {unit.removesuffix('s' * (digits == '1'))}"
    )


def capitalised(words: str) -> str:
    return words[:1].upper() + words[1:]


def _named(options: Sequence[Option], game: Game) -> str:
    """Return a list of moves, such as "discard 4K/5K, 8K or 2K"."""
    verbs = [game.notation.move_parts(_moves(option, game)[0])[0] for option in options]
    names = [
        option.move.removeprefix(f"{verb} " * (verb == before))
        for option, verb, before in zip(options, verbs, ["", *verbs], strict=False)
    ]
    if len(names) > MAX_NAMED:
        names[MAX_NAMED - 1 :] = [f"{len(names) - MAX_NAMED + 1} others"]
    return spell_list(names, "or")


def _moves(option: Option, game: Game) -> list[int]:
    return list(map(game.notation.read_move, option.equal or [option.move]))


def action_words(choice: Choice, position: Position) -> str:
    """Return the instruction, such as "Play 7S or 8S". It opens with the best move."""
    game = position.table.game
    moves = _moves(choice.best, game)
    verb, cards = game.notation.move_parts(moves[0])
    if choice.class_name:
        cards = f"{cards}, or any other {choice.class_name}"
    elif len(moves) > 1:
        cards = spell_list([game.notation.move_parts(move)[1] for move in moves], "or")
    own = game.reasons.instruction(position.known, moves[0]).replace("{}", cards)
    words = own or capitalised(f"{verb or 'play'} {cards}".strip())
    return f"{words}; do not {choice.warning}" if choice.warning else words


def reason_sentence(choice: Choice, game: Game) -> str:
    """Return why the best move is the best, or "" if there is nothing to say."""
    verb, cards = game.notation.move_parts(_moves(choice.best, game)[0])
    subject = "That" if not choice.class_name else f"Choosing {cards}" if verb else cards
    return choice.best.reason and f"{subject} {choice.best.reason}."


def _near_words(choice: Choice, game: Game) -> str:
    near = choice.near
    if not (near or choice.rest):
        return "The moves are all equal." if choice.best.equal else "It is the only move."
    if near and choice.best.certain:
        return (
            f"Just as sure: {_named(near, game)}."
            if choice.rest
            else "It hardly matters: no move does worse."
        )
    if choice.hardly_matters:
        worst = max(near, key=lambda option: (option.loss is option.win_gap, option.loss.high))
        if not any(option.loss.mean or option.loss.error for option in near):
            return "It hardly matters: every move gave the same results."
        return f"It hardly matters: no move loses more than {_loss_words(worst, game.unit, worst.loss.high)}."
    if not near or choice.class_name:
        return ""
    if choice.best.value.n < FEW_WORLDS:
        return f"So few dealings do not rule out {_named(near, game)}."
    loss = near[-1].loss.mean
    within = f", within about {_loss_words(near[-1], game.unit, loss)}" if loss > 0 else ""
    if len(near) > MAX_NAMED and not choice.rest:
        return f"Any other move is nearly as good{within}."
    return f"Nearly as good: {_named(near, game)}{within}."


def _rest_words(choice: Choice, game: Game) -> str:
    """Return what the best of the poorer moves loses, and which moves are fatal."""
    doomed = [option for option in choice.rest if option.loses_match]
    warning = doomed and f"Avoid {_named(doomed, game)}: that {OUTCOME_WORDS[Outcome.LOSES_MATCH]}."
    if not (rival := next((one for one in choice.rest if one.loss.low > 0 and not one.loses_match), None)):
        return sentences(warning)
    name = capitalised(rival.move)
    if rival is choice.rest[0] and choice.rest[1:]:
        name = f"The {'best of the rest' if choice.near else 'next best'}, {rival.move},"
    about = "about " if rival.loss.margin else ""
    return sentences(f"{name} loses {about}{_loss_words(rival, game.unit, rival.loss.mean)}.", warning)


def verdict(choice: Choice, position: Position) -> str:
    """Return the advice: the move to make, why, and how the others compare."""
    game, options = position.table.game, [choice.best, *choice.near, *choice.rest]
    return sentences(
        f"{action_words(choice, position)}.",
        reason_sentence(choice, game),
        _near_words(choice, game),
        _rest_words(choice, game),
        _decided_words(options),
    )


def chart_rows(options: Sequence[Option]) -> list[dict[str, Any]]:
    """Return each option's figure by the goal, with its mean and interval placed on a scale of 0 to 100."""
    figures = [option.win or option.value for option in options]
    least, most = min(one.low for one in figures), max(one.high for one in figures)
    return [
        {
            end: round(100 * (getattr(one, end) - least) / (most - least or 1), 1)
            for end in ("low", "mean", "high")
        }
        | {"move": option.move, "reason": option.reason, "colour": "#0072b2" if option.close else "#8a9099"}
        | {"figure": chance(one) if option.win else figure(one, sign=True)}
        for option, one in zip(options, figures, strict=True)
    ]
