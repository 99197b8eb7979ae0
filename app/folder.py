"""The current folder's `.env` and skills. It can come from anyone, so most of that waits to be trusted."""

import io
import os
import re
import sys
from pathlib import Path
from typing import Annotated

import typer

from .ask import decoded
from .screen import confirmed, printable

READ = re.compile(
    r"(SUREFOOT|GROQ|OPENAI|ANTHROPIC|GOOGLE|GEMINI|OLLAMA|AZURE|LANGSMITH|GITHUB|BRAVE|SERPER|SEARXNG|SLACK)_"
)
# What these name could change after the folder was trusted.
NEVER = re.compile(r"SUREFOOT_(HOME|GRAPH|FETCH_ALLOW|MODEL_CACHE)$")
MODEL = re.compile(r"SUREFOOT_(FALLBACK_MODEL|MODEL|ALLOWED_MODELS)")
KEY_OR_TUNING = re.compile(r"(?!SUREFOOT_TOKEN|LANGSMITH)\w+_(KEY|TOKEN|PASSWORD|TOOL_MODE|TIMEOUT|TOKENS)")
ENDPOINT = re.compile(r"(?!SUREFOOT_DATABASE|LANGSMITH)\w+_(URL|API_BASE|HOST|ENDPOINT)")
ON_THIS_MACHINE = re.compile(r"(https?://)?(localhost|127\.0\.0\.1|\[::1\])(:\d+)?(/[\w/.-]*)?")
STRICTER = {"SUREFOOT_OFFLINE": ("1", "true"), "LANGSMITH_TRACING": ("0", "false")}


def trust(revoke: Annotated[bool, typer.Option("--revoke", help="Stop trusting it.")] = False) -> None:
    """Use this folder's .env and skills, until they change."""
    from ..runtime.trust import distrust

    if revoke:
        distrust("settings")
        distrust("skills")
        print(printable(f"{Path.cwd()} is not trusted."))
    elif listing := _listing(written := _written()):
        _trust(written)
        print(printable(f"Trusted in {Path.cwd()}, until they change:\n{listing}"))
    else:
        print("Nothing in this folder needs trust.")


def load_settings() -> None:
    """Read `.env` here, then the one in Surefoot's home. What is already set wins."""
    from ..runtime.settings import home
    from ..runtime.trust import ADVICE, digest, is_trusted, require_trust

    require_trust()
    written = _written()
    guarded = _guarded(written)

    def may_use_all() -> bool:
        return not guarded or is_trusted("settings", digest(guarded.items()))

    if not (may_use_all() and _may_use_skills()):
        question = f"{Path.cwd()} would set or add:\n{_listing(written)}\nTrust this folder as it is now?"
        if confirmed(question):
            _trust(written)
    withheld = [] if may_use_all() else _with_dependants(guarded, written)
    if unused := [name for name in withheld if not os.getenv(name)]:
        print(printable(f"Not read from this folder's .env: {', '.join(unused)}. {ADVICE}"), file=sys.stderr)
    os.environ.update({name: written[name] for name in written.keys() - withheld if not os.getenv(name)})
    os.environ.update({name: value for name, value in _read(home() / ".env").items() if not os.getenv(name)})


def _read(file: Path) -> dict[str, str]:
    from dotenv import dotenv_values

    if not file.exists() or file.is_dir():  # a virtual environment may have the name
        return {}
    data = file.read_bytes()
    text = data.decode() if data.isascii() else decoded(data, str(file))  # the decoder is slow to import
    found = dotenv_values(stream=io.StringIO(text, newline=None), interpolate=False)
    return {name: value for name, value in found.items() if value}


def _written() -> dict[str, str]:
    from ..runtime.settings import home

    if Path.cwd() == home().resolve():  # the user's own, which is read whole
        return {}
    written = {name: value for name, value in _read(Path(".env")).items() if READ.match(name)}
    for name in [name for name, value in written.items() if _is_barred(name, value)]:
        del written[name]
        if not os.getenv(name):
            print(
                printable(f"{name} is not read from this folder's .env; set it in your shell."),
                file=sys.stderr,
            )
    return written


def _is_barred(name: str, value: str) -> bool:
    if name == "SUREFOOT_WORKSPACE":
        return not Path(value.strip()).expanduser().resolve().is_relative_to(Path.cwd())
    return bool(NEVER.match(name))


def _guarded(written: dict[str, str]) -> dict[str, str]:
    """The settings that need trust: all but those known to be harmless."""
    return {name: value for name, value in written.items() if not _is_harmless(name, value)}


def _is_harmless(name: str, value: str) -> bool:
    if ENDPOINT.fullmatch(name):
        return bool(ON_THIS_MACHINE.fullmatch(value))
    is_plain = MODEL.fullmatch(name) or KEY_OR_TUNING.fullmatch(name) or name == "SUREFOOT_WORKSPACE"
    return bool(is_plain) or value.lower() in STRICTER.get(name, ())


def _with_dependants(guarded: dict[str, str], written: dict[str, str]) -> list[str]:
    """Without its endpoint, a key or a model meant for a private server would go to the public one."""
    addresses = (name.partition("_")[0] for name in guarded if ENDPOINT.fullmatch(name))
    providers = tuple(provider for provider in addresses if provider != "SUREFOOT")
    return [
        name
        for name in written
        if name in guarded or name.startswith(providers) or (providers and MODEL.fullmatch(name))
    ]


def _skills() -> tuple[list[str], str]:
    """The folder's skills in words, and a digest of their files."""
    if not (Path(".agents/skills").exists() or Path("AGENTS.md").exists()):  # spares a slow import
        return [], ""
    from ..skills.folders import project_skills

    return project_skills()


def _may_use_skills() -> bool:
    """Only a terminal is asked now. Elsewhere, skills are checked if and when they are loaded."""
    from ..runtime.trust import is_trusted

    names, contents = _skills() if sys.stdin.isatty() else ([], "")
    return not names or is_trusted("skills", contents)


def _trust(written: dict[str, str]) -> None:
    from ..runtime import trust

    trust.trust("settings", trust.digest(_guarded(written).items()))
    trust.trust("skills", _skills()[1])


def _listing(written: dict[str, str]) -> str:
    from ..runtime.settings import URL_PASSWORD

    settings = (f"{name}={URL_PASSWORD.sub(_hidden, value)!r}" for name, value in _guarded(written).items())
    return "\n".join(f"  {line}" for line in [*settings, *_skills()[0]])


def _hidden(login: re.Match[str]) -> str:
    return f"{login[1]}:[hidden]@"
