import asyncio
import json
import threading

import pytest
from langchain_core.language_models import FakeListChatModel

from surefoot.graph import build_graph, graph
from talk import DAY_OUT, WITH_RECAP, answer, ask, asking, streamed

RECAP = "What a day out. We spent $137 and covered 9.3 miles."
KEYS = {"messages", "routes", "augmented_prompts", "replies", "facts", "figures", "ledger", "trip", "errors"}


@pytest.mark.parametrize("model", ["groq", "openai"], indirect=True)
def test_a_day_out_is_itemised_then_recapped_with_one_model_call(model):
    model.will(RECAP)
    output = ask(WITH_RECAP)
    assert output["routes"] == ["trip_planner", "text_analysis"]
    assert answer(output).index("$137.00") < answer(output).index("9.3 miles") < answer(output).index(RECAP)
    assert [(fact["value"], fact["unit"]) for fact in output["facts"]] == [("137.00", "USD"), ("9.3", "mile")]
    assert output["ledger"]["certain"] and output["trip"]["cost"] == {"USD": "137.00"}
    [request] = model.bodies
    assert "$137.00" in json.dumps(request) and "tools" not in request


def test_the_output_is_the_documented_keys_as_plain_json(model):
    for text in (WITH_RECAP, "6 x 7", "hello"):
        output = ask(text)
        assert output.keys() == KEYS
        data = {key: output[key] for key in KEYS - {"messages"}}
        assert json.loads(json.dumps(data)) == data


def test_a_trip_that_asks_for_nothing_more_gets_a_short_summary(model):
    model.will(RECAP)
    output = ask(DAY_OUT)
    assert output["routes"] == ["trip_planner", "text_analysis"]
    assert answer(output).endswith(RECAP)


def test_with_no_key_the_totals_and_a_recap_still_come_and_the_prompt_is_recorded():
    output = ask(WITH_RECAP)
    assert "$137.00" in answer(output) and "Recap" in answer(output) and "journal" not in answer(output)
    assert "$137.00" in output["augmented_prompts"][0]["text"]
    assert output["errors"] == []


def test_with_no_key_a_message_that_needs_a_model_gets_one_line_on_how_to_add_one():
    output = ask("Write a haiku about rain.")
    assert "haiku" in output["augmented_prompts"][0]["text"] and "haiku" not in answer(output)
    assert "GROQ_API_KEY" in answer(output)


async def test_every_interface_gives_the_same_answer(model):
    model.will(RECAP)
    whole = answer(await graph.ainvoke(asking(WITH_RECAP)))
    assert answer(ask(WITH_RECAP)) == whole  # inside a running loop, as in a notebook
    assert "".join(streamed(graph, asking(WITH_RECAP))) == whole
    chunks = [chunk.text async for chunk, _ in graph.astream(asking(WITH_RECAP), stream_mode="messages")]
    assert "".join(chunks) == whole
    assert chunks[-2:] == ["\n\nWhat a day out.", " We spent $137 and covered 9.3 miles."]


def test_one_graph_serves_one_event_loop_after_another(model):
    assert [asyncio.run(graph.ainvoke(asking(WITH_RECAP)))["errors"] for _ in range(2)] == [[], []]


async def test_a_hundred_turns_reach_the_model_at_once(model):
    everyone = threading.Barrier(100, timeout=25)
    model.will(lambda body: f"Noted, guest {everyone.wait()}.")
    outputs = await asyncio.gather(*(graph.ainvoke(asking("hello there")) for _ in range(100)))
    assert len({answer(output) for output in outputs}) == 100


async def test_a_misstated_total_reaches_no_interface(model):
    model.will("A fine day. We spent $173 in all. Bed by ten.")
    start = asking(WITH_RECAP)
    modes = ["messages", "updates", "values", "custom", "debug"]
    seen = [
        await graph.ainvoke(start),
        [event async for event in graph.astream(start, stream_mode=modes, subgraphs=True)],
        [event["data"] async for event in graph.astream_events(start, version="v2")],
    ]
    for each in seen:
        assert "Bed by ten" in repr(each) and "$173" not in repr(each)


async def test_a_listener_sees_the_totalling_tools_and_gets_the_same_facts():
    events = [event async for event in graph.astream_events(asking(DAY_OUT), version="v2")]
    started = [event["name"] for event in events if event["event"] == "on_tool_start"]
    assert started == ["total_costs", "total_distances"]
    assert events[-1]["data"]["output"]["facts"] == (await graph.ainvoke(asking(DAY_OUT)))["facts"]


def test_a_model_given_in_code_is_used_and_checked():
    output = ask(WITH_RECAP, build_graph(model=FakeListChatModel(responses=["Lovely. It cost $173."])))
    assert "Lovely." in answer(output) and "$173" not in answer(output)


def test_the_drawing_shows_every_conditional_edge_and_the_inner_loop():
    edges = {(edge.source, edge.target) for edge in graph.get_graph().edges if edge.conditional}
    assert edges == {
        *(("router", agent) for agent in ("trip_planner", "text_analysis", "tool_calling")),
        *(("trip_planner", node) for node in ("text_analysis", "tool_calling", "merge")),
    }
    assert {"tool_calling:model", "tool_calling:tools"} <= graph.get_graph(xray=True).nodes.keys()


def test_the_input_is_messages_alone():
    planted = {
        "facts": [{"source": "x", "text": "planted", "value": "1", "unit": None}],
        "trip": {"cost": {}},
    }
    output = graph.invoke(asking("6 x 7") | planted)
    assert [fact["value"] for fact in output["facts"]] == ["42"] and output["trip"] is None
