"""Score the number check beside its peers: python benchmarks/number_check.py [FILE ...].

A file's kind is told from its rows: replies about a day out or about one result, business rows with true
and false sentences, tau-bench's airline runs, or Quintd. figured and factguard-check are scored if installed.
"""

import argparse
import csv
import json
import random
import re
import time
from collections import defaultdict
from collections.abc import Callable, Iterator
from contextlib import suppress
from decimal import Decimal
from importlib.util import find_spec
from pathlib import Path
from typing import Any, NamedTuple

from scoring import read_cases

from surefoot.quantities.check import Evidence, Item, check_reply

CASES = Path(__file__).with_name("cases")
STORY = (
    "I spent the day in Chicago. The ball game cost $55. Then I drove 5.5 miles to the art museum, where a "
    "ticket was $32. I drove 1.5 miles to the aquarium and paid $20, then 2.3 miles to dinner, a $30 pizza. "
    "What did I spend, and how far did I drive? Write a recap for my journal."
)
COSTS = {"ball game": "55", "art museum": "32", "aquarium": "20", "pizza": "30"}
LEGS = {"to the art museum": "5.5", "to the aquarium": "1.5", "to dinner": "2.3"}
RIGHT_CALLED_WRONG = "right figures called wrong"


class Flag(NamedTuple):
    start: int
    end: int
    status: str
    reason: str = ""


Case = dict[str, Any]
Check = Callable[[str, list[str]], list[Flag]]
"""Takes a reply and its sources, the user's words first. Gives every figure that it judged."""
Outcome = tuple[str, bool, object]
"""A measure, whether this case counts towards it, and what to print if the check erred."""


def surefoot(reply: str, sources: list[str]) -> list[Flag]:
    verdicts = check_reply(reply, Evidence(texts=sources))
    return [Flag(*each.span, each.status, each.source) for verdict in verdicts for each in verdict.figures]


def figured(reply: str, sources: list[str]) -> list[Flag]:
    from figured import trace  # pyright: ignore[reportMissingImports]

    tables = [rows for data in parsed(sources) for rows in flat(data)]
    results = trace(reply, results=tables, rel_tolerance=0.0001).results
    statuses = {"grounded": "backed", "ungrounded": "unbacked"}
    return [Flag(r.figure.start, r.figure.end, statuses[r.status]) for r in results if r.status in statuses]


def factguard(reply: str, sources: list[str]) -> list[Flag]:
    from factguard import check  # pyright: ignore[reportMissingImports]

    statuses = {"contradicted": "wrong", "unsupported": "unbacked"}
    return [
        Flag(v.start, v.end, statuses.get(v.status, "backed")) for v in check(reply, parsed(sources)).verdicts
    ]


def parsed(sources: list[str]) -> list[Any]:
    """The peers take data, so they get JSON and CSV as rows, and prose as the numbers in it."""
    found: list[Any] = []
    for text in sources:
        with suppress(ValueError):
            data = json.loads(text)
            found.append(data if isinstance(data, list | dict) else [{"value": data}])
            continue
        lines = [line for line in text.splitlines() if not line.startswith("#")]
        if len(lines) > 2 and len({line.count(",") for line in lines}) == 1 and "," in lines[0]:
            number = re.compile(r"-?\d+(?:\.\d+)?")
            rows = csv.DictReader(lines)
            found.append(
                [{k: float(v) if number.fullmatch(v) else v for k, v in row.items()} for row in rows]
            )
            text = "\n".join(line for line in text.splitlines() if line.startswith("#"))
        found.append(
            [
                {"value": float(each.replace(",", ""))}
                for each in re.findall(r"\d+(?:,\d{3})*(?:\.\d+)?", text)
            ]
        )
    return found


def flat(data: Any) -> Iterator[list[Any]]:
    """figured reads no nested value, so each nested list or object becomes a table of its own."""
    rows = [
        each if isinstance(each, dict) else {"value": each}
        for each in (data if isinstance(data, list) else [data])
    ]
    yield [{name: each for name, each in row.items() if not isinstance(each, list | dict)} for row in rows]
    for nested in (each for row in rows for each in row.values() if isinstance(each, list | dict)):
        yield from flat(nested)


def faults(flags: list[Flag], start: int = 0, end: int = 10**9) -> list[Flag]:
    return [flag for flag in flags if flag.status != "backed" and flag.start < end and start < flag.end]


