"""Plain questions, answered by code. Each reader answers only a message that it understands whole."""

from zoneinfo import ZoneInfo

from ..facts import Fact
from .bills import answer_bill
from .calendar import answer_calendar
from .clocks import answer_clock
from .conversions import answer_conversion
from .exchange import answer_exchange
from .follow_ups import follow_question
from .percentages import answer_percentage
from .sums import answer_sum
from .wording import pattern, read_message

__all__ = ["answer_question", "follow_question"]


_AMOUNTS = (answer_sum, answer_conversion, answer_percentage, answer_bill, answer_exchange)
_READERS = (*_AMOUNTS, answer_clock, answer_calendar)


def answer_question(
    text: str, time_zone: ZoneInfo | None = None, home_currency: str = "USD"
) -> list[Fact] | None:
    """The working and then the answer, or None unless the whole message is understood.

    Raises `Unanswerable` for a question that is understood and has no answer.
    """
    if not (message := read_message(text, time_zone, home_currency)):
        return None
    # Only arithmetic is exact for numbers of any size.
    if pattern(r"\d{20}|\de\+?\d\d").search(message.words):
        return answer_sum(message)
    return next(filter(None, (reader(message) for reader in _READERS)), None)
