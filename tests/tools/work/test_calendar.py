import uuid

import httpx
import pytest
from caldav.davclient import DAVClient

from fakes.mail import PASSWORD, USER, caldav_server
from fakes.server import Response, Server
from surefoot.runtime.context import Context
from surefoot.runtime.http import ServiceError
from surefoot.runtime.run import Run, running
from surefoot.tools.catalogue import unavailable
from surefoot.tools.work import create_event, list_events

LUNCH = {"title": "Lunch", "day": "2031-03-04", "time": "12:30pm"}


@pytest.fixture(scope="module")
def radicale(tmp_path_factory):
    with caldav_server(tmp_path_factory.mktemp("radicale")) as url:
        yield url


@pytest.fixture
def calendar(online, radicale, monkeypatch):
    for name, value in {"URL": radicale, "USER": USER, "PASSWORD": PASSWORD}.items():
        monkeypatch.setenv(f"SUREFOOT_CALDAV_{name}", value)
    with DAVClient(radicale, username=USER, password=PASSWORD) as client:
        made = client.principal().make_calendar(name="Home")
        yield made
        made.delete()


async def in_chicago(tool, **args):
    with running(Run(preferences=Context(time_zone="America/Chicago"))):
        return await tool.ainvoke(args)


async def agenda(when):
    return [fact.text for fact in await in_chicago(list_events, when=when)][:-1]


def add(calendar, *lines):
    event = ["BEGIN:VEVENT", f"UID:{uuid.uuid4()}", "DTSTAMP:20300101T000000Z", *lines, "END:VEVENT"]
    calendar.add_event(
        "\r\n".join(["BEGIN:VCALENDAR", "VERSION:2.0", "PRODID:test", *event, "END:VCALENDAR"])
    )


def test_the_calendar_is_not_offered_until_it_is_set_up(online):
    assert "SUREFOOT_CALDAV_URL" in unavailable(create_event)


async def test_an_event_is_created_in_the_users_zone_and_read_back(calendar):
    fact = await in_chicago(create_event, **LUNCH, minutes=45, location="Café Río")
    assert fact.text == "Added to Home: Tue 4 Mar 2031 12:30 to 13:15: Lunch (Café Río)"
    assert "DTSTART:20310304T183000Z" in calendar.get_events()[0].data
    assert await agenda("4 March 2031") == ["Tue 4 Mar 2031 12:30 to 13:15: Lunch (Café Río)"]


async def test_an_all_day_event_stays_on_its_own_day(calendar):
    await in_chicago(create_event, title="Holiday", day="2031-03-04")
    assert await agenda("2031-03-04") == ["Tue 4 Mar 2031, all day: Holiday"]
    assert await agenda("2031-03-03") == await agenda("2031-03-05") == []


async def test_a_repeating_event_keeps_its_hour_when_the_clocks_change(calendar):
    times = ["DTSTART;TZID=America/Chicago:20310303T090000", "DURATION:PT15M", "RRULE:FREQ=WEEKLY"]
    add(calendar, "SUMMARY:Stand-up", *times, "EXDATE;TZID=America/Chicago:20310310T090000")
    add(calendar, "SUMMARY:Dropped", "DTSTART:20310305T150000Z", "STATUS:CANCELLED")
    add(calendar, "SUMMARY:Late call", "DTSTART:20310318T040000Z", "DTEND:20310318T060000Z")
    assert await agenda("2031-03-03 to 2031-03-17") == [
        "Mon 3 Mar 2031 09:00 to 09:15: Stand-up",
        "Mon 17 Mar 2031 09:00 to 09:15: Stand-up",
        "Mon 17 Mar 2031 23:00 to Tue 18 Mar 2031 01:00: Late call",
    ]


async def test_a_title_stays_text(calendar):
    title = "Lunch; bring $5, please\nATTENDEE:mailto:eve@example.com"
    await in_chicago(create_event, **LUNCH | {"title": title})
    event = calendar.get_events()[0].icalendar_component
    assert (event["summary"], "attendee" in event) == (title, False)


@pytest.mark.parametrize(
    ("change", "said"),
    [
        ({"day": "2031-03-09", "time": "02:30"}, "clocks go forward"),
        ({"day": "03/04/2031"}, "day first or month first"),
        ({"day": "next week"}, "one day"),
        ({"day": "tomorrow evening", "time": ""}, "Give a time"),
        ({"time": "teatime"}, "time of day"),
        ({"minutes": 0}, "length"),
    ],
)
async def test_an_unclear_time_creates_nothing(calendar, change, said):
    with pytest.raises(ValueError, match=said):
        await in_chicago(create_event, **LUNCH | change)
    assert not calendar.get_events()


@pytest.mark.parametrize(
    ("name", "said"), [("PASSWORD", "refused access"), ("CALENDAR", "no calendar called Other, only Home")]
)
async def test_a_wrong_setting_is_an_error_and_not_an_empty_day(calendar, monkeypatch, name, said):
    monkeypatch.setenv(f"SUREFOOT_CALDAV_{name}", "Other")
    with pytest.raises(ServiceError, match=said):
        await agenda("today")


@pytest.mark.parametrize("status", [500, 503])
async def test_a_failed_write_is_not_repeated(calendar, radicale, monkeypatch, status):
    def relay(request):
        if request.method == "PUT":
            return Response("", status, {"retry-after": "1"})
        headers = {name: value for name, value in request.headers.items() if name != "host"}
        reply = httpx.request(
            request.method, radicale + request.path[1:], content=request.body, headers=headers
        )
        kept = {
            name: reply.headers[name]
            for name in ("content-type", "www-authenticate")
            if name in reply.headers
        }
        return Response(reply.content, reply.status_code, kept)

    with Server(relay) as proxy:
        monkeypatch.setattr(proxy.RequestHandlerClass, "do_PROPFIND", proxy.RequestHandlerClass.serve, False)
        monkeypatch.setenv("SUREFOOT_CALDAV_URL", proxy.url)
        with pytest.raises(ServiceError, match="not sent again"):
            await in_chicago(create_event, **LUNCH)
    assert [request.method for request in proxy.requests].count("PUT") == 1
