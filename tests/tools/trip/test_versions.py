"""Trips that release 0.1 wrote. Never remake the file: every later release must open it as it is."""

import json
from pathlib import Path

import pytest
from trips import Trips

from surefoot.ledger.trip import export_trip, trip_totals

STORED = json.loads(Path(__file__).with_name("trips-0.1.json").read_text(encoding="utf-8"))


@pytest.mark.parametrize(
    ("name", "reply", "said"),
    [
        ("which amount", "1", "to $35.00"),
        ("which payer", "the $12 one", "taxi, $12.00 (Tue Mar 11, paid by Ben)"),
        ("which day", "2", "taxi, $12.00 (Sat Mar 1, paid by Ana)"),
        ("each", "a night", "Trip so far: $300.00"),
        ("again", "yes", "Trip so far: $58.00"),
        ("same", "yes", "Trip so far: $22.00**"),
        ("asked", "in euros", "| Tue Mar 11 | $12.00 |"),
        ("shelved", "2", "Removed taxi, €8.00"),
    ],
)
def test_the_question_that_waited_can_be_answered(name, reply, said):
    assert said in Trips(**STORED[name]).say(reply)


@pytest.mark.parametrize("name", STORED)
def test_it_opens_whole_and_every_change_can_be_undone(name):
    stored, trips = STORED[name]["trip"], Trips(**STORED[name])
    assert len(json.loads(export_trip(stored, "json"))["entries"]) == sum(
        e["counted"] for e in stored["entries"]
    )
    assert trip_totals(stored)[0] == trip_totals(Trips("total so far", **STORED[name]).trip)[0]
    for _ in stored["undo"]:
        assert trips.say("undo").startswith("Undid")
    assert (trips.trip["entries"], trips.trip["ways"]) == ([], 0)


def test_its_repayment_its_recap_and_its_other_trip_carry_on():
    trips = Trips("our budget is $500", **STORED["shelved"])
    assert "**You owe Ana $22.15**" in trips.say("who owes whom?")
    assert "A fine day." in trips.say("export as markdown")
    assert "$137.00" in trips.say("reopen Trip 1")
