"""A thread cut down to what the page shows. Each of its stored steps holds the whole conversation."""

from collections.abc import Iterator, Mapping, Sequence
from typing import Any

from ...ledger.trip.record import VERSION
from ...runtime.context import Context
from ...tools.trip.desk import Desk

Json = dict[str, Any]

TURNS_AT_FIRST = 10
TITLE_CHARACTERS = 1000
OF_A_TURN = ("trace", "errors", "figures")


async def thread_view(state: Json, run: Json | None, first: int | None, preferences: Context) -> Json:
    """The turns from `first` on, the trip, and what the thread waits for. `run` is an unfinished one."""
    values = state.get("values") or {}
    turns = _turns(values.get("messages", ()))
    # A server may store nothing of a turn until it ends, but the run has its message.
    start = (run and (run.get("input") or run.get("kwargs", {}).get("input"))) or {}
    for asked in _turns(start.get("messages") or ())[-1:]:
        key = "id" if asked["id"] else "question"
        turns += [] if turns and turns[-1][key] == asked[key] else [asked]
    first = max(len(turns) - TURNS_AT_FIRST if first is None else min(first, len(turns) - 1), 0)
    waiting = [] if run else list(_pauses(state))
    answered = [pause for task in state["tasks"] for pause in task.get("interrupts") or ()]
    return {
        "checkpoint": (state.get("checkpoint") or {}).get("checkpoint_id"),
        "opening": turns[0]["question"][:TITLE_CHARACTERS] if turns else "",
        "first": first,
        "turns": turns[first:],
        "described": description(state),
        "pauses": waiting,
        "decided": [] if waiting else answered,
        "run": run and run["run_id"],
        "trip": await _trip(values.get("trip"), preferences),
        "shelved": [row for trip in values.get("past_trips") or () for row in trip["entries"]],
        "units": preferences.unit_system,
    }


def description(state: Json) -> Json | None:
    """What a step says of its turn, beside the messages."""
    values, coming = state.get("values") or {}, state["next"]
    asked = _turns(values.get("messages", ()))
    # The start of the next turn has the same values, but not where this one stopped.
    if not asked or "__start__" in coming:
        return None
    values = {} if "router" in coming else values  # until it has run, they describe the turn before
    said = [each["text"] for each in values.get("replies", ())]
    told = {key: values.get(key, []) for key in OF_A_TURN}
    for inner in filter(None, (task.get("state") for task in state["tasks"])):
        progress = (inner.get("values") or {}).get("progress") or {}
        said += [each["text"] for each in progress.get("said", ())]
        told["trace"] = [*told["trace"], *progress.get("trace", ())]
    return told | {
        "id": asked[-1]["id"],
        "said": "" if "answer" in asked[-1] else "\n\n".join(said),
        "entries": _entries(values),
        "isUnsaved": any(
            task["name"] == "trip_planner" and not task.get("result") for task in state["tasks"]
        ),
    }


def _entries(values: Json) -> list[Json]:
    """The message's ledger. Each entry that joined the trip names its row there, which may change later."""
    entries = (values.get("ledger") or {}).get("entries", [])
    is_kept = "trip_planner" in values.get("routes", ()) and values.get("trip")
    rows: dict[str, list[Json]] = {}
    for row in values["trip"]["entries"] if is_kept else ():
        rows.setdefault(row["words"], []).append(row)
    for entry in reversed(entries):
        alike = rows.get(entry["words"])
        is_same = alike and (alike[-1]["amount"], alike[-1]["counted"]) == (entry["amount"], entry["counted"])
        if alike and is_same:
            row = alike.pop()
            entry["row"] = {"id": row["id"], "passage": row["passage"], "label": row["label"]}
    return entries


async def _trip(trip: Json | None, preferences: Context) -> Json | None:
    if not trip:
        return None
    if (trip["version"], trip["home"]["currency"]) != (VERSION, preferences.home_currency):
        trip = await Desk({"trip": trip}, "", preferences).standing() | {"pending": trip["pending"]}
    return trip | {"undo": [{"what": step["what"]} for step in trip["undo"]], "stories": []}


def _pauses(state: Json) -> Iterator[Json]:
    """An answered pause stays on its task until that ends. Only the inner loop shows that it has moved on."""
    for task in state["tasks"]:
        inner = task.get("state") or {}
        yield from _pauses(inner) if "tasks" in inner else task.get("interrupts") or ()


def _turns(messages: Sequence[Any]) -> list[Json]:
    turns: list[Json] = []
    for message in (each for each in messages if isinstance(each, Mapping)):
        kind = message.get("type") or message.get("role")
        if kind in ("human", "user"):
            turns.append({"id": message.get("id"), "question": _text(message)})
            turns[-1] |= {"isEdit": True} if "operations" in (message.get("additional_kwargs") or ()) else {}
        elif kind == "ai" and turns and not message.get("tool_calls"):
            turns[-1] |= {"answer": _text(message), "isAnswered": True}
    return turns


def _text(message: Mapping[str, Any]) -> str:
    blocks = message["content"] if isinstance(message["content"], list) else [message["content"]]
    texts = (block if isinstance(block, str) else block.get("text") for block in blocks)
    return "\n".join(text for text in texts if isinstance(text, str))
