"""Whether a copy of a built-in game still has its rules, on which the rest of the copied code relies."""

import ast
from pathlib import Path

from ...kernel.cache import syntax_tree

BUILT_IN = Path(__file__).parent.parent
RULE_FILES = ("rules.py", "choices.py")


def _statements(file: Path) -> list[ast.stmt]:
    """Return a file's code without its docstrings, and without the imports that copying rewrites."""
    tree = syntax_tree(file.read_bytes() if file.is_file() else b"")
    return [node for node in tree.body if not _imports_package(node)]


def _imports_package(node: ast.stmt) -> bool:
    return isinstance(node, ast.ImportFrom) and (node.level > 1 or f"{node.module}".startswith("sim."))


def has_other_rules(folder: Path, like: str) -> bool:
    """Return whether a copy's rules, or any of its files that they import, differ from the original's."""
    names = list(RULE_FILES)
    for name in names:  # which grows
        ours, theirs = _statements(folder / name), _statements(BUILT_IN / like / name)
        if list(map(ast.dump, ours)) != list(map(ast.dump, theirs)):
            return True
        imports = (f"{node.module}.py" for node in ours if isinstance(node, ast.ImportFrom) and node.level)
        names += [file for file in imports if file not in names]
    return False


def is_as_copied(folder: Path, like: str, file: str, function: str) -> bool:
    """Return whether a function of a copy is still the original's."""
    ours, theirs = (
        [ast.dump(node) for node in _statements(home / file) if getattr(node, "name", "") == function]
        for home in (folder, BUILT_IN / like)
    )
    return ours == theirs
