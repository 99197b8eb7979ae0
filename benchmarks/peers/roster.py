"""Who takes part, and the environments that they run in."""

import subprocess
import sys
from collections.abc import Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import Literal

ENVIRONMENTS = Path(__file__).parents[2] / ".venv-peers"
CLIENT = "openai==3.77.0"  # the same for all, and the one in uv.lock
LANGCHAIN = ("langchain==1.7.1", "langchain-core==1.9.8", "langchain-openai==1.8.11", "langgraph==1.3.6")
PACKAGES = {
    "agno": ("agno==3.1.10",),
    "deepagents": ("deepagents==0.7.32", *LANGCHAIN),
    "langchain": LANGCHAIN,
    "openai_agents": ("openai-agents==0.30.0",),
    "pydantic_ai": ("pydantic-ai-slim[openai]==2.85.0",),
    "smolagents": ("smolagents[openai]==1.26.0",),
}


@dataclass(frozen=True)
class Contender:
    name: str
    module: str
    builder: str = "build"
    role: Literal["ours", "peer", "code agent", "floor"] = "peer"

    @property
    def command(self) -> list[str]:
        python = ENVIRONMENTS / self.module / "bin/python" if self.module in PACKAGES else sys.executable
        return [str(python), str(Path(__file__).with_name("worker.py")), f"{self.module}:{self.builder}"]


SUREFOOT = Contender("Surefoot", "surefoot", role="ours")
STORED = Contender("Surefoot, stored and streamed", "surefoot", "stored", role="ours")
ROSTER = [
    SUREFOOT,
    STORED,
    Contender("agno", "agno"),
    Contender("deepagents", "deepagents"),
    Contender("LangChain create_agent", "langchain"),
    Contender("openai-agents", "openai_agents"),
    Contender("pydantic-ai", "pydantic_ai"),
    Contender("smolagents ToolCallingAgent", "smolagents"),
    Contender("smolagents CodeAgent", "smolagents", "writing_code", role="code agent"),
    Contender("Bare LangGraph", "langgraph", "bare", role="floor"),
]


def install(uv: str, roster: Sequence[Contender]) -> None:
    for name in PACKAGES.keys() & {each.module for each in roster}:
        folder, packages = ENVIRONMENTS / name, PACKAGES[name]
        if not folder.exists():
            subprocess.run([uv, "venv", "--quiet", "--python", sys.executable, folder], check=True)
        subprocess.run([uv, "pip", "install", "--quiet", "--python", folder, CLIENT, *packages], check=True)
