"""Imports run down the layers, never up."""

import ast
from pathlib import Path

import pytest

ROOT = Path(__file__).parents[1]
LAYERS = ["app", "graph", "nodes", "middleware", "skills", "tools", "runtime", "ledger", "quantities"]
OUTSIDE_WORLD = ("langchain", "langgraph", "httpx", "socket", "urllib")


def imports(layer):
    """Each file of a layer with what it imports: another layer's name, or a package's."""
    for path in (ROOT / layer).rglob("*.py"):
        depth = len(path.relative_to(ROOT).parts)
        for node in ast.walk(ast.parse(path.read_text())):
            if isinstance(node, ast.Import):
                yield from ((path.name, alias.name) for alias in node.names)
            elif isinstance(node, ast.ImportFrom) and node.level in (0, depth):
                yield path.name, (node.module or node.names[0].name).partition(".")[0]


@pytest.mark.parametrize("layer", LAYERS[1:])
def test_no_layer_imports_one_above_it(layer):
    above = LAYERS[: LAYERS.index(layer)]
    assert [found for found in imports(layer) if found[1] in above] == []


@pytest.mark.parametrize("layer", ["ledger", "quantities"])
def test_the_arithmetic_knows_nothing_of_langchain_or_the_network(layer):
    assert [found for found in imports(layer) if found[1].startswith(OUTSIDE_WORLD)] == []
