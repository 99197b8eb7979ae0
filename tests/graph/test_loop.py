import json

import pytest
from langchain.tools import ToolRuntime
from langchain_core.tools import StructuredTool, tool

from fakes.model import Reply, call, failure
from surefoot.graph import build_graph
from surefoot.runtime.budget import count_tokens
from surefoot.runtime.context import Context
from surefoot.tools import read_only
from talk import answer, ask, asking, get_order_total, streamed

shop = build_graph(tools=[get_order_total])
ORDER = "Look up what order 1042 came to."
INTEREST = "How much will I have if I put $1,000 away for 10 years at 5% compound interest?"


def offered(body):
    return [each["function"]["name"] for each in body["tools"]]


@pytest.mark.parametrize("model", ["groq", "openai"], indirect=True)
def test_the_model_picks_a_tool_and_words_its_result(model, workspace):
    (workspace / "notes.txt").write_text("The gate code is blue.")
    model.will(call("read_file", path="notes.txt"), "It is blue.")
    output = ask("Open my notes file and find the gate code.")
    assert answer(output) == "It is blue." and "read_file" in offered(model.bodies[0])
    assert "The gate code is blue." in model.bodies[1]["messages"][-1]["content"]
    assert [each.type for each in output["messages"]] == ["human", "ai", "tool", "ai"]


def test_a_tools_failure_goes_back_to_the_model_as_an_error(model):
    model.will(call("get_order_total", order=7), "I could not find it.")
    output = ask(ORDER, shop)
    assert json.loads(model.bodies[1]["messages"][-1]["content"]) == {"error": "There is no order 7."}
    assert output["errors"] == [{"source": "get_order_total", "message": "There is no order 7."}]


@pytest.mark.parametrize("slip", [{"order": 7}, {"number": 1042}, '{"order": '])
def test_a_slip_that_the_model_mends_is_no_error(model, slip):
    model.will(Reply(calls=[("get_order_total", slip)]), call("get_order_total", order=1042), "It was $137.")
    output = ask(ORDER, shop)
    assert (answer(output), output["errors"]) == ("It was $137.", [])


async def test_a_misquoted_result_reaches_no_stream(model):
    guess = Reply("I think it was $173. Let me look. ", [("get_order_total", {"order": 1042})])
    model.will(guess, "Found it. It came to $173.")
    events = [
        each async for each in shop.astream(asking(ORDER), stream_mode=["messages", "values"], subgraphs=True)
    ]
    assert "$173" not in repr(events) and "$137" in answer(events[-1][2])


def test_general_knowledge_passes_untouched(model):
    model.will(text := "Everest is 8,849 m high. A permit costs about $11,000.")
    assert "".join(streamed(shop, asking("Tell me about Everest."))) == text


def test_a_runaway_loop_ends_with_what_was_learned(model):
    model.will(call("get_order_total", order=1042))
    output = ask(ORDER, shop)
    assert len(model.requests) == 12
    assert answer(output).count("$137.00") == 1 and "12 model calls" in output["errors"][0]["message"]


def test_a_named_file_is_read_before_the_model_asks(model, workspace):
    (workspace / "notes.txt").write_text("The gate code is blue.")
    model.will("It is blue.")
    assert answer(ask("What is the gate code in notes.txt?")) == "It is blue."
    assert [body["messages"][-1]["content"] for body in model.bodies] == ["The gate code is blue."]


@pytest.mark.parametrize(
    ("text", "content"),
    [
        ("Add milk to notes.txt", "The gate code is blue."),
        ("What is in notes.txt?", f"API_KEY={'blue7' * 9}"),
    ],
)
def test_a_file_to_write_or_one_with_secrets_is_not_read_unasked(model, workspace, text, content):
    (workspace / "notes.txt").write_text(content)
    ask(text)
    assert model.bodies and "blue" not in json.dumps(model.bodies)


def test_a_call_that_fails_three_times_ends_the_turn(model):
    model.will(*[call("calculate", expression="2 +* 3")] * 12)
    assert answer(ask(INTEREST)).startswith("calculate failed: I cannot read")
    assert len(model.bodies) == 3


def test_a_call_written_as_text_is_sent_back(model):
    written = '{"name": "calculate", "arguments": {"expression": "1000 * 1.05^{10}"}}'
    model.will(written, call("calculate", expression="1000 * 1.05^{10}"), "You will have $1,628.89.")
    assert answer(ask(INTEREST)) == "You will have $1,628.89."


def test_a_failed_model_does_not_cost_the_tools_result(model):
    model.will(call("get_order_total", order=1042), failure(401, "invalid_api_key"))
    output = ask(ORDER, shop)
    assert "$137.00" in answer(output) and "GROQ_API_KEY" in answer(output) and output["facts"]


def test_a_calculation_from_the_models_head_is_sent_back_to_a_tool(model):
    model.will(
        "You will have $1,650.", call("calculate", expression="1000 * 1.05^10"), "You will have $1,628.89."
    )
    assert "".join(streamed(shop, asking(INTEREST))) == "You will have $1,628.89."


def test_a_result_that_still_has_no_source_is_marked(model):
    model.will("You will have $1,650.")
    assert "unchecked" in answer(ask(INTEREST)).lower()
    assert len(model.requests) == 2


def test_only_a_few_of_many_tools_are_sent_and_the_model_can_look_for_more(model):
    many = [
        read_only(
            StructuredTool.from_function(lambda: "ok", name=f"tool{n}", description=f"Do chore {n}. " * 99)
        )
        for n in range(300)
    ]
    model.will(call("find_tools", need="what an order came to"), "Done.")
    ask("Can you do a chore for me?", build_graph(tools=[*many, get_order_total]))
    assert all(count_tokens(json.dumps(body["tools"])) < 1500 for body in model.bodies)
    assert ["get_order_total" in offered(body) for body in model.bodies] == [False, True]


def test_a_tool_can_ask_for_the_runs_context(model):
    @read_only
    @tool
    def get_currency(runtime: ToolRuntime[Context, dict]) -> str:
        """Say the user's currency."""
        return runtime.context.home_currency

    model.will(call("get_currency"), "Euros.")
    output = ask("Which is my currency?", build_graph(tools=[get_currency]), context={"home_currency": "EUR"})
    assert output["facts"][0]["text"] == "EUR"


def test_json_mode_calls_tools_without_native_tool_calls(model, monkeypatch):
    monkeypatch.setenv("SUREFOOT_TOOL_MODE", "json")
    choice = {"tool": "get_order_total", "arguments": {"order": 1042}}
    model.will(lambda body: choice if "response_format" in body else "It came to $137.")
    assert answer(ask(ORDER, shop)) == "It came to $137."
    assert not any("tools" in body for body in model.bodies)
    assert {message["role"] for body in model.bodies for message in body["messages"]} == {
        "system",
        "user",
        "assistant",
    }
