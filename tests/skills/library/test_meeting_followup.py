import json
import re

import pytest

from fakes.model import call
from surefoot.runtime.budget import count_tokens
from talk import answer, ask

NOTES = """Launch planning, Tuesday.
Priya: we ship on 14 March, with a budget of $4,000.
Tom will write the release notes by Friday. Priya books the venue.
Nobody knows yet whether legal must sign off."""
SUMMARY = {"topic": "Launch", "decisions": ["Ship on 14 March for $4,000."], "open_questions": ["Legal?"]}
ITEMS = [
    {"owner": "Tom", "task": "Write the release notes", "deadline": "Friday"},
    {"owner": "Priya", "task": "Book the venue", "deadline": None},
]
EMAIL = "Subject: Launch\n\nWe ship on 14 March. Tom writes the notes by Friday."


def items_in(output):
    return json.loads(re.search(r"```json\n(.*?)```", answer(output), re.DOTALL)[1])


def prompts(model):
    return [body["messages"][-1]["content"] for body in model.bodies]


def test_notes_that_look_like_plain_summarising_become_a_summary_items_and_an_email(model):
    model.will(call("meeting-followup"), SUMMARY, {"result": ITEMS}, EMAIL)
    output = ask(f"Summarise these meeting notes:\n{NOTES}")
    assert (output["routes"], output["errors"], len(model.requests)) == (["tool_calling"], [], 4)
    assert items_in(output) == ITEMS
    assert "- Ship on 14 March for $4,000." in answer(output) and answer(output).endswith(EMAIL)
    assert NOTES in prompts(model)[1]


def test_notes_can_be_a_file(model, workspace):
    (workspace / "launch notes.txt").write_text(NOTES, "utf-16")
    model.will(SUMMARY, {"result": ITEMS}, EMAIL)
    assert items_in(ask("/meeting-followup launch notes.txt")) == ITEMS


def test_the_users_own_words_beat_the_models_retyping_of_them(model):
    model.will(call("meeting-followup", notes="See above."), SUMMARY, {"result": ITEMS}, EMAIL)
    assert items_in(ask(f"Action items, please:\n{NOTES}")) == ITEMS


@pytest.mark.parametrize("stranger", ["Zed", "Ann", "Tom Jones", ""])
def test_an_owner_who_is_not_in_the_notes_retries_that_step_alone(model, stranger):
    model.will(SUMMARY, {"result": [ITEMS[0] | {"owner": stranger}]}, {"result": ITEMS}, EMAIL)
    output = ask(f"/meeting-followup {NOTES}")
    assert items_in(output) == ITEMS and len(model.requests) == 4
    assert f"{stranger!r} is not in the notes" in prompts(model)[2]


def test_the_summary_is_kept_when_the_items_finally_fail(model):
    model.will(SUMMARY, {"result": [ITEMS[0] | {"owner": "Zed"}]})
    output = ask(f"/meeting-followup {NOTES}")
    assert "Ship on 14 March" in answer(output) and "action_items" in output["errors"][0]["message"]
    assert len(model.requests) == 4


@pytest.mark.parametrize("decision", ["word " * 300, "Ship for $9,100."])
def test_a_summary_that_is_too_long_or_misstates_a_figure_is_asked_for_again(model, decision):
    model.will(SUMMARY | {"decisions": [decision]}, SUMMARY, {"result": ITEMS}, EMAIL)
    output = ask(f"/meeting-followup {NOTES}")
    assert decision.strip() not in answer(output) and items_in(output) == ITEMS


def transcript(minutes):
    line = "Priya: " + "so we went over the plan for the launch again and nothing much has moved " * 2
    return (
        "\n".join(f"[{n // 6:02}:{n % 6}0] {line}" for n in range(minutes * 6)) + "\nTom: I take the notes."
    )


def reader(body):
    prompt = body["messages"][-1]["content"]
    if "response_format" not in body:
        return "Tom takes the notes." if "Tom: I take" in prompt else "Nothing moved."
    if "open_questions" in prompt:
        return SUMMARY | {"decisions": []}
    return {"result": ITEMS[:1] if "Tom takes" in prompt else []}


def test_an_hours_transcript_is_read_once_in_parts_that_each_fit(model):
    model.will(reader)
    output = ask(f"/meeting-followup {transcript(60)}")
    assert (items_in(output), output["errors"]) == (ITEMS[:1], [])
    assert sum(prompt.count("Priya: so") for prompt in prompts(model)) == 360
    assert max(map(count_tokens, prompts(model))) < 6000 and len(model.requests) <= 8


def test_a_transcript_beyond_the_call_limit_is_refused_before_any_call(model):
    output = ask(f"/meeting-followup {transcript(200)}")
    assert "the limit is 12" in output["errors"][0]["message"] and not model.requests
