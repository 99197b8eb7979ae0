from toolkit import SKILLS

from surefoot.graph import build_graph
from surefoot.runtime.storage.store import open_store
from surefoot.runtime.storage.threads import open_saver

from . import Agent
from .langgraph import talk_to


def build(kind: str) -> Agent:
    return talk_to(build_graph(skills=[SKILLS] if kind == "skills" else []))


def stored(kind: str) -> Agent:
    """With threads and memory in SQLite, and always streaming."""
    skills = [SKILLS] if kind == "skills" else []
    agent = talk_to(build_graph(skills=skills, checkpointer=open_saver(), store=open_store()))
    return lambda text, _: agent(text, True)
