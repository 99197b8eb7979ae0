"""`surefoot doctor`: what works, and how to fix what does not."""

import typer

from .screen import Screen, print_table


def doctor() -> None:
    """Check the model, search, tools, skills, MCP servers and storage. Exits 1 if any is failing."""
    from ..runtime.run import Run, running
    from ..runtime.settings import redact
    from .checks import examine

    with running(Run(on_step=Screen().step)):
        findings = list(examine())
    print_table(["Part", "State", "Detail"], [[redact(cell) for cell in each] for each in findings])
    raise typer.Exit(1 if any(each.state == "failing" for each in findings) else 0)
