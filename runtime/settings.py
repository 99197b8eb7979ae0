"""Settings, read from the environment. Each subject declares its own beside the code that uses them."""

import os
import re
from functools import cache, lru_cache
from pathlib import Path
from typing import Literal, Self

from platformdirs import user_data_path
from pydantic import BaseModel, ConfigDict, Field, SecretStr, ValidationError

SECRET_NAME = re.compile(r"(KEY|TOKEN|SECRET|PASSWORD|WEBHOOK|WEBHOOK_URL)$")
URL_PASSWORD = re.compile(r"(?<=://)([^/:@\s]{0,200}):[^/@\s]{1,200}@")


class BadSetting(ValueError):
    """An environment variable holds something that cannot be used."""


class EnvSettings(BaseModel):
    """The field `slack_token` reads SUREFOOT_SLACK_TOKEN, unless `Field(alias=…)` names another variable."""

    model_config = ConfigDict(
        alias_generator=lambda name: f"SUREFOOT_{name.upper()}", frozen=True, defer_build=True
    )

    @classmethod
    def current(cls) -> Self:
        """The settings as the environment has them now. An empty variable counts as unset."""
        return _parse(cls, tuple(map(os.environ.get, _variables(cls))))  # pyright: ignore[reportReturnType]


@cache
def _variables(kind: type[EnvSettings]) -> tuple[str, ...]:
    return tuple(field.alias or name for name, field in kind.model_fields.items())


@lru_cache(maxsize=64)
def _parse(kind: type[EnvSettings], values: tuple[str | None, ...]) -> EnvSettings:
    given = {name: value.strip() for name, value in zip(_variables(kind), values, strict=True) if value}
    try:
        return kind.model_validate(given)
    except ValidationError as error:
        problem = error.errors()[0]
        raise BadSetting(f"{problem['loc'][0]} is not valid: {problem['msg']}.") from None


class Settings(EnvSettings):
    home: Path = Field(default_factory=lambda: user_data_path("surefoot"))
    workspace: Path | None = None
    offline: bool = False


class ModelSettings(EnvSettings):
    model: str | None = None
    fallback_model: str | None = None
    allowed_models: str = ""
    """Further models, separated by commas, that a caller may choose for a run."""
    tool_mode: Literal["native", "json"] = "native"
    model_timeout: float = Field(30, gt=0)
    request_tokens: int | None = Field(None, ge=2000)
    """Prompt plus output cap. By default it follows the model."""
    groq_key: SecretStr | None = Field(None, alias="GROQ_API_KEY")
    groq_url: str | None = Field(None, alias="GROQ_BASE_URL")
    openai_key: SecretStr | None = Field(None, alias="OPENAI_API_KEY")
    openai_url: str | None = Field(None, alias="OPENAI_BASE_URL")


def home() -> Path:
    """The folder for threads, memory, caches, skills and mcp.json. It may not exist yet."""
    return Settings.current().home.expanduser()


def redact(text: str) -> str:
    """Blank out the environment's secrets, which services like to quote back in their errors."""
    for name, value in os.environ.items():
        if len(value.strip()) >= 8 and SECRET_NAME.search(name):
            text = text.replace(value.strip(), "[hidden]")
    return URL_PASSWORD.sub(r"\1:[hidden]@", text)
