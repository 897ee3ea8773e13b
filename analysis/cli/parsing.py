"""Parsing a command line."""

import sys
from collections import Counter
from typing import Any

from typer.core import TyperCommand

from sim.errors import quoted


class Command(TyperCommand):
    """Of a flag that takes one value, the last counts. That is easily done by mistake, so it is said."""

    def parse_args(self, ctx: Any, args: list[str]) -> list[str]:
        values, _, given = self.make_parser(ctx).parse_args(list(args))
        times: Counter[Any] = Counter(given)
        for flag, count in times.items():
            if count > 1 and not (flag.multiple or flag.is_flag):
                last = quoted(values[flag.name])
                print(
                    f"Note: {flag.opts[0]} is given {count} times. Only the last counts: {last}.",
                    file=sys.stderr,
                )
        return super().parse_args(ctx, args)
