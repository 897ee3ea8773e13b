"""Write the benchmarks' figures into the docs, as tables and plots."""

import os
import platform
import re
from importlib.metadata import PackageNotFoundError, version
from pathlib import Path

from sim import GAMES

from .timing import Figure

DOCS = Path(__file__).parent.parent / "docs"
RATES = ("deals/s", "moves/s")


def _number(value: float) -> str:
    rounded = float(f"{value:.3g}")
    return f"{rounded:,.0f}" if abs(rounded) >= 100 else f"{rounded:#.3g}"


def _with_range(figure: Figure) -> str:
    if not figure.samples:
        return "missing"
    if len(figure.samples) == 1:
        return _number(figure.value)
    return f"{_number(figure.value)} ({_number(min(figure.samples))}–{_number(max(figure.samples))})"


def tables(figures: list[Figure]) -> str:
    """Return Markdown tables: one with the rates side by side, and one with all other figures."""
    rates: dict[str, dict[str, str]] = {}
    lines = ["| what | value (range) | unit |", "|---|--:|---|"]
    for figure in figures:
        if figure.unit in RATES:
            rates.setdefault(figure.what, {})[figure.unit] = _with_range(figure)
        else:
            lines.append(f"| {figure.what} | {_with_range(figure)} | {figure.unit} |")
    if rates:
        rows = [
            f"| {what} | {' | '.join(row.get(unit, '') for unit in RATES)} |" for what, row in rates.items()
        ]
        lines = [
            "| engine | deals a second | moves with a choice, a second |",
            "|---|--:|--:|",
            *rows,
            "",
            *lines,
        ]
    return "\n".join(lines)


def describe_machine(peers: tuple[str, ...] = ()) -> str:
    def installed(package: str) -> str:
        try:
            return f"{package} {version(package)}"
        except PackageNotFoundError:
            return f"no {package}"

    details = Path("/proc/cpuinfo")
    model = re.search(r"model name\s*: (.*)", details.read_text()) if details.exists() else None
    packages = ", ".join(map(installed, ["numba", *peers]))
    processor = model[1] if model else platform.machine()
    return f"Measured on {os.cpu_count()} cores, {processor}; Python {platform.python_version()}, {packages}."


def replace_section(page_name: str, name: str, text: str) -> None:
    """Replace the text between `<!-- name -->` and `<!-- end -->` in a page of the docs."""
    page = DOCS / page_name
    before, start, rest = page.read_text(encoding="utf-8").partition(f"<!-- {name} -->\n")
    _, end, after = rest.partition("<!-- end -->")
    if not end:
        raise ValueError(f"{page} has no section marked {name}.")
    page.write_text(f"{before}{start}{text}\n{end}{after}", encoding="utf-8")


def with_other_games(page_name: str, name: str, table: str, games: list[str]) -> str:
    """Return a table of some games, with the rows that a section of the docs has for the others."""
    section = (DOCS / page_name).read_text(encoding="utf-8").partition(f"<!-- {name} -->")[2]
    old, new = section.partition("<!-- end -->")[0].splitlines(), table.splitlines()
    rows = (row for game in GAMES for row in (new if game in games else old) if row.startswith(f"| {game},"))
    return "\n".join([*new[:2], *rows])


def image_path(name: str) -> Path:
    (DOCS / "images").mkdir(exist_ok=True)
    return DOCS / "images" / f"{name}.png"


def plot_rates(figures: list[Figure]) -> None:
    from matplotlib.figure import Figure as Canvas

    rates = [f for f in figures if f.unit == "moves/s" and f.samples and "tuned" not in f.what]
    rates.sort(key=lambda figure: figure.value)
    canvas = Canvas(figsize=(7.5, 0.28 * len(rates) + 1), layout="constrained")
    ax = canvas.subplots()
    for row, figure in enumerate(rates):
        colour = "#0072B2" if figure.what.endswith(("random", "heuristic")) else "#777777"
        ax.plot([min(figure.samples), max(figure.samples)], [row, row], color=colour)
        ax.plot(figure.value, row, "o", color=colour)
        ax.annotate(
            _number(figure.value), (max(figure.samples), row), (7, -3), textcoords="offset points", size=8
        )
    ax.set_yticks(range(len(rates)), [figure.what for figure in rates])
    ax.set(
        xscale="log",
        xlabel="moves with a choice, a second on one thread (median and range)",
        xlim=(None, 10 * rates[-1].value),
    )
    ax.set_title("tefuda (blue) beside other engines' random play", loc="left")
    ax.spines[["top", "right"]].set_visible(False)
    ax.grid(axis="x", color="#e5e5e5")
    canvas.savefig(image_path("speed"), dpi=110)
