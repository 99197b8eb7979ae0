"""Which calls need the user's approval, and asking for it. Every doubt ends in a no."""

import json
import re
from collections.abc import Mapping, Sequence
from typing import Any

from langchain_core.tools import BaseTool
from langgraph.types import interrupt

from ..runtime.pauses import checkpointer
from ..runtime.turn import current_turn
from .traits import traits_of

CANNOT_PAUSE = "it needs approval, and a graph with no checkpointer cannot pause to ask"
LEAD = re.compile(r"^(?:\w+=)?[(\[]*")  # as in "url=…" or "(…)"
NOT_URL = re.compile(r"""[\s<>"'`\\]+|\]\(""")


def needs_approval(tool: BaseTool, args: dict[str, Any]) -> bool:
    described, turn = traits_of(tool), current_turn()
    if not described.read_only or (described.asks and described.asks(args)):
        return True
    if described.url_argument is None or not turn.outside_text:
        return False
    # Outside text may have talked the model into packing private data into the address.
    url = args.get(described.url_argument)
    return url is not None and _bare(str(url)) not in _addresses(turn.trusted_text)


def ask_approval(
    calls: Sequence[tuple[str, dict[str, Any]]], tools: Mapping[str, BaseTool]
) -> list[str | None]:
    """Pause with LangChain's human-in-the-loop request. For each call: None, or why it may not run."""
    if checkpointer() is None:
        return [f"{name} was declined: {CANNOT_PAUSE}." for name, _ in calls]
    answer = interrupt(
        {
            "action_requests": [
                {"name": name, "args": args, "description": _card(name, tools.get(name), args)}
                for name, args in calls
            ],
            "review_configs": [
                {"action_name": name, "allowed_decisions": ["approve", "reject"]} for name, _ in calls
            ],
        }
    )
    decisions = answer.get("decisions") if isinstance(answer, dict) else None
    if not isinstance(decisions, list) or len(decisions) != len(calls):
        decisions = [{"message": f"the answer did not hold {len(calls)} decision(s)"}] * len(calls)
    return [_refusal(name, decision) for (name, _), decision in zip(calls, decisions, strict=True)]


def _card(name: str, tool: BaseTool | None, args: dict[str, Any]) -> str:
    warning = traits_of(tool).warning if tool else None
    return "\n".join(filter(None, [_describe(name, _in_full(tool, args)), warning and warning(args)]))


def _in_full(tool: BaseTool | None, args: dict[str, Any]) -> dict[str, Any]:
    """With what the arguments left out stand for, such as which file or channel."""
    if tool is None:
        return args
    defaults = {name: field.get("default") for name, field in tool.args.items() if isinstance(field, dict)}
    configured = {name: value for name, value in traits_of(tool).defaults().items() if not args.get(name)}
    return args | {name: value for name, value in defaults.items() if value and name not in args} | configured


def _describe(name: str, args: dict[str, Any]) -> str:
    """The call in full, an argument a line."""
    lines = [
        f"{key}: {value if isinstance(value, str) else json.dumps(value, ensure_ascii=False, default=str)}"
        for key, value in args.items()
    ]
    return "\n  ".join([name, *(line.replace("\n", "\n    ") for line in lines)])


def _refusal(name: str, decision: Any) -> str | None:
    decision = decision if isinstance(decision, dict) else {}
    if decision.get("type") == "approve":
        return None
    reason = f": {str(decision['message']).rstrip('.')}" if decision.get("message") else ""
    return f"{name} was rejected and did not run{reason}."


def _addresses(text: str) -> set[str]:
    words = [LEAD.sub("", word) for word in NOT_URL.split(text) if "." in word or "/" in word]
    return {_bare(form) for word in words for form in (word, word.rstrip(".,;:!?"), word.rstrip(".,;:!?)]"))}


def _bare(url: str) -> str:
    return url.removeprefix("https://").removeprefix("http://").removesuffix("/")
