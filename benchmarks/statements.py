"""Score the totals of exports against labels, or time long files. No model is used.

python benchmarks/statements.py score labels.jsonl    # {"file": "a.csv", "cost": {"EUR": "12.50"}} a line
python benchmarks/statements.py time --megabytes 10  # or time-query
"""

import argparse
import asyncio
import os
import random
import resource
import tempfile
import time
from collections import Counter
from collections.abc import Awaitable
from decimal import Decimal
from pathlib import Path
from typing import Any

from scoring import read_cases, without_a_model

from surefoot.ledger import Ledger
from surefoot.tools.files import total_expenses
from surefoot.tools.tables import query_table

MONTHLY = "SELECT date_trunc('month', Date), sum(Amount) FROM statement GROUP BY 1"


async def score(labels: Path) -> None:
    """The files lie beside their labels."""
    os.environ["SUREFOOT_WORKSPACE"] = str(labels.parent)
    verdicts = Counter[str]()
    for case in read_cases(labels):
        try:
            ledger = Ledger.from_json((await total_expenses.ainvoke({"path": case["file"]})).ledger)
        except ValueError as error:
            verdict, found = "refused", str(error)
        else:
            is_right = ledger.cost == {code: Decimal(total) for code, total in case["cost"].items()}
            verdict = f"{'right' if is_right else 'wrong'}, {'unmarked' if ledger.certain else 'marked'}"
            found = f"{ledger.as_json()['cost']} {' '.join(ledger.notes)}"
        verdicts[verdict] += 1
        if verdict != "right, unmarked":
            print(f"{case['file']}: {verdict}; wanted {case['cost']}, got {found}")
    print(dict(verdicts))


def write_statement(file: Path, megabytes: float) -> None:
    """Each row has its own description, as a bank's do."""
    chance = random.Random(0)
    with file.open("w") as stream:
        size = stream.write("Date,Description,Category,Amount\n")
        while size < megabytes * 10**6:
            day = f"2025-{chance.randint(1, 12):02}-{chance.randint(1, 28):02}"
            shop = f"{chance.choice(['CAFE', 'MARKET', 'FUEL STOP'])} {chance.randrange(10**6)}"
            name, sign = ("ACME PAYROLL", "") if chance.random() < 0.02 else (shop, "-")
            size += stream.write(f"{day},{name},Living,{sign}{chance.randint(100, 20000) / 100:.2f}\n")


async def measure(name: str, work: Awaitable[Any]) -> None:
    """Meanwhile the event loop is timed, as another user's turn would find it."""
    cpu, task, delays = time.process_time(), asyncio.ensure_future(work), []
    while not task.done():
        started = time.perf_counter()
        await asyncio.sleep(0.02)
        delays.append(time.perf_counter() - started - 0.02)
    await task
    cpu, peak = time.process_time() - cpu, resource.getrusage(resource.RUSAGE_SELF).ru_maxrss >> 10
    delay = sorted(delays)[len(delays) // 2] * 1000
    print(f"{name}: {cpu:.1f} s of CPU, peak {peak} MB, median delay of the event loop {delay:.1f} ms")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawTextHelpFormatter)
    parser.add_argument("job", choices=["score", "time", "time-query"])
    parser.add_argument("labels", type=Path, nargs="?")
    parser.add_argument("--megabytes", type=float, default=10)
    options = parser.parse_args()
    if options.job == "score":
        with without_a_model():
            asyncio.run(score(options.labels.resolve()))
        return
    with tempfile.TemporaryDirectory() as folder:
        os.environ["SUREFOOT_WORKSPACE"] = folder
        write_statement(Path(folder, "statement.csv"), options.megabytes)
        tool = total_expenses if options.job == "time" else query_table
        asyncio.run(measure(tool.name, tool.ainvoke({"path": "statement.csv", "sql": MONTHLY})))


if __name__ == "__main__":
    main()
