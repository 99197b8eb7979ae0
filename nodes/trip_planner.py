"""The trip planner totals a told trip, or edits the running one."""

from langchain_core.messages import HumanMessage, SystemMessage

from ..ledger.doubts import LABELS_SCHEMA, apply_labels, doubt_passages
from ..ledger.entries import Ledger
from ..ledger.itemise import itemise
from ..ledger.trip import read_edit
from ..runtime.budget import in_parts, prompt_tokens
from ..runtime.model import ModelFailed, extract, has_model, write
from ..runtime.settings import BadSetting
from ..runtime.turn import current_turn
from ..tools.totals import ledger_facts
from . import prompts
from .running_trip import add_story, edit_trip, keep_recap
from .state import State, Update
from .wording import augment, reporting_failure


async def trip_planner(state: State) -> Update:
    turn = current_turn()
    if state["ledger"] is None:
        edit = read_edit(turn.message, state["trip"], state.get("past_trips"), after_trip=True)
        return await edit_trip(edit, state) if edit else {}

    ledger = await _settle_doubts(Ledger.from_json(state["ledger"]))
    facts = [fact.as_json() for fact in await ledger_facts(ledger)]
    turn.say_paragraph(itemise(ledger, turn.preferences.unit_system))
    update = await add_story(ledger, state)
    update |= {"ledger": ledger.as_json(), "facts": facts + update.get("facts", [])}
    is_asking = update["trip"] and update["trip"]["pending"]  # a summary would bury the question
    if state["plan"].get("route") == ["trip_planner"] and not is_asking:
        with reporting_failure():
            now: State = state | update  # pyright: ignore[reportAssignmentType]
            prompt = augment(now, turn.preferences.trip_prompt or prompts.TRIP, alone=True)
            if has_model():
                summary = await write(prompt.messages, evidence=prompt.evidence)
                update |= keep_recap(now, summary.text)
    return update


async def _settle_doubts(ledger: Ledger) -> Ledger:
    """Have the model label the entries in doubt, in one call. Code still does the adding up."""
    if ledger.certain or ledger.unread or not has_model():
        return ledger
    turn = current_turn()
    passages = in_parts(doubt_passages(ledger), prompt_tokens() // 2)[0]  # any others stay in doubt
    turn.prompts.append(f"{prompts.LABEL}\n\n{passages}")
    turn.note("prompt", turn.prompts[-1])
    try:
        labels = await extract([SystemMessage(prompts.LABEL), HumanMessage(passages)], LABELS_SCHEMA)
    except (ModelFailed, BadSetting) as failure:
        turn.note("check", f"The doubtful entries keep code's reading. {failure}")
        return ledger
    return apply_labels(ledger, labels)
