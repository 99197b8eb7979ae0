"""Score plain questions and word problems, and time them: python benchmarks/questions.py FILE… [--misses]."""

import math
import statistics
import time
from collections import Counter
from typing import Any

from scoring import command_line, read_cases

from surefoot.quantities.facts import Fact, Unanswerable
from surefoot.quantities.questions import answer_question


def matches(fact: Fact, row: dict[str, Any]) -> bool:
    if isinstance(row["value"], str) or fact.value is None:
        return fact.value == row["value"]
    try:
        return row["value"] is not None and math.isclose(float(fact.value), row["value"], rel_tol=1e-6)
    except ValueError:
        return False


def judge(row: dict[str, Any]) -> tuple[str, str]:
    """Whether the answer is right, wrong or left to the model, and what it said."""
    try:
        facts = answer_question(row["text"])
    except Unanswerable as error:
        return "right" if row.get("kind") == "error" else "wrong", str(error)
    if facts is None:
        return "left", ""
    return "right" if matches(facts[-1], row) else "wrong", facts[-1].text


def microseconds(row: dict[str, Any], repeats: int = 20) -> float:
    started = time.process_time()
    for _ in range(repeats):
        judge(row)
    return (time.process_time() - started) / repeats * 1e6


def main() -> None:
    options = command_line(__doc__).parse_args()
    for path in options.files:
        rows = read_cases(path)
        results = [judge(row) for row in rows]
        count = Counter(verdict for verdict, _ in results)
        print(
            f"{path.name}: {count['right']}/{len(rows)} right ({count['right'] / len(rows):.1%}), "
            f"{count['wrong']} wrong, {count['left']} left to the model; "
            f"median {statistics.median(map(microseconds, rows)):.0f} µs of CPU"
        )
        for row, (verdict, said) in zip(rows, results, strict=True):
            if options.misses and verdict != "right":
                print(f"  {verdict}: {row['text']!r} wants {row['value']}. {said}")


if __name__ == "__main__":
    main()
