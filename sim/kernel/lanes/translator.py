"""From a kernel function's source to vector code. Calls are inlined, and loops of a known length unrolled."""

import ast
import inspect
import operator
import textwrap
from collections import ChainMap
from collections.abc import Callable, Sequence
from functools import cache
from typing import Any

import numba as nb
import numpy as np

from ..verbs import VERBS, given_for
from .flow import RESULT, Flow
from .forms import FORMS, look_up
from .memory import Change, Stored
from .vectors import Mask, Value, Vectors, is_flag, varies

OPERATORS: dict[type, Any] = {
    ast.Add: operator.add,
    ast.Sub: operator.sub,
    ast.Mult: operator.mul,
    ast.FloorDiv: operator.floordiv,
    ast.Mod: operator.mod,  # of constants
    ast.LShift: operator.lshift,
    ast.RShift: operator.rshift,
    ast.BitAnd: operator.and_,
    ast.BitOr: operator.or_,
    ast.BitXor: operator.xor,
    ast.Eq: operator.eq,
    ast.NotEq: operator.ne,
    ast.Lt: operator.lt,
    ast.LtE: operator.le,
    ast.Gt: operator.gt,
    ast.GtE: operator.ge,
}


@cache
def _definition(function: Any) -> ast.FunctionDef:
    source = getattr(function, "source", "") or inspect.getsource(function)  # a generated one has no file
    return ast.parse(textwrap.dedent(source)).body[0]  # type: ignore[return-value]


def _assigned_in(node: ast.AST) -> list[str]:
    names = (one for one in ast.walk(node) if isinstance(one, ast.Name) and isinstance(one.ctx, ast.Store))
    return sorted({name.id for name in names})


def call(vectors: Vectors, mask: Mask, function: Any, *arguments: Any) -> Value:
    """Write a call of the function, for the lanes of the mask."""
    if function in FORMS:
        return FORMS[function](vectors, mask, *arguments)
    if function in VERBS:
        function = given_for(function, nb.from_dtype(arguments[0].dtype))
    function = getattr(function, "in_lanes", function)
    definition = _definition(function)
    parameters = dict(zip((parameter.arg for parameter in definition.args.args), arguments, strict=True))
    translator = _Translator(function, Flow(vectors, mask, parameters))
    translator.block(definition.body)
    return translator.flow.variables.get(RESULT)


