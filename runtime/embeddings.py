"""Text to vectors, with a 23 MB MiniLM model that runs locally, and a cache on disk.

`python -m surefoot.runtime.embeddings` fetches the model ahead of time, for CI or an image.
"""

import hashlib
import os
import sqlite3
import threading
from collections.abc import Sequence
from contextlib import closing, suppress
from functools import lru_cache
from pathlib import Path

import httpx
import numpy as np
from platformdirs import user_cache_path
from pydantic import Field

from . import run
from .atomic import replace_file
from .http import ServiceError, require_online
from .settings import EnvSettings, home

MODEL = "Xenova/all-MiniLM-L6-v2"
REVISION = "751bff37182d3f1213fa05d7196b954e230abad9"
TOKENIZER, WEIGHTS = "tokenizer.json", "onnx/model_quantized.onnx"
CHECKSUMS = {
    TOKENIZER: "da0e79933b9ed51798a3ae27893d3c5fa4a201126cef75586296df9b4d2c62a0",
    WEIGHTS: "afdb6f1a0e45b715d0bb9b11772f032c399babd23bfc31fed1c170afc848bdb1",
}
LONGEST_TEXT_TOKENS = 256
BATCH = 500


class EmbeddingSettings(EnvSettings):
    model_cache: Path = Field(default_factory=lambda: user_cache_path("surefoot"))
    hub_url: str = Field("https://huggingface.co", alias="HF_ENDPOINT")


class Embedder:
    """The model, on ONNX Runtime directly: that loads in a third of the time that its wrappers take."""

    def __init__(self, folder: Path) -> None:
        os.environ.setdefault("ORT_DISABLE_TELEMETRY", "1")
        import onnxruntime
        from tokenizers import Tokenizer, Truncation

        tokenizer = Tokenizer.from_file(str(folder / TOKENIZER))
        tokenizer.padding, tokenizer.truncation = None, Truncation(max_length=LONGEST_TEXT_TOKENS)
        self._tokenizer = tokenizer.compile()
        options = onnxruntime.SessionOptions()
        options.intra_op_num_threads = 1
        self._session = onnxruntime.InferenceSession(folder / WEIGHTS, options, ["CPUExecutionProvider"])
        self.query = lru_cache(maxsize=256)(self._embed)  # tools and skills are searched with one message

    def documents(self, texts: Sequence[str]) -> np.ndarray:
        """A row for each text. Only text that was never seen before is run through the model."""
        keys = {text: hashlib.sha256(_utf8(REVISION + text)).digest() for text in texts}
        vectors = _recall(list(keys.values()))
        new = [text for text, key in keys.items() if key not in vectors]
        for start in range(0, len(new), BATCH):
            if len(new) > BATCH:
                run.note("notice", f"Indexing for search, once: {start:,} of {len(new):,} texts.")
            batch = {keys[text]: self._embed(text).tobytes() for text in new[start : start + BATCH]}
            _remember(batch)
            vectors |= batch
        rows = b"".join(vectors[keys[text]] for text in texts)
        return np.frombuffer(rows, np.float32).reshape(len(texts), -1)

    def _embed(self, text: str) -> np.ndarray:
        # One text at a time: in a quantised batch, a text's vector would depend on its neighbours.
        ids = np.array([self._tokenizer.encode(_utf8(text).decode()).ids], np.int64)
        inputs = {"input_ids": ids, "attention_mask": np.ones_like(ids), "token_type_ids": np.zeros_like(ids)}
        vector = np.asarray(self._session.run(None, inputs)[0])[0].mean(axis=0)
        return vector / np.linalg.norm(vector)


_loading = threading.Lock()
_loaded: dict[Path, Embedder | None] = {}


def embedder() -> Embedder | None:
    """The model, downloaded on first use. None if it cannot be had, which the user is told once."""
    folder = _model_folder()
    with _loading:
        if folder not in _loaded:
            try:
                _loaded[folder] = Embedder(fetch_model())
            except (ServiceError, OSError) as error:
                _loaded[folder] = None
                run.note("notice", f"Searching by words alone, without the search model. {error}")
    return _loaded[folder]


def fetch_model() -> Path:
    """The model's folder, once whatever it lacked has been downloaded."""
    folder = _model_folder()
    if missing := [name for name in CHECKSUMS if not (folder / name).exists()]:
        require_online("Hugging Face")
        run.note("notice", "Downloading the search model, once (23 MB).")
        for name in missing:
            _download(name, folder / name)
    return folder


def _model_folder() -> Path:
    return EmbeddingSettings.current().model_cache.expanduser() / f"minilm-{REVISION[:8]}"


def _download(name: str, target: Path) -> None:
    url = f"{EmbeddingSettings.current().hub_url.rstrip('/')}/{MODEL}/resolve/{REVISION}/{name}"
    try:
        response = httpx.get(url, follow_redirects=True, timeout=httpx.Timeout(10, connect=3))
        response.raise_for_status()
    except httpx.HTTPError as error:
        raise ServiceError(f"Its download failed ({type(error).__name__}).") from None
    if hashlib.sha256(response.content).hexdigest() != CHECKSUMS[name]:
        raise ServiceError(f"The downloaded {name} has the wrong checksum.")
    target.parent.mkdir(parents=True, exist_ok=True)
    replace_file(target, response.content)


def _utf8(text: str) -> bytes:
    return text.encode(errors="replace")  # JSON can carry half a surrogate pair


def _open_cache() -> closing[sqlite3.Connection]:
    home().mkdir(parents=True, exist_ok=True)
    database = sqlite3.connect(home() / "embeddings.sqlite", timeout=10)
    database.execute("CREATE TABLE IF NOT EXISTS vectors (key BLOB PRIMARY KEY, vector BLOB)")
    return closing(database)


def _recall(keys: list[bytes]) -> dict[bytes, bytes]:
    found: dict[bytes, bytes] = {}
    with suppress(sqlite3.Error, OSError), _open_cache() as database:  # a lost cache only costs time
        for start in range(0, len(keys), BATCH):
            batch = keys[start : start + BATCH]
            marks = ",".join("?" * len(batch))
            found.update(database.execute(f"SELECT key, vector FROM vectors WHERE key IN ({marks})", batch))
    return found


def _remember(vectors: dict[bytes, bytes]) -> None:
    with suppress(sqlite3.Error, OSError), _open_cache() as database, database:
        database.executemany("INSERT OR IGNORE INTO vectors VALUES (?, ?)", vectors.items())


if __name__ == "__main__":
    print(fetch_model())
