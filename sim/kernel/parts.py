"""Compiling a kernel function that only ever runs as a part of its callers.

numba would optimise each one twice and make machine code of it, and then do the same for each of its callers.
That was half of all compiling. Here a part gets one quick pass, and the whole is optimised once.
"""

import re
from functools import cached_property, partial
from typing import Any

import llvmlite.binding as llvm
from numba import _dynfunc
from numba.core import cgutils, types
from numba.core.codegen import JITCodeLibrary
from numba.core.compiler import Compiler
from numba.core.imputils import user_function

from ..mistakes.games import recording_errors
from .cache import OUTSIDE


class _PartLibrary(JITCodeLibrary):
    def add_ir_module(self, module: Any) -> None:
        # numba promises LLVM that signed numbers never overflow, but hashes and masks must wrap round.
        for block in (block for function in module.functions for block in function.blocks):
            for instruction in block.instructions:
                if "nsw" in instruction.flags:
                    instruction.flags.remove("nsw")
        super().add_ir_module(module)

    def _optimize_functions(self, module: Any) -> None:
        module.data_layout = self._codegen._data_layout

    def _optimize_final_module(self) -> None:
        passes = llvm.create_new_module_pass_manager()
        passes.add_always_inliner_pass()
        passes.add_sroa_pass()
        passes.add_instruction_combine_pass()
        passes.add_simplify_cfg_pass()
        passes.run(self._final_module, self._codegen._pass_builder())

    def _finalize_final_module(self) -> None:
        self._finalize_dynamic_globals()
        self._finalized = True

    @cached_property
    def may_raise(self) -> bool:
        """Whether any function here can return a status other than 0."""
        self._ensure_finalized()
        return bool(re.search(r"ret i32 (?!0\n)", str(self._final_module)))


def _no_executable(library: Any, function: Any, environment: Any) -> Any:
    """Return a built-in function for numba to file the part under. It is never called."""
    return _dynfunc.make_function(function.lookup_module(), function.qualname, "", 0, environment, (library,))


def _insert_part(context: Any, key: Any, function: Any, libraries: Any) -> None:
    """Say how to call a part. Most cannot raise, and numba's test for that is longer than they are."""
    checked = user_function(function, libraries)

    def call(context: Any, builder: Any, signature: Any, args: Any) -> Any:
        # A result that may be None is told by the status too.
        if libraries[0].may_raise or isinstance(function.restype, types.optional):
            return checked(context, builder, signature, args)
        callee = context.declare_function(builder.module, function)
        result, no_error = (
            cgutils.alloca_once(builder, callee.args[0].type.pointee),
            callee.args[1].type(None),
        )
        values = context.get_arg_packer(function.argtypes).as_arguments(builder, args)
        builder.call(callee, [result, no_error, *values])
        return context.get_returned_value(builder, function.restype, builder.load(result))

    vars(call).update(vars(checked))
    context._defns[key].append(call, function.argtypes)


class PartCompiler(Compiler):
    def define_pipelines(self) -> Any:
        context = self.state.targetctx  # a copy made for this one function
        context.get_executable = _no_executable
        context.insert_user_function = partial(_insert_part, context)
        self.state.library = _PartLibrary(context.codegen(), self.state.func_id.func_qualname)
        return super().define_pipelines()

    def compile_extra(self, function: Any) -> Any:
        with recording_errors(function, self.state.args, OUTSIDE.values()):
            return super().compile_extra(function)
