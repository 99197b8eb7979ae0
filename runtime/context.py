"""What a caller may choose for a run. Any caller of the server can set it, so it holds preferences only."""

from typing import Any, Literal
from zoneinfo import ZoneInfo

from pydantic import BaseModel, ConfigDict, Field, field_validator


def _prompt(node: str, description: str) -> Any:
    studio: dict[str, Any] = {"langgraph_nodes": [node], "langgraph_type": "prompt"}
    return Field(default="", max_length=4000, description=description, json_schema_extra=studio)


class Context(BaseModel):
    """Preferences for a run. Whatever is left empty comes from memory, then from the defaults."""

    model_config = ConfigDict(frozen=True)

    model: str = Field(default="", description="A model that the operator allows, or none for code alone.")
    units: Literal["as written", "metric", "imperial"] = Field(
        default="as written", description="The units that answers use."
    )
    home_currency: str = Field(
        default="USD", pattern="^[A-Za-z]{3}$", description="An ISO code, such as EUR."
    )
    time_zone: str = Field(
        default="", description="An IANA name, such as Europe/Lisbon. Empty: this machine's."
    )
    device_time_zone: str = Field(
        default="", description="A client's own zone. It counts only if no other is given or remembered."
    )
    trip_prompt: str = _prompt("trip_planner", "Replaces the instructions for a trip's short summary.")
    text_prompt: str = _prompt("text_analysis", "Replaces the instructions for prose and small talk.")
    tool_prompt: str = _prompt("tool_calling", "Replaces the instructions for the tool-calling agent.")

    @field_validator("home_currency")
    @classmethod
    def _upper_case(cls, code: str) -> str:
        return code.upper()

    @field_validator("time_zone", "device_time_zone")
    @classmethod
    def _known_zone(cls, name: str) -> str:
        try:
            return name and ZoneInfo(name).key
        except (KeyError, OSError):
            raise ValueError(f"{name} is not an IANA time zone") from None

    @property
    def zone(self) -> ZoneInfo:
        from tzlocal import get_localzone

        return ZoneInfo(name) if (name := self.time_zone or self.device_time_zone) else get_localzone()

    @property
    def unit_system(self) -> Literal["metric", "imperial"] | None:
        return None if self.units == "as written" else self.units
