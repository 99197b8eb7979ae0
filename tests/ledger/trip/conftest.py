from datetime import date

import pytest

from surefoot.ledger import read_ledger
from surefoot.ledger.trip.record import new_trip
from surefoot.ledger.trip.stories import rows_of, with_story


@pytest.fixture(scope="session")
def trip_of():
    """A trip made of stories, all told on Wednesday, March 11, 2026."""

    def make(*stories):
        trip, today = new_trip("", "USD"), date(2026, 3, 11)
        for text in stories:
            trip = with_story(trip, rows_of(read_ledger(text), text, trip, today), text, today)
        return trip

    return make
