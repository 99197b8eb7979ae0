"""Which models a turn may use, and how much each takes."""

import asyncio
import sys
import threading
from dataclasses import dataclass
from importlib import import_module
from typing import TYPE_CHECKING, Any

from . import run
from .budget import MARGIN_TOKENS, OUTPUT_TOKENS, count_tokens
from .clients import build_client
from .context_size import OLLAMA_TOKENS, NotYetKnown, is_of_unknown_size, served_tokens
from .groq_calls import GroqCalls
from .loop import on_shared_loop
from .settings import BadSetting, ModelSettings

if TYPE_CHECKING:
    from langchain_core.language_models import BaseChatModel

GROQ_DEFAULT = "groq:openai/gpt-oss-20b"
OPENAI_DEFAULT = "openai:gpt-6-luna"
MODEST_TOKENS = 8000  # a minute's worth on Groq's free tier, and what is assumed until a service has said
USUAL_TOKENS = 32_000  # for a model whose size nothing tells
SURE_TO_FIT = OLLAMA_TOKENS * 3 // 4  # a prompt that leaves the smallest usual context room to reply
CAPS = {
    "ChatGroq": "max_completion_tokens",
    "ChatOpenAI": "max_completion_tokens",
    "AzureChatOpenAI": "max_completion_tokens",
    "ChatAnthropic": "max_tokens",
    "ChatGoogleGenerativeAI": "max_output_tokens",
    "ChatOllama": "options.num_predict",
}
PLAIN_CAP = "extra_body.max_tokens"  # all that Ollama reads; LangChain would rename a bare `max_tokens`
MOST_WRAPPED = 64
ADD_A_KEY = "For a model's words, get a free key at https://console.groq.com/keys and set GROQ_API_KEY."
NEEDS_A_MODEL = f"This needs a model, and none is set. {ADD_A_KEY}"


class ModelFailed(Exception):
    """The message is one plain sentence that says what to do."""


@dataclass
class Model:
    name: str
    client: "BaseChatModel"
    context_tokens: int
    cap_setting: str | None = None
    """None for a client that the user built, whose output cap is its own."""
    is_unasked: bool = False
    """Whether its server has yet to say how much it takes."""
    served_tokens: int | None = None
    """What it said, which no setting can raise."""
    busy_until: float = 0
    """When its rate limit lifts, on the monotonic clock."""

    @property
    def tokens(self) -> int:
        """What one request may hold, with its reply."""
        wanted = ModelSettings.current().request_tokens or self.served_tokens or self.context_tokens
        return min(wanted, self.served_tokens or wanted)

    @property
    def output_tokens(self) -> int:
        return max(min(self.tokens // 16, 8000), min(self.tokens // 4, OUTPUT_TOKENS))

    @property
    def prompt_tokens(self) -> int:
        return max(self.tokens - self.output_tokens - MARGIN_TOKENS, 1000)

    @property
    def key_variable(self) -> str:
        return next(iter(getattr(self.client, "lc_secrets", {}).values()), "its key")

    def capped(self, tokens: int) -> dict[str, Any]:
        """The settings that cap its reply."""
        if not self.cap_setting:
            return {}
        tokens = min(tokens, _profile(self.client).get("max_output_tokens") or tokens)
        outer, _, inner = self.cap_setting.partition(".")
        return {outer: {inner: tokens} if inner else tokens}

    async def make_room(self, tokens: int) -> None:
        """Learn its real size, if a prompt of that many tokens might not fit."""
        if not self.is_unasked or tokens <= min(SURE_TO_FIT, self.prompt_tokens * 3 // 4):
            return
        try:
            self.served_tokens = await on_shared_loop(served_tokens(self.client))
        except NotYetKnown:
            self.served_tokens = OLLAMA_TOKENS
        else:
            self.context_tokens, self.is_unasked = _usual_size(self.client), False


_building = threading.Lock()
_models: dict[tuple[str, ModelSettings], Model] = {}
_wrapped: dict[int, tuple[Model, "BaseChatModel"]] = {}


def has_model() -> bool:
    try:
        return bool(candidates())
    except BadSetting:
        return True  # so that the call is tried, and names the setting


def candidates() -> list["BaseChatModel | str"]:
    """The model for this turn, then its fallback. Groq, the default, is left out while it has no key."""
    current, settings = run.current(), ModelSettings.current()
    first = current.preferences.model or current.model or _default(settings)
    if first == "none":
        return []
    both = (first, settings.fallback_model or "none")
    return [model for model in both if not isinstance(model, str) or _is_on(model, settings)]


def prompt_tokens() -> int:
    """How many tokens the prompt of one request may hold. It is exact once the models are connected."""
    settings = ModelSettings.current()
    models = (
        _models.get((each, settings)) if isinstance(each, str) else wrapped(each) for each in candidates()
    )
    modest = max((settings.request_tokens or MODEST_TOKENS) - OUTPUT_TOKENS - MARGIN_TOKENS, 1000)
    return min((model.prompt_tokens for model in models if model), default=modest)


async def connect_all(text: str = "") -> list[Model]:
    """The model for this turn, then its fallback, with their sizes known if `text` or the message is long."""
    models, faults = [], []
    for each in candidates():
        try:
            models.append(await connect(each))
        except BadSetting as fault:  # one that is not set up must not cost the other
            faults.append(str(fault))
            run.note("model", str(fault))
    if not models:
        raise ModelFailed(faults[0] if faults else ADD_A_KEY)
    for model in models:
        if model.is_unasked:  # a text gets half of a request
            await model.make_room(2 * count_tokens(text or run.current().message))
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
    """A client that the user built. It is kept, with what its service has said of its size."""
    if not (kept := _wrapped.get(id(client))):
        if len(_wrapped) > MOST_WRAPPED:
            _wrapped.clear()
        names = (getattr(client, field, None) for field in ("model_name", "model"))
        name = next((each for each in names if each and isinstance(each, str)), type(client).__name__)
        kept = _wrapped[id(client)] = _model(name, client), client  # held, so that its id stays its own
    return kept[0]


def _build(name: str, settings: ModelSettings) -> Model:
    with _building:
        if (name, settings) not in _models:
            model = _model(name, client := build_client(name, settings))
            is_plain = type(client).__name__ == "ChatOpenAI" and model.is_unasked
            model.cap_setting = PLAIN_CAP if is_plain else CAPS.get(type(client).__name__)
            _models[name, settings] = model
    return _models[name, settings]


def _model(name: str, client: Any) -> Model:
    model = Model(name, client, _usual_size(client), is_unasked=is_of_unknown_size(client))
    if model.is_unasked:
        model.context_tokens = MODEST_TOKENS
    if type(client).__name__ == "ChatGroq":

        def allow(tokens_a_minute: int) -> None:
            model.context_tokens = min(tokens_a_minute, _usual_size(client))

        calls = GroqCalls(client.async_client, allow)
        model.client = client.model_copy(update={"async_client": calls, "require_finish_signal": True})
        allow(MODEST_TOKENS)
    return model


def _usual_size(client: Any) -> int:
    return getattr(client, "num_ctx", None) or _profile(client).get("max_input_tokens") or USUAL_TOKENS


def _profile(client: Any) -> dict[str, Any]:
    return getattr(client, "profile", None) or {}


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


def _is_on(name: str, settings: ModelSettings) -> bool:
    return bool(settings.groq_key) if name.startswith("groq:") else name != "none"
