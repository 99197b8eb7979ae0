"""Whose run this is, and what is theirs."""

import hashlib
from pathlib import Path

from langchain_core.runnables.config import var_child_runnable_config

from .settings import Settings, home

_is_shared = False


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


def may_use(account: str) -> bool:
    """Whether the current user may use one of the operator's accounts, such as "mail" or "mcp:github"."""
    return current_user() is None or account in (getattr(_authenticated(), "permissions", None) or ())


def _authenticated() -> object:
    return (var_child_runnable_config.get() or {}).get("configurable", {}).get("langgraph_auth_user")
