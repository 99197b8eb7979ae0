"""CPU time and disk space of a thread whose trip grows each turn."""

import os
import tempfile
import time
from statistics import median

from pages import figure, publish, table, timing_options

from surefoot.graph import build_graph
from surefoot.runtime.storage.store import open_store
from surefoot.runtime.storage.threads import open_saver, thread_config

SAMPLED = (5, 50, 250, 500)
AROUND = 3
"""A figure is the median of a turn and this many on each side."""


def cpu_of(turn: int) -> float:
    story = f"We drove {turn} miles and paid ${turn}.50 for lunch and ${turn + 3} for the museum."
    began = time.process_time()
    output = assistant.invoke({"messages": [("user", story)]}, thread_config("long"), durability="exit")
    seconds = time.process_time() - began
    if len(output["trip"]["entries"]) != 3 * turn:
        raise SystemExit(f"Turn {turn} did not add its entries:\n{output['messages'][-1].text}")
    return seconds


def megabytes() -> float:
    query = "SELECT page_count * page_size FROM pragma_page_count, pragma_page_size"
    return open_saver().conn.execute(query).fetchone()[0] / 1e6


options, usual, rows = timing_options(__doc__).parse_args(), [], []
with tempfile.TemporaryDirectory() as folder:
    os.environ.update(SUREFOOT_HOME=folder, SUREFOOT_MODEL="none", SUREFOOT_OFFLINE="1")
    assistant, times = build_graph(checkpointer=open_saver(), store=open_store()), []
    for sampled in SAMPLED[: 2 if options.quick else None]:
        times += [cpu_of(turn + 1) for turn in range(len(times), sampled + AROUND)]
        usual.append(ms := median(times[-2 * AROUND - 1 :]) * 1000)
        rows.append([str(sampled), f"{figure(ms)} ms", f"{ms / usual[0]:.2f}×", f"{megabytes():.2f} MB"])
publish({"thread": table(["Turn", "CPU time", "Against the first row", "Database"], rows)}, options.write)
