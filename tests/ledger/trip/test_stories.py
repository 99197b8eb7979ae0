import pytest


def column(trip, key):
    return [row[key] for row in trip["entries"]]


@pytest.mark.parametrize(
    ("story", "days"),
    [
        ("The taxi was $12 yesterday and lunch was $9 today.", [10, 11]),
        ("Lunch was $9 and the taxi was $12 yesterday.", [10, 10]),
        ("Friday we paid $5 for tea. The next day we paid $7 for beer. Then $3 for gum.", [6, 7, 7]),
        ("Mon: hotel $80\nTue: bus $4\nWed: museum $9", [9, 10, 11]),
        ("Sat - museum €20\nSun 8th: taxi €12", [7, 8]),
        ("yday lunch 44 euros", [10]),
        ("On Monday we paid $5 for tea. Parking that day was $3.", [9, 9]),
        ("Last Wednesday we paid $5 for tea.", [4]),
        ("Two days ago I paid $5 for tea, last night $20 for wine.", [9, 10]),
        ("On March 3, 2026 we paid $5 for tea. On 4 March we paid $6 for cake.", [3, 4]),
        ("I paid $100 for tickets for Friday.", [11]),
        ("Yesterday's parking was $8. Lunch was $12.", [10, 11]),
        ("Date,Item,Amount\n2026-03-01,Hotel,$200\n2026-03-02,Taxi,$30", [1, 2]),
    ],
)
def test_an_entry_gets_the_day_that_governs_it(trip_of, story, days):
    assert column(trip_of(story), "day") == [f"2026-03-{day:02}" for day in days]


def test_a_date_months_ahead_is_last_years(trip_of):
    assert column(trip_of("On December 30 we paid $5 for tea."), "day") == ["2025-12-30"]


def test_what_is_paid_by_the_night_is_lodging_unless_it_is_named(trip_of):
    trip = trip_of("We paid $90 a night at Casa Azul for 2 nights.", "Parking was $9 a night for 2 nights.")
    assert column(trip, "category") == ["lodging", "transport"]


def test_the_thing_itself_decides_the_category(trip_of):
    things = ["a taxi to the museum", "hotel parking", "the hostel", "sandwiches", "the zoo", "socks"]
    trip = trip_of(*(f"We paid $5 for {thing}." for thing in things))
    assert column(trip, "category") == ["transport", "transport", "lodging", "food", "activities", "other"]
