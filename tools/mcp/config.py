"""Reading mcp.json. Only the one in SUREFOOT_HOME counts, since its entries start programs."""

import json
import os
import re
from pathlib import Path
from typing import Any

from pydantic import BaseModel, ConfigDict, Field, ValidationError

from ...runtime.settings import EnvSettings, home

VARIABLE = re.compile(r"\$\{(?:env:)?(\w+)(?::-([^}]{0,2000}))?\}")


class McpSettings(EnvSettings):
    mcp_timeout: float = Field(60, gt=0)
    """Seconds that a server has to start, and to answer a call."""


class Entry(BaseModel):
    """One server: a program to start, or a URL."""

    model_config = ConfigDict(frozen=True, defer_build=True, coerce_numbers_to_str=True)

    folder: Path
    """Holds the program's log. It also runs there, so that no file in the current folder can steer it."""
    command: str = ""
    args: list[str] = []
    env: dict[str, str] = {}
    cwd: Path | None = None
    url: str = ""
    headers: dict[str, str] = {}
    type: str = ""

    @property
    def log(self) -> Path:
        return self.folder / "stderr.log"

    @property
    def tokens(self) -> Path:
        """The folder of its OAuth sign-in, if the user has signed in."""
        return self.folder / "oauth"

    @property
    def stall_mark(self) -> Path:
        """Left by a process that waited for the server in vain, so that the next need not."""
        return self.folder / "stalled"


def config_file() -> Path:
    return home() / "mcp.json"


def read_entries() -> dict[str, Entry | str]:
    """Each enabled server's entry, or what is wrong with it. Raises ValueError if the file is unusable."""
    file = config_file()
    try:
        data = json.loads(file.read_bytes().strip() or b'{"mcpServers": {}}')
    except FileNotFoundError:
        return {}
    except (OSError, ValueError) as error:
        raise ValueError(f"{file} cannot be read: {error}.") from None
    servers = data.get("mcpServers") if isinstance(data, dict) else None
    if not isinstance(servers, dict):
        raise ValueError(f'{file} needs the form {{"mcpServers": {{"NAME": {{…}}}}}}.')
    enabled = {name: given for name, given in servers.items() if not _disabled(given)}
    return {name: _entry(name, given) for name, given in enabled.items()}


def plain_name(name: str) -> str:
    """`name` in the characters that model providers allow in a tool's name."""
    return re.sub(r"[^A-Za-z0-9_-]", "_", name)


def _disabled(given: Any) -> bool:
    return isinstance(given, dict) and given.get("disabled") is True


def _entry(name: str, given: Any) -> Entry | str:
    if not isinstance(given, dict) or bool(given.get("command")) == bool(given.get("url")):
        return 'its entry needs either "command" or "url"'
    try:
        return Entry.model_validate(_expand(given) | {"folder": home().absolute() / "mcp" / plain_name(name)})
    except KeyError as error:
        return f"its entry needs the variable {error.args[0]}, which is not set"
    except ValidationError as error:
        problem = error.errors()[0]
        return f'"{problem["loc"][0]}" in its entry is not valid: {problem["msg"]}'


def _expand(value: Any) -> Any:
    """Fill in ${NAME} and ${NAME:-default}, so that keys can stay out of the file."""
    match value:
        case str():
            return VARIABLE.sub(_variable, value)
        case list():
            return [_expand(each) for each in value]
        case dict():
            return {key: _expand(each) for key, each in value.items()}
    return value


def _variable(found: re.Match[str]) -> str:
    name, default = found.groups()
    if (value := os.environ.get(name) or default) is None:
        raise KeyError(name)
    return value
