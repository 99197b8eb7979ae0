import pytest

from surefoot.quantities.facts import Unanswerable
from surefoot.runtime.context import Context
from surefoot.runtime.run import Run, running
from surefoot.tools import times
from surefoot.tools.arithmetic import calculate
from surefoot.tools.units import convert_units


@pytest.mark.parametrize(
    ("tool", "arguments", "value"),
    [
        (calculate, {"expression": "round(5,000 x (1 + 4%/12)^(12*10), 2)"}, "7454.16"),
        (convert_units, {"value": 26.2, "from_unit": "miles", "to_unit": "km"}, "42.1648128"),
        (convert_units, {"value": 10, "from_unit": "C", "to_unit": "F", "difference": True}, "18"),
        (times.read_timestamp, {"timestamp": 1700000000}, "2023-11-14T22:13:20"),
        (times.make_timestamp, {"day": "2023-11-14", "time": "22:13:20"}, "1700000000"),
        (times.find_clock_changes, {"place": "London", "year": 2025}, "2025-10-26"),
        (times.find_clock_changes, {"place": "Tokyo", "year": 2025}, None),
        (times.add_to_date, {"day": "2025-03-01", "days": -1}, "2025-02-28"),
        (times.count_days, {"start": "2024-01-01", "end": "2025-01-01"}, "366"),
    ],
)
async def test_a_tool_returns_its_answer_as_the_last_fact(tool, arguments, value):
    result = await tool.ainvoke(arguments)
    assert (result[-1] if isinstance(result, list) else result).value == value


async def test_an_empty_place_is_the_users_own():
    with running(Run(preferences=Context(time_zone="Asia/Kathmandu"))):
        offset, now = await times.get_time.ainvoke({})
        facts = await times.convert_time.ainvoke({"time": "noon", "from_place": "UTC", "day": "2025-05-01"})
    assert (offset.value, now.unit) == ("+05:45", "Asia/Kathmandu")
    assert facts[-1].value == "2025-05-01T17:45:00"


async def test_a_date_that_cannot_be_read_says_how_to_write_it():
    with pytest.raises(Unanswerable, match="Write it as 2025-07-04"):
        await times.count_days.ainvoke({"end": "the day of the fair"})
