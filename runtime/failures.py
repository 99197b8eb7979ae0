"""What a failed model request means: whether trying again can help, and what to tell the user."""

import re
from dataclasses import dataclass
from typing import Any, Literal

from langchain_core.exceptions import ContextOverflowError
from langchain_core.messages import AIMessage

from .providers import Model
from .settings import ModelSettings, redact

LONGEST_WAIT_SECONDS = 60  # Groq's allowance comes back within a minute
RETIRED = {"model_decommissioned", "model_not_found", "model_deprecated"}
INVALID_OUTPUT = {"tool_use_failed", "json_validate_failed", "output_parse_failed"}
NO_TOOLS = re.compile(
    r"(not support|unsupported|requires).{0,40}(tool|jinja)|tool.{0,40}(not supported|requires)"
)

Remedy = Literal["retry", "shrink", "widen", "tell"]


class EmptyReply(Exception):
    """The model said nothing, most often because its reasoning used up the output cap."""


class BadCall(Exception):
    """The model wrote a tool call that cannot be read. The message is for the model."""


@dataclass(frozen=True)
class Failure:
    advice: str
    remedy: Remedy | None = None
    wait: float = 0
    mistake: str = ""
    """What to tell the model, where that is the remedy."""


def was_cut_off(reply: AIMessage) -> bool:
    reasons = map(reply.response_metadata.get, ("finish_reason", "stop_reason", "done_reason", "status"))
    return not {"length", "max_tokens", "MAX_TOKENS", "incomplete"}.isdisjoint(reasons)


def diagnose(error: Exception, model: Model) -> Failure:
    status: int = getattr(error, "status_code", None) or 0
    code, message = _details(error)
    name, kind = model.name, type(error).__name__
    if isinstance(error, EmptyReply):
        return Failure(f"{name} gave an empty reply; try again, or ask for less at once.", "widen")
    if isinstance(error, BadCall) or code in INVALID_OUTPUT:
        advice = f"{name} kept writing an invalid tool call or reply; try rewording the request."
        return Failure(advice, "tell", mistake=f"Your last reply was refused: {message[:400]} Mend that.")
    if status == 413 or isinstance(error, ContextOverflowError) or "context" in code:
        advice = f"The request is too large for {name}; send less text, or lower SUREFOOT_REQUEST_TOKENS."
        return Failure(advice, "shrink")
    if code == "insufficient_quota":
        return Failure(f"The account behind {name} is out of credit; add some, or choose another model.")
    if status == 429:
        return _rate_limited(name, _retry_after(error))
    if status in (401, 403):
        return Failure(f"The API key for {name} was refused; check {model.key_variable or 'the key'}.")
    if code in RETIRED or status == 404:
        return Failure(
            f"{name} is retired or unknown at this endpoint; set SUREFOOT_MODEL to a current model."
        )
    if "Timeout" in kind:
        seconds = ModelSettings.current().model_timeout
        return Failure(f"{name} timed out after {seconds:g} s; try again, or raise SUREFOOT_MODEL_TIMEOUT.")
    if NO_TOOLS.search(message.lower()):
        return Failure(f"{name} cannot call tools natively; set SUREFOOT_TOOL_MODE=json.")
    if re.search("Connect|Protocol|ReadError|IncompleteStream", kind):
        return Failure(f"{name} could not be reached; check the network and its base URL.", "retry")
    if status >= 498 or status in (408, 409) or kind == "APIError":
        return Failure(f"{name} is having trouble on its side; try again shortly.", "retry")
    reason = " ".join(redact(message).split())[:160].rstrip(".")
    return Failure(f"{name} could not answer ({reason or kind}); check the model's settings.")


def _rate_limited(name: str, wait: float) -> Failure:
    when = f"{wait / 60:.0f} minutes" if wait > 90 else f"{max(wait, 1):.0f} s"
    advice = f"{name} hit its rate limit; try again in {when}, or set SUREFOOT_FALLBACK_MODEL."
    return Failure(advice, "retry" if wait <= LONGEST_WAIT_SECONDS else None, wait)


def _details(error: Exception) -> tuple[str, str]:
    """Groq nests the error in its body, except inside a stream; OpenAI's SDK never does."""
    body: Any = getattr(error, "body", None)
    if isinstance(body, dict) and isinstance(body.get("error"), dict):
        body = body["error"]
    body = body if isinstance(body, dict) else {}
    return str(body.get("code") or ""), str(body.get("message") or error)


def _retry_after(error: Exception) -> float:
    headers = getattr(getattr(error, "response", None), "headers", {})
    try:
        return max(float(headers.get("retry-after", 1)), 0)
    except ValueError:
        return 1
