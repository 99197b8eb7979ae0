"""Score conversations about a trip: python benchmarks/conversations.py FILE… [--misses] [--answers FILE].

A case is a conversation. Each turn has what to `say`, and what must then hold:

    cost, km, memory   the trip's totals, and a word of each memory; left out, they must not have changed
    owes               every [debtor, creditor, amount] of a settlement
    ago, kinds         the days back and the category of the entry with each amount
    asks               that a question waits for the user
    says, never        words that the answer has, and has not

There is no model unless --answers replays one. Each line of that file has a request's `key`, the reply's
`content`, and its `calls` as [name, arguments] pairs. The requests that it has no answer to are written to
requests.jsonl beside it, and their conversations wait there: answer them, and run again.
"""

import json
import math
import os
import re
import sys
from collections.abc import Iterator
from datetime import datetime, timedelta
from decimal import Decimal
from pathlib import Path
from typing import Any, NamedTuple
from zoneinfo import ZoneInfo

from langgraph.checkpoint.memory import InMemorySaver
from langgraph.store.memory import InMemoryStore
from scoring import command_line, read_cases, without_a_model

from surefoot.graph import build_graph
from surefoot.ledger.trip.record import new_trip, total_of
from surefoot.runtime.context import Context

sys.path.append(str(Path(__file__).parents[1] / "tests"))
from fakes.model import FakeModel, Reply, failure

Json = dict[str, Any]
OWES = re.compile(r"(\w+) owes? (\w+) \D*([\d,.]*\d)")
MARKS = re.compile("has not changed|not final|do not know who paid|needs a model")


class Played(NamedTuple):
    said: str
    answer: str
    faults: list[str]
    is_wrong: bool
    """The trip or the memory is not as it should be."""
    is_marked: bool
    """The user can see that: the trip is not certain, a question waits, or it says that nothing changed."""


class Recording:
    """A model's answers, by conversation, turn and call."""

    def __init__(self, path: Path) -> None:
        self.answers = {each["key"]: each for each in read_cases(path)} if path.exists() else {}
        self.unanswered: dict[str, Json] = {}
        self.turn, self.calls = "", 0

    def __call__(self, request: Json) -> Any:
        self.calls += 1
        if not (answer := self.answers.get(key := f"{self.turn}/{self.calls}")):
            self.unanswered.setdefault(self.turn, {"key": key, "request": request})
            return failure(400, "unanswered")
        content = answer.get("content") or ""
        return Reply(content if isinstance(content, str) else json.dumps(content), answer.get("calls") or [])


def amounts(cost: Json) -> dict[str, Decimal]:
    return {code: Decimal(total) for code, total in cost.items() if Decimal(total)}


def state_faults(wanted: Json, cost: Json, km: float, memory: list[str]) -> Iterator[str]:
    if amounts(cost) != amounts(wanted["cost"]):
        yield f"cost {cost}, not {wanted['cost']}"
    if not math.isclose(km, wanted["km"], abs_tol=0.01):
        yield f"{km} km, not {wanted['km']}"
    if len(memory) != len(wanted["memory"]) or any(word not in str(memory) for word in wanted["memory"]):
        yield f"memory {memory}, not {wanted['memory']}"


def wording_faults(turn: Json, answer: str, trip: Json) -> Iterator[str]:
    yield from (f"does not say {words!r}" for words in turn.get("says", ()) if words not in answer)
    yield from (f"says {words!r}" for words in turn.get("never", ()) if words in answer)
    if turn.get("asks") and not trip["pending"] and "?" not in answer:
        yield "asks nothing"


def entry_faults(turn: Json, output: Json, trip: Json, zone: str) -> Iterator[str]:
    today = datetime.now(ZoneInfo(zone)).date()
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


def play(case: Json, recording: Recording | None) -> Iterator[Played]:
    """Up to the first turn that leaves the trip wrong, since every later total would be wrong too."""
    store, zone = InMemoryStore(), case.get("time_zone", "UTC")
    graph = build_graph(checkpointer=InMemorySaver(), store=store)
    wanted: Json = {"cost": {}, "km": 0, "memory": []}
    for number, turn in enumerate(case["turns"], 1):
        if recording:
            recording.turn, recording.calls = f"{case['id']}/{number}", 0
        output = graph.invoke(
            {"messages": [{"role": "user", "content": turn["say"]}]},
            {"configurable": {"thread_id": turn.get("thread", "a")}},
            context=Context(time_zone=zone),
        )
        if recording and recording.turn in recording.unanswered:
            return
        trip, answer = output["trip"] or new_trip("", "USD"), output["messages"][-1].content
        memory = [str(item.value) for item in store.search(("memory",), limit=100)]
        wanted |= turn
        wrong = list(state_faults(wanted, trip["cost"], float(trip["distance_m"]) / 1000, memory))
        wrong += entry_faults(turn, output, trip, zone)
        is_marked = not trip["certain"] or bool(trip["pending"]) or bool(MARKS.search(answer))
        yield Played(
            turn["say"], answer, [*wrong, *wording_faults(turn, answer, trip)], bool(wrong), is_marked
        )
        if wrong:
            return


def score(path: Path, recording: Recording | None, show_misses: bool) -> None:
    played = {case["id"]: list(play(case, recording)) for case in read_cases(path)}
    for name, turns in played.items():
        for turn in turns if show_misses and any(turn.faults for turn in turns) else ():
            print(f"[{name}] > {turn.said}", turn.answer, sep="\n")
            print("".join(f"  MISS: {fault}\n" for fault in turn.faults))
    every = [turn for turns in played.values() for turn in turns]
    print(
        f"{path.name}: {sum(not turn.is_wrong for turn in every)}/{len(every)} turns leave the trip right;",
        f"{sum(turn.is_wrong and not turn.is_marked for turn in every)} leave it wrong unmarked;",
        f"{sum(not any(turn.faults for turn in turns) for turns in played.values())}/{len(played)}",
        "conversations are right in every turn and word",
    )


def main() -> None:
    parser = command_line(__doc__)
    parser.add_argument("--answers", type=Path, help="a model's recorded answers")
    options = parser.parse_args()
    recording = options.answers and Recording(options.answers)
    with FakeModel(recording) as model:
        if recording:
            os.environ.update(model.env("openai"), SUREFOOT_MODEL="openai:recorded")
        for path in options.files:
            score(path, recording, options.misses)
    if recording:
        lines = [json.dumps(each, ensure_ascii=False) + "\n" for each in recording.unanswered.values()]
        options.answers.with_name("requests.jsonl").write_text("".join(lines), encoding="utf-8")
        print(f"{len(lines)} conversations wait for an answer.")


if __name__ == "__main__":
    with without_a_model():
        main()
