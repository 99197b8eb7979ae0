"""Score the reading of stories: python benchmarks/ledger.py CASES.jsonl... [--misses]

With no option it scores and times read_ledger, which uses no model. --model asks the configured model too.
--recording keeps each request with its answer, and replays the answers that it holds. Without --model,
a new request is kept with "answer": null, for you to fill in from any model.

A case has `text`, or points into a git repository with `repo`, `blob`, `start` and `end`.
"""

import asyncio
import hashlib
import json
import math
import subprocess
import time
from collections.abc import Sequence
from decimal import Decimal
from pathlib import Path
from typing import Any

from langchain_core.messages import BaseMessage
from scoring import command_line, read_cases

from surefoot.ledger import Ledger, read_ledger
from surefoot.tools.trip.story import read_story

Case = dict[str, Any]
PROMPT_TOKENS = 6000
"""What a request may hold on Groq's free tier."""


class Recording:
    """Answers by the story that they are for, so that they outlast the day's date in the instructions."""

    def __init__(self, path: Path | None, *, live: bool) -> None:
        self.path, self.live = path, live
        self.rows = {row["key"]: row for row in read_cases(path)} if path and path.exists() else {}
        self.unanswered = 0

    async def ask(self, messages: Sequence[BaseMessage], schema: dict[str, Any]) -> Any:
        key = hashlib.sha256(messages[-1].text.encode()).hexdigest()[:12]
        if self.rows.get(key, {}).get("answer") is None:
            answer = await _from_model(messages, schema) if self.live else None
            request = {"messages": [message.text for message in messages], "schema": schema}
            self.rows[key] = {"key": key, **request, "answer": answer}
            if self.path:
                self.path.write_text("".join(f"{json.dumps(row)}\n" for row in self.rows.values()))
        self.unanswered += self.rows[key]["answer"] is None
        return self.rows[key]["answer"]


async def _from_model(messages: Sequence[BaseMessage], schema: dict[str, Any]) -> Any:
    from surefoot.runtime.model import extract
    from surefoot.runtime.providers import ModelFailed

    try:
        return await extract(messages, schema)
    except ModelFailed as failure:
        print(failure)
        return None


def text_of(case: Case, mirrors: Path | None) -> str:
    if "text" in case:
        return case["text"]
    if mirrors is None:
        raise SystemExit("These cases point into git repositories. Give their folder with --mirrors.")
    repository = mirrors / case["repo"].replace("/", "+") / "repo"
    blob = subprocess.check_output(["git", "-C", repository, "cat-file", "blob", case["blob"]])
    return blob.decode()[case["start"] : case["end"]]


def is_right(case: Case, ledger: Ledger) -> bool:
    """Every currency agrees to the cent, and the distance to within the labels' rounding."""
    wanted, found = case["cost"] or {}, ledger.cost
    gaps = (abs(Decimal(wanted.get(code, 0)) - found.get(code, 0)) for code in {*wanted, *found})
    near = math.isclose(ledger.distance_m, case["distance_m"] or 0, abs_tol=0.51)
    return near and all(gap < Decimal("0.005") for gap in gaps)


def milliseconds(texts: list[str], repeats: int = 3) -> float:
    started = time.process_time()
    for text in texts * repeats:
        read_ledger(text)
    return (time.process_time() - started) / len(texts) / repeats * 1000


async def with_model(text: str, recording: Recording) -> Ledger:
    ledger = read_ledger(text)
    if ledger.certain and ledger.entries:
        return ledger
    return (await read_story(text, ledger, recording.ask, tokens=PROMPT_TOKENS))[0]


def report(name: str, read: list[tuple[Case, Ledger]], more: str, *, misses: bool) -> None:
    wrong = [(case, ledger) for case, ledger in read if not is_right(case, ledger)]
    print(
        f"{name}: {len(read) - len(wrong)}/{len(read)} exact,",
        f"{sum(ledger.certain for _, ledger in read)} certain,",
        f"{sum(ledger.certain for _, ledger in wrong)} wrong while certain, {more}",
    )
    for case, ledger in wrong if misses else []:
        print(f"\n{case['text']}\n  wanted {case['cost']}, {case['distance_m']} m")
        for entry in ledger.entries:
            mark = ("+" if entry.counted else "-") + (" " if entry.certain else "?")
            print(f"  {mark} {entry.words} x{entry.multiplier} [{entry.label}] {entry.why}")


async def main() -> None:
    parser = command_line(__doc__)
    parser.add_argument("--mirrors", type=Path, help="a folder that holds each repository as OWNER+NAME/repo")
    parser.add_argument("--model", action="store_true", help="ask the model that the environment names")
    parser.add_argument("--recording", type=Path, help="a file of requests and their answers")
    options = parser.parse_args()
    for path in options.files:
        cases = [case | {"text": text_of(case, options.mirrors)} for case in read_cases(path)]
        asks = options.model or options.recording
        alone = [(case, read_ledger(case["text"])) for case in cases]
        speed = f"{milliseconds([case['text'] for case in cases]):.2f} ms CPU a story"
        report(f"{path.name}, no model", alone, speed, misses=options.misses and not asks)
        if asks:
            recording = Recording(options.recording, live=options.model)
            read = [(case, await with_model(case["text"], recording)) for case in cases]
            report(f"{path.name}, model", read, f"{recording.unanswered} unanswered", misses=options.misses)


if __name__ == "__main__":
    asyncio.run(main())
