"""What the charts share: their look, and turning one into inline SVG."""

import io
import threading
import warnings
from collections.abc import Callable, Iterable, Mapping, Sequence
from itertools import count
from typing import Any

import matplotlib
from markupsafe import Markup
from matplotlib.axes import Axes
from matplotlib.colors import to_rgba
from matplotlib.figure import Figure
from matplotlib.patches import Patch

INK, MUTED, FAINT = "#20242b", "#5f6672", "#e4e2dc"
COLOURS = ("#0072b2", "#d55e00", "#009e73", "#cc79a7", "#e69f00", "#56b4e9", "#7a5195", "#8c6d31")
"""Colour only ever repeats what a marker, a dash or a letter says."""
DEPTHS = (0.28, 0.75, 0.5)
"""Neighbouring shades differ in depth too, for printing in grey."""
WIDTH = 8.0
LONGEST_LABEL = 28
MOST_TICKS = 20

_STYLE: Any = {
    "svg.fonttype": "none",
    "text.parse_math": False,
    "font.family": "sans-serif",
    "font.sans-serif": ["DejaVu Sans", "Verdana"],
    "font.size": 8.5,
    "text.color": INK,
    "axes.edgecolor": MUTED,
    "axes.labelcolor": MUTED,
    "axes.spines.top": False,
    "axes.spines.right": False,
    "axes.axisbelow": True,
    "axes.titlesize": 9.5,
    "xtick.color": MUTED,
    "ytick.color": MUTED,
    "xtick.labelcolor": INK,
    "ytick.labelcolor": INK,
    "grid.color": FAINT,
    "legend.frameon": False,
}
_drawing = threading.Lock()
"""Matplotlib's settings belong to the whole process."""


def svg(name: str, height: float, draw: Callable[[Axes], None]) -> Markup:
    """`name` keeps this chart's ids apart from the others' on the page."""
    text = io.StringIO()
    with _drawing, warnings.catch_warnings(), matplotlib.rc_context():
        matplotlib.rcdefaults()
        matplotlib.rcParams.update(_STYLE | {"svg.hashsalt": name})
        # The text is set by the browser, which has fonts that Matplotlib lacks.
        warnings.filterwarnings("ignore", "Glyph .* missing")
        figure = Figure((WIDTH, height), layout="constrained")
        draw(figure.add_subplot())
        figure.savefig(text, format="svg", metadata=dict.fromkeys(["Creator", "Date", "Format", "Type"]))
    drawn = text.getvalue()
    return Markup(drawn[drawn.index("<svg") :].replace('<g id="', f'<g id="{name}-'))


def label(text: str, longest: int = LONGEST_LABEL) -> str:
    """Shortened in the middle, since a path says most at its two ends."""
    return text if len(text) <= longest else f"{text[: longest // 2]}\u2026{text[1 - longest // 2 :]}"


def colour(place: int) -> str:
    return COLOURS[place % len(COLOURS)]


def legend(axes: Axes, entries: Mapping[str, Any]) -> None:
    axes.legend(entries.values(), map(label, entries), loc="upper left", bbox_to_anchor=(1.01, 1))


def ticks(values: Sequence[object]) -> tuple[range, list[str]]:
    """Places and labels for an axis of cells, thinned if there are many."""
    places = range(0, len(values), -(-len(values) // MOST_TICKS))
    return places, [label(str(values[place])) for place in places]


def lettered_grid(
    axes: Axes,
    columns: Sequence[object],
    rows: Sequence[object],
    cells: Mapping[tuple[Any, Any], tuple[str, bool]],
) -> None:
    """Each cell has a name, and whether that is clear. One that is not is pale, with a small letter."""
    names = list(dict.fromkeys(name for name, _ in cells.values()))
    letters = _letters(names)
    shades = [[to_rgba("white")] * len(columns) for _ in rows]
    size = min(9, 210 / len(rows), 330 / len(columns))
    for (column, row), (name, clear) in cells.items():
        x, y = columns.index(column), rows.index(row)
        shades[y][x] = _shade(names.index(name), 1 if clear else 0.3)
        letter = letters[name] if clear else letters[name].lower()
        axes.text(
            x, y, letter, ha="center", va="center", size=size, color=INK if clear else MUTED, in_layout=False
        )
    edges = ([place - 0.5 for place in range(len(side) + 1)] for side in (columns, rows))
    axes.pcolormesh(*edges, shades, edgecolors="white", linewidth=0.5)
    axes.set_xticks(*ticks(columns))
    axes.set_yticks(*ticks(rows))
    axes.spines[:].set_visible(False)
    keys = {f"{letters[name]}: {name}": Patch(facecolor=_shade(at, 1)) for at, name in enumerate(names)}
    legend(axes, keys)


def _shade(place: int, strength: float) -> tuple[float, float, float, float]:
    return to_rgba(colour(place), strength * DEPTHS[place % len(DEPTHS)])


def _letters(names: Iterable[str]) -> dict[str, str]:
    """A mark of its own for each name, from its letters where it can be."""
    marks: dict[str, str] = {}
    for name in names:
        own = [letter for letter in name.upper() if letter.isascii() and letter.isalpha()]
        free = next((letter for letter in own if letter not in marks.values()), None)
        marks[name] = free or next(f"X{number}" for number in count(1) if f"X{number}" not in marks.values())
    return marks
