"""Load on `surefoot deploy`: 100 users stream turns from each of three graphs on the same server.

It needs Linux, the deploy extra, PostgreSQL and Redis: `make load`. A lost or crossed turn stops the run.
"""

import asyncio
import json
import os
import random
import socket
import subprocess
import sys
import tempfile
import time
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from dataclasses import dataclass, field
from pathlib import Path
from statistics import quantiles

import httpx
from pages import command_line, figure, machine, publish, table

from surefoot.app.deployment.stack import DEFAULTS
from surefoot.app.deployment.users import add_key

HERE = Path(__file__).resolve().parent
sys.path.append(str(HERE / "peers"))

from simulator import Simulator  # noqa: E402
from work import RECAP_WITHOUT_TOTALS, Case, day_out  # noqa: E402

GRAPHS = {"nothing": "Do nothing", "one_call": "One model call", "assistant": "Surefoot"}
HEADER = ["Graph", "Workers", "Turns", "Turns/s", "Share", "p50, s", "p95, s", "CPU, ms", "MB by round"]
TURNS_A_THREAD = 5


@dataclass
class Tally:
    waits: list[float] = field(default_factory=list)
    seconds: float = 0
    cpu_seconds: float = 0

    @property
    def rate(self) -> float:
        return len(self.waits) / self.seconds

    def cells(self, floor: "Tally") -> list[str]:
        cuts, count = quantiles(self.waits, n=100), len(self.waits)
        figures = (cuts[49], cuts[94], self.cpu_seconds / count * 1000)
        return [f"{count:,}", figure(self.rate), f"{self.rate / floor.rate:.0%}", *map(figure, figures)]


@contextmanager
def deployment(folder: Path, workers: int, model_url: str) -> Iterator[tuple[str, int]]:
    """The server's URL, and the session that its processes share."""
    config = json.loads((built_in := Path(DEFAULTS["AEGRA_CONFIG"])).read_text())
    graphs = {name: f"{HERE}/load_graphs.py:{name}" for name in GRAPHS}
    config["graphs"] = graphs | {"assistant": f"{built_in.parent}/{config['graphs']['assistant']}"}
    (folder / "aegra.json").write_text(json.dumps(config))
    with socket.create_server(("127.0.0.1", 0)) as probe:
        url = f"http://127.0.0.1:{(port := probe.getsockname()[1])}"
    env = {name: os.environ[name] for name in ("PATH", "HOME", "SUREFOOT_HOME")}
    env |= {"GROQ_API_KEY": "simulated", "GROQ_BASE_URL": model_url, "SUREFOOT_OFFLINE": "1"}
    env |= {"AEGRA_CONFIG": str(folder / "aegra.json"), "SUREFOOT_TURNS_A_MINUTE": "10000"}
    command = [Path(sys.executable).with_name("surefoot"), "deploy", f"--port={port}", f"--workers={workers}"]
    with (log := folder / "server.log").open("w") as out:
        server = subprocess.Popen(
            command, cwd=folder, env=env, stdout=out, stderr=out, start_new_session=True
        )
    try:
        while log.read_text().count("startup complete") < workers:
            if server.poll() is not None:
                sys.exit(log.read_text()[-2000:])
            time.sleep(0.2)
        yield url, server.pid
    except httpx.HTTPError as error:
        faults = [line[-600:] for line in log.read_text().splitlines() if '"level": "error"' in line]
        sys.exit("\n".join([f"A turn was lost: {error!r}", *faults[:3]]))
    finally:
        server.terminate()
        server.wait()


def usage(session: int) -> tuple[float, float]:
    """The CPU seconds and resident MB of the server's own processes, without Postgres and Redis."""
    ticks = pages = 0
    for stat in Path("/proc").glob("[0-9]*/stat"):
        with suppress(OSError):
            fields = stat.read_text().rpartition(")")[2].split()
            if int(fields[3]) == session:
                ticks, pages = ticks + int(fields[11]) + int(fields[12]), pages + int(fields[21])
    return ticks / os.sysconf("SC_CLK_TCK"), pages * os.sysconf("SC_PAGESIZE") / 1e6


