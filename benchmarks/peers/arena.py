"""The contenders' processes, around one simulator. No turn counts unless its answer is right."""

import asyncio
import json
import os
import re
import time
from collections.abc import AsyncIterator, Sequence
from contextlib import asynccontextmanager
from dataclasses import dataclass
from pathlib import Path
from subprocess import DEVNULL, PIPE
from tempfile import TemporaryDirectory

from roster import Contender
from simulator import DELAY, Exchange, Simulator
from work import RECAP_WITHOUT_TOTALS, Case, install_skills

FOREIGN = re.compile(r"(?i)SUREFOOT_|GROQ_|OPENAI_|LANGSMITH_|LANGCHAIN_|PYTHONDONTWRITEBYTECODE|\w+_PROXY$")
NO_TELEMETRY = {"AGNO_TELEMETRY": "false", "HF_HUB_OFFLINE": "1", "PYDANTIC_AI_NO_BANNER": "1"}


@dataclass(frozen=True)
class Turn:
    exchange: Exchange
    pieces: list[tuple[float, str]]
    """The answer's pieces, each with the time at which it came."""
    seconds: float

    @property
    def answer(self) -> str:
        return "".join(piece for _, piece in self.pieces)

    @property
    def seconds_to_figures(self) -> float:
        shown = ""
        return next(at for at, piece in self.pieces if self.exchange.case.is_met_by(shown := shown + piece))

    def is_right(self, contender: Contender) -> bool:
        """The figures are there, the model's words are intact, and it was sent the figures that it used."""
        case, requests = self.exchange.case, self.exchange.requests
        if not requests:
            return case.is_met_by(self.answer)
        if b'"response_format"' in requests[-1]:  # the model labelled, and code added up
            return case.is_met_by(self.answer) and RECAP_WITHOUT_TOTALS in self.answer
        is_told = contender.role == "floor" or (contender.role == "code agent" and not case.needs_reading)
        return case.reply in self.answer and (is_told or case.is_met_by(requests[-1].decode()))


@dataclass(frozen=True)
class Run:
    turns: list[Turn]
    seconds: float
    cpu: float


class Arena:
    def __init__(self, simulator: Simulator, folder: Path) -> None:
        self.simulator, self.workspace = simulator, folder / "workspace"
        self.workers: dict[Contender, asyncio.subprocess.Process] = {}
        install_skills(self.workspace / "skills")
        self.env = {name: value for name, value in os.environ.items() if not FOREIGN.match(name)}
        self.env |= {f"SUREFOOT_{name}_URL": simulator.url for name in ("GEOCODING", "PHOTON", "FORECAST")}
        self.env |= NO_TELEMETRY | {
            "OPENAI_API_KEY": "none",
            "OPENAI_BASE_URL": f"{simulator.url}/v1",
            "SUREFOOT_MODEL": "openai:simulated",
            "SUREFOOT_HOME": str(folder / "home"),
            "SUREFOOT_WORKSPACE": str(self.workspace),
        }

    async def run(
        self,
        contender: Contender,
        kind: str,
        cases: Sequence[Case],
        *,
        parallel: bool = True,
        stream: bool = False,
        users: int = 1,
        seconds: float = 600,
        delay: float = DELAY,
    ) -> Run:
        if contender not in self.workers:
            self.workers[contender] = await self.start(contender.command)
        for name, text in (each for case in cases for each in case.files.items()):
            (self.workspace / name).write_text(text, encoding="utf-8")
        self.simulator.expect(cases, parallel, delay)
        worker = self.workers[contender]
        assert worker.stdin and worker.stdout
        worker.stdin.write(job(kind, cases, users, seconds, stream))
        if not (line := await worker.stdout.readline()):
            raise SystemExit(f"{contender.name} failed on the {kind} work.")
        result = json.loads(line)
        turns = [Turn(self.simulator.exchanges[each.pop("text")], **each) for each in result.pop("turns")]
        if kind != "misstated" and (wrong := [turn for turn in turns if not turn.is_right(contender)]):
            raise SystemExit(f"{contender.name} was wrong on {wrong[0].exchange.case}:\n{wrong[0].answer}")
        return Run(turns, **result)

    async def time_command(self, command: Sequence[str], given: bytes, expected: str) -> float:
        """Seconds from the start of a new process to its end."""
        started = time.perf_counter()
        printed, _ = await (await self.start(command)).communicate(given)
        if expected not in printed.decode():
            raise SystemExit(f"{' '.join(command)} printed:\n{printed.decode()}")
        return time.perf_counter() - started

    async def close(self) -> None:
        for worker in self.workers.values():
            assert worker.stdin
            worker.stdin.close()
        await asyncio.gather(*(worker.wait() for worker in self.workers.values()))

    async def start(self, command: Sequence[str], quiet: bool = False) -> asyncio.subprocess.Process:
        errors = DEVNULL if quiet else None
        return await asyncio.create_subprocess_exec(
            *command, stdin=PIPE, stdout=PIPE, stderr=errors, env=self.env, cwd=self.workspace, limit=2**28
        )


def job(
    kind: str, cases: Sequence[Case], users: int = 1, seconds: float = 600, stream: bool = False
) -> bytes:
    options = {"kind": kind, "users": users, "seconds": seconds, "stream": stream}
    return f"{json.dumps(options | {'texts': [case.text for case in cases]})}\n".encode()


@asynccontextmanager
async def open_arena() -> AsyncIterator[Arena]:
    simulator = Simulator()
    async with await simulator.start():
        with TemporaryDirectory() as folder:
            arena = Arena(simulator, Path(folder))
            try:
                yield arena
            finally:
                await arena.close()
