"""Text analysis handles prose and small talk, and writes a trip's recap from the computed totals."""

from ..runtime.model import has_model, write
from ..runtime.turn import current_turn
from . import prompts
from .running_trip import keep_recap
from .state import State, Update
from .wording import SHORTENED, answer_without_a_model, augment, reporting_failure, say_summary


async def text_analysis(state: State) -> Update:
    turn, plan = current_turn(), state["plan"]
    if "done" in plan:
        return {}
    if "refusal" in plan:
        turn.fail(**plan["refusal"])
        return {}
    prompt = augment(state, turn.preferences.text_prompt or prompts.TEXT, alone=bool(state["ledger"]))
    if not has_model():
        answer_without_a_model(state, prompt)
        return {}
    with reporting_failure():
        checked = prompt.has_facts or plan.get("summary")  # a summary's figures must be the text's own
        reply = await write(prompt.messages, evidence=prompt.evidence if checked else None)
        if reply.text.strip():
            turn.say_paragraph(SHORTENED if prompt.shortened else "")
            return keep_recap(state, reply.text)
    if plan.get("summary"):
        say_summary(state)
    return {}
