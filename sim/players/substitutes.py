"""Substitutes for everyday Python that numba lacks, or has only for code that may allocate."""

from typing import Any

from numba.core import ir
from numba.core.compiler_machinery import FunctionPass, register_pass
from numba.core.ir_utils import build_definitions, get_definition, guard

from ..kernel.jit import kernel


@kernel
def _any(items: Any) -> bool:
    for item in items:  # noqa: SIM110
        if item:
            return True
    return False


@kernel
def _all(items: Any) -> bool:
    for item in items:  # noqa: SIM110
        if not item:
            return False
    return True


@kernel
def _first_best(items: Any, key: Any, highest: bool) -> Any:
    found = False
    for item in items:
        worth = key(item)
        if not found:
            found, best, best_worth = True, item, worth
        elif worth > best_worth if highest else worth < best_worth:
            best, best_worth = item, worth
    if not found:
        raise ValueError("there is nothing to choose from")
    return best


@kernel
def _itself(item: Any) -> Any:
    return item


@kernel
def _min(items: Any, key: Any) -> Any:
    return _first_best(items, key, False)


@kernel
def _max(items: Any, key: Any) -> Any:
    return _first_best(items, key, True)


@kernel
def _second(pair: Any) -> Any:
    return pair[1]


BUILTINS = {"any": _any, "all": _all}
WITH_A_KEY = {min: _min, max: _max}
ARRAY_METHODS = {
    "any": kernel(lambda array: _any(array.flat)),
    "all": kernel(lambda array: _all(array.flat)),
    "min": kernel(lambda array: _min(array.flat, _itself)),
    "max": kernel(lambda array: _max(array.flat, _itself)),
    "argmin": kernel(lambda array: _min(enumerate(array.flat), _second)[0]),
    "argmax": kernel(lambda array: _max(enumerate(array.flat), _second)[0]),
}


def _substitute(call: ir.Expr, callee: Any) -> tuple[Any, list[ir.Var]] | None:
    """Return the function to call instead, and the values for its first parameter."""
    if isinstance(callee, ir.Expr) and callee.op == "getattr":
        if callee.attr in ARRAY_METHODS and not (call.args or call.kws):
            return ARRAY_METHODS[callee.attr], [callee.value]
    elif isinstance(callee, ir.Global | ir.FreeVar) and call.args and list(dict(call.kws)) == ["key"]:
        return (WITH_A_KEY[callee.value], call.args) if callee.value in (min, max) else None
    return None


@register_pass(mutates_CFG=False, analysis_only=False)
class Substitutions(FunctionPass):
    """A pass that turns lists into tuples, and redirects array methods and calls with `key`."""

    _name = "tefuda_substitutes"

    def __init__(self) -> None:
        super().__init__()

    def run_pass(self, state: Any) -> bool:
        for block in state.func_ir.blocks.values():
            for step in list(block.find_insts(ir.Assign)):
                if isinstance(value := step.value, ir.Expr):
                    if value.op == "build_list" and value.items:  # as in `for suit in [CLUBS, HEARTS]`
                        step.value = ir.Expr.build_tuple(value.items, step.loc)
                    elif value.op == "call" and not value.vararg:
                        self._redirect(block, step, guard(get_definition, state.func_ir, value.func))
        state.func_ir._definitions = build_definitions(state.func_ir.blocks)
        return True

    def _redirect(self, block: ir.Block, step: ir.Assign, callee: Any) -> None:
        def stored(value: Any) -> ir.Var:
            target = block.scope.redefine("$substitute", step.loc)
            block.body.insert([*map(id, block.body)].index(id(step)), ir.Assign(value, target, step.loc))
            return target

        if found := _substitute(step.value, callee):
            function, values = found
            items = values[0] if len(values) == 1 else stored(ir.Expr.build_tuple(values, step.loc))
            name = stored(ir.Global(function.__name__, function, step.loc))
            step.value = ir.Expr.call(name, [items], step.value.kws, step.loc)
