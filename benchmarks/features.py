"""Each feature's time through code, the command line and the server, at its usual size and ten times that."""

import asyncio
import gc
import json
import os
import re
import sys
import threading
import time
from collections.abc import Awaitable, Callable, Iterator
from contextlib import contextmanager
from functools import partial
from http.server import SimpleHTTPRequestHandler, ThreadingHTTPServer
from pathlib import Path
from random import Random
from statistics import median
from typing import Any
from uuid import uuid4

sys.path += [str(Path(__file__).with_name("peers")), str(Path(__file__).parents[1] / "tests")]

from arena import Arena, open_arena
from feature_work import FEATURES, Feature, Order, plain
from langgraph.types import Command
from langgraph_sdk import get_client
from pages import figure, machine, publish, table, timing_options
from work import RECAP_WITHOUT_TOTALS, Case

from served import PROGRAM, served
from surefoot.graph import build_graph
from surefoot.quantities.check import Evidence, check_reply
from surefoot.runtime.storage.store import open_store
from surefoot.runtime.storage.threads import open_saver, thread_config

APPROVAL = {"decisions": [{"type": "approve"}]}
REPEATS = 3
CHECKED_ROWS = 200
Output = dict[str, Any]
Way = Callable[[str, str], Awaitable[Output]]
"""From a message and a thread to the graph's output. Whatever needs approval gets it."""


async def in_code(graph: Any, text: str, thread: str) -> Output:
    invoke = partial(graph.ainvoke, config=thread_config(thread), durability="exit")
    output = await invoke({"messages": [("user", text)]})
    return await invoke(Command(resume=APPROVAL)) if "__interrupt__" in output else output


async def on_the_server(client: Any, text: str, thread: str) -> Output:
    run = partial(client.runs.wait, thread, "assistant", if_not_exists="create", durability="exit")
    output = await run(input={"messages": [("user", text)]})
    return await run(command={"resume": APPROVAL}) if "__interrupt__" in output else output


async def as_a_command(arena: Arena, text: str, thread: str) -> Output:
    process = await arena.start([str(PROGRAM), "ask", "--json", "--yes", "--thread", thread], quiet=True)
    return json.loads((await process.communicate(text.encode()))[0])


async def time_turn(arena: Arena, ways: dict[str, Way], name: str, feature: Feature, order: Order) -> float:
    thread = str(uuid4())
    if feature.earlier:
        await _send(arena, ways["Code"], plain(feature.earlier(order)), thread)
    return await _send(arena, ways[name], feature.make(order), thread)


async def _send(arena: Arena, way: Way, case: Case, thread: str) -> float:
    arena.simulator.expect([case], delay=0)
    started = time.perf_counter()
    output = await way(case.text, thread)
    seconds, exchange = time.perf_counter() - started, arena.simulator.exchanges[case.text]
    answer = "\n".join(reply["text"] for reply in output["replies"])
    found = " ".join([answer, *map(bytes.decode, exchange.requests)])
    is_done = case.is_met_by(found) and (case.figures or exchange.steps_taken == len(case.steps))
    if output["errors"] or not is_done or (RECAP_WITHOUT_TOTALS in answer) != bool(case.labels):
        raise SystemExit(f"Wrong on {case.text[:200]!r}:\n{answer}")
    return seconds


@contextmanager
def website(folder: Path) -> Iterator[str]:
    class Files(SimpleHTTPRequestHandler):
        def log_message(self, *_: Any) -> None:
            pass

    with ThreadingHTTPServer(("127.0.0.1", 0), partial(Files, directory=folder)) as server:
        threading.Thread(target=server.serve_forever, daemon=True).start()
        yield f"127.0.0.1:{server.server_port}"
        server.shutdown()


async def row(arena: Arena, ways: dict[str, Way], feature: Feature, site: str, quick: bool) -> list[str]:
    sizes = dict.fromkeys([feature.size] if quick else [feature.size, feature.size * 10])
    orders = [Order(size, Random(f"{feature.name} {size}"), arena.workspace, site) for size in sizes]
    cells = [feature.name, f"{feature.size:,} {feature.unit}" if feature.size else ""]
    for name in ways:
        turn = partial(time_turn, arena, ways, name, feature)
        if name != "Command":
            await turn(orders[0])  # to warm up
        repeats = 1 if quick or name == "Command" else REPEATS
        cells.append(_cell([median([await turn(each) for _ in range(repeats)]) for each in orders]))
    print(*cells, sep=" | ", file=sys.stderr)
    return cells


async def check_row(arena: Arena) -> list[str]:
    """`surefoot check` takes no turn, and the server has no route for it."""
    code, command = [], []
    for size in (CHECKED_ROWS // 10, CHECKED_ROWS, CHECKED_ROWS * 10):  # the first is a warm-up
        rows = [{"id": f"A{n}", "status": ("paid", "overdue")[n % 2], "amount": n + 10} for n in range(size)]
        overdue = sum(each["amount"] for each in rows[1::2])
        reply = f"Invoice A3 is for $13. The overdue invoices total ${overdue:,}."
        (data := arena.workspace / "invoices.json").write_text(json.dumps(rows))
        gc.collect()  # this is one run, which a collection of the others' garbage would swamp
        started = time.perf_counter()
        verdicts = check_reply(reply, Evidence(texts=[data.read_text()]))
        code.append(time.perf_counter() - started)
        if {each.status for verdict in verdicts for each in verdict.figures} != {"backed"}:
            raise SystemExit(f"The check did not back: {reply}")
        words = [str(PROGRAM), "check", reply, "--data", str(data)]
        command.append(await arena.time_command(words, b"", f"backed    ${overdue:,}"))
    return ["`surefoot check`", f"{CHECKED_ROWS} rows", _cell(code[1:]), "", _cell(command[1:])]


def _cell(seconds: list[float]) -> str:
    return " → ".join(figure(each * 1000) for each in seconds)


async def measure(features: list[Feature], quick: bool) -> str:
    async with open_arena() as arena:
        with website(arena.workspace) as host:
            arena.env |= {
                "SUREFOOT_FETCH_ALLOW": host,
                "SUREFOOT_DATABASE_URL": str(arena.workspace / "shop.db"),
                "SUREFOOT_RATES_URL": f"http://{host}",  # which has none, so the bundled ones serve
            }
            os.environ.clear()
            os.environ.update(arena.env)
            os.chdir(arena.workspace)
            with served(arena.workspace) as server:
                ways = {
                    "Code": partial(in_code, build_graph(checkpointer=open_saver(), store=open_store())),
                    "Server": partial(on_the_server, get_client(url=server.url, api_key=server.token)),
                    "Command": partial(as_a_command, arena),
                }
                rows = [await row(arena, ways, feature, f"http://{host}", quick) for feature in features]
        rows.append(await check_row(arena))
    return table(["Feature", "Usual size", *ways], rows)


if __name__ == "__main__":
    parser = timing_options(__doc__)
    parser.add_argument("--only", default="", metavar="PATTERN", help="the features whose names match this")
    options = parser.parse_args()
    chosen = [feature for feature in FEATURES if re.search(options.only, feature.name, re.IGNORECASE)]
    found = f"{asyncio.run(measure(chosen, options.quick))}\n\n{machine()}"
    publish({"features": found}, options.write and not options.only)
