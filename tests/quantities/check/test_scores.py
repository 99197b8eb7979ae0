"""Floors under the scores on the labelled replies in benchmarks/cases."""

import re
import runpy
import subprocess
import sys
from pathlib import Path

import pytest

BENCHMARK = Path(__file__).parents[3] / "benchmarks/number_check.py"
FLOORS = {
    ("replies-day", "misstated stopped"): 98,
    ("replies-day", "faithful kept whole"): 98,
    ("replies-tools", "misstated stopped"): 96,
    ("replies-tools", "faithful kept whole"): 96,
    ("replies-business", "true passed and its twin caught"): 87,
    ("replies-business", "true passed"): 97,
    ("replies-business", "false caught"): 90,
    ("replies-business", "false called wrong"): 55,
    ("replies-reports", "true passed and its twin caught"): 81,
    ("replies-reports", "true passed"): 93,
    ("replies-reports", "false caught"): 87,
}


@pytest.fixture
def benchmark(monkeypatch):
    monkeypatch.syspath_prepend(BENCHMARK.parent)
    return runpy.run_path(str(BENCHMARK))


def test_a_random_figure_seldom_passes(benchmark):
    rates = benchmark["random_figure_rate"](benchmark["surefoot"], tries=100)
    assert sum(rates.values()) / len(rates) < 0.05


def test_no_score_falls_below_its_floor():
    report = subprocess.run(
        [sys.executable, BENCHMARK, "--alone"], capture_output=True, text=True, check=True
    ).stdout
    scores = {
        (name, measure): float(score)
        for name, block in re.findall(r"(\S+), surefoot.*\n((?: .*\n)+)", report)
        for measure, score in re.findall(r" +(.+): .* = (.+)%", block)
    }
    assert {key: scores[key] for key, floor in FLOORS.items() if scores[key] < floor} == {}
    assert scores["replies-business", "right figures called wrong"] < 0.5
    assert scores["replies-reports", "right figures called wrong"] < 0.5
