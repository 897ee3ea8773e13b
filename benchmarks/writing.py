"""The figures as the tables and plots of the docs."""

import os
import platform
import re
from importlib.metadata import PackageNotFoundError, version
from pathlib import Path

from .measuring import Figure

DOCS = Path(__file__).parent.parent / "docs"
RATES = ("deals/s", "moves/s")


def _number(value: float) -> str:
    rounded = float(f"{value:.3g}")
    return f"{rounded:,.0f}" if abs(rounded) >= 100 else f"{rounded:#.3g}"


def _with_spread(figure: Figure) -> str:
    if not figure.samples:
        return "missing"
    spread = f" ({_number(min(figure.samples))}–{_number(max(figure.samples))})" * (len(figure.samples) > 1)
    return f"{_number(figure.value)}{spread}"


def _target(figure: Figure) -> str:
    if figure.at_least is None and figure.at_most is None:
        return ""
    words = f"≤ {figure.at_most:,}" if figure.at_least is None else f"≥ {figure.at_least:,}"
    low, high = figure.at_least or 0, figure.at_most or float("inf")
    return words if not figure.samples or low <= figure.value <= high else f"{words}, **missed**"


def tables(figures: list[Figure]) -> str:
    """Rates side by side, and then everything else with its target."""
    rates: dict[str, dict[str, str]] = {}
    for figure in figures:
        if figure.unit in RATES:
            rates.setdefault(figure.what, {})[figure.unit] = _with_spread(figure)
    lines = ["| engine | deals a second | moves a second |", "|---|--:|--:|"] * bool(rates)
    lines += [
        f"| {what} | {' | '.join(row.get(unit, '') for unit in RATES)} |" for what, row in rates.items()
    ]
    others = [[f.what, _with_spread(f), f.unit, _target(f)] for f in figures if f.unit not in RATES]
    width = 4 if any(row[-1] for row in others) else 3
    rows = [["what", "value (range)", "unit", "target"], ["---", "--:", "---", "---"], *others]
    return "\n".join(lines + [""] * bool(rates) + [f"| {' | '.join(row[:width])} |" for row in rows])


def machine() -> str:
    def installed(package: str) -> str:
        try:
            return f"{package} {version(package)}"
        except PackageNotFoundError:
            return f"no {package}"

    details = Path("/proc/cpuinfo")
    model = re.search(r"model name\s*: (.*)", details.read_text()) if details.exists() else None
    packages = ", ".join(map(installed, ["numba", "open_spiel", "rlcard", "colver"]))
    processor = model[1] if model else platform.machine()
    return f"Machine: {os.cpu_count()} cores, {processor}; Python {platform.python_version()}, {packages}."


def replace_section(page_name: str, name: str, text: str) -> None:
    """Put the text between the marks with this name, in a page of docs/."""
    page = DOCS / page_name
    before, start, rest = page.read_text(encoding="utf-8").partition(f"<!-- {name} -->\n")
    _, end, after = rest.partition("<!-- end -->")
    if not end:
        raise ValueError(f"{page} has no section marked {name}.")
    page.write_text(f"{before}{start}{text}\n{end}{after}", encoding="utf-8")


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
        xlabel="moves a second on one thread (median and range)",
        xlim=(None, 10 * rates[-1].value),
    )
    ax.set_title("tefuda (blue) beside other engines' random play", loc="left")
    ax.spines[["top", "right"]].set_visible(False)
    ax.grid(axis="x", color="#e5e5e5")
    canvas.savefig(image_path("speed"), dpi=110)
