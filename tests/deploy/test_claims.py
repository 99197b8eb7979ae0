"""A server repeats a run whose worker died, from whatever was last saved. That may be the pause itself."""

from copy import deepcopy

from langchain_core.tools import tool
from langgraph.store.memory import InMemoryStore

from fakes.model import Reply, call
from talk import Thread, answer


def sender():
    sent = []

    @tool
    def send_note(text: str) -> str:
        """Send a note."""
        sent.append(text)
        return "Sent."

    return Thread(tools=[send_note], store=InMemoryStore()), sent


def test_a_repeat_from_the_pause_does_not_send_again(model):
    model.will(call("send_note", text="Hello"), "Done.")
    thread, sent = sender()
    thread.ask("Can you use send_note?")
    saver = thread.graph.checkpointer
    at_the_pause = deepcopy({name: getattr(saver, name) for name in ("storage", "writes", "blobs")})
    thread.decide("approve")
    vars(saver).update(at_the_pause)
    assert "is not repeated" in answer(thread.decide("approve")) and sent == ["Hello"]


def test_the_same_call_runs_as_often_as_it_is_approved(model):
    thread, sent = sender()
    for _ in range(2):
        model.will(Reply(calls=[("send_note", {"text": "Hi"})] * 2), call("send_note", text="Hi"), "Done.")
        thread.ask("Can you use send_note?")
        thread.decide("approve", "approve")
        assert answer(thread.decide("approve")) == "Done."
    assert sent == ["Hi"] * 6
