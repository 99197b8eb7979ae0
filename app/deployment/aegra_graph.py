"""Aegra loads a graph by its file's path, outside any package."""

import os

from surefoot.app.environment import load_graph  # pyright: ignore[reportMissingImports]

graph = load_graph(os.environ.get("SUREFOOT_GRAPH"))
