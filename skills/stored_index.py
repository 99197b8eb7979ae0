"""The skills' search index in a LangChain vector store, so that many workers can share one."""

import threading
import uuid
from collections.abc import Mapping
from contextlib import suppress

from langchain_core.embeddings import Embeddings
from langchain_core.vectorstores import VectorStore

from ..runtime.embeddings import Embedder, embedder

BATCH = 500
MARK = "surefoot_skill"  # the key, in a document's metadata, of its id; stores differ in what they return


class StoredIndex:
    """A row's id is a hash of its text, so adding it twice is harmless and an edit makes a new row.

    Rows are never deleted, since another worker may still have that skill. Those of others are passed over.
    """

    def __init__(self, store: VectorStore, texts: Mapping[str, str]) -> None:
        self._store, self._texts = store, texts
        # In PGVector, an id is unique across all collections.
        space = uuid.uuid5(uuid.NAMESPACE_OID, str(getattr(store, "collection_name", "")))
        self._names = {str(uuid.uuid5(space, ascii((name, text)))): name for name, text in texts.items()}
        self._filling = threading.Lock()
        self._is_filled = False

    def search(self, query: str, k: int) -> list[str]:
        """The `k` best names, best first. It blocks."""
        with self._filling:
            if not self._is_filled:
                self._fill()
        wanted, asked = min(k, len(self._names)), 2 * k
        while True:
            ids = [each.metadata.get(MARK, "") for each in self._store.similarity_search(query, asked)]
            names = list(dict.fromkeys(self._names[id] for id in ids if id in self._names))
            if len(names) >= wanted or len(ids) < asked:
                return names[:k]
            asked *= 4

    def _fill(self) -> None:
        ids = list(self._names)
        for start in range(0, len(ids), BATCH):
            if new := self._missing(ids[start : start + BATCH]):
                texts = [self._texts[self._names[id]] for id in new]
                self._store.add_texts(texts, [{MARK: id} for id in new], ids=new)
        self._is_filled = True

    def _missing(self, ids: list[str]) -> list[str]:
        stored = set()
        with suppress(NotImplementedError):  # then all are written again, under the same ids
            stored = {each.metadata.get(MARK) for each in self._store.get_by_ids(ids)}
        return [id for id in ids if id not in stored]


class LocalEmbeddings(Embeddings):
    """Surefoot's own search model, for a vector store to use. Its vectors have 384 dimensions."""

    def embed_documents(self, texts: list[str]) -> list[list[float]]:
        return _model().documents(texts).tolist() if texts else []

    def embed_query(self, text: str) -> list[float]:
        return _model().query(text).tolist()


def _model() -> Embedder:
    if model := embedder():
        return model
    raise RuntimeError(
        "The search model is missing. Run `python -m surefoot.runtime.embeddings` to fetch it."
    )
