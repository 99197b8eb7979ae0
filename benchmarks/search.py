"""Recall and speed of search.

    python benchmarks/search.py [TOOLE [BFCL]]

TOOLE is a folder that holds MetaTool's ToolE as toole_{catalogue,examples,queries}.json.
BFCL is the data folder of the Berkeley Function Calling Leaderboard (bfcl_eval/data).
Without them, only speed is measured, on generated skills.
"""

import asyncio
import itertools
import json
import os
import statistics
import subprocess
import sys
import tempfile
import time
from pathlib import Path

from surefoot.runtime.search import SearchIndex

VERBS = "audit plan draft review convert forecast translate schedule compare archive"
THINGS = "invoices recipes contracts playlists workouts lessons tickets photos budgets surveys"
FIELDS = "dentists farmers pilots teachers brewers lawyers florists sailors nurses architects"
PLACES = "Peru Kenya Norway Japan Canada Egypt India Chile Spain Fiji"
COLD_START = """
import asyncio, time
from surefoot.skills import SkillRegistry
asyncio.run(SkillRegistry().offer("review contracts for brewers", {}))
print(time.process_time())
"""


def recall(folder: Path) -> None:
    catalogue, examples, queries = (
        json.loads((folder / f"toole_{name}.json").read_text())
        for name in ("catalogue", "examples", "queries")
    )
    descriptions = {tool["name"]: tool["description"] for tool in catalogue}
    for label, given in (("descriptions alone", None), ("five examples a tool", examples)):
        index = SearchIndex(descriptions, given)
        found = sum(bool(set(index.search(query["text"])) & set(query["gold"])) for query in queries)
        print(f"Recall at 3, {label}: {found / len(queries):.1%} of {len(queries):,} queries")


def bfcl_recall(folder: Path) -> None:
    """Every function of the "live multiple" questions, pooled into one catalogue."""
    questions, answers = (
        [json.loads(line) for line in (place / "BFCL_v4_live_multiple.json").read_text().splitlines()]
        for place in (folder, folder / "possible_answer")
    )
    gold = {answer["id"]: answer["ground_truth"][0].keys() for answer in answers}
    descriptions: dict[str, str] = {}
    for function in (function for question in questions for function in question["function"]):
        descriptions.setdefault(function["name"], function["description"])
    index, found = SearchIndex(descriptions), 0
    for question in questions:
        asked = [message["content"] for message in question["question"][0] if message["role"] == "user"]
        found += bool(gold[question["id"]] & set(index.search(asked[-1])))
    print(f"Recall at 3, {len(descriptions)} functions: {found / len(questions):.1%} of {len(questions):,}")


def install(count: int, folder: Path) -> None:
    """Write `count` different skills, and point SUREFOOT_SKILLS at them."""
    subjects = itertools.product(*(words.split() for words in (PLACES, FIELDS, THINGS, VERBS)))
    for place, field, thing, verb in itertools.islice(subjects, count):
        name = f"{verb}-{thing}-{field}-{place}".lower()
        description = (
            f"{verb.title()} {thing} for {field} who work in {place}, following local rules and customs. "
            f"Use it when the user asks to {verb} {thing}, or mentions {field} and their paperwork."
        )
        (folder / name).mkdir(parents=True)
        (folder / name / "SKILL.md").write_text(f"---\nname: {name}\ndescription: {description}\n---\nDo it.")
    os.environ["SUREFOOT_SKILLS"] = str(folder)


async def speed(count: int) -> None:
    from langchain_core.utils.function_calling import convert_to_openai_tool

    from surefoot.runtime.budget import count_tokens
    from surefoot.skills import SkillRegistry

    registry = SkillRegistry()
    tools = await registry.offer("review contracts for brewers", {})
    tokens = count_tokens(json.dumps([convert_to_openai_tool(tool) for tool in tools]))
    times = []
    for verb, thing in itertools.product(VERBS.split(), THINGS.split()):
        started = time.process_time()
        await registry.offer(f"Could you {verb} the {thing} that our {count} sailors sent?", {})
        times.append(time.process_time() - started)
    cold = min(float(subprocess.check_output([sys.executable, "-c", COLD_START])) for _ in range(3))  # noqa: ASYNC221
    warm = statistics.median(times) * 1000
    print(f"{count:>6,} skills: {tokens} tokens offered, {warm:.1f} ms warm, {cold:.2f} s from cold (CPU)")


def main() -> None:
    with tempfile.TemporaryDirectory() as scratch:
        os.environ["SUREFOOT_HOME"] = scratch
        for measure, folder in zip((recall, bfcl_recall), sys.argv[1:], strict=False):
            measure(Path(folder))
        for count in (0, 10, 1_000, 2_000, 10_000):
            install(count, Path(scratch, str(count)))
            asyncio.run(speed(count))


if __name__ == "__main__":
    main()
