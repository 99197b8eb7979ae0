"""Which calls need the user's approval, and asking for it. Every doubt ends in a no."""

import json
import re
from collections.abc import Iterable, Sequence
from typing import Any

from langchain_core.runnables.config import var_child_runnable_config
from langchain_core.tools import BaseTool
from langgraph.checkpoint.base import BaseCheckpointSaver
from langgraph.constants import CONFIG_KEY_CHECKPOINTER
from langgraph.types import interrupt

from ..runtime import run
from ..runtime.run import Trust
from ..runtime.words import stems
from .traits import Traits, traits_of

CANNOT_PAUSE = "it needs approval, and a graph with no checkpointer cannot pause to ask"
LEAD = re.compile(r"^(?:\w+=)?[(\[]*")  # as in "url=…" or "(…)"
NOT_URL = re.compile(r"""[\s<>"'`\\]+|\]\(""")


def needs_approval(tool: BaseTool, args: dict[str, Any], trust: Trust) -> bool:
    """It may read the disk."""
    described = traits_of(tool)
    if not described.read_only or (described.asks and described.asks(args)):
        return True
    return trust.outside_text and _may_leak(described, args, trust)


def describe_call(tool: BaseTool, args: dict[str, Any], findings: Sequence[str] = ()) -> str:
    """The call in full, an argument a line, with whatever its approver should know. It may read the disk."""
    lines = [
        f"{key}: {value if isinstance(value, str) else json.dumps(value, ensure_ascii=False, default=str)}"
        for key, value in _in_full(tool, args).items()
    ]
    call = "\n  ".join([tool.name, *(line.replace("\n", "\n    ") for line in lines)])
    warning = (warn := traits_of(tool).warning) and warn(args)
    return "\n".join(filter(None, [call, warning, *findings]))


def ask_approval(calls: Sequence[tuple[str, dict[str, Any], str]]) -> list[str | None]:
    """Pause with LangChain's human-in-the-loop request, given each call's name, arguments and description.

    For each it returns None, or why it may not run.
    """
    names = [name for name, _, _ in calls]
    if checkpointer() is None:
        return [f"{name} was declined: {CANNOT_PAUSE}." for name in names]
    requests = [{"name": name, "args": args, "description": text} for name, args, text in calls]
    choices = [{"action_name": name, "allowed_decisions": ["approve", "reject"]} for name in names]
    answer = interrupt({"action_requests": requests, "review_configs": choices})
    decisions = answer.get("decisions") if isinstance(answer, dict) else None
    if not isinstance(decisions, list) or len(decisions) != len(names):
        decisions = [{"message": f"the answer did not hold {len(names)} decision(s)"}] * len(names)
    return [_refusal(name, decision) for name, decision in zip(names, decisions, strict=True)]


def checkpointer() -> BaseCheckpointSaver[Any] | None:
    """The saver of the running graph, whether it was compiled in or the server supplied it."""
    return (var_child_runnable_config.get() or {}).get("configurable", {}).get(CONFIG_KEY_CHECKPOINTER)


def _may_leak(described: Traits, args: dict[str, Any], trust: Trust) -> bool:
    """Outside text may have talked the model into packing private data into what it sends."""
    url = args.get(described.url_argument or "")
    if url is not None and _bare(str(url)) not in _addresses("\n".join(trust.given)):
        return True
    if not described.online and not (described.account or "").startswith("mcp:"):
        return False
    notes = _words(run.current().notes)
    sent = _words(str(value) for value in args.values() if value is not url and not isinstance(value, int))
    new = sent - _words([trust.request, *trust.public])
    # A search takes any text, so there even a respelled secret is caught: every word must be accounted for.
    is_composed = described.lists_links and (notes or trust.is_private) and new - _words(trust.given)
    return bool(is_composed or new & notes)


def _words(texts: Iterable[str]) -> set[str]:
    return {stem for text in texts for stem in stems(text)}


def _in_full(tool: BaseTool, args: dict[str, Any]) -> dict[str, Any]:
    """With what the arguments left out stand for, such as which file or channel."""
    defaults = {name: field.get("default") for name, field in tool.args.items() if isinstance(field, dict)}
    configured = {name: value for name, value in traits_of(tool).defaults().items() if not args.get(name)}
    return args | {name: value for name, value in defaults.items() if value and name not in args} | configured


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
