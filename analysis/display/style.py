"""One style for every figure: its colours and fonts, in force only while it is drawn."""

import logging
import warnings
from collections.abc import Iterator
from contextlib import contextmanager
from functools import cache
from io import BytesIO
from threading import RLock
from typing import Any

import matplotlib as mpl
from cycler import cycler
from matplotlib import font_manager
from matplotlib.figure import Figure
from matplotlib.text import Text

# Okabe and Ito's colours, which stay apart with every common kind of colour blindness.
BLUE, ORANGE, GREEN, PINK, SKY, YELLOW = "#0072B2", "#D55E00", "#009E73", "#CC79A7", "#56B4E9", "#E69F00"
COLOURS = (BLUE, ORANGE, GREEN, PINK, SKY, YELLOW)
INK, GREY, FAINT = "#22262b", "#697079", "#e4e6e9"
JAPANESE_FONTS = (
    "Noto Sans CJK JP",
    "Noto Sans JP",
    "Hiragino Sans",
    "Yu Gothic",
    "Meiryo",
    "IPAexGothic",
    "IPAGothic",
)

STYLE: Any = {
    "text.parse_math": False,  # A $ in a player's name must not start a formula.
    "text.usetex": False,
    "font.sans-serif": ["DejaVu Sans", "Verdana", "Helvetica", "Arial"],
    "font.size": 10,
    "text.color": INK,
    "axes.prop_cycle": cycler(color=COLOURS),
    "axes.titlesize": 11,
    "axes.titleweight": "bold",
    "axes.titlelocation": "left",
    "axes.labelcolor": INK,
    "axes.edgecolor": GREY,
    "axes.facecolor": "white",
    "axes.spines.top": False,
    "axes.spines.right": False,
    "axes.axisbelow": True,
    "axes.formatter.useoffset": False,
    "figure.facecolor": "white",
    "grid.color": FAINT,
    "hatch.color": "#c4c8cd",
    "xtick.color": GREY,
    "ytick.color": GREY,
    "xtick.labelcolor": INK,
    "ytick.labelcolor": INK,
    "legend.frameon": False,
    "legend.fontsize": 9,
    "savefig.dpi": 150,
    "svg.fonttype": "none",
    "svg.hashsalt": "tefuda",  # The same figure then gives the same file.
}


_STYLE_LOCK = RLock()  # matplotlib's settings are global, so only one thread may change them at a time.


@cache
def _families() -> tuple[str, ...]:
    """Return the installed fonts to try for each letter. matplotlib would warn of any other."""
    installed = set(font_manager.fontManager.get_font_names())
    return ("sans-serif", *(name for name in JAPANESE_FONTS if name in installed))


@contextmanager
def styled() -> Iterator[None]:
    """Apply the style for the length of a block or of a decorated call."""
    with _STYLE_LOCK, mpl.rc_context(STYLE | {"font.family": list(_families())}), warnings.catch_warnings():
        warnings.filterwarnings("ignore", r"Glyph \d+ .*missing from|Matplotlib currently does not support")
        yield


def _undrawable(figure: Figure) -> str:
    """Return the figure's letters that none of the fonts has."""
    letters = dict.fromkeys("".join(text.get_text() for text in figure.findobj(Text)))
    paths = (font_manager.findfont(font_manager.FontProperties(family=[name])) for name in _families())
    fonts = list(map(font_manager.get_font, paths))
    unusual = (letter for letter in letters if not letter.isascii())
    return "".join(
        letter for letter in unusual if not any(font.get_char_index(ord(letter)) for font in fonts)
    )


class StyledFigure(Figure):
    """A figure that applies the style when it is drawn, which is when matplotlib makes most tick labels."""

    @styled()
    def draw(self, renderer: Any) -> None:
        super().draw(renderer)

    @styled()
    def savefig(self, fname: Any, **options: Any) -> None:
        super().savefig(fname, **options)
        # An SVG holds its words as text, which the viewer's own fonts draw.
        is_svg = str(options.get("format") or fname).lower().endswith("svg")
        if not is_svg and (letters := _undrawable(self)):
            logging.getLogger(__name__).warning(
                "The plot shows boxes for %s. Install the font %s, or save it as SVG.",
                letters,
                JAPANESE_FONTS[0],
            )

    def _repr_png_(self) -> bytes:
        self.savefig(image := BytesIO(), format="png", dpi=100)
        return image.getvalue()
