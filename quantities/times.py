"""Facts about time: zone conversion, offsets, clock changes, Unix time and days between dates."""

from bisect import bisect
from calendar import monthrange
from collections.abc import Iterator
from datetime import UTC, date, datetime, timedelta, tzinfo
from decimal import Decimal

from .dates import show_date
from .facts import Fact, Unanswerable
from .formatting import figure, in_full

_EPOCH = datetime(1970, 1, 1, tzinfo=UTC)
_OUT_OF_RANGE = "That falls outside the years 1 to 9999."
# As seconds this would be past the year 5000, so a larger timestamp counts something smaller.
_LARGEST_IN_SECONDS = 10**11


def localise(wall: datetime, zone: tzinfo) -> datetime:
    """The one moment at which the zone's clocks show this time."""
    first, second = wall.replace(tzinfo=zone, fold=0), wall.replace(tzinfo=zone, fold=1)
    if _offset(first) == _offset(second):
        return first
    local = f"{_clock(wall)} on {show_date(wall)}"
    if _offset(first) < _offset(second):
        raise Unanswerable(f"{local} does not exist in {zone}: the clocks skip it when they go forward.")
    raise Unanswerable(
        f"{local} is ambiguous in {zone}: it occurs twice as the clocks go back, first at "
        f"UTC{_offset_text(first)} and again at UTC{_offset_text(second)}. Give the offset that you mean."
    )


def in_zone(moment: datetime, zone: tzinfo) -> Fact:
    there = _moved(moment, zone)
    return _moment_fact("convert_time", f"{_show(moment)} is {_show(there)}", there)


def now_in(zone: tzinfo) -> Fact:
    now = datetime.now(zone).replace(microsecond=0)
    return _moment_fact("get_time", f"It is {_show(now.replace(second=0))}", now)


def utc_offset(moment: datetime) -> Fact:
    offset = _offset_text(moment)
    return Fact("get_time", f"{moment.tzinfo} is at UTC{offset} on {show_date(moment)}", offset, "utc_offset")


def time_difference(moment: datetime, zone: tzinfo) -> Fact:
    hours = Decimal((_offset(moment) - _offset(_moved(moment, zone))) // timedelta(minutes=1)) / 60
    gap = f"{figure(abs(hours))} hour{'' if abs(hours) == 1 else 's'} {'ahead of' if hours > 0 else 'behind'}"
    text = f"{moment.tzinfo} is {gap if hours else 'on the same time as'} {zone} on {show_date(moment)}"
    return Fact("convert_time", text, in_full(abs(hours)), "hour")


def clock_changes(zone: tzinfo, year: int) -> Iterator[tuple[bool, Fact]]:
    """Each change of the zone's clocks in a year, and whether it is forward."""
    if not 1 < year < 9999:
        raise Unanswerable(_OUT_OF_RANGE)
    start, week = datetime(year, 1, 1, tzinfo=UTC), timedelta(weeks=1)
    for early in (start + week * number for number in range(53)):
        before, after = _offset(early.astimezone(zone)), _offset((early + week).astimezone(zone))
        if before == after:
            continue
        change = _first_minute_at(after, early, zone)
        if (wall := change + before).year == year:
            text = (
                f"Clocks in {zone} go {'forward' if after > before else 'back'} on {show_date(wall)}, "
                f"from {_clock(wall)} to {_clock(change + after)}"
            )
            yield after > before, Fact("find_clock_changes", text, wall.date().isoformat(), "date")


def no_clock_changes(zone: tzinfo, year: int) -> Fact:
    return Fact("find_clock_changes", f"{zone} has no daylight saving time in {year}: clocks do not change")


def from_timestamp(timestamp: Decimal, zone: tzinfo, per_second: int | None = None) -> Fact:
    """The moment of a Unix timestamp. Unless told, its size says whether it counts milliseconds."""
    if per_second is None:
        scales = (1, 10**3, 10**6)
        per_second = next((scale for scale in scales if abs(timestamp) < _LARGEST_IN_SECONDS * scale), 10**9)
    try:
        moment = _moved(_EPOCH + timedelta(microseconds=int(timestamp * 10**6 / per_second)), zone)
    except OverflowError:
        raise Unanswerable(_OUT_OF_RANGE) from None
    counted = {1: "", 10**3: " ms", 10**6: " µs", 10**9: " ns"}[per_second]
    return _moment_fact("convert_time", f"Unix time {in_full(timestamp)}{counted} is {_show(moment)}", moment)


def to_timestamp(moment: datetime, in_milliseconds: bool = False) -> Fact:
    unit = "millisecond" if in_milliseconds else "second"
    count = (moment - _EPOCH) // timedelta(**{f"{unit}s": 1})
    text = f"{_show(moment)} is Unix time {count}{' ms' if in_milliseconds else ''}"
    return Fact("convert_time", text, str(count), unit)


def days_between(start: date, end: date) -> Fact:
    days = abs((end - start).days)
    text = f"From {show_date(start)} to {show_date(end)} is {days:,} day{'' if days == 1 else 's'}"
    return Fact("count_days", text, str(days), "day")


def date_after(start: date, days: int = 0, weeks: int = 0, months: int = 0, years: int = 0) -> Fact:
    """A month after January 31 is the last day of February."""
    year, month = divmod((start.year + years) * 12 + start.month - 1 + months, 12)
    try:
        end = date(year, month + 1, min(start.day, monthrange(year, month + 1)[1])) + timedelta(
            days, weeks=weeks
        )
    except (OverflowError, ValueError):
        raise Unanswerable(_OUT_OF_RANGE) from None
    counts = {"year": years, "month": months, "week": weeks, "day": days}
    steps = [
        f"{'plus' if count > 0 else 'minus'} {abs(count):,} {name}{'' if abs(count) == 1 else 's'}"
        for name, count in counts.items()
        if count
    ]
    text = f"{show_date(start)} {' '.join(steps)} is {show_date(end)}" if steps else show_date(end)
    return Fact("add_to_date", text, end.isoformat(), "date")


def _first_minute_at(offset: timedelta, early: datetime, zone: tzinfo) -> datetime:
    """When the zone takes this offset, in the week from `early`."""
    step, week = timedelta(minutes=1), range(7 * 24 * 60)
    minutes = bisect(week, False, key=lambda n: _offset((early + n * step).astimezone(zone)) == offset)
    return early + minutes * step


def _moved(moment: datetime, zone: tzinfo) -> datetime:
    try:
        return moment.astimezone(zone)
    except OverflowError:
        raise Unanswerable(_OUT_OF_RANGE) from None


def _moment_fact(source: str, text: str, moment: datetime) -> Fact:
    return Fact(source, text, moment.replace(tzinfo=None).isoformat(), str(moment.tzinfo))


def _offset(moment: datetime) -> timedelta:
    return moment.utcoffset() or timedelta()


def _offset_text(moment: datetime) -> str:
    digits = f"{moment:%z}"
    return f"{digits[:3]}:{digits[3:5]}"


def _clock(moment: datetime) -> str:
    seconds = f":{moment:%S}" if moment.second else ""
    return f"{moment.hour % 12 or 12}:{moment:%M}{seconds} {'AM' if moment.hour < 12 else 'PM'}"


def _show(moment: datetime) -> str:
    zone, abbreviation = str(moment.tzinfo), moment.tzname() or ""
    if zone != abbreviation:
        zone += f" ({abbreviation if abbreviation.isalpha() else f'UTC{_offset_text(moment)}'})"
    return f"{_clock(moment)} on {show_date(moment)} in {zone}"
