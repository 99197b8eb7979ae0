"""A model call with no tools: within budget, retried where that helps, and checked before it is heard."""

import json
from collections.abc import Callable, Sequence
from functools import partial
from typing import Any

from langchain_core.messages import AIMessage, AnyMessage
from langchain_core.utils.json import parse_json_markdown

from ..quantities.check import Evidence
from .budget import count_tokens, fit
from .failures import was_cut_off
from .providers import ModelFailed, connect_all, has_model, prompt_tokens
from .speech import Speech, heard_only_by

__all__ = ["BadJson", "ModelFailed", "extract", "has_model", "write"]

CALLS_A_TURN = 12


class BadJson(ModelFailed):
    """The model was asked for JSON and wrote something else."""


async def write(
    messages: Sequence[AnyMessage],
    evidence: Evidence | None,
    say: Callable[[str], None] | None = None,
    *,
    may_ask_again: bool = True,
) -> AIMessage:
    """The model's reply, checked against any `evidence`, and given to `say` a sentence at a time.

    Its `response_metadata` has its `figures`, and says whether a sentence was `withheld`, and whether
    it was `cut_off` at the output limit.
    """
    speech = Speech(evidence, say, may_ask_again=may_ask_again) if evidence else None
    while True:
        with heard_only_by(speech):
            reply = await _call(messages)
        if not speech or not (objection := speech.finish(reply)):
            break
        messages = [*messages, *objection]
    metadata = (speech.report() if speech else {}) | {"cut_off": was_cut_off(reply)}
    return AIMessage(speech.text if speech else reply.text, response_metadata=metadata)


async def extract(messages: Sequence[AnyMessage], schema: dict[str, Any]) -> Any:
    """Get JSON shaped by a JSON schema. Not every server enforces it, so callers validate."""
    schema = _without_patterns(schema)
    shape = {"name": "reply", "schema": schema, "strict": _is_strict(schema)}
    with heard_only_by(None):
        reply = await _call(messages, response_format={"type": "json_schema", "json_schema": shape})
    try:
        return parse_json_markdown(reply.text, parser=json.loads)
    except ValueError:
        raise BadJson("The model's reply was not valid JSON; try again, or choose another model.") from None


async def _call(messages: Sequence[AnyMessage], **settings: Any) -> AIMessage:
    """One request through the same middleware as the agent's, without the cost of running a graph."""
    models = await connect_all()  # which also imports what follows, off the event loop
    from langchain.agents.middleware import ModelRequest, ModelResponse

    from .recovery import resilience

    async def send(request: ModelRequest[Any]) -> ModelResponse[Any]:
        return ModelResponse([await request.model.ainvoke(request.messages, **request.model_settings)])

    handler: Any = send
    for each in reversed(resilience(models)):
        handler = partial(each.awrap_model_call, handler=handler)
    fitted = fit(messages, prompt_tokens() - count_tokens(json.dumps(settings)))
    response = await handler(ModelRequest(model=models[0].client, messages=fitted, model_settings=settings))
    return response.result[0]


def _without_patterns(schema: Any) -> Any:
    r"""One pattern that llama.cpp cannot compile, such as \S+, makes it silently ignore the whole schema."""
    if isinstance(schema, list):
        return [_without_patterns(each) for each in schema]
    if not isinstance(schema, dict):
        return schema
    kept = {key: each for key, each in schema.items() if key != "pattern" or not isinstance(each, str)}
    return {key: _without_patterns(each) for key, each in kept.items()}


def _is_strict(schema: Any) -> bool:
    """Providers enforce a schema only if each object in it is closed and requires all its fields."""
    if isinstance(schema, list):
        return all(map(_is_strict, schema))
    if not isinstance(schema, dict):
        return True
    closed = schema.get("additionalProperties") is False
    complete = set(schema.get("required", ())) == set(schema.get("properties", ()))
    return (schema.get("type") != "object" or (closed and complete)) and _is_strict(list(schema.values()))
