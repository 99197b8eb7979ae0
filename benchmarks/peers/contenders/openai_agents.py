from collections.abc import AsyncIterator

import agents
from openai import AsyncOpenAI
from toolkit import MODEL, async_tools, instructions

from . import Agent


def build(kind: str) -> Agent:
    agents.set_tracing_disabled(True)
    peer = agents.Agent(
        name="assistant",
        instructions=instructions(kind),
        model=agents.OpenAIChatCompletionsModel(MODEL, AsyncOpenAI()),
        tools=[agents.function_tool(tool) for tool in async_tools(kind)],
    )

    async def agent(text: str, stream: bool) -> AsyncIterator[str]:
        if not stream:
            yield (await agents.Runner.run(peer, text)).final_output
            return
        async for event in agents.Runner.run_streamed(peer, text).stream_events():
            if event.type == "raw_response_event" and event.data.type == "response.output_text.delta":
                yield event.data.delta

    return agent
