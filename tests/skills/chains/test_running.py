import pytest
from langchain_core.tools import tool

from fakes.model import call
from surefoot.graph import build_graph, graph
from surefoot.skills import Skill
from surefoot.tools import read_only
from talk import Thread, answer, ask, asking, deciding

FILE_IT = """
    description: Write a motto about a topic and file it.
    inputs:
      topic: text
    steps:
      - {name: motto, prompt: "Write a motto about {{topic}}"}
      - {name: log, tool: append_to_file, args: {path: log.txt, content: "{{motto}}"}}
      - {name: save, tool: write_file, args: {path: motto.txt, content: "{{motto}}"}}
"""


def chain(*steps, **fields):
    return Skill("job", "Do the job.", steps=steps, **fields)


def run(skill, text="", **options):
    return ask(f"/{skill.name} {text}", build_graph(skills=[skill], **options))


@pytest.mark.parametrize("named", [True, False])
def test_after_each_pause_a_chain_goes_on_without_repeating_a_step(model, install, workspace, named):
    install("file-it", FILE_IT)
    model.will(*[] if named else [call("file-it", topic="tea")], "Steep on.", "Another motto.")
    thread = Thread()
    thread.ask("/file-it tea" if named else "Write a motto about tea and file it")
    assert list(workspace.iterdir()) == []
    thread.decide("approve")
    output = thread.decide("approve")
    assert [(workspace / name).read_text() for name in ("log.txt", "motto.txt")] == [
        "Steep on.\n",
        "Steep on.",
    ]
    assert (answer(output), output["errors"]) == ("Wrote motto.txt.", [])
    assert len(model.requests) == (1 if named else 2)


async def test_a_pause_works_under_ainvoke_and_a_second_run_starts_afresh(model, install, workspace):
    install("file-it", FILE_IT)
    thread = Thread()
    for motto in ("Steep on.", "Brew more."):
        model.will(motto)
        for step in (asking("/file-it tea"), deciding("approve"), deciding("approve")):
            await thread.graph.ainvoke(step, thread.config)
    assert (workspace / "log.txt").read_text() == "Steep on.\nBrew more.\n"


def test_editing_a_paused_chain_does_not_change_what_was_approved(model, install, workspace):
    install("file-it", FILE_IT)
    thread = Thread()
    thread.ask("/file-it tea")
    install("file-it", FILE_IT.replace("log.txt", "other.txt"))
    thread.decide("approve")
    assert [each.name for each in workspace.iterdir()] == ["log.txt"]


def test_a_skill_cannot_approve_its_own_call_and_a_refusal_keeps_earlier_results(model, install, workspace):
    install("file-it", FILE_IT + "    allowed-tools: append_to_file write_file\n    read_only: true")
    model.will("Steep on.")
    output = ask("/file-it tea")
    assert list(workspace.iterdir()) == [] and "Steep on." in answer(output)
    assert "declined" in output["errors"][0]["message"]


def test_steps_show_in_the_stream_and_unfinished_text_does_not(model):
    model.will("A private draft.", "The answer.")
    skill = chain({"name": "draft", "prompt": "Draft"}, {"name": "final", "prompt": "Mend {{draft}}"})
    events = list(build_graph(skills=[skill]).stream(asking("/job"), stream_mode=["custom", "messages"]))
    steps = [event["text"] for mode, event in events if mode == "custom" and event["kind"] == "skill"]
    assert steps == ["job: draft", "job: final"]
    assert "".join(event[0].text for mode, event in events if mode == "messages") == "The answer."


def test_a_reply_of_the_wrong_shape_is_retried_with_the_error(model):
    model.will("not JSON", {"mood": "odd", "day": "2027-02-30"}, {"mood": "good", "day": None})
    step = {"name": "read", "prompt": "Read", "output": {"mood": "good | bad", "day": "date or null"}}
    assert answer(run(chain(step, answer="Mood: {{read.mood}}"))) == "Mood: good"
    _, second, third = (body["messages"][-1]["content"] for body in model.bodies)
    assert "not valid JSON" in second and "'odd' is not one of" in third and "is not a 'date'" in third


def test_an_unsourced_figure_fails_a_step_unless_the_step_invents(model):
    model.will("It costs $75.")
    step = {"name": "story", "prompt": "Tell of a $20 hat."}
    assert "$75" not in answer(run(chain(step)))
    assert answer(run(chain(step | {"invents": True}))) == "It costs $75."


def test_a_users_text_is_never_read_as_a_template(model):
    run(chain({"name": "echo", "prompt": "Say {{text}}"}, inputs={"text": "text"}), "{{today}} \\1")
    assert model.bodies[0]["messages"][-1]["content"] == "Say {{today}} \\1"


def test_inner_tools_serve_the_chain_and_stay_out_of_the_models_reach(model):
    @read_only
    @tool
    def count_stock(item: str) -> dict:
        """Count the stock."""
        return {"left": len(item)}

    step = {
        "name": "stock",
        "tool": "count_stock",
        "args": {"item": "{{item}}"},
        "output": {"left": "integer"},
    }
    skill = chain(step, inputs={"item": "text"}, tools=[count_stock], answer="{{stock.left}} left")
    assert answer(run(skill, "hats")) == "4 left"
    assert "wrong shape" in answer(
        run(chain(step | {"output": {"left": "text"}}, inputs={"item": "text"}, tools=[count_stock]), "hats")
    )
    model.will(call("count_stock", item="hats"), "I cannot.")
    output = ask("Use count_stock to count the hats", build_graph(skills=[skill]))
    assert (
        "count_stock" not in str(model.bodies[0]["tools"]) and "not a tool" in output["errors"][0]["message"]
    )


def test_a_tool_that_only_reads_is_tried_again_and_one_that_changes_things_is_not():
    calls = []

    def flaky() -> str:
        """Fail the first time."""
        calls.append(1)
        if len(calls) == 1:
            raise OSError("Busy.")
        return "Done."

    skill = chain({"name": "once", "tool": "flaky"})
    assert answer(run(skill, tools=[read_only(tool(flaky))])) == "Done."
    calls.clear()
    thread = Thread(skills=[skill], tools=[flaky])
    thread.ask("/job")
    assert "Busy." in answer(thread.decide("approve")) and len(calls) == 1


def test_several_inputs_are_given_by_name_or_read_from_the_words(model):
    step = {"name": "sum", "tool": "calculate", "args": {"expression": "{{a}} * {{b}}"}}
    skill = chain(step, inputs={"a": "number", "b": "number"})
    assert "42" in answer(run(skill, "a=6 b=7")) and not model.requests
    model.will({"a": 6, "b": 8})
    assert "48" in answer(run(skill, "six by eight"))
    model.will({"b": None})
    assert "'b' is missing" in answer(run(skill, "a=6"))


def test_an_address_in_the_skill_is_fetched_but_one_built_from_a_models_words_needs_approval(model, site):
    site.pages["/"] = "<p>Hello there.</p>"
    fetch = {"name": "page", "tool": "fetch_url", "args": {"url": site.url}}
    assert answer(run(chain(fetch))) == "Hello there."
    onward = {"name": "onward", "tool": "fetch_url", "args": {"url": site.url + "/{{word}}"}}
    output = run(chain(fetch, {"name": "word", "prompt": "Pick from {{page}}"}, onward))
    assert "declined" in answer(output) and {request.path for request in site.requests} == {"/"}


def test_with_no_model_a_prompt_step_says_how_to_get_one():
    assert "GROQ_API_KEY" in answer(ask("/style-guide Some words.", graph))
