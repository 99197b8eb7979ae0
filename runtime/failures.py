"""What a failed model request means: whether trying again can help, and what to tell the user."""

import re
import zlib
from dataclasses import dataclass
from typing import Any, Literal

from langchain_core import exceptions as typed
from langchain_core.messages import AIMessage

from .providers import PLAIN_CAP, Model
from .settings import ModelSettings, redact

LONGEST_WAIT_SECONDS = 60  # Groq's allowance comes back within a minute
RETIRED = {"model_decommissioned", "model_not_found", "model_deprecated"}
INVALID_OUTPUT = {"tool_use_failed", "json_validate_failed", "output_parse_failed"}
NO_CREDIT = re.compile(r"insufficient_quota|credit_balance|billing_error|(?<!rate)_limit_exceeded")
TOO_LARGE = re.compile(r"context[ _](size|length)")  # as llama.cpp and vLLM word it, under the code 400
PASSING = {"api_error", "overloaded_error"}  # inside a stream, Anthropic's come with the status 200
NO_TOOLS = re.compile(
    r"(not support|unsupported|requires).{0,40}(tool|jinja)|tool.{0,40}(not supported|requires)"
)

CALL_AS_TEXT = re.compile(r'\s*(?:<\w+>\s*)?\{"name": ?"(\w+)", ?"(?:arguments|parameters)": ?\{')

LOOP_RATIO = 12  # how far a loop's text compresses; JSON that says something stays under it

Remedy = Literal["retry", "shrink", "widen", "tell", "rename_cap"]


class EmptyReply(Exception):
    """The model said nothing, or only the start of a call or of JSON. Most often it met the output cap."""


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


def check_whole(reply: AIMessage, model: Model, *, may_call: bool, is_json: bool) -> None:
    """Raise if a reply that came with no error is still of no use."""
    metadata, calls = reply.response_metadata, reply.tool_calls if may_call else []
    refusals = [block.get("refusal") for block in reply.content_blocks if block["type"] == "refusal"]
    if refusals or metadata.get("normalized_finish_reason") in ("refusal", "content_filter"):
        raise typed.ModelRefusalError("".join(filter(None, refusals)))
    if type(model.client).__name__ == "ChatOllama" and not metadata.get("done"):
        raise typed.IncompleteStreamError
    # LangChain closes a cut call's JSON, and half a file would pass for a whole one.
    if was_cut_off(reply) and (calls or reply.invalid_tool_calls or is_json):
        raise EmptyReply(reply.text)
    if reply.invalid_tool_calls and not calls:
        raise BadCall(f"The arguments for {reply.invalid_tool_calls[0]['name']} were not valid JSON.")
    if may_call and not calls and (written := CALL_AS_TEXT.match(reply.text)):
        raise BadCall(f"The call of {written[1]} was written as text, so it was not made.")
    if not reply.text.strip() and not calls:
        raise EmptyReply


def diagnose(error: Exception, model: Model) -> Failure:
    if _was_a_loop(error):
        return Failure(
            f"{model.name} repeated itself up to its output cap; try again, or choose another model."
        )
    fault = _Fault.of(error)
    failure = _of_the_reply(fault, model) or _of_the_account(fault, model) or _of_the_service(fault, model)
    reason = fault.reason or f" ({fault.kind})"
    return failure or Failure(f"{model.name} could not answer{reason}; check the model's settings.")


def _was_a_loop(error: Exception) -> bool:
    """Given a higher cap, a model that is going round in circles would only go on for longer."""
    choices = getattr(
        getattr(error, "completion", None), "choices", None
    )  # OpenAI's client raises with these
    text = str(error) if isinstance(error, EmptyReply) else choices[0].message.content if choices else ""
    end = (text or "").encode()[-4000:]
    return len(end) > LOOP_RATIO * len(zlib.compress(end))


@dataclass(frozen=True)
class _Fault:
    """An error in common terms. Only some clients raise LangChain's own types, so its status counts too."""

    error: Exception
    kind: str
    status: int
    codes: set[str]
    message: str

    @classmethod
    def of(cls, error: Exception) -> "_Fault":
        body: Any = getattr(error, "body", None)
        if isinstance(body, dict) and isinstance(body.get("error"), dict):
            body = body["error"]  # Groq and Anthropic nest it, except that Groq does not inside a stream
        body = body if isinstance(body, dict) else {}
        codes = {str(body.get(key) or "") for key in ("code", "type")}
        status = getattr(error, "status_code", None) or 0
        return cls(error, type(error).__name__, status, codes, str(body.get("message") or error))

    def is_a(self, kind: type[Exception], *statuses: int) -> bool:
        return isinstance(self.error, kind) or self.status in statuses

    @property
    def reason(self) -> str:
        words = " ".join(redact(self.message).split())[:160].rstrip(".")
        return f" ({words})" if words else ""


