"""One slow pattern holds up every user of a server, since matching does not let other threads run."""

import json
import re
import subprocess
import sys
import time

import pytest

import patterns
from patterns import slow_text
from talk import ask


def test_every_pattern_takes_linear_time():
    """In a process of its own, since loading every module sets one up as a server with sign-in."""
    report = json.loads(subprocess.check_output([sys.executable, patterns.__file__]))
    assert report["checked"] > 100
    assert not report["slow"], "\n".join(
        f"{place} is slow on {text}" for place, text in report["slow"].items()
    )


@pytest.mark.parametrize(
    "filler", [".", " ", "\n", "1", "1,", "a", "a ", "(", '"', "-", "$", ", and", " please"]
)
@pytest.mark.parametrize("message", ["We paid $5 for lunch{}and $6 for tea.", "What is 5{}km in miles?"])
def test_a_whole_turn_takes_linear_time(message, filler):
    """This reaches the patterns that are put together at run time, and the loops around them."""

    def cpu_seconds(characters):
        started = time.process_time()
        ask(message.format(filler * (characters // len(filler))))
        return time.process_time() - started

    short = min(cpu_seconds(2500), cpu_seconds(2510))
    assert any(cpu_seconds(20_000 + 10 * attempt) < 24 * short for attempt in range(3))


@pytest.mark.parametrize("source", [r"[.!?]+\s", r"\s+$", r"\(.*?\)", r"x(\w+ ?)+y", r"total: *\s*\d"])
def test_a_pattern_that_backtracks_is_found(source):
    assert slow_text(re.compile(source), "finditer")


@pytest.mark.parametrize("source", [r"(?<![.!?])[.!?]++\s", r"\w+", r"\([^()]*\)"])
def test_its_linear_twin_passes(source):
    assert slow_text(re.compile(source), "finditer") is None