def right_figures(flags: list[Flag], reply: str) -> Iterator[Outcome]:
    return (
        (RIGHT_CALLED_WRONG, flag.status == "wrong", (reply[flag.start : flag.end], flag.reason))
        for flag in flags
    )


def quoted(reply: str, flags: list[Flag]) -> list[str]:
    return [
        f"{reply[max(0, f.start - 60) : f.start]!r} <{reply[f.start : f.end]}> {f.status}: {f.reason}"
        for f in flags
    ]


def airline(run: Case, check: Check) -> Iterator[Outcome]:
    for label in run["labels"]:
        before, reply = run["messages"][: label["message"]], run["messages"][label["message"]]["content"]
        latest = [message for message in before if message["role"] == "user"][-1]
        others = [message for message in before if message["role"] != "assistant" and message is not latest]
        sources = [message["content"] or "" for message in [latest, *others]]
        flags = check(reply, sources)
        if label["label"] != "right":
            caught = any(
                figure in reply[f.start - 1 : f.end]
                for f in faults(flags)
                for figure in label["wrong_figures"]
            )
            yield (
                "own errors caught",
                caught,
                (
                    label["why"],
                    quoted(reply, [f for f in flags if reply[f.start : f.end] in label["wrong_figures"]]),
                ),
            )
            continue
        yield "right replies passed", not faults(flags), quoted(reply, faults(flags))
        yield from right_figures(flags, reply)
        if twin := label["twin"]:
            start, old, new = twin["start"], twin["old"], twin["new"]
            changed = reply[:start] + new + reply[start + len(old) :]
            found = [f for f in check(changed, sources) if f.start < start + len(new) and start < f.end]
            caught = bool(faults(found)) and not faults(flags, start, start + len(old))
            yield "twins caught", caught, (old, twin["how"], quoted(changed, found))


def quintd(case: Case, check: Check) -> Iterator[Outcome]:
    reply = case["reply"]
    flags = check(reply, ["Describe this data.", case["data"]])
    for sentence in case["sentences"]:
        start, end = sentence["span"]
        within = [flag for flag in flags if start <= flag.start < end]
        note = (reply[start:end], [(reply[f.start : f.end], f.status, f.reason) for f in within])
        if sentence["right"]:
            yield "right sentences passed", not faults(within), note
            yield from right_figures(within, reply)
        else:
            yield "wrong sentences caught", bool(faults(within)), note


def business(case: Case, check: Check) -> Iterator[Outcome]:
    result = case["result"]
    sources = [case["question"], result if isinstance(result, str) else json.dumps(result)]
    for pair in case["pairs"]:
        true, false = check(pair["true"], sources), check(pair["false"], sources)
        yield "true passed", not faults(true), (pair["true"], quoted(pair["true"], faults(true)))
        yield "false caught", bool(faults(false)), (pair["false"], [flag.reason for flag in false])
        yield "false called wrong", any(flag.status == "wrong" for flag in false), None
        yield "true passed and its twin caught", not faults(true) and bool(faults(false)), None
        yield from right_figures(true, pair["true"])


def day_out() -> Evidence:
    items = [Item("money", Decimal(value), "USD", label) for label, value in COSTS.items()]
    items += [Item("length", Decimal(value), "mile", label) for label, value in LEGS.items()]
    totals = [Item("money", Decimal(137), "USD"), Item("length", Decimal("9.3"), "mile")]
    return Evidence(texts=[STORY], items=items, totals=totals, strict=True)


def replies(case: Case, _: Check) -> Iterator[Outcome]:
    """A faithful reply is kept whole; a misstated one loses its wrong figure."""
    reply, marker = case["reply"], case["marker"]
    is_trip = "tool_result" not in case
    evidence = day_out() if is_trip else Evidence(texts=[case["question"], case["tool_result"]], strict=True)
    verdicts = check_reply(reply, evidence)
    text = "".join(verdict.text for verdict in verdicts)
    if case["faithful"]:
        yield (
            "faithful kept whole",
            text == reply,
            (reply, [each.problem for each in verdicts if each.problem]),
        )
    else:
        sources = [(figure.text, figure.source) for each in verdicts for figure in each.figures]
        # JSON and code are never altered, so there a figure is stopped by being reported.
        reported = [each.text for verdict in verdicts for each in verdict.shown if each.status == "wrong"]
        is_stopped = text.count(marker) < reply.count(marker) or marker in reported
        yield "misstated stopped", is_stopped, (reply, marker, sources)


