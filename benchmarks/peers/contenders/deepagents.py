from deepagents import create_deep_agent
from deepagents.backends import FilesystemBackend
from toolkit import INSTRUCTIONS, WORKSPACE, async_tools

from . import Agent
from .langgraph import chat_model, talk_to


def build(kind: str) -> Agent:
    reads = kind in ("file", "skills")  # with its own read_file
    graph = create_deep_agent(
        chat_model(),
        [] if reads else async_tools(kind),
        system_prompt=INSTRUCTIONS,
        backend=FilesystemBackend(WORKSPACE, virtual_mode=True) if reads else None,
        skills=["/skills/"] if kind == "skills" else None,
    )
    return talk_to(graph)
