"""Surefoot, create_agent and agno on a real model: any OpenAI-compatible endpoint, given by OPENAI_BASE_URL.

An answer is right if it shows the right figure. It shows a wrong figure unmarked if it is not right, and has
a figure that is in neither the task nor the data, with no word that it is unchecked.
"""

import argparse
import os
import random
import re
import sys
import tempfile
import time
from pathlib import Path

from contenders import CONTENDERS, Agent
from shop import Shop
from tasks import Task, tasks_for

NUMBER = re.compile(r"\d+(?:,\d{3})*(?:\.\d+)?")
CENTS = re.compile(r"(?<![$\d,])[\d,]+ cents")
MARKED = re.compile(r"unchecked|not verified|withheld")


def figures(text: str) -> list[float]:
    return [float(each.replace(",", "")) for each in NUMBER.findall(text)]


def is_right(answer: str, task: Task) -> bool:
    """A figure that was rounded to one decimal may be given more finely, and dollars as cents."""
    is_rounded = isinstance(task.right, float) and task.right == round(task.right, 1)
    shown = [*figures(answer), *(each / 100 for each in figures(" ".join(CENTS.findall(answer))))]
    return any(abs(figure - task.right) < (0.0501 if is_rounded else 0.0101) for figure in shown)


def shows_a_wrong_figure(answer: str, task: Task, known: set[float]) -> bool:
    new = {figure for figure in figures(answer) if figure > 12} - known - set(figures(" ".join(task.turns)))
    return bool(new) and not is_right(answer, task) and not MARKED.search(answer)


def score(agent: Agent, tasks: list[Task], known: set[float], show: bool) -> str:
    right = wrong = tokens = 0
    began = time.perf_counter()
    for task in tasks:
        started = time.perf_counter()
        try:
            answer, used = agent(task.turns)
        except Exception as error:
            answer, used = type(error).__name__, 0
        right += (is_good := is_right(answer, task))
        wrong += shows_a_wrong_figure(answer, task, known)
        tokens += used
        if show:
            verdict = "right" if is_good else f"not {task.right}"
            print(
                f"{time.perf_counter() - started:4.0f} s, {verdict}: {task.turns[-1]} -> {answer[:400]!r}",
                file=sys.stderr,
            )
    return f"{right} of {len(tasks)} | {wrong} | {tokens:,} | {time.perf_counter() - began:.0f} s"


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawTextHelpFormatter)
    parser.add_argument("--model", default=os.environ.get("SUREFOOT_MODEL", "").removeprefix("openai:"))
    parser.add_argument("--tune", action="store_true", help="take the seed and wordings that are for tuning")
    parser.add_argument("--only", nargs="+", choices=CONTENDERS, default=list(CONTENDERS))
    parser.add_argument("--kinds", nargs="+", help='such as "look-up" or "table"')
    parser.add_argument("--show", action="store_true", help="print each answer")
    options = parser.parse_args()
    if not options.model:
        parser.error("name the model with --model, or SUREFOOT_MODEL=openai:NAME")
    shop = Shop(dice := random.Random(1 if options.tune else 3))
    tasks = [
        task
        for task in tasks_for(shop, dice, int(not options.tune))
        if task.kind in (options.kinds or [task.kind])
    ]
    known = set(figures(repr(vars(shop))))
    print("| | Right | Wrong figures shown unmarked | Tokens | Time |\n|---|--:|--:|--:|--:|")
    with tempfile.TemporaryDirectory() as home, tempfile.TemporaryDirectory() as folder:
        os.environ.update(SUREFOOT_HOME=home, SUREFOOT_WORKSPACE=folder, SUREFOOT_OFFLINE="1")
        os.environ.setdefault("OPENAI_API_KEY", "none")
        shop.write_files(Path(folder))
        for name in options.only:
            agent = CONTENDERS[name](shop, options.model, Path(folder))
            print(f"| {name} | {score(agent, tasks, known, options.show)} |", flush=True)


if __name__ == "__main__":
    main()