class _Translator:
    def __init__(self, function: Any, flow: Flow) -> None:
        self.function, self.flow, self.vectors = function, flow, flow.vectors
        self.outside = ChainMap(function.__globals__, function.__builtins__)

    def _refusal(self, node: Any) -> SyntaxError:
        return SyntaxError(f"In lanes, {self.function.__name__} cannot say: {ast.unparse(node)}")

    def block(self, statements: Sequence[ast.stmt]) -> None:
        flow, mask = self.flow, self.flow.mask
        for place, statement in enumerate(statements):
            if flow.mask is False:
                return
            if flow.mask is not mask:  # some lanes have returned
                flow.mask = flow.unless_idle(flow.mask, lambda rest=statements[place:]: self.block(rest))  # type: ignore[misc]
                return
            self._run(statement)

    def _run(self, statement: ast.stmt) -> None:
        flow = self.flow
        match statement:
            case ast.Expr(value):
                self.value(value)
            case ast.Return(value):
                flow.finish(value and self.value(value))
            case ast.Assign(targets, value):
                result = self.value(value)
                for target in targets:
                    self._assign(target, result)
            case ast.AugAssign(target, sign, value):
                other = self.value(value)
                self._change(target, lambda old: self.vectors.apply(OPERATORS[type(sign)], old, other))
            case ast.If(test, yes, no):
                flow.branch(self._truth(test), lambda: self.block(yes), lambda: self.block(no))
            case ast.While(test, body, []):
                flow.loop(_assigned_in(statement), lambda: self._truth(test), lambda: self.block(body))
            case ast.For(ast.Name(name), ast.Call(ast.Name("range"), [*limits]), body, []) if len(limits) < 3:
                self._count(name, [0, *map(self.value, limits)][-2:], body, _assigned_in(statement))
            case _:
                raise self._refusal(statement)

    def _count(self, name: str, limits: list[Value], body: list[ast.stmt], changed: list[str]) -> None:
        flow, apply, (start, stop) = self.flow, self.vectors.apply, limits
        if not varies(start, stop):
            for number in range(start, stop):
                flow.variables[name] = number
                self.block(body)
            flow.variables.pop(name, None)
            return

        def turn() -> None:
            self.block(body)
            flow.variables[name] = apply(operator.add, flow.variables[name], 1)

        flow.variables[name] = start
        flow.loop(changed, lambda: apply(operator.lt, flow.variables[name], stop), turn)
        del flow.variables[name]

    def _assign(self, target: ast.expr, value: Value) -> None:
        match target:
            case ast.Tuple(parts):
                for part, item in zip(parts, value, strict=True):
                    self._assign(part, item)
            case ast.Name(name):
                self.flow.assign(name, value)
            case _:
                self._change(target, lambda _old: value)

    def _change(self, target: ast.expr, change: Change) -> None:
        match target:
            case ast.Name(name):
                self.flow.assign(name, change(self.flow.variables[name]))
            case ast.Attribute(record, name):
                self.value(record).field(name).write(self.flow.mask, change)
            case ast.Subscript(array, place):
                self.value(array).write_at(self.value(place), self.flow.mask, change)
            case _:
                raise self._refusal(target)

    def _chosen(self, condition: Value, yes: Callable[[], Value], no: Callable[[], Value]) -> Value:
        """Return `yes()` or `no()` by the condition. Each is worked out only in its own lanes."""
        flow, name = self.flow, f"choice {id(yes)}"
        flow.branch(condition, lambda: flow.assign(name, yes()), lambda: flow.assign(name, no()))
        return flow.variables.pop(name)

    def _joined(self, sign: ast.boolop, parts: list[ast.expr], read: Callable[[ast.expr], Value]) -> Value:
        first = read(parts[0])
        if len(parts) == 1:
            return first
        goes_on = self.vectors.truth(first) if isinstance(sign, ast.And) else self.vectors.negated(first)
        return self._chosen(goes_on, lambda: self._joined(sign, parts[1:], read), lambda: first)

    def _truth(self, node: ast.expr) -> Mask:
        if isinstance(node, ast.BoolOp):
            return self._joined(node.op, node.values, self._truth)
        return self.vectors.truth(self.value(node))

    def _item(self, items: Stored | np.ndarray | tuple[Value, ...], place: Value) -> Value:
        if isinstance(items, Stored):
            return items.read_at(place)
        if isinstance(items, np.ndarray):
            return look_up(self.vectors, items, place)
        return self.vectors.choose(place, [*items]) if varies(place) else items[place]

    def value(self, node: ast.expr) -> Any:
        vectors, value = self.vectors, self.value
        match node:
            case ast.Constant(constant):
                return constant
            case ast.Name(name):
                return self.flow.variables[name] if name in self.flow.variables else self.outside[name]
            case ast.Tuple(parts):
                return tuple(map(value, parts))
            case ast.Attribute(record, name):
                return value(record).field(name).read()
            case ast.Subscript(items, place):
                return self._item(value(items), value(place))
            case ast.BinOp(left, sign, right) | ast.Compare(left, [sign], [right]):
                return vectors.apply(OPERATORS[type(sign)], value(left), value(right))
            case ast.UnaryOp(ast.USub(), operand):
                return vectors.apply(operator.sub, 0, value(operand))
            case ast.UnaryOp(ast.Invert(), operand):
                bits = value(operand)
                return vectors.apply(operator.xor, bits, True if is_flag(bits) else -1)  # as numba does
            case ast.UnaryOp(ast.Not(), operand):
                return vectors.negated(self._truth(operand))
            case ast.BoolOp(joiner, parts):
                return self._joined(joiner, parts, value)
            case ast.IfExp(test, yes, no):
                return self._chosen(self._truth(test), lambda: value(yes), lambda: value(no))
            case ast.Call(function, arguments, []):
                return call(vectors, self.flow.mask, value(function), *map(value, arguments))
        raise self._refusal(node)
