"""How Python becomes machine code: `kernel` and `primitive` mark the parts, `compiled` builds a whole."""

from collections.abc import Callable, Iterator
from contextlib import contextmanager, nullcontext
from contextvars import ContextVar
from dataclasses import dataclass
from functools import cache, cached_property, partial
from types import FunctionType
from typing import Any, TypeVar

import llvmlite.binding as llvm
import numba as nb
import numpy as np
from llvmlite import ir
from numba.core.ccallback import CFunc
from numba.core.compiler_lock import global_compiler_lock
from numba.core.typing.templates import AbstractTemplate, infer_global, make_overload_template
from numba.extending import lower_builtin

from ..errors import InputError
from ..mistakes.games import reporting_errors
from ..progress import watcher
from .cache import OUTSIDE, CachedCode, collecting_seldom
from .parts import PartCompiler
from .passes import KernelCompiler

F = TypeVar("F", bound=Callable[..., Any])

# Nothing allocates in a deal, so numba's reference counting is switched off.
OPTIONS = {"error_model": "numpy", "forceinline": True, "_nrt": False}


class _KernelPartCompiler(PartCompiler, KernelCompiler):
    pass


PART_OPTIONS = OPTIONS | {"pipeline_class": _KernelPartCompiler, "no_cfunc_wrapper": True}


@cache
def _part(_arguments: Any, function: Any) -> Any:
    """Return a dispatcher for one list of types. With several, numba would try to convert between them."""
    options = PART_OPTIONS | {"forceinline": not hasattr(function, "is_outlined")}
    return nb.njit(no_cpython_wrapper=True, **options)(function)


def compile_calls(function: Any, choose: Callable[..., Any]) -> None:
    """Compile calls of `function` as calls of the part that `choose` returns for the arguments' types."""
    usual: Any = make_overload_template(function, choose, {}, strict=False, inline="never")

    # numba's `overload` would compile a part again for each name it goes by, and each kind of caller.
    class Typing(usual):
        def _build_impl(self, key: Any, args: Any, named: Any) -> Any:
            self._get_jit_decorator = lambda: lambda: partial(_part, (tuple(args), *named.items()))
            return super()._build_impl(key, args, named)

    infer_global(function, nb.types.Function(Typing))


def kernel(function: F) -> F:
    """Let compiled code call this function, inlined. From Python it stays the plain function."""
    compile_calls(function, lambda *_args, **_named: function)
    return function


def outlined(function: F) -> F:
    """Do as `kernel` does, but let a large function's callers share one copy, which is quicker to compile."""
    vars(function)["is_outlined"] = True
    return kernel(function)


def in_lanes(function: Any) -> Callable[[F], F]:
    """Give a function another body for lanes, where its own would be slow or cannot run."""

    def attach(body: F) -> F:
        function.in_lanes = body
        return body

    return attach


def unaliased_view(function: Any) -> Any:
    """Promise that a C function reaches its view by no other pointer. LLVM then lifts reads out of loops."""
    function.has_unaliased_view = True
    return function


def primitive(emit: Callable[..., Any]) -> Callable[[F], F]:
    """Compile a function of integers as the LLVM code that `emit` writes. Its body is what Python runs."""

    def attach(function: F) -> F:
        class Typing(AbstractTemplate):
            key = staticmethod(function)

            def generic(self, args: tuple[Any, ...], keywords: dict[str, Any]) -> Any:
                whole = all(isinstance(arg, nb.types.Integer | nb.types.Boolean) for arg in args)
                fits = len(args) == function.__code__.co_argcount and not keywords
                return nb.int64(*[nb.int64] * len(args)) if whole and fits else None

        infer_global(function, nb.types.Function(Typing))
        lower_builtin(function, nb.types.VarArg(nb.int64))(
            lambda context, builder, _signature, args: emit(context, builder, *args)
        )
        return function

    return attach


def _renamed(function: Any, name: str) -> FunctionType:
    # numba's symbol names are unique only within one process, and stored code comes from many.
    copy = FunctionType(
        function.__code__,
        function.__globals__,
        function.__name__,
        function.__defaults__,
        function.__closure__,
    )
    copy.__qualname__, copy.__dict__ = name, function.__dict__
    return copy


# For a game's state, working this out takes milliseconds.
_numba_type: Callable[..., Any] = cache(nb.from_dtype)


@cache
def _array_type(dtype: np.dtype, dimensions: int) -> Any:
    return nb.types.Array(_numba_type(dtype), dimensions, "C")


def _type_of(value: Any) -> Any:
    if isinstance(value, np.ndarray) and value.flags.carray:
        return _array_type(value.dtype, value.ndim)
    return nb.typeof(value)


