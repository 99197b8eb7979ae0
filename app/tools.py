"""`surefoot tools` and `surefoot mcp`."""


def tools() -> None:
    """List the tools, and what would switch on those that are off."""
    from ..runtime.loop import run_sync
    from ..tools.catalogue import builtin_tools, unavailable
    from ..tools.mcp import mcp_tools
    from ..tools.traits import traits_of
    from .screen import print_table

    served, problems = run_sync(mcp_tools())
    rows = []
    for each in sorted([*builtin_tools(), *served], key=lambda each: (bool(unavailable(each)), each.name)):
        purpose = " ".join(each.description.split()).partition(". ")[0].rstrip(".")
        if missing := unavailable(each):
            rows.append([each.name, "off", f"To switch it on, {missing}"])
        else:
            rows.append([each.name, "on" if traits_of(each).read_only else "asks first", purpose])
    print_table(
        ["Tool", "State", "What it does"],
        rows + [["MCP", "failing", problem] for problem in problems.values()],
    )


def mcp() -> None:
    """Serve the read-only tools to other MCP clients, over standard input and output."""
    from .mcp_server import serve

    serve()
