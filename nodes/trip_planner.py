"""The trip planner totals a told trip, or edits the running one."""

from collections.abc import Sequence
from typing import Any

from langchain_core.messages import BaseMessage

from ..ledger.entries import Ledger
from ..ledger.itemise import itemise
from ..ledger.trip import read_edit
from ..runtime.budget import prompt_tokens
from ..runtime.model import ModelFailed, extract, has_model, write
from ..runtime.settings import BadSetting
from ..runtime.turn import current_turn
from ..tools.totals import ledger_facts
from ..tools.trip.desk import Desk
from ..tools.trip.story import read_story
from . import prompts
from .running_trip import close, keep_recap
from .state import State, Update
from .wording import augment, reporting_failure


async def trip_planner(state: State) -> Update:
    turn = current_turn()
    desk = Desk(state, turn.message, turn.preferences)
    if state["ledger"] is None:
        edit = read_edit(turn.message, state["trip"], state.get("past_trips"), after_trip=True)
        if edit:
            await desk.carry_out(edit)
        return await close(desk)

    ledger = Ledger.from_json(state["ledger"])
    if not ledger.certain and has_model():
        ledger, _ = await read_story(turn.message, ledger, _ask, tokens=prompt_tokens(), trip=state["trip"])
    facts = [fact.as_json() for fact in await ledger_facts(ledger)]
    turn.say_paragraph(itemise(ledger, turn.preferences.unit_system))
    await desk.add_story(ledger)
    update = await close(desk)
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


async def _ask(messages: Sequence[BaseMessage], schema: dict[str, Any]) -> Any:
    turn = current_turn()
    turn.prompts.append("\n\n".join(message.text for message in messages))
    turn.note("prompt", turn.prompts[-1])
    try:
        return await extract(messages, schema)
    except (ModelFailed, BadSetting) as failure:
        turn.note("check", f"The doubtful entries keep code's reading. {failure}")
