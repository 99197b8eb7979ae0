"""The sea and rivers."""

from datetime import date

from langchain_core.tools import tool

from ...quantities.facts import Fact, Unanswerable
from ...quantities.periods import show_day
from ..places.geocoding import locate
from ..replies import expecting
from ..traits import lookup
from .open_meteo import SERVICE, ask, credit, current, decimal, rows
from .wording import Scale, coming_from, listed, scales_for

_SEA = "wave_height,wave_direction,wave_period,swell_wave_height,sea_surface_temperature"
_SECONDS = Scale(" seconds", "second", 1)


@lookup("how big are the waves at Bondi", "is the sea warm enough to swim", "surf, swell or sailing report")
@tool
async def get_marine_conditions(place: str) -> Fact:
    """Get the current waves, swell and sea temperature at a coastal place."""
    found = await locate(place)
    now, scales = await current("marine", found, _SEA), scales_for(found)
    report = listed(
        scales.wave.show(now["wave_height"], "waves {}" + coming_from(now["wave_direction"])),
        _SECONDS.show(now["wave_period"], "period {}"),
        scales.wave.show(now["swell_wave_height"], "swell {}"),
        scales.temperature.show(now["sea_surface_temperature"], "water {}"),
    )
    if not report:
        raise Unanswerable(f"{SERVICE} has no sea conditions for {found}, which may be inland.")
    source = credit(found, "Marine data, not for navigation: Open-Meteo.com")
    return scales.wave.fact(
        "get_marine_conditions", f"Sea at {found.name}: {report}.", now["wave_height"], source
    )


@lookup("is the river rising in Cologne", "how high is the water for kayaking", "could the river flood")
@tool
async def get_river_conditions(place: str) -> list[Fact]:
    """Get the modelled flow of the largest river near a place, today and for the week ahead."""
    found = await locate(place)
    reply = await ask("flood", found, daily="river_discharge", forecast_days=7)
    with expecting(SERVICE):
        days = (
            (date.fromisoformat(day), decimal(row["river_discharge"]))
            for day, row in rows(reply, "daily").items()
        )
        flows = {day: flow for day, flow in days if flow is not None}
    if not any(flows.values()):
        raise Unanswerable(f"{SERVICE} models no river near {found}.")
    scale, peak = scales_for(found).flow, max(flows, key=flows.__getitem__)
    data = "Modelled for the largest river nearby, and no flood warning: GloFAS, through Open-Meteo.com"
    labels = {max(flows): "Forecast flow", peak: "Peak forecast flow"}
    labels[min(flows)] = f"River flow near {found.name}"
    lines = {day: f"{label} on {show_day(day)}: {scale.show(flows[day])}." for day, label in labels.items()}
    return [
        scale.fact("get_river_conditions", lines[day], flows[day], credit(found, data))
        for day in sorted(lines, reverse=True)
    ]
