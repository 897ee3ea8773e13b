"""Whether a copy of a built-in game still has its rules, on which the rest of the copied code relies."""

import ast
from collections.abc import Iterable, Iterator, Sequence
from functools import cache
from importlib import import_module
from inspect import signature
from pathlib import Path

from ...core.game import Game, Strategy, Tip, under
from ...core.rules import Rules
from ...errors import located, look_up
from ...kernel.cache import syntax_tree
from ...text.shell import readable
from .books import Book, the_book
from .tips import Kernel, TippedPlayer

BUILT_IN = Path(__file__).parent.parent
RULE_FILES = ("rules.py", "choices.py")
# What restates the rules where no test can confirm it: whole files, and functions of notation.py.
UNTESTED_FILES = ("effects", "reasons", "fast_play")
UNTESTED_NOTATION = ("are_equal", "why_illegal", "events", "reminder", "outcome")
EXPLANATIONS = "explanations"  # of a sheet: why each rule works, and what its terms mean


@cache
def _parsed(source: bytes) -> list[ast.stmt]:
    return [node for node in syntax_tree(source).body if not _imports_package(node)]


def _statements(file: Path) -> list[ast.stmt]:
    """Return a file's code without its docstrings, and without the imports that copying rewrites."""
    return _parsed(file.read_bytes() if file.is_file() else b"")


def _imports_package(node: ast.stmt) -> bool:
    return isinstance(node, ast.ImportFrom) and (node.level > 1 or f"{node.module}".startswith("sim."))


def has_other_rules(folder: Path, like: str) -> bool:
    """Return whether a copy's rules, or any of its files that they import, differ from the original's."""
    names = list(RULE_FILES)
    for name in names:  # which grows
        if not _is_as_copied(folder, like, name):
            return True
        nodes = _statements(folder / name)
        imports = (f"{node.module}.py" for node in nodes if isinstance(node, ast.ImportFrom) and node.level)
        names += [file for file in imports if file not in names]
    return False


def _is_as_copied(folder: Path, like: str, file: str, function: str = "") -> bool:
    """Return whether a file of a copy, or one of its functions, is still the original's."""
    ours, theirs = (
        [ast.dump(node) for node in _statements(home / file) if function in ("", getattr(node, "name", ""))]
        for home in (folder, BUILT_IN / like)
    )
    return ours == theirs


def unconfirmed(
    folder: Path, like: str, strategies: Iterable[Strategy], confirmed: str | Sequence[str]
) -> frozenset[str]:
    """Return the untested parts and the tips' switches that a copy's author has not edited or confirmed."""
    switches = [tip.switch for one in strategies for tip in one.tips]
    left = {
        *(part for part in UNTESTED_FILES if _is_as_copied(folder, like, f"{part}.py")),
        *(name for name in UNTESTED_NOTATION if _is_as_copied(folder, like, "notation.py", name)),
        EXPLANATIONS,
        *switches,
    }
    known = [*UNTESTED_FILES, *UNTESTED_NOTATION, EXPLANATIONS, *switches]
    with located(readable(folder / "__init__.py")):
        names = [confirmed] if isinstance(confirmed, str) else confirmed
        return frozenset(left - {look_up("name", name, known, "in `confirmed`") for name in names})


@cache
def _names(node: ast.AST, use: type[ast.expr_context]) -> set[str]:
    return {one.id for one in ast.walk(node) if isinstance(one, ast.Name) and isinstance(one.ctx, use)}


def _reached(folder: Path, functions: Iterable[Kernel]) -> set[str]:
    """Return the code of the functions with these names, and all of the game's that they use."""
    code, todo = set(), [(one.__module__.rpartition(".")[2], one.__name__) for one in functions]
    for module, name in todo:  # which grows
        used: set[tuple[str, str]] = set()
        # A field that is added to the state changes no function, though each names the view's class.
        for node in () if module == "state" else _statements(folder / f"{module}.py"):
            if isinstance(node, ast.ImportFrom) and node.level:
                imported = [one.name for one in node.names if name in (one.asname or one.name, "*")]
                used |= {(node.module, one) if node.module else (one, "*") for one in imported}
            elif name == "*" or name in ({node.name} if hasattr(node, "name") else _names(node, ast.Store)):
                code.add(ast.dump(node))
                used |= {(module, one) for one in _names(node, ast.Load)}
        todo += used.difference(todo)
    return code


def _kernels(player: TippedPlayer, tip: Tip) -> Iterator[Kernel]:
    """Yield the functions by which a tip acts."""
    yield from (one.applies for one in player.checklists if tip in one.tips)
    for step in filter(None, (tip.choose, tip.narrow, tip.only_if)):
        yield step
        yield from (finds for fact, finds in player.facts if fact in signature(step).parameters)


def _original(game: Game) -> Game:
    return import_module(f"..{game.like}", __package__).GAME


def _is_same_code(game: Game, *functions: Kernel) -> bool:
    return _reached(game.folder, functions) == _reached(_original(game).folder, functions)


def outdated_tips(game: Game, player: Strategy) -> list[Tip]:
    """Return the tips of a copy's player whose words may be true only under the original's rules.

    Play measures a tip's code. An inherited sentence says what that code does only if the code is as it was,
    with all of the rules that it asks, and if the sentence does not itself read the options.
    """
    if not (game.unconfirmed and isinstance(player, TippedPlayer)):
        return []
    said = {tip.switch: tip.sentence for one in _original(game).strategies for tip in one.tips}

    def is_outdated(tip: Tip) -> bool:
        if callable(tip.sentence):
            return _is_same_code(game, tip.sentence)
        return tip.sentence == said.get(tip.switch) and not _is_same_code(game, *_kernels(player, tip))

    doubted = (tip for tip in player.tips if tip.switch in game.unconfirmed)
    return [tip for tip in doubted if tip.is_fitted or is_outdated(tip)]


def doubted_words(game: Game, book: Book, rules: Rules) -> set[str]:
    """Return the original's explanations that a copy's sheet must leave out.

    Why a rule works is reasoned from the original's rules. The terms and ties say what the code does.
    """
    if EXPLANATIONS not in game.unconfirmed:
        return set()
    original = the_book(_original(game))
    words = {tip.why for one in original.checklists for tip in one.tips}
    code = (kernel for one in book.checklists for tip in one.tips for kernel in _kernels(book, tip))
    if not _is_same_code(game, *code):
        rules = {option.name: option.default for option in _original(game).options} | rules
        words |= {under(rules, original.ties), *under(rules, original.terms).values()}
    return words
