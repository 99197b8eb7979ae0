"""The workspace's files, as the page puts them in and takes them out. These block."""

import re
from itertools import count
from pathlib import PurePath
from typing import Any
from unicodedata import normalize

from filelock import FileLock

from ...runtime.settings import home
from ...runtime.users import BLOCK_BYTES, require_room, usage, user_key, workspace
from ...tools.files.disk import file_names, read_bytes, readable, write_bytes

MOST_LISTED = 500


def listing() -> dict[str, Any]:
    """The latest files first. The operator's own folder may hold anything, so only its top is listed."""
    root, room = workspace(), usage()
    found = root.rglob("*") if room else (root / name for name in file_names())
    sizes = [(file.stat(), file.relative_to(root).as_posix()) for file in found if file.is_file()]
    latest = sorted(sizes, key=lambda each: -each[0].st_mtime)[:MOST_LISTED]
    return {"files": [{"path": path, "bytes": about.st_size} for about, path in latest], "usage": room}


def upload(name: str, data: bytes) -> str:
    """The name under which it is kept: one word, so that a message can name it, and no other file's."""
    word = re.sub(r"[^\w.-]+", "-", normalize("NFC", name)).replace("-.", ".")
    wanted = PurePath(word.strip(".-") or "file")
    with FileLock(home() / f"uploads-{user_key()}.lock"):  # two at once must not share a name, or the room
        for number in count(1):
            name = f"{wanted.stem[:50]}{f'-{number}' * (number > 1)}{wanted.suffix[:10]}"
            if not (taken := workspace() / name).exists():
                require_room(max(len(data), BLOCK_BYTES))
                write_bytes(name, data)
                break
            if taken.is_file() and taken.stat().st_size == len(data) and download(name) == data:
                break
    return name


def download(path: str) -> bytes:
    return read_bytes(path, approved=True)


def delete(path: str) -> None:
    if usage() is None:
        raise ValueError("The page deletes none of this machine's files.")
    with readable(path, approved=True) as file:
        file.unlink()
