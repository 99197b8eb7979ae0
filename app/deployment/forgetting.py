"""Erasing a user's forgotten notes from their threads and runs in Aegra's database."""
# pyright: reportMissingImports=false

from typing import Any

import psycopg
from aegra_api.settings import settings
from langgraph.checkpoint.serde.jsonplus import JsonPlusSerializer
from psycopg.types.json import Jsonb

from ...runtime.storage.database import StorageError
from ...runtime.storage.erasing import Eraser
from ...runtime.users import current_user

THEIRS = "thread_id IN (SELECT thread_id FROM thread WHERE user_id = %s)"
TITLE_CHARACTERS = 20  # a title is the start of a message, so it may hold only the start of a note

_serde = JsonPlusSerializer()


def erase_from_database(notes: list[str]) -> None:
    erase = Eraser(notes)

    def in_blob(blob: bytes | None, channel: str, kind: str) -> bytes | None:
        if blob is None:
            return None
        old = _serde.loads_typed((kind, blob))
        return blob if (new := erase({channel: old})[channel]) == old else _serde.dumps_typed(new)[1]

    def in_labels(labels: dict[str, Any]) -> dict[str, Any]:
        openings = [note[:TITLE_CHARACTERS].casefold() for note in notes]
        titles = {key: str(labels[key]).casefold() for key in ("title", "thread_name") if key in labels}
        return labels | {key: "" for key, title in titles.items() if any(each in title for each in openings)}

    def in_parameters(parameters: Any) -> Any:
        return parameters and parameters | {"execution": erase(parameters.get("execution"))}

    changes = [
        ("checkpoint_blobs", "blob, channel, type", in_blob),
        ("checkpoint_writes", "blob, channel, type", in_blob),
        ("runs", "input", erase),
        ("runs", "output", erase),
        ("runs", "execution_params", in_parameters),
        ("thread", "metadata_json", in_labels),
    ]
    try:
        with psycopg.connect(settings.db.database_url_sync) as database:
            for change in changes:
                _rewrite(database, *change)
    except psycopg.Error as error:
        raise StorageError(
            "Your threads could not be rewritten, so nothing was forgotten; try again."
        ) from error


def _rewrite(database: psycopg.Connection[Any], table: str, columns: str, change: Any) -> None:
    """Apply `change` to the first of these columns, in the user's rows, a few rows in memory at a time."""
    update = f"UPDATE {table} SET {columns.partition(',')[0]} = %s WHERE ctid = %s::tid".encode()
    with database.cursor("theirs") as rows:
        select = f"SELECT ctid, {columns} FROM {table} WHERE {THEIRS} FOR UPDATE"
        for place, old, *more in rows.execute(select.encode(), [current_user()]):
            if (new := change(old, *more)) != old:
                database.execute(update, [new if isinstance(new, bytes) else Jsonb(new), place])
