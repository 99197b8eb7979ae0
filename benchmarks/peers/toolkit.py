"""The peers' tools. Each is given only those that the work needs, which keeps its requests short."""

import os
import re
from collections.abc import Callable
from functools import cache, wraps
from math import prod
from pathlib import Path
from typing import Any

import httpx2

WORKSPACE = Path(os.environ["SUREFOOT_WORKSPACE"])
SKILLS = WORKSPACE / "skills"
MODEL = "simulated"
INSTRUCTIONS = "You are a concise assistant. Use tools for every calculation and fact."


def total_costs(amounts: list[float]) -> str:
    """Add up amounts of money.

    Args:
        amounts: The amounts.
    """
    return f"{sum(amounts):g}"


def total_distances(miles: list[float]) -> str:
    """Add up distances.

    Args:
        miles: The distances.
    """
    return f"{sum(miles):g}"


def calculate(expression: str) -> str:
    """Work out an arithmetic expression.

    Args:
        expression: The expression.
    """
    return str(prod(map(int, expression.split("*"))))  # the work asks only for products


def get_weather(place: str) -> str:
    """Get the current weather at a place.

    Args:
        place: A town.
    """
    town = _get("/search", name=place)["results"][0]
    return str(_get("/forecast", latitude=town["latitude"], longitude=town["longitude"])["current"])


def read_file(path: str) -> str:
    """Read a text file.

    Args:
        path: The file.
    """
    return (WORKSPACE / path).read_text(encoding="utf-8")


def load_skill(name: str) -> str:
    """Get a skill's instructions.

    Args:
        name: The skill.
    """
    return read_file(f"skills/{name}/SKILL.md").split("---")[-1]


TOOLS: dict[str, list[Callable[..., str]]] = {
    "story": [total_costs, total_distances],
    "loose": [total_costs, total_distances],
    "misstated": [total_costs, total_distances],
    "arithmetic": [calculate],
    "weather": [get_weather],
    "file": [read_file],
    "skills": [load_skill],
}


def async_tools(kind: str) -> list[Callable[..., Any]]:
    """Async frameworks send a plain function to a thread, which only a tool that blocks has need of."""
    return [tool if tool in (get_weather, read_file, load_skill) else _async(tool) for tool in TOOLS[kind]]


def instructions(kind: str) -> str:
    """For skills, a list of them in the prompt, with `load_skill` for the rest."""
    paths = sorted(SKILLS.glob("*/SKILL.md")) if kind == "skills" else []
    heads = (re.findall("(?m)^(?:name|description): (.*)", path.read_text("utf-8")) for path in paths)
    return "\n- ".join([INSTRUCTIONS, *map(": ".join, heads)])


def _async(tool: Callable[..., str]) -> Callable[..., Any]:
    @wraps(tool)
    async def run(*args: Any, **kwargs: Any) -> str:
        return tool(*args, **kwargs)

    return run


@cache
def _client() -> httpx2.Client:
    return httpx2.Client(base_url=os.environ["SUREFOOT_FORECAST_URL"])


def _get(path: str, **query: Any) -> Any:
    return _client().get(path, params=query).json()
