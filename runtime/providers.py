"""Which models a turn may use, and their clients."""

import asyncio
import sys
import threading
from dataclasses import dataclass
from importlib import import_module
from typing import TYPE_CHECKING, Any

from pydantic import SecretStr

from . import run
from .budget import MARGIN_TOKENS, OUTPUT_TOKENS
from .settings import BadSetting, ModelSettings

if TYPE_CHECKING:
    from langchain_core.language_models import BaseChatModel

GROQ_DEFAULT = "groq:openai/gpt-oss-20b"
OPENAI_DEFAULT = "openai:gpt-6-luna"
MODEST_TOKENS = 8000  # what Groq's free tier allows in a minute, and what a model of unknown size gets
ADD_A_KEY = "For a model's words, get a free key at https://console.groq.com/keys and set GROQ_API_KEY."
NEEDS_A_MODEL = f"This needs a model, and none is set. {ADD_A_KEY}"


class ModelFailed(Exception):
    """The message is one plain sentence that says what to do."""


@dataclass
class Model:
    name: str
    client: "BaseChatModel"
    context_tokens: int
    key_variable: str | None = None
    """None for a client that the user built, or whose key LangChain finds. Its output cap is its own."""
    busy_until: float = 0
    """When its rate limit lifts, on the monotonic clock."""

    @property
    def tokens(self) -> int:
        """What one request may hold, with its reply."""
        return ModelSettings.current().request_tokens or self.context_tokens

    @property
    def output_tokens(self) -> int:
        return max(min(self.tokens // 16, 8000), min(self.tokens // 4, OUTPUT_TOKENS))

    def capped(self, tokens: int) -> dict[str, Any]:
        """The settings that cap its reply."""
        return {"max_completion_tokens": tokens} if self.key_variable else {}


_building = threading.Lock()
_models: dict[tuple[str, ModelSettings], Model] = {}


def has_model() -> bool:
    try:
        return bool(candidates())
    except BadSetting:
        return True  # so that the call is tried, and names the setting


def candidates() -> list["BaseChatModel | str"]:
    """The model for this turn, then its fallback. One whose provider has no key is left out."""
    current, settings = run.current(), ModelSettings.current()
    first = current.preferences.model or current.model or _default(settings)
    if first == "none":
        return []
    both = (first, settings.fallback_model or "none")
    return [model for model in both if not isinstance(model, str) or _has_key(model, settings)]


def prompt_tokens() -> int:
    """How many tokens the prompt of one request may hold. It is exact once the models are connected."""
    settings = ModelSettings.current()
    models = (
        _models.get((each, settings)) if isinstance(each, str) else wrapped(each) for each in candidates()
    )
    modest = (settings.request_tokens or MODEST_TOKENS) - OUTPUT_TOKENS
    room = min((model.tokens - model.output_tokens for model in models if model), default=modest)
    return max(room - MARGIN_TOKENS, 1000)


async def connect_all() -> list[Model]:
    """The model for this turn, then its fallback."""
    if not (models := [await connect(model) for model in candidates()]):
        raise ModelFailed(ADD_A_KEY)
    if f"{__package__}.recovery" not in sys.modules:
        await asyncio.to_thread(import_module, ".recovery", __package__)  # LangChain's agents load slowly
    return models


async def connect(model: "BaseChatModel | str") -> Model:
    if not isinstance(model, str):
        return wrapped(model)
    settings, current = ModelSettings.current(), run.current()
    if model == current.preferences.model and model not in (allowed := _allowed(settings, current.model)):
        raise ModelFailed(f"That model is not allowed here; choose one of: {', '.join(allowed)}.")
    return _models.get((model, settings)) or await asyncio.to_thread(_build, model, settings)


def wrapped(client: "BaseChatModel") -> Model:
    """A client that the user built."""
    return Model(getattr(client, "model_name", None) or type(client).__name__, client, _context_of(client))


def _context_of(client: "BaseChatModel") -> int:
    if type(client).__name__ == "ChatGroq":
        return MODEST_TOKENS
    return (getattr(client, "profile", None) or {}).get("max_input_tokens") or MODEST_TOKENS


def _default(settings: ModelSettings) -> str:
    return settings.model or (
        OPENAI_DEFAULT if settings.openai_key and not settings.groq_key else GROQ_DEFAULT
    )


def _allowed(settings: ModelSettings, given: object) -> list[str]:
    names = [
        given or _default(settings),
        settings.fallback_model,
        *settings.allowed_models.split(","),
        "none",
    ]
    return list(dict.fromkeys(name.strip() for name in names if isinstance(name, str) and name.strip()))


def _has_key(name: str, settings: ModelSettings) -> bool:
    if name.startswith("groq:"):
        return bool(settings.groq_key)
    if name.startswith("openai:"):
        return bool(settings.openai_key or settings.openai_url)
    return name != "none"  # a misspelt name is kept, so that `_build` can say what is wrong with it


def _build(name: str, settings: ModelSettings) -> Model:
    provider, _, model = name.partition(":")
    with _building:
        if (name, settings) not in _models:
            is_own = provider in _PROVIDERS and model
            client = _PROVIDERS[provider](model, settings) if is_own else _any_other(name)
            key_variable = f"{provider.upper()}_API_KEY" if is_own else None
            _models[name, settings] = Model(name, client, _context_of(client), key_variable)
    return _models[name, settings]


def _any_other(name: str) -> "BaseChatModel":
    from langchain.chat_models import init_chat_model

    try:
        return init_chat_model(name)
    except ImportError as missing:
        raise ModelFailed(str(missing)) from None
    except ValueError:
        raise ModelFailed(
            f"{name} is not a model name; set SUREFOOT_MODEL to PROVIDER:NAME or none."
        ) from None


def _groq(model: str, settings: ModelSettings) -> "BaseChatModel":
    from langchain_groq import ChatGroq

    return ChatGroq(
        model=model,
        api_key=settings.groq_key,
        # The SDK adds this path itself.
        base_url=settings.groq_url and settings.groq_url.rstrip("/").removesuffix("/openai/v1"),
        reasoning_effort="low" if "gpt-oss" in model else None,
        temperature=0.3,
        timeout=settings.model_timeout,
        max_retries=0,  # the SDK would wait unseen, and keep the fallback waiting too
    )


def _openai(model: str, settings: ModelSettings) -> "BaseChatModel":
    from langchain_openai import ChatOpenAI

    # OpenAI's newer models take tools only through its Responses API, which other servers lack.
    official = not settings.openai_url or "//api.openai.com/" in settings.openai_url
    return ChatOpenAI(
        model=model,
        api_key=settings.openai_key or SecretStr("none"),
        base_url=settings.openai_url,
        use_responses_api=official,
        store=False if official else None,
        stream_usage=True,
        timeout=settings.model_timeout,
        max_retries=0,
    )


_PROVIDERS = {"groq": _groq, "openai": _openai}
