"""`surefoot check`: the number check, for a shell or CI."""

import json
import os
import re
from pathlib import Path
from typing import Annotated

import typer

from .ask import decoded, standard_input


def check(
    reply: Annotated[str, typer.Argument(help="The text to check, a file that holds it, or - for stdin.")],
    data: Annotated[
        list[Path] | None,
        typer.Option(help="A source: JSON, CSV, a table or prose. Repeatable.", exists=True, dir_okay=False),
    ] = None,
    question: Annotated[str, typer.Option(help="What the reply answers.")] = "",
    strict: Annotated[bool, typer.Option("--strict", help="Exit 1 on an unbacked figure too.")] = False,
    as_json: Annotated[bool, typer.Option("--json", help="Print the figures as JSON.")] = False,
) -> None:
    """Check a reply's figures against data, with no model. Exits 1 if one is wrong."""
    from ..quantities.check import Evidence, check_reply

    is_file = os.path.isfile(reply)  # noqa: PTH113  # Path.is_file raises on a text as long as a reply
    if not is_file and re.fullmatch(r"\S+\.[A-Za-z]{2,8}", reply):  # or a mistyped path would pass in CI
        raise typer.BadParameter(f"There is no file {reply}.")
    text = standard_input() if reply == "-" else _read(Path(reply)) if is_file else reply
    evidence = Evidence(texts=[question], results=[(path.name, _read(path)) for path in data or ()])
    figures = [figure for verdict in check_reply(text, evidence) for figure in verdict.figures]
    if as_json:
        print(json.dumps([figure.as_json() for figure in figures], ensure_ascii=False))
    else:
        width = max((len(figure.text) for figure in figures), default=0)
        lines = [f"{each.status:<8}  {each.text:<{width}}  {each.source}" for each in figures]
        print("\n".join(lines) or "No figure in the reply needs a source.")
    failing = ("wrong", "unbacked") if strict else ("wrong",)
    raise typer.Exit(int(any(figure.status in failing for figure in figures)))


def _read(path: Path) -> str:
    return decoded(path.read_bytes(), path.name)
