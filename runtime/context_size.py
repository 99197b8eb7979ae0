"""Asking a server how many tokens its model takes. That is set where it runs, so no profile can say."""

from typing import Any
from urllib.parse import urljoin

OLLAMA_TOKENS = 4096  # its default, past which it drops the oldest messages without a word
OLLAMA_PORT = ":11434"
TIMEOUT_SECONDS = 5


class NotYetKnown(Exception):
    """The server is down or busy, or it is Ollama, which tells a model's context only while that runs."""


def is_of_unknown_size(client: Any) -> bool:
    if type(client).__name__ == "ChatOllama":
        return not client.num_ctx
    if type(client).__name__ != "ChatOpenAI" or client.use_responses_api or not client.openai_api_base:
        return False
    # Under one of OpenAI's own names it is a proxy, unless it is Ollama, whose users copy models to those.
    return not client.profile or OLLAMA_PORT in client.openai_api_base


async def served_tokens(client: Any) -> int | None:
    """None if the server does not say."""
    is_ollama = type(client).__name__ == "ChatOllama"
    try:
        return await (_from_ollama if is_ollama else _from_any_server)(client)
    except Exception as error:
        is_odd_reply = isinstance(error, LookupError | TypeError | AttributeError | ValueError)
        if not is_ollama and (is_odd_reply or getattr(error, "status_code", 500) < 500):
            return None
        raise NotYetKnown from error


async def _from_ollama(client: Any) -> int:
    from ollama import AsyncClient

    async with AsyncClient(client.base_url, **client.client_kwargs or {}) as ollama:
        return _loaded((await ollama.ps()).model_dump(), client.model)


async def _from_any_server(client: Any) -> int:
    # Through the SDK, so that the question has the key, headers and proxy that a request has.
    server = client.root_async_client.with_options(timeout=TIMEOUT_SECONDS, max_retries=0)
    listed = (await server.get("models", cast_to=object))["data"] or []
    for each in listed:
        # As vLLM, OpenRouter and llama.cpp say it. The last serves its one model under any name.
        tokens = each.get("max_model_len") or each.get("context_length") or each.get("meta", {}).get("n_ctx")
        if tokens and (each["id"] == client.model_name or len(listed) == 1):
            return int(tokens)
    running = await server.get(urljoin(str(server.base_url), "../api/ps"), cast_to=object)
    return _loaded(running, client.model_name)


def _loaded(running: Any, name: str) -> int:
    for each in running["models"]:
        if each["model"].lower() in (name.lower(), f"{name.lower()}:latest"):
            return each.get("context_length") or OLLAMA_TOKENS
    raise NotYetKnown
