"""Wiring: the compiled graph, and the way to build one with more tools and skills."""

from .assistant import build_graph

graph = build_graph()

__all__ = ["build_graph", "graph"]
