"""Score routing through the graph, with no model: python benchmarks/routing.py FILE… [--misses]."""

from typing import Any

from scoring import command_line, read_cases, without_a_model

from surefoot.graph import graph

NEEDS = {
    (True, True): "trip+tools",
    (True, False): "trip",
    (False, True): "tools",
    (False, False): "text",
}


def went_to(text: str) -> str:
    routes = graph.invoke({"messages": [{"role": "user", "content": text}]})["routes"]
    return NEEDS["trip_planner" in routes, "tool_calling" in routes]


def needs(row: dict[str, Any]) -> str:
    """A row with no label is a story to total, or a question or word problem, which needs tools."""
    return row.get("needs", "trip" if "cost" in row else "tools")


def share(part: int, whole: int) -> str:
    return f"{part}/{whole} = {part / whole:.1%}" if whole else "none"


def main() -> None:
    options = command_line(__doc__).parse_args()
    for path in options.files:
        rows = read_cases(path)
        results = [(row["text"], needs(row), went_to(row["text"])) for row in rows]
        misses = [(text, wanted, got) for text, wanted, got in results if wanted != got]
        reached = ["tools" in got for _, wanted, got in results if "tools" in wanted]
        totalled = sum("trip" in got and "trip" not in wanted for _, wanted, got in results)
        print(
            f"{path.name}: right {share(len(rows) - len(misses), len(rows))}; "
            f"reached tools {share(sum(reached), len(reached))}; taken for a trip {totalled}"
        )
        for text, wanted, got in misses if options.misses else ():
            print(f"  needs {wanted}, went to {got}: {text!r}")


if __name__ == "__main__":
    with without_a_model():
        main()
