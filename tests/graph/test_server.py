"""The graph on the real `langgraph dev`, which also rejects any blocking call on its event loop."""

import httpx
import pytest
from langgraph_sdk import get_sync_client

from fakes.dev_server import dev_server
from fakes.model import FakeModel, call
from talk import WITH_RECAP, asking


@pytest.fixture(scope="module")
def server(tmp_path_factory):
    folder = tmp_path_factory.mktemp("server")
    with FakeModel() as model:
        env = model.env() | {"SUREFOOT_HOME": str(tmp_path_factory.mktemp("home")), "SUREFOOT_OFFLINE": "1"}
        with dev_server(folder, env | {"SUREFOOT_MODEL": "", "SUREFOOT_WORKSPACE": ""}) as url:
            yield get_sync_client(url=url), model, url, folder


def test_a_run_streams_checked_text_and_the_next_turn_starts_clean(server):
    client, model, _, _ = server
    model.will("A fine day. It cost $173. Bed by ten.")
    thread = client.threads.create()["thread_id"]
    events = list(
        client.runs.stream(thread, "assistant", input=asking(WITH_RECAP), stream_mode="messages-tuple")
    )
    text = "".join(event.data[0]["content"] for event in events if event.event == "messages")
    assert "$137.00" in text and "$173" not in text and text.endswith("Bed by ten.")

    output = client.runs.wait(thread, "assistant", input=asking("6 x 7"))
    assert output["messages"][1]["content"] == text
    assert (output["routes"], output["ledger"], output["augmented_prompts"]) == (["tool_calling"], None, [])
    assert [fact["value"] for fact in output["facts"]] == ["42"]


def test_no_kind_of_turn_blocks_the_servers_loop(server):
    client, model, _, folder = server
    (folder / "costs.csv").write_text("Item,Cost\nTaxi,CHF 12\n")
    thread = client.threads.create()["thread_id"]
    turns = {
        "Yesterday we paid €20 for lunch, ¥3,000 for the train and CHF 8 for tea. Total?": [],
        "in km": [],
        "3 acres in hectares": [],
        "What is 3pm in Tokyo in Lisbon?": [],
        "100 euros in pounds": [],
        "Which airports serve Chicago?": [],
        "Summarize this: It rained on the hills. The hills turned green. We left.": [],
        "Can you look at costs.csv?": [
            call("read_file", path="costs.csv"),
            call("total_expenses", path="costs.csv"),
        ],
        "Can you run some code?": [
            call("run_python", code="print(2)"),
            call("calculate", expression="2^0.5"),
        ],
    }
    for text, calls in turns.items():
        model.will(*calls, "That was 20 °C, 9 kg and ₹50 of fun. Done.")
        assert client.runs.wait(thread, "assistant", input=asking(text))["errors"] == [], text


def test_an_approval_pauses_and_resumes(server):
    client, model, _, folder = server
    model.will(call("write_file", path="plan.txt", content="Nine."), "Saved.")
    thread = client.threads.create()["thread_id"]
    assert "__interrupt__" in client.runs.wait(thread, "assistant", input=asking("Save my plan to plan.txt"))
    output = client.runs.wait(thread, "assistant", command={"resume": {"decisions": [{"type": "approve"}]}})
    assert (output["messages"][-1]["content"], (folder / "plan.txt").read_text()) == ("Saved.", "Nine.")


def test_studio_gets_chat_mode_a_settings_form_and_the_inner_loop(server):
    client, *_ = server
    assistant = client.assistants.search()[0]["assistant_id"]
    schemas = client.assistants.get_schemas(assistant)
    assert list(schemas["input_schema"]["properties"]) == ["messages"] and schemas["state_schema"]
    assert schemas["context_schema"]["properties"]["text_prompt"]["langgraph_type"] == "prompt"
    nodes = {node["id"] for node in client.assistants.get_graph(assistant, xray=True)["nodes"]}
    assert {"router", "tool_calling:model", "tool_calling:tools", "merge"} <= nodes


@pytest.mark.parametrize(
    ("origin", "allowed"),
    [
        ("https://smith.langchain.com", True),
        ("http://localhost:3000", True),
        ("http://localhost.example", False),
    ],
)
def test_cors_allows_studio_and_localhost_only(server, origin, allowed):
    headers = {"origin": origin, "access-control-request-method": "POST"}
    reply = httpx.options(f"{server[2]}/threads", headers=headers)
    assert ("access-control-allow-origin" in reply.headers) == allowed
