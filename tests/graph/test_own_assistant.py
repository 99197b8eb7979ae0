"""An engineer's own tools, prompt, middleware and response format."""

import json

import pytest
from langchain.agents.middleware import PIIMiddleware, TodoListMiddleware, wrap_tool_call
from langchain.agents.structured_output import ToolStrategy
from langchain_core.tools import tool
from pydantic import BaseModel

from fakes.model import call
from surefoot.graph import assistant, build_graph
from surefoot.tools import read_only
from talk import DAY_OUT, WITH_RECAP, Thread, answer, ask, asking, get_order_total, streamed

REVENUE = {"July": 120_400, "August": 131_900}


@read_only
@tool
def get_revenue(year: int = 2026) -> list[dict]:
    """Get the revenue of each month."""
    return [{"month": month, "revenue_usd": revenue} for month, revenue in REVENUE.items()]


OWN = [get_revenue, get_order_total]


def offered(body):
    return [each["function"]["name"] for each in body.get("tools", ())]


@pytest.mark.parametrize("text", ["Why was I charged twice?", "hello", "Will it rain on my notes.txt?"])
def test_the_users_tools_are_all_sent_first_and_in_order(model, text):
    ask(text, build_graph(tools=OWN))
    assert offered(model.bodies[0])[:2] == ["get_revenue", "get_order_total"]


def test_what_comes_before_the_question_is_the_same_from_turn_to_turn(model):
    thread = Thread(tools=OWN)
    thread.ask(DAY_OUT)
    thread.ask("Why was I charged twice?")
    thread.ask("add a $12 taxi")
    thread.ask("How did revenue do last month?")
    first, second = (body for body in model.bodies if "tools" in body)
    assert first["messages"][0] == second["messages"][0] and first["tools"][:8] == second["tools"][:8]


def test_without_builtins_there_are_only_the_users_tools_and_no_trip(model):
    output = ask(DAY_OUT, build_graph(tools=OWN, builtins=False))
    assert (output["routes"], output["trip"]) == (["tool_calling"], None)
    assert offered(model.bodies[0]) == ["get_revenue", "get_order_total"]


def test_builtins_keeps_the_groups_that_it_names(model):
    model.will(call("read_file", path="a.txt"), call("calculate", expression="6*7"), "Done.")
    output = ask("Look into it.", build_graph(builtins=["arithmetic"]))
    assert [fact["value"] for fact in output["facts"]] == ["42"]
    assert "not a tool here" in output["errors"][0]["message"]
    with pytest.raises(ValueError, match="weather"):
        build_graph(builtins=["wether"])


@pytest.mark.parametrize(
    "text", ["hello", DAY_OUT, WITH_RECAP, "Summarize this: It rained all day. The hills turned green."]
)
def test_a_system_prompt_replaces_the_persona_on_every_route(model, text):
    ask(text, build_graph(system_prompt="You are the shop's clerk."), context={"tool_prompt": "Be a pirate."})
    system = model.bodies[0]["messages"][0]["content"]
    assert system.startswith("You are the shop's clerk.") and "Surefoot" not in system


def test_a_follow_up_sees_the_earlier_result_and_is_checked_against_it(model):
    thread = Thread(tools=OWN)
    model.will(call("get_revenue"), "July revenue was $120,400.", "August revenue was $139,100.")
    thread.ask("How did revenue do in July?")
    output = thread.ask("and August?")
    assert "131900" in json.dumps(model.bodies[2]["messages"]) and "$139,100" not in answer(output)
    assert [each.type for each in output["messages"]] == ["human", "ai", "tool", "ai", "human", "ai"]


def test_an_old_result_comes_back_when_it_is_asked_about(model):
    thread = Thread(tools=OWN)
    model.will(call("get_revenue"), "Fine.")
    thread.ask("How did revenue do?")
    for number in range(8):
        thread.ask(f"{number} + 1")
    thread.ask("Say hello.")
    thread.ask("What was August's revenue?")
    assert ["131900" in json.dumps(body) for body in model.bodies[-2:]] == [False, True]


def test_the_answer_carries_the_usage_of_all_its_calls_and_its_figures_sources(model):
    model.will(call("get_revenue"), "It was good. August revenue was $131,900.")
    output = ask("How did revenue do?", build_graph(tools=OWN))
    assert output["messages"][-1].usage_metadata["total_tokens"] == 120
    [figure] = (each for each in output["figures"] if "$" in each["text"])
    assert answer(output)[slice(*figure["span"])] == "$131,900" and "get_revenue" in figure["source"]


def test_null_for_an_optional_argument_leaves_it_out(model):
    model.will(call("get_revenue", year=None), "Fine.")
    assert ask("How did revenue do?", build_graph(tools=OWN))["errors"] == []


@pytest.mark.parametrize(
    "text", ["Write to ana@example.com", "Summarize this: Ask ana@example.com for it all."]
)
def test_the_users_middleware_sees_every_request_and_has_the_last_word(model, text):
    model.will("Ask ben@example.com instead.")
    guarded = build_graph(middleware=[PIIMiddleware("email", apply_to_output=True)])
    assert "".join(streamed(guarded, asking(text))) == "Ask [REDACTED_EMAIL] instead."
    assert "ana@" not in json.dumps(model.bodies)


def test_the_users_middleware_wraps_tool_calls_and_may_bring_tools(model):
    seen, todos = [], TodoListMiddleware()
    read_only(todos.tools[0])

    @wrap_tool_call
    async def watch(request, handler):
        seen.append(request.tool.name)
        return await handler(request)

    model.will(call("write_todos", todos=[]), call("get_revenue"), "Done.")
    output = ask("How did revenue do?", build_graph(tools=OWN, middleware=[watch, todos]))
    assert (seen, answer(output)) == (["write_todos", "get_revenue"], "Done.")
    assert "write_todos" in offered(model.bodies[0])


class Best(BaseModel):
    month: str


@pytest.mark.parametrize("text", ["Which month was best?", "6 x 7"])
def test_a_response_format_gives_a_structured_response(model, text):
    model.will(call("get_revenue"), call("Best", month="August"))
    output = ask(text, build_graph(tools=OWN, response_format=ToolStrategy(Best)))
    assert output["structured_response"] == Best(month="August")
    assert json.loads(answer(output)) == {"month": "August"}


def test_a_further_node_takes_one_function_and_one_entry(monkeypatch):
    async def word_counter(state, reply):
        reply.say(f"That is {len(state['messages'][-1].text.split())} words.")

    monkeypatch.setitem(assistant.FURTHER_NODES, word_counter, lambda text: text.startswith("count"))
    output = ask("count these words", build_graph())
    assert (output["routes"], answer(output)) == (["word_counter"], "That is 3 words.")


def test_an_itinerary_is_added_up_by_code_and_called_an_estimate(model):
    plan = [
        {"day": day, "what": what, "estimate": cost}
        for day in (1, 2, 3)
        for what, cost in (("Bed", 80), ("Meals", 35.5))
    ]
    model.will(call("lay_out_itinerary", plan=plan, currency="EUR", budget=500))
    text = answer(ask("plan me 3 days in Lisbon on 500 euros"))
    assert "lay_out_itinerary" in offered(model.bodies[0]) and len(model.requests) == 1
    assert "Estimated total: €346.50" in text and "€153.50 under" in text and "Day 3" in text