def _write_c_entry(context: Any, unaliased: bool, library: Any, function: Any, *_unused: Any) -> None:
    module = context.create_module("c_entry")
    kinds = [context.get_value_type(kind) for kind in function.argtypes]
    entry = ir.Function(module, ir.FunctionType(ir.IntType(64), kinds), function.llvm_cfunc_wrapper_name)
    if unaliased:
        entry.args[0].add_attribute("noalias")
    builder = ir.IRBuilder(entry.append_basic_block())
    status, result = context.call_internal_no_propagate(
        builder, function, nb.int64(*function.argtypes), entry.args
    )
    builder.ret(builder.select(status.is_error, result.type(0), result))
    library.add_ir_module(module)
    # Only the entry is ever called, so LLVM need not optimise and emit the body a second time.
    library.get_function(function.mangled_name).linkage = "internal"


class _CFunctionCompiler(KernelCompiler):
    """numba's own C entry makes a second call, and prints exceptions. This one inlines, and returns 0."""

    def define_pipelines(self) -> Any:
        context = self.state.targetctx  # a copy made for this one function
        unaliased = hasattr(self.state.func_id.func, "has_unaliased_view")
        context.create_cfunc_wrapper = partial(_write_c_entry, context, unaliased)
        return super().define_pipelines()


@contextmanager
def _keeping_conditional_moves() -> Iterator[None]:
    """Stop LLVM from turning `min` and `max` in a loop into branches, which cards make hard to predict.

    The switch holds for the whole process, so it is put back for other numba code.
    """
    llvm.set_option("", "-x86-cmov-converter=false")
    try:
        yield
    finally:
        llvm.set_option("", "-x86-cmov-converter=true")


@dataclass(frozen=True)
class Whole:
    """A function with the types of its arguments: what is compiled, and stored, in one piece."""

    function: Any
    game: str
    types: tuple[Any, ...]
    is_for_c: bool = False
    salt: str = ""

    @classmethod
    def like(cls, function: Any, game: str, *examples: Any) -> "Whole":
        return cls(function, game, tuple(map(_type_of, examples)))

    @cached_property
    def stored(self) -> CachedCode:
        if nb.config.DISABLE_JIT:
            raise InputError("NUMBA_DISABLE_JIT is set, but the games can only be played compiled. Unset it.")
        return CachedCode(self.function, self.game, self.types, self.salt)

    @property
    def is_compiled(self) -> bool:
        return self in _LOADED or self.stored.exists()

    def _build(self) -> Any:
        function = _renamed(self.function, self.stored.name)
        if self.is_for_c:
            callback: Any = CFunc(function, (self.types, nb.int64), {}, dict(OPTIONS), _CFunctionCompiler)
            callback._cache = self.stored
            callback.compile()
            return callback
        jit = nb.njit(nogil=True, no_cfunc_wrapper=True, pipeline_class=KernelCompiler, **OPTIONS)
        dispatcher = jit(function)
        dispatcher._cache = self.stored
        dispatcher.compile(self.types)
        dispatcher.disable_compile()
        return dispatcher

    def load(self) -> Any:
        """Return the machine code, which is compiled now unless it is stored."""
        if (code := _LOADED.get(self)) is not None:  # every chunk asks, and the lock is slow
            return code
        with global_compiler_lock:
            if self not in _LOADED:
                with (
                    nullcontext() if self.is_compiled else watcher().compiling_part(self.game),
                    reporting_errors(self.function, self.types, OUTSIDE.get(self.game)),
                    collecting_seldom(),
                    _keeping_conditional_moves(),
                ):
                    _LOADED[self] = self._build()
            return _LOADED[self]


_LOADED: dict[Whole, Any] = {}
_LOADER: ContextVar[Callable[[Whole], Any]] = ContextVar("loader", default=Whole.load)


@contextmanager
def loading_with(loader: Callable[[Whole], Any]) -> Iterator[None]:
    """Within the block, call this in place of `Whole.load`."""
    token = _LOADER.set(loader)
    try:
        yield
    finally:
        _LOADER.reset(token)


def compiled(function: F, game: str, *examples: Any) -> F:
    """Return `function` as machine code that releases the GIL, for arguments of the examples' types."""
    return _LOADER.get()(Whole.like(function, game, *examples))


def call_compiled(function: Callable[..., Any], game: str, *arguments: Any) -> Any:
    return compiled(function, game, *arguments)(*arguments)


def address_of(function: Any, game: str, *parameters: np.dtype | type[int], salt: str = "") -> int:
    """Return the address of `function`, compiled as a C function of records and integers.

    It returns an integer, which is 0 if it raises.
    `salt` must change whenever code or data that it uses, outside this package's source, does.
    """
    types = tuple(nb.int64 if kind is int else _numba_type(kind) for kind in parameters)
    return _LOADER.get()(Whole(function, game, types, True, salt)).address
