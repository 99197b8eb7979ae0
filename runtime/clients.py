"""A model's name to its client, with Surefoot's timeout and no retries of the SDK's own."""

from typing import TYPE_CHECKING, Any

from pydantic import SecretStr, ValidationError

from .settings import BadSetting, ModelSettings, redact

if TYPE_CHECKING:
    from langchain_core.language_models import BaseChatModel

# Their clients pass on why a stream ended, so one that ends for no reason was broken off.
SIGNAL_A_FINISH = {"ChatOpenAI", "AzureChatOpenAI", "ChatAnthropic", "ChatGoogleGenerativeAI"}


def build_client(name: str, settings: ModelSettings) -> "BaseChatModel":
    """Raises BadSetting, which says what to install or to set."""
    provider, _, model = name.partition(":")
    unknown = BadSetting(f"{name} is not a model name; set SUREFOOT_MODEL to PROVIDER:NAME or none.")
    if name.endswith(":"):
        raise unknown
    if provider == "groq" and model:
        return _groq(model, settings)
    if provider == "openai" and model:
        return _openai(model, settings)
    try:
        return _any_other(name, settings)
    except ImportError as missing:
        raise BadSetting(f"{name} needs a package: {str(missing).replace('. Please', '; please')}.") from None
    except Exception as error:  # each SDK has a class of its own for a missing key
        reason = error.errors()[0]["msg"] if isinstance(error, ValidationError) else str(error)
        if reason.startswith("Unable to infer"):
            raise unknown from None
        reason = " ".join(redact(reason).removeprefix("Value error, ").split())
        raise BadSetting(f"{name} is not set up: {reason}") from None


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
    if not settings.openai_key and not settings.openai_url:
        raise BadSetting(f"openai:{model} has no key; set OPENAI_API_KEY.")
    from langchain_openai import ChatOpenAI

    # OpenAI's newer models take tools only through its Responses API, which other servers lack.
    official = not settings.openai_url or "//api.openai.com/" in settings.openai_url
    client = ChatOpenAI(
        model=model,
        api_key=settings.openai_key or SecretStr("none"),
        base_url=settings.openai_url,
        use_responses_api=official,
        store=False if official else None,
        stream_usage=True,
        require_finish_signal=True,
        timeout=settings.model_timeout,
        max_retries=0,
    )
    profile = (official and client.profile) or {}
    if profile.get("reasoning_output"):
        # With nothing stored at OpenAI, this is how reasoning lasts from one tool call to the next.
        client.include = ["reasoning.encrypted_content"]
    if "low" in profile.get("reasoning_effort_levels", ()):
        client.reasoning_effort = "low"
    return client


def _any_other(name: str, settings: ModelSettings) -> "BaseChatModel":
    """A client sends an option that it does not know to its service, so a first one shows which it knows."""
    from langchain.chat_models import init_chat_model

    client = init_chat_model(name)
    kind = type(client)
    wanted: dict[str, Any] = {
        "timeout": settings.model_timeout,
        "max_retries": 1 if kind.__name__ == "ChatGoogleGenerativeAI" else 0,  # Google counts attempts
        "stream_usage": True,
    }
    if kind.__name__ == "ChatOllama":
        wanted["client_kwargs"] = {"timeout": settings.model_timeout}
    if kind.__name__ in SIGNAL_A_FINISH:
        wanted["require_finish_signal"] = True
    known = {*kind.model_fields, *(field.alias for field in kind.model_fields.values())}
    options = {option: value for option, value in wanted.items() if option in known}
    return init_chat_model(name, **options) if options else client
