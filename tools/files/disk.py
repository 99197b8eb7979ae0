"""The only way that tools reach the disk: inside the workspace, and never half written."""

import errno
import os
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import Any

from ...runtime.atomic import append_to, replace_file
from ...runtime.settings import home
from ...runtime.sizes import SIZE_LIMIT
from ...runtime.users import require_room, workspace
from .plain_text import addition
from .secrets import holds_secrets


def read_bytes(path: str, *, approved: bool = False, limit: int = SIZE_LIMIT) -> bytes:
    with readable(path, approved=approved, limit=limit) as file:
        return file.read_bytes()


@contextmanager
def readable(path: str, *, approved: bool = False, limit: int = SIZE_LIMIT) -> Iterator[Path]:
    """The real location of a file to read. Only a tool that asks about secrets may pass `approved`."""
    with _reaching(path) as file:
        _require_ordinary(file, path)
        if file.stat().st_size > limit:
            raise ValueError(f"{path} is over the limit of {limit >> 20:,} MB.")
        if not approved and holds_secrets(path, file):
            raise ValueError(f"{path} may hold passwords or keys, so it is read only with your approval.")
        yield file


def looks_secret(path: object) -> bool:
    """Whether reading `path` needs approval. One that cannot be read needs none, as the read will fail."""
    try:
        with _reaching(str(path)) as file:
            return file.is_file() and holds_secrets(str(path), file)
    except ValueError:
        return False


def reads_a_secret(args: dict[str, Any]) -> bool:
    return looks_secret(args.get("path"))


def secret_warning(args: dict[str, Any]) -> str:
    return "The file may hold passwords or keys, and the model would see what is read."


def replacement_warning(path: object) -> str | None:
    """For the approval of a write."""
    try:
        with _reaching(str(path)) as file:
            return f"This replaces {path}, which holds {file.stat().st_size:,} bytes."
    except ValueError:
        return None


def write_bytes(path: str, data: bytes) -> None:
    """Replace the file in one step, so that a failure leaves what was there."""
    with _reaching(path) as file:
        _prepare_to_write(file, path)
        require_room(len(data) - (file.stat().st_size if file.exists() else 0))
        replace_file(file, data)


def append_lines(path: str, text: str) -> None:
    """Add `text` on lines of its own."""
    with _reaching(path) as file:
        _prepare_to_write(file, path)
        added = addition(read_bytes(path, approved=True) if file.exists() else b"", text, path)
        require_room(len(added))
        append_to(file, added)


def file_names() -> list[str]:
    """Those at the top of the workspace."""
    with _reaching(".") as folder:
        return sorted(entry.name for entry in folder.iterdir() if not entry.name.startswith("."))


def folder_entries(path: str) -> list[str]:
    """What a tool may open in a folder: `name/` for a folder, the name and size for a file."""
    with _reaching(path) as folder:
        root = workspace()
        return [
            f"{entry.name}/" if entry.is_dir() else f"{entry.name} ({entry.stat().st_size:,} bytes)"
            for entry in sorted(folder.iterdir())
            if entry.exists() and not _objection(entry, root)
        ]


@contextmanager
def _reaching(path: str) -> Iterator[Path]:
    """Give the real location of `path`, if a tool may go there, and word the system's errors."""
    try:
        root = workspace()
        asked = root / os.path.expanduser(path)  # noqa: PTH111 (pathlib raises on "~draft.txt")
        if objection := _objection(asked, root):
            raise ValueError(f"{path} {objection}.")
        yield _real(asked)
    except FileNotFoundError:
        raise ValueError(f"There is no {path} in the workspace.") from None
    except OSError as error:
        raise ValueError(f"{path} cannot be used: {error.strerror}.") from None


def _objection(asked: Path, root: Path) -> str | None:
    real = _real(asked)
    if not real.is_relative_to(root):
        return "is outside the workspace"
    names = real.relative_to(root).parts + (asked.relative_to(root).parts if root in asked.parents else ())
    if any(name.startswith(".") and name != ".." for name in names):
        return "is hidden, and file tools leave hidden files alone"
    own = _real(home())
    # A workspace may lie in the home folder, as those of a server's users do, but not reach the rest of it.
    if (_holds(root, own) and _holds(own, real)) or _holds(own / "skills", real):
        return "is in SUREFOOT_HOME, which file tools leave alone"
    return None


def _real(path: Path) -> Path:
    real = Path(os.path.realpath(path))
    # At a loop of links, realpath stops following them and hands back the rest unchecked.
    if any(step.is_symlink() for step in (real, *real.parents)):
        raise OSError(errno.ELOOP, os.strerror(errno.ELOOP))
    return real


def _holds(folder: Path, path: Path) -> bool:
    """Whether `path` is in `folder`, even on a disk that ignores case."""
    return Path(str(path).casefold()).is_relative_to(str(folder).casefold())


def _require_ordinary(file: Path, path: str) -> None:
    if file.exists() and not file.is_file():  # opening a pipe would wait for ever
        raise ValueError(f"{path} is a folder." if file.is_dir() else f"{path} is not an ordinary file.")


def _prepare_to_write(file: Path, path: str) -> None:
    _require_ordinary(file, path)
    if file.exists() and not os.access(file, os.W_OK):
        raise ValueError(f"{path} is read-only.")
    file.parent.mkdir(parents=True, exist_ok=True)
