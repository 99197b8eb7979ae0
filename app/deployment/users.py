"""The users of a deployment: their keys, of which only hashes are kept, and their grants."""

import hashlib
import secrets
from collections.abc import Iterator
from contextlib import contextmanager
from functools import lru_cache
from pathlib import Path

from filelock import FileLock
from pydantic import BaseModel, TypeAdapter, ValidationError

from ...runtime.settings import BadSetting, home


class User(BaseModel):
    key_hashes: list[str] = []
    grants: list[str] = []


Users = dict[str, User]
_format = TypeAdapter(Users)


def users_file() -> Path:
    return home() / "users.json"


def read_users() -> Users:
    return _parse(_stored())


@contextmanager
def changing_users() -> Iterator[Users]:
    """Read, change and replace in one step, since workers read the file at every request."""
    file = users_file()
    file.parent.mkdir(parents=True, exist_ok=True)
    with FileLock(file.with_suffix(".lock")):
        yield (users := read_users())
        draft = file.with_suffix(".new")
        draft.touch(0o600)
        draft.write_bytes(_format.dump_json(users, indent=2))
        draft.replace(file)


def add_key(name: str) -> str:
    key = f"sf_{secrets.token_urlsafe(32)}"
    with changing_users() as users:
        users.setdefault(name, User()).key_hashes.append(_hash(key))
    return key


def identify(authorization: str) -> tuple[str, User] | None:
    """Whose key an Authorization header holds. It reads the disk, so that a revoked key stops at once."""
    scheme, _, key = authorization.partition(" ")
    return _by_hash(_stored()).get(_hash(key.strip())) if scheme.lower() == "bearer" else None


def _stored() -> bytes:
    try:
        return users_file().read_bytes()
    except FileNotFoundError:
        return b"{}"


def _parse(stored: bytes) -> Users:
    try:
        return _format.validate_json(stored)
    except ValidationError as error:
        raise BadSetting(f"{users_file()} is damaged: {error.errors()[0]['msg']}.") from None


@lru_cache(maxsize=1)
def _by_hash(stored: bytes) -> dict[str, tuple[str, User]]:
    return {hashed: (name, user) for name, user in _parse(stored).items() for hashed in user.key_hashes}


def _hash(key: str) -> str:
    """A key is 256 random bits, so it needs neither a salt nor a slow hash."""
    return hashlib.sha256(key.encode()).hexdigest()
