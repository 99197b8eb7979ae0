import copy
import json

from hypothesis import given, settings
from hypothesis import strategies as st

from surefoot.ledger.trip import trip_totals, with_recap
from surefoot.ledger.trip.record import added, removed, replaced, undone, with_rows

STORY = "We paid $12.10 for a taxi, €8 for lunch and $3 for tea, and walked 2 km."
TOTALS = ("cost", "distance_m", "certain", "entries", "home")


@settings(derandomize=True, max_examples=60, deadline=None)
@given(st.lists(st.tuples(st.sampled_from(["add", "remove", "alter"]), st.integers(0, 99)), max_size=8))
def test_running_totals_equal_a_recount_and_undo_retraces_every_change(trip_of, changes):
    trips = [trip_of(STORY)]
    for action, number in changes:
        trip, before = trips[-1], copy.deepcopy(trips[-1])
        row = (trip["entries"] or trips[0]["entries"])[number % (len(trip["entries"]) or 1)]
        if action == "add" or not trip["entries"]:
            trips.append(added(trip, [{key: row[key] for key in row if key != "id"}], action))
        elif action == "remove":
            trips.append(removed(trip, [row], action))
        else:
            trips.append(replaced(trip, [row | {"amount": str(number), "certain": False}], action))
        assert trip == before
        assert trips[-1] == with_rows(trips[-1], trips[-1]["entries"]) == json.loads(json.dumps(trips[-1]))
    trip = trips.pop()
    for earlier in reversed(trips):
        trip = undone(trip)
        assert [trip[key] for key in TOTALS] == [earlier[key] for key in TOTALS]


def test_a_recap_goes_to_the_latest_story_and_is_not_overwritten(trip_of):
    trip = with_recap(with_recap(trip_of(STORY, "We paid $5 for beer."), "A beer."), "Another.")
    assert [story["recap"] for story in trip["stories"]] == ["", "A beer."]


def test_totals_for_a_prompt_come_with_their_facts(trip_of):
    line, facts = trip_totals(trip_of(STORY))
    assert line == "Whole trip so far: $15.10 and €8.00; 2 km."
    assert [(fact.value, fact.unit) for fact in facts] == [
        ("2", "kilometer"),
        ("15.10", "USD"),
        ("8.00", "EUR"),
    ]
