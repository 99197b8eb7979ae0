"""The weather, place, road, exchange rate, GitHub and Slack services, on one loopback server.

with FakeServices() as fake:
    os.environ.update(fake.env())
    fake.replies["forecast"] = Response({"error": True, "reason": "Overloaded"}, 503)
"""

import time
import uuid
from datetime import UTC, date, datetime, timedelta
from decimal import Decimal
from zoneinfo import ZoneInfo

from .server import Response, Server

SERVICES = """geocoding photon forecast archive air_quality marine flood alerts wildfire driving walking
    cycling rates crypto github slack"""
TOWNS = [
    ("Chicago", 41.85003, -87.65005, "Illinois", "United States", "US", "America/Chicago"),
    ("Milwaukee", 43.0389, -87.90647, "Wisconsin", "United States", "US", "America/Chicago"),
    ("New York", 40.71427, -74.00597, "New York", "United States", "US", "America/New_York"),
    ("Portland", 45.52345, -122.67621, "Oregon", "United States", "US", "America/Los_Angeles"),
    ("Portland", 43.65737, -70.2589, "Maine", "United States", "US", "America/New_York"),
    ("Paris", 48.85341, 2.3488, "Île-de-France", "France", "FR", "Europe/Paris"),
    ("Paris", 33.66094, -95.55551, "Texas", "United States", "US", "America/Chicago"),
    ("London", 51.50853, -0.12574, "England", "United Kingdom", "GB", "Europe/London"),
    ("Lisbon", 38.72509, -9.1498, "Lisbon", "Portugal", "PT", "Europe/Lisbon"),
    ("Porto", 41.1485, -8.61097, "Porto", "Portugal", "PT", "Europe/Lisbon"),
    ("Oslo", 59.91273, 10.74609, "Oslo", "Norway", "NO", "Europe/Oslo"),
    ("Tokyo", 35.6895, 139.69171, "Tokyo", "Japan", "JP", "Asia/Tokyo"),
    ("Kyoto", 35.02107, 135.75385, "Kyoto", "Japan", "JP", "Asia/Tokyo"),
    ("Kiritimati", 1.87, -157.43, "Line Islands", "Kiribati", "KI", "Pacific/Kiritimati"),
]
LANDMARKS = [
    ("Eiffel Tower", 48.85826, 2.2945, "Île-de-France", "France", "FR", "Paris"),
    ("Louvre Museum", 48.86115, 2.33803, "Île-de-France", "France", "FR", "Paris"),
    ("Wrigley Field", 41.94818, -87.65557, "Illinois", "United States", "US", "Chicago"),
    ("Minecraft", 59.91, 10.75, "Oslo", "Norway", "NO", "Oslo"),
]
KINDS = {
    "Eiffel Tower": "man_made tower",
    "Louvre Museum": "tourism museum",
    "Wrigley Field": "leisure stadium",
    "Minecraft": "shop toys",
}
NOW = {
    "temperature_2m": 12.5, "apparent_temperature": 10.0, "weather_code": 2, "relative_humidity_2m": 64,
    "wind_speed_10m": 16.1, "wind_direction_10m": 310, "wind_gusts_10m": 32.2, "is_day": 1,
    "us_aqi": 101, "european_aqi": 40, "pm2_5": 35.6, "pm10": 48.0, "ozone": 61.0, "nitrogen_dioxide": 19.1,
    "uv_index": 3.2, "wave_height": 1.42, "wave_direction": 270, "wave_period": 9.5, "swell_wave_height": 1.1,
    "sea_surface_temperature": 16.0,
}  # fmt: skip
# A variable's value on the nth day, or at the nth hour, of the period asked for.
SERIES = {
    "weather_code": lambda n: 61 if n % 2 else 3,
    "temperature_2m_max": lambda n: 10.0 + n % 20,
    "temperature_2m_min": lambda n: 2.0 + n % 20,
    "temperature_2m_mean": lambda n: 5.5 + n % 20,
    "precipitation_sum": lambda n: 2.5 * (n % 2),
    "snowfall_sum": lambda n: 0.0,
    "precipitation_probability_max": lambda n: 80 if n % 2 else 10,
    "wind_speed_10m_max": lambda n: 24.1,
    "river_discharge": lambda n: 120.5 - abs(n - 2) * 10,
    "temperature_2m": lambda n: float(n),
    "precipitation": lambda n: 0.5,
    "snowfall": lambda n: 0.0,
    "precipitation_probability": lambda n: n,
    "wind_speed_10m": lambda n: 10.0,
}
PER_DOLLAR = {"USD": "1", "EUR": "0.9", "GBP": "0.8", "JPY": "150", "CAD": "1.35", "MXN": "17.5"}
PER_DOLLAR |= {"KRW": "1410.736", "IRR": "1850000"}
RATE_DECIMALS = {5000: 0, 80: 2, 20: 3, 1: 4, 0.0001: 5, 0: 6}  # for a rate above each key
COIN_DOLLARS = {"BTC": "60000.50", "ETH": "3000.25"}


