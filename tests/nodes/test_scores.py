"""Floors under the routing and conversation figures in docs/accuracy.md, which need no model."""

import re
import subprocess
import sys
from pathlib import Path

BENCHMARKS = Path(__file__).parents[2] / "benchmarks"


def scores(script, *cases):
    files = [BENCHMARKS / "cases" / f"{name}.jsonl" for name in cases]
    command = [sys.executable, BENCHMARKS / script, *files]
    return subprocess.run(command, capture_output=True, text=True, check=True).stdout.splitlines()


def test_messages_reach_the_nodes_that_they_need():
    mixed, problems = (
        list(map(float, re.findall(r"([\d.]+)%", line)))
        for line in scores("routing.py", "routing", "word-problems")
    )
    reached_tools, reached_the_planner, taken_for_a_trip = mixed
    assert reached_tools >= 97
    assert reached_the_planner >= 95
    assert taken_for_a_trip <= 1
    assert problems[0] >= 98.5
    assert problems[1] <= 2


def test_conversations_leave_the_trip_right_or_say_that_they_may_not():
    [line] = scores("conversations.py", "conversations")
    right, _, wrong_unmarked, *_ = map(int, re.findall(r"\d+", line))
    assert right >= 450
    assert wrong_unmarked == 0
