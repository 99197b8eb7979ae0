"""Which folders' settings and skills the user has trusted, as they were at that moment."""

import hashlib
import json
import os
from collections.abc import Iterable
from pathlib import Path
from typing import Literal

from .atomic import replace_file
from .settings import home

Part = Literal["settings", "skills"]
ADVICE = "To use them, look at them and run `surefoot trust`."
REQUIRED = "SUREFOOT_REQUIRE_TRUST"  # in the environment, so that a server's workers inherit it


def require_trust() -> None:
    """A command can be started in anybody's folder, whereas a program's own folder is its author's."""
    os.environ[REQUIRED] = "1"


def is_trust_required() -> bool:
    return bool(os.environ.get(REQUIRED))


def digest(contents: Iterable[tuple[str, str]]) -> str:
    return hashlib.sha256(json.dumps(sorted(contents)).encode()).hexdigest()


def is_trusted(part: Part, contents: str) -> bool:
    """Whether that part of the current folder, whose digest is `contents`, may be used."""
    record = _record(part)
    return record.is_file() and record.read_text() == contents


def trust(part: Part, contents: str) -> None:
    home().mkdir(mode=0o700, parents=True, exist_ok=True)
    _record(part).parent.mkdir(mode=0o700, exist_ok=True)
    replace_file(_record(part), contents.encode())


def distrust(part: Part) -> None:
    _record(part).unlink(missing_ok=True)


def _record(part: Part) -> Path:
    return home() / "trusted" / digest([(str(Path.cwd()), part)])
