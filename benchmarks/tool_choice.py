"""Score the calls that code reads from plain questions, and the tools that a model is offered.

    python benchmarks/tool_choice.py FILE… [--misses]

A file is plain-calls.jsonl or offers.jsonl from benchmarks/cases. Every service is a loopback fake.
"""

import os
import sys
import tempfile
from collections import Counter
from datetime import date
from decimal import Decimal
from pathlib import Path
from typing import Any
from unittest.mock import patch

from scoring import command_line, read_cases

from surefoot.graph import graph
from surefoot.quantities.periods import read_period, split_day_part
from surefoot.tools.plain_calls import PlainCall, read_call

sys.path.append(str(Path(__file__).parents[1] / "tests"))
from fakes.model import FakeModel
from fakes.services import FakeServices

Case = dict[str, Any]
TODAY = date(2026, 6, 10)  # the Wednesday from which the cases count their days
ACCOUNTS = """searxng_url database_url slack_token mail_user mail_password caldav_url
    caldav_user caldav_password"""


def is_right(call: PlainCall, case: Case) -> bool:
    args = call.args
    if call.name not in case["tools"]:
        return False
    if call.name != "get_weather" and days_of(call) != case.get("days", [str(TODAY)] * 2):
        return False
    if "money" in case:
        amount, *pair = case["money"]
        return [Decimal(args["amount"]), args["base"], args.get("quote", "USD")] == [Decimal(amount), *pair]
    places = [
        args[key].lower().removeprefix("the ") for key in ("place", "origin", "destination") if key in args
    ]
    return places == [*map(str.lower, case["places"])] and args.get("mode", "driving") == case.get(
        "mode", "driving"
    )


def days_of(call: PlainCall) -> list[str]:
    when = split_day_part(call.args.get("when") or call.args.get("day") or "today")[0]
    return [str(day) for day in read_period(when, TODAY, past=call.name != "get_forecast")]


def score_calls(cases: list[Case]) -> tuple[str, list[str]]:
    with patch("surefoot.tools.plain_calls.weather.date", **{"today.return_value": TODAY}):
        calls = [read_call(case["text"]) for case in cases]
    counts, misses = Counter(), []
    for case, call in zip(cases, calls, strict=True):
        if case["tools"]:
            verdict = "left" if not call else "right" if is_right(call, case) else "wrong"
        else:
            verdict = "taken" if call else "passed over"
        counts[verdict] += 1
        if verdict in ("left", "wrong", "taken"):
            misses.append(f"{verdict}: {case['text']!r} {call or ''}")
    return (
        f"{counts['right']} right, {counts['wrong']} wrong, {counts['left']} left to the model; "
        f"{counts['taken']} of {counts['taken'] + counts['passed over']} look-alikes taken for a question"
    ), misses


def score_offers(cases: list[Case]) -> tuple[str, list[str]]:
    misses = []
    with FakeModel() as model, FakeServices() as services:
        accounts = {f"SUREFOOT_{name.upper()}": services.url for name in ACCOUNTS.split()}
        for scheme in ("smtp", "imap"):
            accounts[f"SUREFOOT_{scheme.upper()}_URL"] = services.url.replace("http", scheme)
        os.environ.update(model.env() | services.env() | accounts)
        for case in cases:
            model.requests.clear()
            output = graph.invoke({"messages": [{"role": "user", "content": case["text"]}]})
            offered = [tool["function"]["name"] for body in model.bodies for tool in body.get("tools", ())]
            called_by_code = (each["source"] for each in output["facts"] + output["errors"])
            if case["wanted"] not in (*offered, *called_by_code):
                misses.append(
                    f"{case['wanted']}: {case['text']!r} {offered or output['errors'] or output['routes']}"
                )
    return f"{len(cases) - len(misses)} of {len(cases)} were offered their tool or skill", misses


def main() -> None:
    options = command_line(__doc__).parse_args()
    for path in options.files:
        cases = read_cases(path)
        score, misses = (score_offers if "wanted" in cases[0] else score_calls)(cases)
        print(f"{path.name}: {score}", *(misses if options.misses else ()), sep="\n  ")


if __name__ == "__main__":
    for name in [
        name for name in os.environ if name.startswith(("SUREFOOT_", "OPENAI_", "BRAVE_", "SERPER_"))
    ]:
        del os.environ[name]
    with tempfile.TemporaryDirectory() as home:
        os.environ.update(SUREFOOT_HOME=home, SUREFOOT_WORKSPACE=home)
        main()