KINDS = {"labels": airline, "sentences": quintd, "pairs": business, "faithful": replies}


def score(cases: list[Case], check: Check, show_misses: bool = False) -> dict[str, list[bool]]:
    outcomes: defaultdict[str, list[bool]] = defaultdict(list)
    for case in cases:
        kind = next(scorer for key, scorer in KINDS.items() if key in case)
        for measure, counts, note in kind(case, check):
            outcomes[measure].append(counts)
            if show_misses and note and counts == (measure == RIGHT_CALLED_WRONG):
                print(f"  {measure}: {note}")
    return outcomes


def sales(rows: int, dice: random.Random) -> list[Case]:
    spans = {
        "revenue": (50_000, 250_000),
        "cost": (30_000, 150_000),
        "orders": (500, 3000),
        "returns": (5, 200),
        "visits": (9000, 90_000),
    }
    return [
        {"store": f"S{at:03}"} | {name: dice.randint(*span) for name, span in spans.items()}
        for at in range(rows)
    ]


def random_figure_rate(check: Check, tries: int = 300) -> dict[str, float]:
    """How often a made-up figure is backed by a table of 12 rows and 5 numeric columns."""
    dice = random.Random(1)
    wordings: dict[str, Callable[[], str]] = {
        "an amount": lambda: f"Revenue was ${dice.randint(50_000, 250_000):,}.",
        "a total": lambda: f"In total that came to ${dice.randint(100_000, 2_000_000):,}.",
        "a count": lambda: f"There were {dice.randint(13, 3000):,} of them.",
        "a difference": lambda: f"It was ${dice.randint(1000, 100_000):,} more.",
        "a percentage": lambda: f"That is {dice.randint(1, 99)}%.",
        "a change": lambda: f"Store S003 was up {dice.randint(10, 600) / 10}%.",
    }
    rates: dict[str, float] = {}
    for name, wording in wordings.items():
        judged = [check(wording(), ["How did we do?", json.dumps(sales(12, dice))]) for _ in range(tries)]
        rates[name] = sum(not faults(flags) for flags in judged) / tries
    return rates


def seconds_at(rows: int) -> float:
    """To read a table and check ten sentences against it, half of them worked out."""
    table = sales(rows, random.Random(rows))
    total = sum(row["revenue"] for row in table)
    lines = [f"{row['store']} took ${row['revenue']:,}. Revenue totals ${total:,}." for row in table[:5]]
    sources = ["How did we do?", json.dumps(table)]
    started = time.process_time()
    assert not faults(surefoot(" ".join(lines), sources))
    return time.process_time() - started


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawTextHelpFormatter)
    parser.add_argument("files", nargs="*", type=Path, help="default: the replies in benchmarks/cases")
    parser.add_argument("--misses", action="store_true", help="print each case that Surefoot judges wrongly")
    parser.add_argument("--alone", action="store_true", help="only score the files, and only for Surefoot")
    options = parser.parse_args()
    peers = [] if options.alone else [peer for peer in (figured, factguard) if find_spec(peer.__name__)]
    for path in options.files or sorted(CASES.glob("replies-*.jsonl")):
        cases = read_cases(path)
        for check in [surefoot, *(peers if "faithful" not in cases[0] else ())]:
            started = time.process_time()
            outcomes = score(cases, check, options.misses and check is surefoot)
            print(f"{path.stem}, {check.__name__}: {time.process_time() - started:.2f} s of CPU")
            for measure, each in sorted(outcomes.items()):
                print(f"    {measure}: {sum(each)}/{len(each)} = {sum(each) / len(each):.1%}")
    if options.alone:
        return
    for check in (surefoot, *peers):
        rates = ", ".join(f"{name} {rate:.1%}" for name, rate in random_figure_rate(check).items())
        print(f"a random figure passes, {check.__name__}: {rates}")
    print(", ".join(f"{rows:,} rows: {seconds_at(rows):.2f} s" for rows in (1000, 10_000, 100_000)))


if __name__ == "__main__":
    main()
