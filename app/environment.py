"""A graph of the user's own, as `--graph` names it."""

import sys
from importlib import import_module
from pathlib import Path
from typing import TYPE_CHECKING

import typer

if TYPE_CHECKING:
    from ..graph.assistant import Assistant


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
        found = getattr(import_module(module), variable or "graph")
    except (ModuleNotFoundError, AttributeError) as error:
        raise typer.BadParameter(f"{target} could not be loaded: {error}", param_hint="--graph") from None
    if not hasattr(found, "get_state"):
        problem = f"{target} is not a compiled graph; name what `build_graph(…)` returns."
        raise typer.BadParameter(problem, param_hint="--graph")
    return found
