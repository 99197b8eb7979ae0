"""Floors under the scores on the labelled replies in benchmarks/cases."""

import re
import subprocess
import sys
from pathlib import Path

BENCHMARK = Path(__file__).parents[3] / "benchmarks/number_check.py"
FLOORS = {
    ("replies-day", "misstated stopped"): 98,
    ("replies-day", "faithful kept whole"): 98,
    ("replies-tools", "misstated stopped"): 96,
    ("replies-tools", "faithful kept whole"): 96,
    ("replies-business", "true passed and its twin caught"): 85,
}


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
