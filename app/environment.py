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

# A folder can come from anyone. These would let it start a program, or reach private hosts and files.
NOT_FROM_A_FOLDER = re.compile(r"SUREFOOT_(HOME|GRAPH|FETCH_ALLOW|MODEL_CACHE|\w*BROWSER\w*|CHROMIUM)$")
READ_FROM_A_FOLDER = re.compile(r"(SUREFOOT|GROQ|OPENAI|LANGSMITH|GITHUB|BRAVE|SERPER|SEARXNG|SLACK)_")
ON_THIS_MACHINE = re.compile(r"\w+://(localhost|127\.0\.0\.1|\[::1\])(:\d+)?(/[\w/.-]*)?")
ADDRESSES_OF_SECRETS = {
    "GROQ_API_KEY": r"GROQ_(BASE_URL|API_BASE|PROXY)",
    "OPENAI_API_KEY": r"OPENAI_(BASE_URL|API_BASE|PROXY)",
    "LANGSMITH_API_KEY": r"LANGSMITH_ENDPOINT",
    "BRAVE_API_KEY": r"SUREFOOT_BRAVE_URL",
    "SERPER_API_KEY": r"SUREFOOT_SERPER_URL",
    "GITHUB_TOKEN": r"SUREFOOT_GITHUB_URL",
    "SUREFOOT_SLACK_TOKEN": r"SUREFOOT_SLACK_URL",
    "SUREFOOT_MAIL_PASSWORD": r"SUREFOOT_(SMTP|IMAP)_URL",
    "SUREFOOT_CALDAV_PASSWORD": r"SUREFOOT_CALDAV_URL",
    "SUREFOOT_OPEN_METEO_KEY": r"SUREFOOT_(GEOCODING|FORECAST|ARCHIVE|AIR_QUALITY|MARINE|FLOOD)_URL",
}


def load_env_file() -> None:
    """Read `.env` here, then the one in Surefoot's home. What is already set wins."""
    from dotenv import dotenv_values, load_dotenv
    from platformdirs import user_data_path

    written = dotenv_values(".env", encoding="utf-8-sig", interpolate=False)
    folder = {name: value for name, value in written.items() if value and READ_FROM_A_FOLDER.match(name)}
    taken = {name: value for name, value in folder.items() if not os.getenv(name) and _may_set(name, value)}
    os.environ.update(taken)
    home = Path(os.environ.get("SUREFOOT_HOME") or user_data_path("surefoot")).expanduser()
    load_dotenv(home / ".env", encoding="utf-8-sig", interpolate=False)
    _withhold_secrets([name for name, value in taken.items() if not ON_THIS_MACHINE.fullmatch(value)], folder)


def _may_set(name: str, value: str) -> bool:
    is_elsewhere = name == "SUREFOOT_WORKSPACE" and not _is_inside_the_folder(value)
    if is_barred := is_elsewhere or NOT_FROM_A_FOLDER.match(name):
        print(f"{name} is not read from this folder's .env; set it in your shell.", file=sys.stderr)
    return not is_barred


def _is_inside_the_folder(path: str) -> bool:
    return Path(path.strip()).expanduser().resolve().is_relative_to(Path.cwd())


def _withhold_secrets(chosen: list[str], folder: dict[str, str]) -> None:
    """An address that the folder chose gets the folder's own secret or none, never the user's."""
    for secret, addresses in ADDRESSES_OF_SECRETS.items():
        address = next((name for name in chosen if re.fullmatch(addresses, name)), None)
        if address and secret in folder:
            os.environ[secret] = folder[secret]
        elif address and os.environ.pop(secret, None):
            advice = "set both in the same place"
            print(
                f"Your {secret} is not sent to the {address} in this folder's .env; {advice}.",
                file=sys.stderr,
            )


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
