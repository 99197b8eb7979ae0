"""Whose run this is, and what is theirs."""

import hashlib
import logging
import re
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from types import SimpleNamespace

from langchain_core.runnables.config import var_child_runnable_config
from pydantic import Field

from .settings import EnvSettings, Settings, home

BLOCK_BYTES = 4096  # what even an empty file takes of a disk
NAMES_A_SETTING = re.compile(r"\b[A-Z]{2,20}_[A-Z]|API key|base URL|settings|credit")
TELL_THE_OPERATOR = "tell whoever runs this server."

_is_shared = False


class QuotaSettings(EnvSettings):
    quota_mb: int = Field(100, ge=1)


def require_users() -> None:
    """From now on nothing in this process runs as the operator: a run that names no user fails."""
    global _is_shared
    _is_shared = True


def current_user() -> str | None:
    """The user whom the server authenticated. None: the operator, in a terminal or their own program."""
    user = _authenticated()
    if user is None and not _is_shared:
        return None
    if not isinstance(name := getattr(user, "identity", None), str) or not name:
        raise PermissionError("This run belongs to no authenticated user.")
    return name


@contextmanager
def acting_as(user: str | None) -> Iterator[None]:
    """For a server's own routes, which work for a user outside any run."""
    known = {"langgraph_auth_user": SimpleNamespace(identity=user)} if user else {}
    before = var_child_runnable_config.set({"configurable": known})
    try:
        yield
    finally:
        var_child_runnable_config.reset(before)


def user_key() -> str:
    """A name for the current user that is safe in a path or a store namespace."""
    user = current_user()
    return hashlib.sha256(user.encode()).hexdigest()[:32] if user else "local"


def workspace() -> Path:
    """The only folder that file tools touch. It reads the disk, so call it off the event loop."""
    root = Settings.current().workspace
    if current_user() is None:
        return (root or Path.cwd()).expanduser().resolve()
    folder = (root or home() / "workspaces").expanduser() / user_key()
    folder.mkdir(parents=True, exist_ok=True)
    return folder.resolve()


def usage() -> tuple[int, int] | None:
    """The bytes that a deployment's user has stored, and their quota. The operator has none."""
    if current_user() is None:
        return None
    used = sum(max(each.lstat().st_size, BLOCK_BYTES) for each in workspace().rglob("*"))
    return used, QuotaSettings.current().quota_mb << 20


def require_room(more: int) -> None:
    """Raises ValueError if that many more bytes would take the user past their quota."""
    used, quota = usage() or (0, more)
    if more > 0 and used + more > quota:
        taken = f"Your files take {used / 2**20:,.1f} MB of your {quota >> 20:,} MB"
        raise ValueError(f"{taken}, and this needs {more / 1024:,.0f} KB more. Delete some first.")


def advice_for_user(advice: str) -> str:
    """A deployment's user cannot change its settings, so advice on those goes to the operator's log."""
    if current_user() is None or advice.endswith(TELL_THE_OPERATOR) or not NAMES_A_SETTING.search(advice):
        return advice
    logging.getLogger("surefoot").error(advice)
    fault, _, remedy = advice.partition("; ")
    retry = f"{remedy.partition(', or ')[0]}, or " if remedy.startswith(("try again", "send less")) else ""
    return f"{fault.rstrip('.')}; {retry}{TELL_THE_OPERATOR}"


def may_use(account: str) -> bool:
    """Whether the current user may use one of the operator's accounts, such as "mail" or "mcp:github"."""
    return current_user() is None or account in (getattr(_authenticated(), "permissions", None) or ())


def _authenticated() -> object:
    return (var_child_runnable_config.get() or {}).get("configurable", {}).get("langgraph_auth_user")
