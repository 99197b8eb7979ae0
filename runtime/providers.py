"""Which models a turn may use, and their clients."""

import asyncio
import threading
from dataclasses import dataclass
from typing import TYPE_CHECKING

from pydantic import SecretStr

from .settings import BadSetting, ModelSettings
from .turn import current_turn

if TYPE_CHECKING:
    from langchain_core.language_models import BaseChatModel

GROQ_DEFAULT = "groq:openai/gpt-oss-20b"
OPENAI_DEFAULT = "openai:gpt-6-luna"
ADD_A_KEY = "For a model's words, get a free key at https://console.groq.com/keys and set GROQ_API_KEY."


class ModelFailed(Exception):
    """The message is one plain sentence that says what to do."""


@dataclass(frozen=True)
class Model:
    name: str
    client: "BaseChatModel"
    key_variable: str | None = None
    """None for a client that the user built, whose key and output cap are their own."""


_building = threading.Lock()
_models: dict[tuple[str, ModelSettings], Model] = {}


def has_model() -> bool:
    try:
        return bool(candidates())
    except BadSetting:
        return True  # so that the call is tried, and names the setting


def candidates() -> list["BaseChatModel | str"]:
    """The model for this turn, then its fallback. One whose provider has no key is left out."""
    turn, settings = current_turn(), ModelSettings.current()
    first = turn.preferences.model or turn.model or _default(settings)
    if first == "none":
        return []
    both = (first, settings.fallback_model or "none")
    return [model for model in both if not isinstance(model, str) or _has_key(model, settings)]


async def connect(model: "BaseChatModel | str") -> Model:
    if not isinstance(model, str):
        return Model(getattr(model, "model_name", None) or type(model).__name__, model)
    settings, turn = ModelSettings.current(), current_turn()
    if model == turn.preferences.model and model not in (allowed := _allowed(settings, turn.model)):
        raise ModelFailed(f"That model is not allowed here; choose one of: {', '.join(allowed)}.")
    return _models.get((model, settings)) or await asyncio.to_thread(_build, model, settings)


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
    if provider not in _PROVIDERS or not model:
        raise ModelFailed(
            f"{name} is not a model name; set SUREFOOT_MODEL to groq:NAME, openai:NAME or none."
        )
    with _building:
        if (name, settings) not in _models:
            client = _PROVIDERS[provider](model, settings)
            _models[name, settings] = Model(name, client, f"{provider.upper()}_API_KEY")
    return _models[name, settings]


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
