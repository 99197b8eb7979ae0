"""Changing a file wholly or not at all, even on a full disk. A failure raises OSError."""

import os
import shutil
import threading
import uuid
from pathlib import Path

_appending = threading.Lock()


def replace_file(file: Path, data: bytes) -> None:
    """Make `data` the file's contents in one step. A failure leaves what was there."""
    if file.exists() and not file.is_file():  # a device or a pipe cannot be replaced
        file.write_bytes(data)
        return
    file = file.resolve()  # a link keeps pointing at the file
    draft = file.with_name(f".{uuid.uuid4().hex}.draft")
    try:
        with draft.open("xb") as stream:
            if file.exists():
                shutil.copymode(file, draft)
            stream.write(data)
            stream.flush()
            os.fsync(stream.fileno())
        draft.replace(file)
    finally:
        draft.unlink(missing_ok=True)


def append_to(file: Path, data: bytes) -> None:
    """Add all of `data` to the file, or none. Append mode cannot overwrite another process's lines."""
    with _appending, file.open("ab", buffering=0) as stream:
        written = 0
        try:
            while written < len(data):
                written += stream.write(data[written:])
            os.fsync(stream.fileno())
        except OSError:
            if written:
                stream.truncate(stream.tell() - written)
            raise
