"""The samples as tables and a chart."""

from pathlib import Path
from statistics import median

from measures import Samples
from pages import figure, table
from roster import ROSTER, SUREFOOT, Contender

Medians = dict[str, dict[Contender, float]]

TABLES = {
    "times": {
        "story ms": "Day out",
        "story-serial ms": "Day out, one call a response",
        "totals ms": "Day out, to the totals",
        "loose ms": "A story to read",
        "arithmetic ms": "Arithmetic",
        "weather ms": "Weather",
        "file ms": "File",
        "skills ms": "100 skills",
    },
    "requests": {
        "story bytes": "Day out",
        "loose bytes": "A story to read",
        "arithmetic bytes": "Arithmetic",
        "weather bytes": "Weather",
        "file bytes": "File",
        "skills bytes": "100 skills",
    },
    "load": {
        "load rate": "Turns a second, 100 users",
        "load cpu": "CPU a turn, ms",
        "cold s": "Cold start to the answer, s",
        "misstated passed": "Misstated totals passed on, of 20",
    },
}
CHARTED = {
    "story ms": "Time to the full answer, ms\n(less is better)",
    "story bytes": "Bytes sent to the model\n(less is better)",
    "load rate": "Turns a second, 100 users\n(more is better)",
}


def medians_of(samples: Samples) -> Medians:
    return {key: {each: median(taken) for each, taken in by.items()} for key, by in samples.items()}


def sections(medians: Medians) -> dict[str, str]:
    tables = {name: _by_contender(medians, columns) for name, columns in TABLES.items()}
    return {name: text for name, text in tables.items() if text}


def draw(medians: Medians, path: Path) -> None:
    from matplotlib import rc_context
    from matplotlib.figure import Figure

    colours = {"ours": "#1a7f5a", "peer": "#8a94a0", "code agent": "#8a94a0", "floor": "#cfd4da"}
    shown = ROSTER[::-1]
    with rc_context({"svg.fonttype": "none", "svg.hashsalt": "surefoot", "font.size": 9}):
        chart = Figure(figsize=(10, 3.9), layout="constrained")
        chart.suptitle("The day-out story, against a simulated model that answers in 300 ms")
        for axes, (key, title) in zip(chart.subplots(1, 3, sharey=True), CHARTED.items(), strict=True):
            values = [medians[key][each] for each in shown]
            bars = axes.barh([each.name for each in shown], values, color=[colours[e.role] for e in shown])
            axes.bar_label(bars, [f"{value:,.0f}" for value in values], padding=3)
            axes.set(title=title, xticks=[], xlim=(0, max(values) * 1.22))
            axes.tick_params(left=False)
            axes.spines[["top", "right", "bottom"]].set_visible(False)
        chart.savefig(path, metadata={"Date": None})


def _by_contender(medians: Medians, columns: dict[str, str]) -> str:
    keys = [key for key in columns if key in medians]
    rows = [[each.name, *(_cell(medians, key, each) for key in keys)] for each in ROSTER]
    rows.append(["**Lead over the best peer**", *(_lead(key, medians[key]) for key in keys)])
    return table(["", *map(columns.__getitem__, keys)], (row for row in rows if any(row[1:]))) if keys else ""


def _lead(key: str, values: dict[Contender, float]) -> str:
    ours, theirs = values.get(SUREFOOT), [value for each, value in values.items() if each.role == "peer"]
    if not (ours and theirs):
        return ""
    return f"**{figure(ours / max(theirs) if key == 'load rate' else min(theirs) / ours)}×**"


def _cell(medians: Medians, key: str, contender: Contender) -> str:
    if contender not in medians[key]:
        return ""
    calls = f" ({medians[key.replace('bytes', 'calls')][contender]:g})" if key.endswith("bytes") else ""
    return figure(medians[key][contender]) + calls
