"""Recall of search.

    python benchmarks/search.py TOOLE [BFCL]

TOOLE is a folder that holds MetaTool's ToolE as toole_{catalogue,examples,queries}.json.
BFCL is the data folder of the Berkeley Function Calling Leaderboard (bfcl_eval/data).
"""

import json
import os
import sys
import tempfile
from pathlib import Path

from surefoot.runtime.search import SearchIndex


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


def main() -> None:
    if not sys.argv[1:]:
        raise SystemExit(__doc__)
    with tempfile.TemporaryDirectory() as scratch:
        os.environ["SUREFOOT_HOME"] = scratch
        for measure, folder in zip((recall, bfcl_recall), sys.argv[1:], strict=False):
            measure(Path(folder))


if __name__ == "__main__":
    main()
