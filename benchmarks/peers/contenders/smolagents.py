import asyncio
from collections.abc import AsyncIterator
from concurrent.futures import ThreadPoolExecutor
from typing import Any

import smolagents
from toolkit import MODEL, TOOLS, instructions

from . import Agent


def build(kind: str, style: Any = smolagents.ToolCallingAgent) -> Agent:
    """An agent is synchronous and holds its run's memory, so each user gets one, and a thread."""
    model, tools = smolagents.OpenAIModel(MODEL), [smolagents.tool(tool) for tool in TOOLS[kind]]
    options = {"instructions": instructions(kind), "verbosity_level": smolagents.LogLevel.OFF}
    threads, idle = ThreadPoolExecutor(100), []

    async def agent(text: str, stream: bool) -> AsyncIterator[str]:
        peer = idle.pop() if idle else style(tools, model, **options)
        yield str(await asyncio.get_running_loop().run_in_executor(threads, peer.run, text))
        idle.append(peer)

    return agent


def writing_code(kind: str) -> Agent:
    return build(kind, smolagents.CodeAgent)
