import pytest

from fakes.server import Server
from surefoot.runtime import embeddings
from surefoot.runtime.run import Run, running
from surefoot.runtime.search import SearchIndex

TOOLS = {
    "getForecast": "Tell the weather for the coming days.",
    "send_email": "Send a message by mail.",
    "bake": "Recipes for bread and cakes.",
    "zq": "Tool number four.",
}


@pytest.fixture
def embedded(monkeypatch):
    """The texts that go through the real model."""
    if (model := embeddings.embedder()) is None:
        pytest.skip("needs the search model: python -m surefoot.runtime.embeddings")
    texts, embed = [], model._embed
    monkeypatch.setattr(model, "_embed", lambda text: texts.append(text) or embed(text))
    return texts


def test_a_query_is_matched_by_meaning_and_by_examples(embedded):
    index = SearchIndex(TOOLS, {"zq": ["tune my guitar", "what chord is this"]})
    assert index.search("will I need an umbrella", k=1) == ["getForecast"]
    assert index.search("my ukulele sounds off", k=1) == ["zq"]


def test_a_request_is_found_after_a_long_paste(embedded):
    paste = "The committee met and discussed the harvest at length.\n" * 500
    assert SearchIndex(TOOLS).search(f"{paste}\nPlease mail this to my sister.", k=1) == ["send_email"]


def test_only_new_text_is_embedded_and_a_first_large_indexing_shows_progress(embedded, monkeypatch):
    monkeypatch.setattr(embeddings, "BATCH", 2)
    with running(Run()) as turn:
        SearchIndex(TOOLS).search("rain")
    assert len(embedded) == 4 and "2 of 4" in turn.steps[-1]["text"]
    SearchIndex(TOOLS | {"bake": "Recipes for pies."}).search("rain")
    assert embedded[4:] == ["bake: Recipes for pies."]


def test_a_damaged_cache_costs_only_time(embedded, home):
    (home / "embeddings.sqlite").write_text("not a database" * 100)
    assert SearchIndex(TOOLS).search("sourdough", k=1) == ["bake"]


@pytest.mark.parametrize(("query", "k", "count"), [("", 3, 3), ("\ud83d", 9, 4), ("rain", 0, 0)])
def test_any_query_gets_up_to_k_names(query, k, count):
    assert len(SearchIndex(TOOLS).search(query, k)) == count and SearchIndex({}).search(query, k) == []


def test_a_tampered_download_is_not_kept_words_serve_and_the_user_is_told_once(online, monkeypatch, tmp_path):
    monkeypatch.setenv("SUREFOOT_MODEL_CACHE", str(tmp_path))
    with Server(lambda request: "not the model") as hub, running(Run()) as turn:
        monkeypatch.setenv("HF_ENDPOINT", hub.url)
        assert [SearchIndex(TOOLS).search(query, k=1) for query in ("forecasts", "mailing")] == [
            ["getForecast"],
            ["send_email"],
        ]
    assert sum("words alone" in step["text"] for step in turn.steps) == 1 and list(tmp_path.iterdir()) == []
