"""CPU time and disk space of a thread whose trip grows each turn."""

import os
import resource
import subprocess
import sys
import tempfile
import time
from pathlib import Path
from statistics import median

from pages import command_line, publish, table

from surefoot.graph import build_graph
from surefoot.runtime.storage.store import open_store
from surefoot.runtime.storage.threads import open_saver, thread_config

SAMPLED = (5, 50, 250, 500)
SAMPLES = 5


def story(turn: int) -> str:
    return f"We drove {turn} miles and paid ${turn}.50 for lunch and ${turn + 3} for the museum."


def in_process(turn: int) -> float:
    start = {"messages": [{"role": "user", "content": story(turn)}]}
    began = time.process_time()
    assistant.invoke(start, thread_config("long"), durability="exit")
    return time.process_time() - began


def as_a_command(turn: int) -> float:
    command = [Path(sys.executable).with_name("surefoot"), "ask", "--thread", "long", story(turn)]
    began = sum(resource.getrusage(resource.RUSAGE_CHILDREN)[:2])
    subprocess.run(command, check=True, capture_output=True)
    return sum(resource.getrusage(resource.RUSAGE_CHILDREN)[:2]) - began


options, rows = command_line(__doc__).parse_args(), []
with tempfile.TemporaryDirectory() as folder:
    os.environ.update(SUREFOOT_HOME=folder, SUREFOOT_MODEL="none", SUREFOOT_OFFLINE="1")
    assistant, times = build_graph(checkpointer=open_saver(), store=open_store()), []
    for last in SAMPLED:
        times += [in_process(turn) for turn in range(len(times) + 1, last + 1)]
        warm = median(times[-SAMPLES:])
        size = open_saver().conn.execute(
            "SELECT page_count * page_size FROM pragma_page_count, pragma_page_size"
        )
        megabytes = size.fetchone()[0] / 1e6
        times += [as_a_command(turn) for turn in range(last + 1, last + 1 + SAMPLES)]
        cold = median(times[-SAMPLES:])
        rows.append([str(last), f"{cold:.2f} s", f"{warm * 1000:.0f} ms", f"{megabytes:.2f} MB"])
header = ["Turn", "`surefoot ask --thread`", "In a running process", "Database"]
publish({"thread": table(header, rows)}, options.write)