def _of_the_reply(fault: _Fault, model: Model) -> Failure | None:
    name = model.name
    if fault.is_a(typed.ModelRefusalError) or fault.kind == "ContentFilterFinishReasonError":
        return Failure(f"{name} declined to answer{fault.reason}; try rewording the request.")
    is_cut_json = "json_validate_failed" in fault.codes and "max completion tokens" in str(fault.error)
    if fault.is_a(EmptyReply) or fault.kind == "LengthFinishReasonError" or is_cut_json:
        return Failure(
            f"{name} gave an unfinished or empty reply; try again, or ask for less at once.", "widen"
        )
    if fault.is_a(BadCall) or fault.codes & INVALID_OUTPUT or "error parsing tool call" in fault.message:
        advice = f"{name} kept writing an invalid tool call or reply; try rewording the request."
        return Failure(
            advice, "tell", mistake=f"Your last reply was refused: {fault.message[:400]} Mend that."
        )
    if fault.is_a(typed.ContextOverflowError, 413) or TOO_LARGE.search(f"{fault.codes} {fault.message}"):
        advice = f"The request is too large for {name}; send less text, or lower SUREFOOT_REQUEST_TOKENS."
        return Failure(advice, "shrink")
    if model.cap_setting == PLAIN_CAP and "max_completion_tokens" in fault.message:
        return Failure(f"{name} does not take max_tokens; try again.", "rename_cap")
    return None


def _of_the_account(fault: _Fault, model: Model) -> Failure | None:
    name = model.name
    if fault.status == 402 or NO_CREDIT.search(str(fault.codes)) or "credit balance" in fault.message:
        return Failure(
            f"The account behind {name} is out of credit or at its spending limit; see its billing."
        )
    if fault.is_a(typed.ModelRateLimitError, 429):
        return _rate_limited(name, _retry_after(fault.error))
    if "no API key" in fault.message:  # Anthropic's client looks for it only when called
        return Failure(f"{name} has no key; set {model.key_variable}.")
    if fault.is_a(typed.ModelAuthenticationError, 401):
        return Failure(f"The API key for {name} was refused; check {model.key_variable}.")
    if fault.is_a(typed.ModelPermissionDeniedError, 403):
        return Failure(f"This account may not use {name}{fault.reason}; allow it, or change SUREFOOT_MODEL.")
    if fault.is_a(typed.ModelNotFoundError, 404) or fault.codes & RETIRED:
        return Failure(f"{name} is retired or unknown at this endpoint; set SUREFOOT_MODEL to one it has.")
    return None


def _of_the_service(fault: _Fault, model: Model) -> Failure | None:
    name = model.name
    if fault.is_a(typed.ModelTimeoutError) or "Timeout" in fault.kind:
        seconds = ModelSettings.current().model_timeout
        return Failure(f"{name} timed out after {seconds:g} s; try again, or raise SUREFOOT_MODEL_TIMEOUT.")
    if NO_TOOLS.search(fault.message.lower()):
        return Failure(f"{name} cannot call tools natively; set SUREFOOT_TOOL_MODE=json.")
    if fault.is_a(typed.IncompleteStreamError):
        return Failure(f"{name} broke off its reply; try again shortly.", "retry")
    if fault.is_a(typed.ModelConnectionError) or re.search("Connect|Protocol|ReadError", fault.kind):
        return Failure(f"{name} could not be reached; check the network and its base URL.", "retry")
    is_in_a_stream = fault.kind == "APIError" or fault.status == -1  # as Groq's and Ollama's SDKs raise it
    if (
        fault.is_a(typed.ModelAPIError, 408, 409)
        or fault.status >= 498
        or fault.codes & PASSING
        or is_in_a_stream
    ):
        return Failure(f"{name} is having trouble on its side; try again shortly.", "retry")
    return None


def _rate_limited(name: str, wait: float) -> Failure:
    when = f"{wait / 60:.0f} minutes" if wait > 90 else f"{max(wait, 1):.0f} s"
    spare = "" if ModelSettings.current().fallback_model else ", or set SUREFOOT_FALLBACK_MODEL"
    advice = f"{name} hit its rate limit; try again in {when}{spare}."
    return Failure(advice, "retry" if wait <= LONGEST_WAIT_SECONDS else None, wait)


def _retry_after(error: Exception) -> float:
    headers = getattr(getattr(error, "response", None), "headers", {})
    try:
        return max(float(headers.get("retry-after", 1)), 0)
    except ValueError:
        return 1
