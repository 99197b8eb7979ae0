"""Whether the weather services are answering."""

import asyncio
from collections.abc import Awaitable

from langchain_core.tools import tool

from ...quantities.facts import Fact, Unanswerable
from ...runtime.http import ServiceError
from ..places.place import Place
from ..traits import lookup
from .hazards import alerts_at, fires_near
from .open_meteo import ask, current

_MIAMI = Place("Miami", 25.7743, -80.1937, country="US")


@lookup("is the weather service down", "status of the weather APIs")
@tool
async def check_weather_services() -> list[Fact]:
    """Check whether the weather services are up."""
    day = {"start_date": "2024-01-01", "end_date": "2024-01-01"}
    probes = {
        "Forecasts (Open-Meteo)": current("forecast", _MIAMI, "temperature_2m"),
        "History (Open-Meteo)": ask("archive", _MIAMI, daily="temperature_2m_max", **day),
        "Air quality (Open-Meteo)": current("air-quality", _MIAMI, "us_aqi"),
        "Alerts (National Weather Service)": alerts_at(_MIAMI),
        "Wildfires (NIFC)": fires_near(_MIAMI),
    }
    states = await asyncio.gather(*map(_state, probes.values()))
    return [
        Fact("check_weather_services", f"{name}: {state}") for name, state in zip(probes, states, strict=True)
    ]


async def _state(probe: Awaitable[object]) -> str:
    try:
        await probe
    except (ServiceError, Unanswerable) as error:
        return f"down. {error}"
    return "up."