class FakeServices(Server):
    """`replies[service]` replaces a service's answer with a Response, a body or a function of a request."""

    def __init__(self, latency=0.0):
        super().__init__(self._respond)
        self.url += f"/{uuid.uuid4().hex}"  # replies are cached by URL, and ports get reused
        self.latency, self.replies = latency, {}

    def env(self):
        return {f"SUREFOOT_{name.upper()}_URL": f"{self.url}/{name}" for name in SERVICES.split()}

    def asked(self, service):
        return [request for request in self.requests if request.path.split("/")[2] == service]

    def _respond(self, request):
        time.sleep(self.latency)
        service, *path = request.path.split("/")[2:]
        if service in self.replies:
            reply = self.replies[service]
            return reply(request) if callable(reply) else reply
        match service, path:
            case "geocoding", ["search"]:
                return _towns(request.query)
            case "photon", ["api"]:
                return _landmarks(request.query)
            case (("forecast" | "archive" | "air_quality" | "marine" | "flood"), [api]) if (
                api == service.replace("_", "-")
            ):
                return _weather(service, request.query)
            case ("alerts", ["alerts", "active"]) | ("wildfire", ["query"]):
                return {"type": "FeatureCollection", "features": []}
            case (("driving" | "walking" | "cycling"), ["route", "v1", _, points]):
                return _route(points)
            case "rates", ["rate", base, quote]:
                return _rate(base, quote, request.query)
            case "crypto", ["prices", pair, "spot"]:
                return _coin_price(*pair.split("-"))
            case "slack", ["chat.postMessage"]:
                return {"ok": True, "channel": "C01", "ts": "1700000000.000100"}
            case "slack", ["hook", *_]:
                return "ok"
        return Response({"message": "Not Found"}, 404)


def _towns(query):
    keys = ("name", "latitude", "longitude", "admin1", "country", "country_code", "timezone")
    found = [
        dict(zip(keys, town, strict=True))
        for town in TOWNS
        if town[0].lower().startswith(query["name"].lower())
    ]
    return {"generationtime_ms": 0.4} | ({"results": found} if found else {})


def _landmarks(query):
    """Like Photon, it offers something for anything."""
    word = query["q"].lower().replace(",", " ").split()[0]
    places = [*((*town[:6], None) for town in TOWNS), *LANDMARKS]
    return {
        "type": "FeatureCollection",
        "features": [
            {
                "geometry": {"type": "Point", "coordinates": [longitude, latitude]},
                "properties": {"name": name, "state": state, "country": country, "countrycode": code}
                | dict(zip(("osm_key", "osm_value"), KINDS.get(name, "place city").split(), strict=True))
                | ({"city": city} if city else {}),
            }
            for name, latitude, longitude, state, country, code, city in [
                p for p in places if word in p[0].lower()
            ]
            or LANDMARKS[:1]
        ],
    }


def _weather(service, query):
    today = datetime.now(UTC).date()
    first = date.fromisoformat(query.get("start_date", str(today)))
    last = date.fromisoformat(
        query.get("end_date", str(today + timedelta(int(query.get("forecast_days", 7)) - 1)))
    )
    names = {step: query[step].split(",") for step in ("current", "daily", "hourly") if step in query}
    if last > today + timedelta(0 if service == "archive" else 15):
        return Response({"error": True, "reason": "Parameter 'end_date' is out of allowed range"}, 400)
    if service == "archive" and "probability" in str(names):
        return Response(
            {"error": True, "reason": "Cannot initialize variable from invalid String value"}, 400
        )
    days = [str(first + timedelta(n)) for n in range((last - first).days + 1)]
    times = {"daily": days, "hourly": [f"{day}T{hour:02}:00" for day in days for hour in range(24)]}
    zone = ZoneInfo(next((town[-1] for town in TOWNS if town[1] == float(query["latitude"])), "GMT"))
    offset = datetime.now(zone).utcoffset()  # today's, whatever the dates
    reply = {
        "latitude": float(query["latitude"]),
        "longitude": float(query["longitude"]),
        "timezone": zone.key,
        "utc_offset_seconds": int(offset.total_seconds()),
    }
    for step, variables in names.items():
        if step == "current":
            reply[step] = {"time": f"{today}T12:00", "interval": 900} | {
                name: NOW[name] for name in variables
            }
        else:
            reply[step] = {"time": times[step]} | {
                name: _column(name, times[step], zone, offset) for name in variables
            }
    return reply


def _column(name, times, zone, offset):
    if clock := {"sunrise": "07:18", "sunset": "16:32"}.get(name):
        moments = (datetime.fromisoformat(f"{day}T{clock}").replace(tzinfo=zone) for day in times)
        return [f"{moment.astimezone(UTC) + offset:%Y-%m-%dT%H:%M}" for moment in moments]
    return [SERIES[name](n) for n in range(len(times))]


def _route(points):
    start, end = (float(point.split(",")[0]) for point in points.split(";"))
    if (start < -30) != (end < -30):
        return Response({"code": "NoRoute", "message": "Impossible route between points"}, 400)
    waypoints = [{"distance": 12.5}, {"distance": 40.1}]
    return {"code": "Ok", "routes": [{"distance": 148059.6, "duration": 6300.0}], "waypoints": waypoints}


def _rate(base, quote, query):
    if query.keys() - {"date"} or not {base, quote} <= PER_DOLLAR.keys():
        return Response({"status": 422, "message": "invalid currency"}, 422)
    day = date.fromisoformat(query.get("date", str(datetime.now(UTC).date())))
    day -= timedelta(max(day.weekday() - 4, 0))
    rate = float(PER_DOLLAR[quote]) / float(PER_DOLLAR[base])
    places = next(places for above, places in RATE_DECIMALS.items() if rate > above)
    return {"date": str(day), "base": base, "quote": quote, "rate": round(rate, places)}


def _coin_price(coin, currency):
    if currency not in PER_DOLLAR:
        return Response({"errors": [{"id": "not_found", "message": "Invalid currency"}]}, 404)
    amount = Decimal(COIN_DOLLARS[coin]) * Decimal(PER_DOLLAR[currency])
    return {"data": {"amount": str(amount), "base": coin, "currency": currency}}
