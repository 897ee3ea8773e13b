"""A note for a flag that is repeated by mistake."""

import sys
from collections import defaultdict
from typing import Any

from typer.core import TyperCommand, TyperOption

from sim.errors import quoted


class NotingRepeats(TyperCommand):
    """A command that says so when a flag that takes one value is repeated, since only the last counts."""

    def parse_args(self, ctx: Any, args: list[str]) -> list[str]:
        flags = [one for one in self.params if isinstance(one, TyperOption) and not one.is_flag]
        by_name = {name: flag for flag in flags for name in flag.opts}
        given, words = defaultdict(list), iter(args)
        while (word := next(words, "--")) != "--":
            name, has_value, value = word.partition("=")
            if flag := by_name.get(name):
                given[flag].append(value if has_value else next(words, ""))
        rest = super().parse_args(ctx, args)
        for flag, values in given.items():
            if len(values) > 1 and not flag.multiple:
                last = f"Only the last counts: {quoted(values[-1])}."
                print(f"Note: {flag.opts[0]} is given {len(values)} times. {last}", file=sys.stderr)
        return rest
