"""Asking a question by name."""

import shlex
from dataclasses import replace

from sim.players import PlayersLike
from sim.rulesets import RulesLike, changed_rules, read_rules
from sim.spec import Fixed, make_spec, read_size
from sim.values import spell
from sim.workers import Workers

from .answer import Answer, Source
from .questions import Question, find_question
from .study import Study, match_length


def _usual_second_field(study: Study) -> str:
    return "heuristic" if study.spec.players[0].name == "greedy" else "greedy"


def with_source(
    answer: Answer, study: Study, name: str, title: str, words: list[str], command: str = ""
) -> Answer:
    """The answer, with an account of what was played. `words` follow the game in its command."""
    spec = study.spec
    line = [
        "tefuda",
        command or name,
        spec.game.name,
        *words,
        f"--{spec.units}",
        str(study.count),
        "--seed",
        str(spec.seed),
    ]
    for option, value in changed_rules(spec.game, spec.rules).items():
        line += ["--rule", f"{option}={spell(value)}"]
    players = study.players if command else ""
    return replace(
        answer,
        source=Source(
            spec.game.name, name, title, spec.rules, players, spec.seed, tuple(study.played), shlex.join(line)
        ),
    )


def _words(study: Study, question: Question, fixed: Fixed) -> list[str]:
    words = [question.name, "--players", study.players]
    if study.second_field != _usual_second_field(study):
        words += ["--second-field", study.second_field]
    for place, cards in (fixed or {}).items():
        words += ["--fix", f"{place}={' '.join(cards) if isinstance(cards, list | tuple) else cards}"]
    return words


def sized(study: Study, question: Question, size: tuple[int, bool] | None, quick: bool = False) -> Study:
    """The study at a size from `read_size`, or at the question's own: fewer matches where they are longer."""
    count, whole_match = size or (question.quick_size if quick else question.size, question.whole_match)
    study = replace(study, spec=replace(study.spec, whole_match=whole_match), count=count)
    if size or not (whole_match and changed_rules(study.game, study.rules)):
        return study
    usual = study.under(read_rules(study.game))
    return study.part(min(match_length(usual.spec) / match_length(study.spec), 1))


def _overruled(study: Study) -> str:
    """A sentence if the question had to change a rule that the user had set."""
    asked = changed_rules(study.game, study.rules)
    changes = (pair for played in study.played for pair in played.changes.items())
    needed = dict.fromkeys(f"{name}={spell(value)}" for name, value in changes if name in asked)
    return f" The question needs {' and '.join(needed)}, so some figures are for those rules." * bool(needed)


def answer_to(question: Question, study: Study, fixed: Fixed = None) -> Answer:
    study = replace(study, played=[])
    answer = question.answer(study.in_matches() if question.whole_match else study)
    answer = replace(answer, sentence=answer.sentence + _overruled(study))
    return with_source(answer, study, question.name, question.title, _words(study, question, fixed), "ask")


def make_study(
    game: str,
    players: PlayersLike = "heuristic",
    *,
    second_field: str | None = None,
    rules: RulesLike = None,
    seed: int | str = 0,
    fixed: Fixed = None,
    workers: Workers = None,
) -> Study:
    """A checked study that has no size yet."""
    study = Study(make_spec(game, players, rules=rules, seed=seed, fixed=fixed), 0, "", workers)
    study = replace(study, second_field=second_field or _usual_second_field(study))
    return replace(study, second_field=study.second().players)


def ask(
    game: str,
    question: str,
    players: PlayersLike = "heuristic",
    *,
    deals: int | str | None = None,
    matches: int | str | None = None,
    second_field: str | None = None,
    rules: RulesLike = None,
    seed: int | str = 0,
    fixed: Fixed = None,
    workers: Workers = None,
) -> Answer:
    """Answer one of the questions that `tefuda ask GAME` lists.

    Each has a default size. Given `deals`, a question about matches plays matches that hold about that many.
    Advice is checked with `second_field` in every seat: "greedy" by default. The rest is as in `simulate`.
    """
    study = make_study(
        game, players, second_field=second_field, rules=rules, seed=seed, fixed=fixed, workers=workers
    )
    found = find_question(study.game, question)
    size = None if deals is None and matches is None else read_size(deals, matches, 1)
    return answer_to(found, sized(study, found, size), fixed)
