"""The samples as tables and a chart."""

from collections.abc import Iterator
from dataclasses import dataclass
from pathlib import Path
from statistics import median

from measures import Samples
from pages import figure, table
from roster import BARE, CODE_AGENT, DEEPAGENTS, ROSTER, SUREFOOT, Contender

Medians = dict[str, dict[Contender, float]]

TABLES = {
    "times": {
        "story ms": "Day out",
        "story-serial ms": "Day out, one call a response",
        "totals ms": "Day out, to the totals",
        "long ms": "Long story",
        "long-serial ms": "Long story, one call a response",
        "arithmetic ms": "Arithmetic",
        "conversion ms": "Conversion",
        "weather ms": "Weather",
        "file ms": "File",
        "skills ms": "100 skills",
    },
    "requests": {
        "story bytes": "Day out",
        "story-serial bytes": "Day out, one call a response",
        "long bytes": "Long story",
        "arithmetic bytes": "Arithmetic",
        "conversion bytes": "Conversion",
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


@dataclass(frozen=True)
class Target:
    label: str
    key: str
    unit: str
    lead: float | None = None
    """How many times better than the rival Surefoot aims to be."""
    rival: Contender | None = None
    """By default, the best of the peers that call tools."""

    def row(self, values: dict[Contender, float]) -> Iterator[str]:
        leads = {each: self._lead(values[SUREFOOT], value) for each, value in values.items()}
        rival = self.rival or min((each for each in leads if each.role == "peer"), key=leads.__getitem__)
        yield from (self.label, f"{figure(values[SUREFOOT])}{self.unit}")
        yield from (f"{figure(values[rival])}{self.unit} ({rival.name})", f"{figure(leads[rival])}×")
        yield f"{self.lead:g}×, {'met' if leads[rival] >= self.lead else '**missed**'}" if self.lead else ""
        yield f"{figure(leads[CODE_AGENT])}×" if CODE_AGENT in leads and not self.rival else ""

    def _lead(self, ours: float, theirs: float) -> float:
        return ours / theirs if self.key == "load rate" else theirs / ours

    def is_measured(self, values: dict[Contender, float]) -> bool:
        has_rival = self.rival in values if self.rival else any(each.role == "peer" for each in values)
        return SUREFOOT in values and has_rival


TARGETS = [
    Target("Day out: full answer", "story ms", " ms", 1.9),
    Target("Day out: full answer, one call a response", "story-serial ms", " ms", 2.8),
    Target("Day out: totals on screen", "totals ms", " ms", 20),
    Target("Day out: bytes sent", "story bytes", "", 2),
    Target("Day out: turns a second, 100 users", "load rate", "", 1),
    Target("The same, against the floor", "load rate", "", 0.85, BARE),
    Target("Long story: full answer", "long ms", " ms"),
    Target("Arithmetic", "arithmetic ms", " ms", 100),
    Target("Conversion", "conversion ms", " ms", 100),
    Target("Weather", "weather ms", " ms", 1.9),
    Target("Reading a file", "file ms", " ms", 0.952),
    Target("Reading a file: bytes sent", "file bytes", ""),
    Target("100 skills: full answer", "skills ms", " ms"),
    Target("100 skills: tokens sent", "skills tokens", "", 5, DEEPAGENTS),
    Target("Cold start", "cold s", " s"),
    Target("The same, against the floor", "cold s", " s", 0.8, BARE),
]


def medians_of(samples: Samples) -> Medians:
    return {key: {each: median(taken) for each, taken in by.items()} for key, by in samples.items()}


def sections(medians: Medians) -> dict[str, str]:
    rows = [[*each.row(medians[each.key])] for each in TARGETS if each.is_measured(medians.get(each.key, {}))]
    if seconds := medians.get("help s", {}).get(SUREFOOT):
        verdict = f"0.2 s, {'met' if seconds <= 0.2 else '**missed**'}"
        rows.append(["`surefoot --help`", f"{seconds:.2f} s", "", "", verdict, ""])
    header = ["Measure", "Surefoot", "Best rival", "Lead", "Target", "Lead over CodeAgent"]
    tables = {name: _by_contender(medians, columns) for name, columns in TABLES.items()}
    return {"targets": table(header, rows)} | {name: text for name, text in tables.items() if text}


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
    return table(["", *map(columns.__getitem__, keys)], (row for row in rows if any(row[1:]))) if keys else ""


def _cell(medians: Medians, key: str, contender: Contender) -> str:
    if contender not in medians[key]:
        return ""
    calls = f" ({medians[key.replace('bytes', 'calls')][contender]:g})" if key.endswith("bytes") else ""
    return figure(medians[key][contender]) + calls
