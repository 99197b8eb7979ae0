"""The index in real vector stores: pgvector, Qdrant's local mode and LangChain's own."""

from contextlib import closing

import psycopg
import pytest
from langchain_core.vectorstores import InMemoryVectorStore

from fakes.postgres import Postgres
from surefoot.skills import Skill, SkillRegistry
from surefoot.skills.stored_index import LocalEmbeddings

ABOUT = {
    "refund-policy": "Look up whether a customer can get their money back for a product.",
    "brew-beer": "Work out hops, malt and fermentation for a batch of ale.",
    "review-contract": "Find the risky clauses in a legal agreement.",
    "prune-roses": "When and how to cut back garden shrubs.",
}


class Counting(LocalEmbeddings):
    def __init__(self):
        self.texts = []

    def embed_documents(self, texts):
        self.texts += texts
        return super().embed_documents(texts)


@pytest.fixture(scope="module")
def postgres():
    with Postgres() as server:
        yield server


@pytest.fixture(params=["pgvector", "qdrant", "memory"])
def store(request, tmp_path):
    if request.param == "pgvector":
        from langchain_postgres import PGVector

        try:
            url = request.getfixturevalue("postgres").create_database("CREATE EXTENSION vector")
        except psycopg.errors.NotSupportedError:
            pytest.skip("needs pgvector")
        yield PGVector(Counting(), connection=url.replace("postgresql", "postgresql+psycopg"))
    elif request.param == "qdrant":
        from langchain_qdrant import QdrantVectorStore

        qdrant = QdrantVectorStore.from_texts(["Another's row"], Counting(), path=str(tmp_path / "qdrant"))
        qdrant.embeddings.texts.clear()
        with closing(qdrant.client):
            yield qdrant
    else:
        yield InMemoryVectorStore(Counting())


def worker(store, about=ABOUT):
    return SkillRegistry(
        [Skill(name, text) for name, text in about.items()], library=False, vector_store=store
    )


async def offered(registry, message):
    return [tool.name for tool in await registry.offer(message, {})]


async def test_workers_share_one_index_and_embed_only_what_is_new(store):
    assert (await offered(worker(store), "can I return these shoes?"))[0] == "refund-policy"
    assert await worker(store).serves("Summarise this lease and its legal risks") == "review-contract"
    assert len(store.embeddings.texts) == len(ABOUT)

    edited = worker(store, ABOUT | {"brew-beer": "Tune a piano."})
    assert (await offered(edited, "my piano sounds flat"))[0] == "brew-beer"
    assert store.embeddings.texts[len(ABOUT) :] == ["brew beer: Tune a piano."]


async def test_a_worker_is_offered_only_its_own_skills_however_many_others_fit_better(store, monkeypatch):
    await offered(worker(store, {f"ale-{n}": f"Brew ale number {n}." for n in range(30)}), "ale")
    monkeypatch.delattr("surefoot.skills.shelf.Shelf._index")  # so that memory cannot stand in
    assert await offered(worker(store, {"roses": ABOUT["prune-roses"]}), "brew an ale") == ["roses"]


async def test_skills_are_still_found_when_the_store_is_down(monkeypatch):
    def refuse(*_):
        raise ConnectionError

    monkeypatch.setattr(InMemoryVectorStore, "get_by_ids", refuse)
    registry = worker(InMemoryVectorStore(Counting()))
    assert (await offered(registry, "can I return these shoes?"))[0] == "refund-policy"
