"""Runs one contender in its own environment: a job a line on standard input, its result a line out."""

import asyncio
import json
import sys
import time
from collections.abc import Iterator
from functools import cache
from importlib import import_module
from typing import Any

from contenders import Agent


async def take_turn(agent: Agent, text: str, stream: bool) -> dict[str, Any]:
    started = time.perf_counter()
    pieces = [(time.perf_counter() - started, piece) async for piece in agent(text, stream)]
    return {"text": text, "pieces": pieces, "seconds": time.perf_counter() - started}


async def work(agent: Agent, texts: Iterator[str], users: int, seconds: float, stream: bool) -> Any:
    """Each user sends a text as soon as their last was answered, until the texts or the time run out."""
    turns, started, cpu = [], time.perf_counter(), time.process_time()

    async def user(number: int) -> None:
        await asyncio.sleep(number * 0.003)  # users do not arrive in lockstep
        while time.perf_counter() < started + seconds and (text := next(texts, None)):
            turns.append(await take_turn(agent, text, stream))

    await asyncio.gather(*map(user, range(users)))
    return {"turns": turns, "seconds": time.perf_counter() - started, "cpu": time.process_time() - cpu}


def main(target: str) -> None:
    results, sys.stdout = sys.stdout, sys.stderr
    module, name = target.split(":")
    agent_for = cache(getattr(import_module(f"contenders.{module}"), name))
    with asyncio.Runner() as runner:
        for job in map(json.loads, sys.stdin):
            result = runner.run(work(agent_for(job.pop("kind")), iter(job.pop("texts")), **job))
            print(json.dumps(result), file=results, flush=True)


if __name__ == "__main__":
    main(sys.argv[1])
