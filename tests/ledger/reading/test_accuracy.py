"""Floors for the figures in docs/accuracy.md that need no model."""

import json
import math
from decimal import Decimal
from pathlib import Path

import pytest

from surefoot.ledger import read_ledger

CASES = Path(__file__).parents[3] / "benchmarks" / "cases"


def is_right(case, ledger):
    cost = {code: Decimal(total) for code, total in (case["cost"] or {}).items() if Decimal(total)}
    near = math.isclose(ledger.distance_m, case["distance_m"] or 0, abs_tol=0.51)
    return near and cost == {code: total for code, total in ledger.cost.items() if total}


@pytest.mark.parametrize(("name", "exact", "certain"), [("trips", 0.90, 0.38), ("long-trips", 0.60, 0)])
def test_model_written_stories_are_read_as_well_as_before(name, exact, certain):
    cases = [json.loads(line) for line in (CASES / f"{name}.jsonl").read_text("utf-8").splitlines()]
    ledgers = [read_ledger(case["text"]) for case in cases]
    right = list(map(is_right, cases, ledgers))
    sure = [ledger.certain for ledger in ledgers]
    assert sum(right) >= exact * len(cases)
    assert sum(sure) >= certain * len(cases)
    assert sum(is_sure and not ok for is_sure, ok in zip(sure, right, strict=True)) <= 0.01 * len(cases)
