"""Score the router's decisions, with no model: python benchmarks/routing.py FILE… [--misses].

A message that needs only words is served by text_analysis and by tool_calling alike.
"""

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
    updates = graph.stream({"messages": [{"role": "user", "content": text}]}, stream_mode="updates")
    route = next(iter(updates))["router"]["plan"]["route"]
    return NEEDS["trip_planner" in route, "tool_calling" in route]


def needs(row: dict[str, Any]) -> str:
    """A row with no label is a story to total, or a question or word problem, which needs tools."""
    return row.get("needs", "trip" if "cost" in row else "tools")


def share(flags: list[bool]) -> str:
    return f"{sum(flags)}/{len(flags)} = {sum(flags) / len(flags):.1%}" if flags else "none"


def main() -> None:
    options = command_line(__doc__).parse_args()
    for path in options.files:
        results = [(row["text"], needs(row), went_to(row["text"])) for row in read_cases(path)]
        tools = share(["tools" in got for _, wanted, got in results if "tools" in wanted])
        planner = share(["trip" in got for _, wanted, got in results if "trip" in wanted])
        taken = share(["trip" in got for _, wanted, got in results if "trip" not in wanted])
        print(f"{path.name}: reached tools {tools}; reached the planner {planner}; taken for a trip {taken}")
        for text, wanted, got in results if options.misses else ():
            if wanted != got and (wanted, got) != ("text", "tools"):
                print(f"  needs {wanted}, went to {got}: {text!r}")


if __name__ == "__main__":
    with without_a_model():
        main()