async def converse(
    user: httpx.AsyncClient, thread: str, graph: str, cases: list[Case]
) -> list[tuple[float, str]]:
    """How long each turn took, and the text that was streamed."""
    turns = []
    for case in cases:
        started, start = time.perf_counter(), {"messages": [{"role": "user", "content": case.text}]}
        run = {"assistant_id": graph, "input": start, "stream_mode": ["messages-tuple"]}
        events = (await user.post(f"{thread}/runs/stream", json=run)).raise_for_status().text
        data = (json.loads(line[5:]) for line in events.splitlines() if line.startswith("data: ["))
        turns.append((time.perf_counter() - started, "".join(chunk["content"] for chunk, _ in data)))
    return turns


async def check(
    user: httpx.AsyncClient, thread: str, graph: str, cases: list[Case], streamed: list[str]
) -> None:
    stored = [each["content"] for each in (await user.get(f"{thread}/state")).json()["values"]["messages"]]
    if stored[::2] != [case.text for case in cases]:
        sys.exit(f"{thread} holds other messages than its user sent.")
    for case, answer, kept in zip(cases, streamed, stored[1::2], strict=True):
        if answer != kept:
            sys.exit(f"{graph} streamed {answer!r} but stored {kept!r}")
        ledger = answer.removesuffix(case.reply).removesuffix(RECAP_WITHOUT_TOTALS)
        if graph == "assistant" and (ledger == answer or not case.is_met_by(ledger)):
            sys.exit(f"A wrong answer to: {case.text}\n{answer}")


async def one_round(
    users: list[httpx.AsyncClient],
    graph: str,
    model: Simulator,
    session: int,
    cases: list[Case],
    tally: Tally,
) -> None:
    """Every user starts a thread, and sends each story as soon as the last is answered."""
    talks = []
    for number, user in enumerate(users):
        thread = (await user.post("/threads", json={})).json()["thread_id"]
        talks.append((user, f"/threads/{thread}", graph, cases[number :: len(users)]))
    model.expect(cases)
    cpu, started = usage(session)[0], time.perf_counter()
    results = await asyncio.gather(*(converse(*talk) for talk in talks))
    tally.seconds += time.perf_counter() - started
    tally.cpu_seconds += usage(session)[0] - cpu
    for talk, turns in zip(talks, results, strict=True):
        tally.waits += [wait for wait, _ in turns]
        await check(*talk, [text for _, text in turns])


async def measure(workers: int, people: int, turns: int) -> list[list[str]]:
    model, dice, tallies, memory = Simulator(), random.Random(7), {graph: Tally() for graph in GRAPHS}, []
    with tempfile.TemporaryDirectory() as scratch:
        (folder := Path(scratch)).chmod(0o755)  # under root, Postgres runs as another user
        os.environ["SUREFOOT_HOME"] = str(folder / "home")
        keys = [{"authorization": f"Bearer {add_key(f'user{number}')}"} for number in range(people)]
        listening = await model.start()
        with deployment(folder, workers, model.url) as (url, session):
            brief = httpx.Limits(keepalive_expiry=1)  # so that none is used just as the server closes it
            options = {"base_url": url, "timeout": 120, "verify": False, "limits": brief}
            users = [httpx.AsyncClient(headers=key, **options) for key in keys]
            for number in range(1 + turns // people // TURNS_A_THREAD):  # the first is a warm-up
                for graph in dice.sample(list(GRAPHS), len(GRAPHS)):
                    cases = [day_out(dice) for _ in range(people * (TURNS_A_THREAD if number else 1))]
                    await one_round(
                        users, graph, model, session, cases, tallies[graph] if number else Tally()
                    )
                memory.append(f"{usage(session)[1]:.0f}")
        listening.close()
        await listening.wait_closed()
    held = ", ".join(memory)
    return [
        [GRAPHS[graph], str(workers), *tally.cells(tallies["nothing"]), held if graph == "assistant" else ""]
        for graph, tally in tallies.items()
    ]


if __name__ == "__main__":
    parser = command_line(__doc__)
    parser.add_argument("--workers", type=int, nargs="+", default=[1, 2])
    parser.add_argument("--users", type=int, default=100)
    parser.add_argument("--turns", type=int, default=500, help="from each graph")
    given = parser.parse_args()
    if given.turns < given.users * TURNS_A_THREAD:
        parser.error(f"--turns must be at least {TURNS_A_THREAD} for each user")
    rows = [row for count in given.workers for row in asyncio.run(measure(count, given.users, given.turns))]
    publish({"server": f"{table(HEADER, rows)}\n\nWith {given.users} users. {machine()}"}, given.write)
