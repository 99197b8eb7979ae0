"""What the current folder adds to a command: its `.env`, and a graph of the user's own."""

import os
import re
import sys
from importlib import import_module
from pathlib import Path
from typing import TYPE_CHECKING

import typer

if TYPE_CHECKING:
    from ..graph.assistant import Assistant

# A folder can come from anyone. These would let it start a program or reach private hosts.
NOT_FROM_A_FOLDER = re.compile(r"SUREFOOT_(HOME|GRAPH|FETCH_ALLOW|MODEL_CACHE|\w*BROWSER\w*|CHROMIUM)$")
READ_FROM_A_FOLDER = re.compile(r"(SUREFOOT|GROQ|OPENAI|LANGSMITH|GITHUB|BRAVE|SERPER|SEARXNG|SLACK)_")


def load_env_file() -> None:
    """Read `.env` here, then the one in Surefoot's home. What is already set wins."""
    from dotenv import dotenv_values, load_dotenv
    from platformdirs import user_data_path

    for name, value in dotenv_values(".env", encoding="utf-8-sig", interpolate=False).items():
        if not value or name in os.environ:
            continue
        if NOT_FROM_A_FOLDER.match(name):
            print(f"{name} is not read from this folder's .env; set it in your shell.", file=sys.stderr)
        elif READ_FROM_A_FOLDER.match(name):
            os.environ[name] = value
    home = Path(os.environ.get("SUREFOOT_HOME") or user_data_path("surefoot")).expanduser()
    load_dotenv(home / ".env", encoding="utf-8-sig", interpolate=False)


def load_graph(target: str | None) -> "Assistant":
    """The built-in graph, or the one that `module:variable` or `file.py:variable` names."""
    if not target:
        from ..graph import graph

        return graph
    place, _, variable = target.partition(":")
    path = Path(place).resolve()
    folder, module = (path.parent, path.stem) if place.endswith(".py") else (Path.cwd(), place)
    sys.path.insert(0, str(folder))
    try:
        return getattr(import_module(module), variable or "graph")
    except (ModuleNotFoundError, AttributeError) as error:
        raise typer.BadParameter(f"{target} could not be loaded: {error}", param_hint="--graph") from None
