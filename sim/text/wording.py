"""Values and counts as they are written."""

from .values import Value


def spell(value: Value) -> str:
    """Return a value as it is typed on the command line."""
    return str(value).lower() if isinstance(value, bool) else str(value)


def spell_all(values: dict[str, Value], between: str = ", ") -> str:
    return between.join(f"{name}={spell(value)}" for name, value in values.items())


def counted(number: int, noun: str) -> str:
    """Return a number with its noun, such as "1 deal" or "2,000 matches"."""
    ending = "" if number == 1 else "es" if noun.endswith(("ch", "s")) else "s"
    return f"{number:,} {noun}{ending}"


def sentences(*parts: object) -> str:
    """Join the parts that are texts with spaces. A part like `found and f"..."` drops out if it is false."""
    return " ".join(part for part in parts if isinstance(part, str) and part)
