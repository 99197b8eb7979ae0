"""Score and time read_ledger, with no model: python benchmarks/ledger.py CASES.jsonl... [--misses]."""

import math
import time
from decimal import Decimal
from typing import Any

from scoring import command_line, read_cases

from surefoot.ledger import Ledger, read_ledger


def is_right(case: dict[str, Any], ledger: Ledger) -> bool:
    """Every currency agrees to the cent, and the distance to within the labels' rounding."""
    wanted, found = case["cost"] or {}, ledger.cost
    gaps = (abs(Decimal(wanted.get(code, 0)) - found.get(code, 0)) for code in {*wanted, *found})
    near = math.isclose(ledger.distance_m, case["distance_m"] or 0, abs_tol=0.51)
    return near and all(gap < Decimal("0.005") for gap in gaps)


def milliseconds(texts: list[str], repeats: int = 5) -> float:
    started = time.process_time()
    for text in texts * repeats:
        read_ledger(text)
    return (time.process_time() - started) / len(texts) / repeats * 1000


def show(case: dict[str, Any], ledger: Ledger) -> None:
    print(f"\n{case['id']}: {case['text']}\n  wanted {case['cost']}, {case['distance_m']} m")
    for entry in ledger.entries:
        mark = ("+" if entry.counted else "-") + (" " if entry.certain else "?")
        print(f"  {mark} {entry.words} x{entry.multiplier} [{entry.label}] {entry.why}")


def main() -> None:
    options = command_line(__doc__).parse_args()
    for path in options.files:
        cases = read_cases(path)
        read = [(case, read_ledger(case["text"])) for case in cases]
        wrong = [(case, ledger) for case, ledger in read if not is_right(case, ledger)]
        print(
            f"{path.name}: {len(cases) - len(wrong)}/{len(cases)} exact,",
            f"{sum(ledger.certain for _, ledger in read)} certain,",
            f"{sum(ledger.certain for _, ledger in wrong)} wrong while certain,",
            f"{milliseconds([case['text'] for case in cases]):.2f} ms CPU a story",
        )
        for case, ledger in wrong if options.misses else []:
            show(case, ledger)


if __name__ == "__main__":
    main()
