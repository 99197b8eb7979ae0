"""Score trip commands and memory, with no model: python benchmarks/conversations.py FILE… [--misses].

A case is a conversation. Each turn has what to `say`, and what must then hold:

    cost, km, memory   the trip's totals, and a word of each memory; left out, they must not have changed
    owes               every [debtor, creditor, amount] of a settlement
    ago, kinds         the days back and the category of the entry with each amount
    asks               that a question waits for the user
    says, never        words that the answer has, and has not
"""

import math
import re
from collections.abc import Iterator
from datetime import datetime, timedelta
from decimal import Decimal
from typing import Any, NamedTuple
from zoneinfo import ZoneInfo

from langgraph.checkpoint.memory import InMemorySaver
from langgraph.store.memory import InMemoryStore
from scoring import command_line, read_cases, without_a_model

from surefoot.graph import build_graph
from surefoot.ledger.trip.record import new_trip, total_of
from surefoot.runtime.context import Context

Json = dict[str, Any]
OWES = re.compile(r"(\w+) owes? (\w+) \D*([\d,.]*\d)")


class Played(NamedTuple):
    said: str
    answer: str
    faults: list[str]
    is_wrong_change: bool
    """The trip's totals or the memory changed, and not as they should have."""


def amounts(cost: Json) -> dict[str, Decimal]:
    return {code: Decimal(total) for code, total in cost.items() if Decimal(total)}


def state_faults(wanted: Json, cost: Json, km: float, memory: list[str]) -> Iterator[str]:
    if amounts(cost) != amounts(wanted["cost"]):
        yield f"cost {cost}, not {wanted['cost']}"
    if not math.isclose(km, wanted["km"], abs_tol=0.01):
        yield f"{km} km, not {wanted['km']}"
    if len(memory) != len(wanted["memory"]) or any(word not in str(memory) for word in wanted["memory"]):
        yield f"memory {memory}, not {wanted['memory']}"


def turn_faults(turn: Json, output: Json, trip: Json, zone: str) -> Iterator[str]:
    # With no model the answer shows the unsent prompt, and the trip's figures in that do not count.
    answer = output["messages"][-1].content.partition("This needs a model")[0]
    today = datetime.now(ZoneInfo(zone)).date()
    yield from (f"does not say {words!r}" for words in turn.get("says", ()) if words not in answer)
    yield from (f"says {words!r}" for words in turn.get("never", ()) if words in answer)
    if turn.get("asks") and not trip["pending"]:
        yield "asks nothing"
    debts = [found.groups() for fact in output["facts"] if (found := OWES.match(fact["text"]))]
    if "owes" in turn and sorted(map(plain_debt, debts)) != sorted(map(plain_debt, turn["owes"])):
        yield f"debts {debts}, not {turn['owes']}"
    days = {amount: str(today - timedelta(days=back)) for amount, back in turn.get("ago", {}).items()}
    for key, wanted in (("day", days), ("category", turn.get("kinds", {}))):
        for amount, value in wanted.items():
            found = [row[key] for row in trip["entries"] if total_of(row) == Decimal(amount)]
            if found != [value]:
                yield f"{key} of {amount} is {found}, not {value}"


def plain_debt(debt: tuple[str, ...]) -> str:
    return " ".join(debt).lower().replace(",", "")


def play(case: Json) -> Iterator[Played]:
    store, zone = InMemoryStore(), case.get("time_zone", "UTC")
    graph = build_graph(checkpointer=InMemorySaver(), store=store)
    wanted: Json = {"cost": {}, "km": 0, "memory": []}
    before = ({}, 0.0, [])
    for turn in case["turns"]:
        output = graph.invoke(
            {"messages": [{"role": "user", "content": turn["say"]}]},
            {"configurable": {"thread_id": turn.get("thread", "a")}},
            context=Context(time_zone=zone),
        )
        trip = output["trip"] or new_trip("", "USD")
        memory = [str(item.value) for item in store.search(("memory",), limit=100)]
        now = (trip["cost"], float(trip["distance_m"]) / 1000, memory)
        wanted |= turn
        wrong = list(state_faults(wanted, *now))
        faults = [*wrong, *turn_faults(turn, output, trip, zone)]
        yield Played(turn["say"], output["messages"][-1].content, faults, bool(wrong) and now != before)
        before = now


def main() -> None:
    parser = command_line(__doc__)
    parser.add_argument("--all", action="store_true", help="print every conversation")
    options = parser.parse_args()
    for path in options.files:
        cases = read_cases(path)
        first_misses = []
        for case in cases:
            turns = list(play(case))
            missed = [turn for turn in turns if turn.faults]
            first_misses += missed[:1]
            for turn in turns if options.all or (options.misses and missed) else ():
                print(f"[{case['id']}] > {turn.said}", turn.answer, sep="\n")
                print("".join(f"  MISS: {fault}\n" for fault in turn.faults))
        print(
            f"{path.name}: {len(cases) - len(first_misses)}/{len(cases)} right in every turn",
            f"({sum(len(case['turns']) for case in cases)} turns);",
            f"{sum(turn.is_wrong_change for turn in first_misses)} first went wrong by a wrong change",
        )


if __name__ == "__main__":
    with without_a_model():
        main()
