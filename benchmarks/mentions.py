"""Score find_quantities on public sets, and time it: python benchmarks/mentions.py FOLDER [--misses]."""

import argparse
import json
import math
import time
from decimal import Decimal
from pathlib import Path
from typing import Any

from surefoot.quantities import Quantity, find_quantities

SETS = ("recognizers_currency", "recognizers_dimension", "quantulum3", "price_parser")
STORY = (
    "We left early and drove 41 miles to the trailhead. The permit set us back $35. After hiking "
    "7.7 miles through the woods we drove 43 miles home, stopping once for a $4.75 milkshake. "
)


def money_is_right(expected: list[dict[str, Any]], found: list[Quantity]) -> bool:
    """Totals agree in each named currency and overall; a row's null currency stands for any."""

    def agree(currency: str | None) -> bool:
        wanted = sum(Decimal(entry["amount"]) for entry in expected if currency in (None, entry["currency"]))
        return wanted == sum(q.value for q in found if q.kind == "money" and currency in (None, q.unit))

    currencies = {entry["currency"] for entry in expected}
    return agree(None) and (None in currencies or all(map(agree, currencies)))


def is_right(row: dict[str, Any]) -> bool:
    found = find_quantities(row["text"])
    metres = sum(quantity.metres for quantity in found if quantity.kind == "length")
    lengths_agree = "lengths_m" not in row or math.isclose(metres, sum(row["lengths_m"]), rel_tol=1e-6)
    return lengths_agree and ("money" not in row or money_is_right(row["money"], found))


def milliseconds(text: str, repeats: int) -> float:
    started = time.process_time()
    for _ in range(repeats):
        find_quantities(text)
    return (time.process_time() - started) / repeats * 1000


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("folder", type=Path, help=f"holds {', '.join(SETS)} as .jsonl files")
    parser.add_argument("--misses", action="store_true", help="print each row read wrongly")
    options = parser.parse_args()
    for name in SETS:
        with (options.folder / f"{name}.jsonl").open(encoding="utf-8") as lines:
            rows = [json.loads(line) for line in lines]
        misses = [row for row in rows if not is_right(row)]
        print(f"{name}: {len(rows) - len(misses)}/{len(rows)} = {1 - len(misses) / len(rows):.1%}")
        for row in misses if options.misses else ():
            print(f"  {row['text']!r}: {[f'{q.value} {q.unit}' for q in find_quantities(row['text'])]}")
    print(f"short story: {milliseconds(STORY, 1000):.3f} ms")
    for size in (20_000, 200_000):
        print(f"{size:,} characters: {milliseconds(STORY * (size // len(STORY)), 3):.0f} ms")


if __name__ == "__main__":
    main()
