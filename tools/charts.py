"""Drawing a bar or line chart into a file of the workspace."""

import io
import math
import textwrap
import threading
import warnings
from pathlib import PurePath
from typing import Literal

from langchain_core.tools import tool
from pydantic import FiniteFloat

from ..runtime.extras import missing_extra
from .files.disk import replacement_warning, write_bytes
from .traits import traits

FORMATS = ("png", "svg", "pdf")
POINT_LIMIT = 1000
MOST_LABELS = 24

_drawing = threading.Lock()  # matplotlib's settings are global


@traits(
    warning=lambda args: replacement_warning(args.get("path", "chart.png")),
    setup=lambda: missing_extra("matplotlib", "charts"),
    examples=[
        "draw a bar chart of my spending by category",
        "plot these temperatures as a line graph",
        "make a graph of monthly sales",
        "visualize the numbers and save the picture",
        "chart the trend over the last six weeks",
    ],
)
@tool
def draw_chart(
    title: str,
    labels: list[str | int],
    values: list[FiniteFloat],
    kind: Literal["bar", "line"] = "bar",
    path: str = "chart.png",
) -> str:
    """Save a chart, with one value for each label."""
    return save_chart(title, list(map(str, labels)), values, kind, path)


def save_chart(title: str, labels: list[str], values: list[float], kind: str, path: str) -> str:
    form = PurePath(path).suffix.lower().lstrip(".")
    if form not in FORMATS:
        raise ValueError(f"A chart's name must end in .png, .svg or .pdf, and {path} does not.")
    if len(labels) != len(values):
        raise ValueError(f"There are {len(labels)} labels and {len(values)} values.")
    if not 1 <= len(values) <= POINT_LIMIT:
        raise ValueError(f"A chart takes from 1 to {POINT_LIMIT:,} values.")
    write_bytes(path, _draw(title, labels, values, kind, form))
    return f"Saved the chart as {path}."


def _draw(title: str, labels: list[str], values: list[float], kind: str, form: str) -> bytes:
    from matplotlib import rc_context
    from matplotlib.figure import Figure

    warnings.filterwarnings("ignore", "Glyph .* missing")
    # "$5 to $10" is text, not a formula; and an SVG leaves fonts to its viewer, which has more of them.
    with _drawing, rc_context({"text.parse_math": False, "svg.fonttype": "none"}):
        figure = Figure(figsize=(8, 4.5), dpi=150, layout="constrained")
        axes = figure.subplots()
        places, few = range(len(values)), len(values) <= MOST_LABELS // 2  # by place, as labels may repeat
        if kind == "line":
            axes.plot(places, values, marker="o" if few else "")
        elif (bars := axes.bar(places, values)) and few:
            axes.bar_label(bars, list(map(_number, values)))
        step = math.ceil(len(labels) / MOST_LABELS)
        names = [label if len(label) <= 30 else f"{label[:29]}…" for label in labels[::step]]
        crowded = len(names) * max(map(len, names)) > 70
        axes.set_xticks(places[::step], names, rotation=35 * crowded, ha="right" if crowded else "center")
        axes.yaxis.set_major_formatter(lambda value, _: _number(value))
        axes.set_title(textwrap.fill(title, 70, max_lines=3))
        axes.spines[["top", "right"]].set_visible(False)
        figure.savefig(picture := io.BytesIO(), format=form)
    return picture.getvalue()


def _number(value: float) -> str:
    return f"{round(value, 12):,.12g}"
