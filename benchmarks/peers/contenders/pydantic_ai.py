from collections.abc import AsyncIterator

import pydantic_ai
from pydantic_ai.models.openai import OpenAIChatModel
from toolkit import MODEL, async_tools, instructions

from . import Agent


def build(kind: str) -> Agent:
    peer = pydantic_ai.Agent(OpenAIChatModel(MODEL), instructions=instructions(kind), tools=async_tools(kind))

    async def agent(text: str, stream: bool) -> AsyncIterator[str]:
        if not stream:
            yield (await peer.run(text)).output
            return
        async with peer.run_stream(text) as result:
            async for piece in result.stream_text(delta=True, debounce_by=None):
                yield piece

    return agent
