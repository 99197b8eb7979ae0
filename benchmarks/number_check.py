"""Score the number check on labelled replies, and time it: python benchmarks/number_check.py [FILE ...]."""

import argparse
import json
import time
from decimal import Decimal
from pathlib import Path
from typing import Any

from surefoot.quantities.check import Evidence, Item, check_reply

STORY = (
    "I spent the day in Chicago. The ball game cost $55. Then I drove 5.5 miles to the art museum, where a "
    "ticket was $32. I drove 1.5 miles to the aquarium and paid $20, then 2.3 miles to dinner, a $30 pizza. "
    "What did I spend, and how far did I drive? Write a recap for my journal."
)
COSTS = {"ball game": "55", "art museum": "32", "aquarium": "20", "pizza": "30"}
LEGS = {"to the art museum": "5.5", "to the aquarium": "1.5", "to dinner": "2.3"}
RECAP = (
    "What a day in Chicago! I cheered at the ball game, wandered the art museum and met the belugas. "
    "Dinner was a $30 pizza. In all I spent **$137** and drove **9.3 miles**."
)


def day_out() -> Evidence:
    items = [Item("money", Decimal(value), "USD", label) for label, value in COSTS.items()]
    items += [Item("length", Decimal(value), "mile", label) for label, value in LEGS.items()]
    totals = [Item("money", Decimal(137), "USD"), Item("length", Decimal("9.3"), "mile")]
    return Evidence(texts=[STORY], items=items, totals=totals)


def shown(case: dict[str, Any]) -> str:
    evidence = Evidence(texts=[case["question"], case["tool_result"]]) if "tool_result" in case else day_out()
    return "".join(verdict.text for verdict in check_reply(case["reply"], evidence))


def is_right(case: dict[str, Any]) -> bool:
    """A faithful reply is kept whole; a misstated one loses its wrong figure."""
    text, reply, marker = shown(case), case["reply"], case["marker"]
    return text == reply if case["faithful"] else text.count(marker) < reply.count(marker)


def score(path: Path, show_misses: bool) -> None:
    with path.open(encoding="utf-8") as lines:
        cases = [json.loads(line) for line in lines]
    for faithful, name in ((False, "misstated stopped"), (True, "faithful kept whole")):
        group = [case for case in cases if case["faithful"] == faithful]
        misses = [case for case in group if not is_right(case)]
        right = len(group) - len(misses)
        print(f"{path.stem}: {name} {right}/{len(group)} = {right / len(group):.0%}")
        for case in misses if show_misses else ():
            print(f"  {case.get('tool_result', '')} {case['reply']!r} [{case['marker']}] -> {shown(case)!r}")


def milliseconds(repeats: int = 500) -> float:
    started = time.process_time()
    for _ in range(repeats):
        check_reply(RECAP, day_out())
    return (time.process_time() - started) / repeats * 1000


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("files", nargs="*", type=Path, help="default: the replies in benchmarks/cases")
    parser.add_argument("--misses", action="store_true", help="print each reply judged wrongly")
    options = parser.parse_args()
    for path in options.files or sorted(Path(__file__).with_name("cases").glob("replies-*.jsonl")):
        score(path, options.misses)
    print(f"a story's recap, evidence included: {milliseconds():.2f} ms")


if __name__ == "__main__":
    main()
