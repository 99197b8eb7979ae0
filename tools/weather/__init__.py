"""The weather, air, sea, rivers and hazards at a place. None of it needs a key."""

from .current import get_air_quality, get_weather
from .forecast import get_forecast
from .hazards import get_weather_alerts, get_wildfires
from .history import get_weather_history
from .status import check_weather_services
from .water import get_marine_conditions, get_river_conditions

__all__ = [
    "check_weather_services",
    "get_air_quality",
    "get_forecast",
    "get_marine_conditions",
    "get_river_conditions",
    "get_weather",
    "get_weather_alerts",
    "get_weather_history",
    "get_wildfires",
]
