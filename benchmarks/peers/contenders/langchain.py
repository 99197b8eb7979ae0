from langchain.agents import create_agent
from toolkit import async_tools, instructions

from . import Agent
from .langgraph import chat_model, talk_to


def build(kind: str) -> Agent:
    return talk_to(create_agent(chat_model(), async_tools(kind), system_prompt=instructions(kind)))
