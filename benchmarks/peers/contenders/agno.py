from collections.abc import AsyncIterator

import agno.agent
from agno.models.openai import OpenAIChat
from agno.skills import LocalSkills, Skills
from toolkit import INSTRUCTIONS, MODEL, SKILLS, async_tools

from . import Agent


def build(kind: str) -> Agent:
    abilities = (
        {"skills": Skills([LocalSkills(str(SKILLS))])} if kind == "skills" else {"tools": async_tools(kind)}
    )
    peer = agno.agent.Agent(model=OpenAIChat(MODEL), instructions=INSTRUCTIONS, telemetry=False, **abilities)

    async def agent(text: str, stream: bool) -> AsyncIterator[str]:
        if not stream:
            yield (await peer.arun(text)).content
            return
        async for event in peer.arun(text, stream=True):
            if event.event == "RunContent" and event.content:
                yield event.content

    return agent
