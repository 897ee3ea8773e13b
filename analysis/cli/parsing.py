"""Refusing a flag that is given twice, of which typer would keep only the last value."""

from typing import Any

from typer.core import TyperCommand, TyperOption

from sim.errors import InputError, quoted


class RefusingRepeats(TyperCommand):
    """A command that refuses two different values for a flag that takes one."""

    def parse_args(self, ctx: Any, args: list[str]) -> list[str]:
        flags = [one for one in self.params if isinstance(one, TyperOption) and not one.is_flag]
        by_name = {name: flag for flag in flags for name in flag.opts}
        first: dict[TyperOption, str] = {}
        words, rest = iter(list(args)), super().parse_args(ctx, args)  # which empties `args`
        while (word := next(words, "--")) != "--":
            name, has_value, value = word.partition("=")
            if flag := by_name.get(name):
                value = value if has_value else next(words, "")
                if not flag.multiple and first.setdefault(flag, value) != value:
                    both = f"{quoted(first[flag])} and {quoted(value)}"
                    raise InputError(f"{name} is given twice, as {both}. Give it once.")
        return rest
