"""What travellers really type on a shared trip.

With a model each row comes out right. With none it is right, or visibly left to the user.
"""

import json
import re

import pytest
from traveller import AQUARIUM, GROUP, LEFT_TO_THE_USER, Traveller, add

from fakes.model import Reply
from surefoot.ledger.labels.request import RIGHT_CHECK
from talk import answer

FOUR = "I'm travelling with Ana, Ben and Carla"
SIGNED = "Hotel $360 (Sam), dinner $150 (Chloe), gas $60 (me)"


def correct(**fields):
    return "correct_expense", {"id": 1} | fields


CABIN = [add("cabin", 300, "Ana"), add("dinner", 90, "Ben"), add("gas", 45, "me")]
THIRDS = "You owe Ben $30.00|Ana owes Ben $30.00"
# What was said before, the message, a capable model's calls for it, and the debts that follow.
ROWS = [
    (
        [GROUP],
        "Ana paid $300 for the cabin, Ben got dinner for $90 and I filled the tank for $45",
        CABIN,
        "You owe Ana $100.00|Ben owes Ana $55.00",
    ),
    (
        [GROUP],
        "Ana paid $300 for the cabin, Ben $90 for dinner, and me $45 for gas",
        CABIN,
        "You owe Ana $100.00|Ben owes Ana $55.00",
    ),
    (
        ["I'm travelling with Sam and Chloe"],
        SIGNED,
        [add("hotel", 360, "Sam"), add("dinner", 150, "Chloe"), add("gas", 60, "me")],
        "You owe Sam $130.00|Chloe owes Sam $40.00",
    ),
    ([GROUP], "Ben paid $90 for dinner on his card", [add("dinner", 90, "Ben")], THIRDS),
    ([GROUP], "Ben paid $90 for dinner and we split it three ways", [add("dinner", 90, "Ben")], THIRDS),
    (
        [],
        "I'm travelling with Bill and Pat; Will paid $90",
        [("set_trip", {"people": ["me", "Bill", "Pat", "Will"]}), add("", 90, "Will")],
        "You owe Will $22.50|Bill owes Will $22.50|Pat owes Will $22.50",
    ),
    (
        [GROUP],
        "I paid €90 for the surf lesson, just for me and Ben",
        [add("surf lesson", 90, "me", shared_by=["me", "Ben"])],
        "Ben owes you €45.00",
    ),
    ([GROUP, "I paid €90 for surfing"], "split the surfing between me and Ben", [], "Ben owes you €45.00"),
    (
        [GROUP],
        "I paid €90 for surfing; split the surfing between me and Ben",
        [add("surfing", 90, "me", shared_by=["me", "Ben"])],
        "Ben owes you €45.00",
    ),
    (
        [GROUP],
        "I paid €30 for Ben's ticket",
        [add("ticket", 30, "me", shared_by=["Ben"])],
        "Ben owes you €30.00",
    ),
    (
        [FOUR],
        "dinner 120 euros ana paid but carla didnt eat so split between the other 3",
        [add("dinner", 120, "ana", shared_by=["me", "Ana", "Ben"])],
        "You owe Ana €40.00|Ben owes Ana €40.00",
    ),
    (
        [FOUR],
        "bar 60 euros i paid, ben owes 30 of that the rest 10 each",
        [add("bar", 60, "me", shared_by=["Ben 30", "Ana 10", "Carla 10", "me 10"])],
        "Ben owes you €30.00|Ana owes you €10.00|Carla owes you €10.00",
    ),
    (
        [GROUP],
        "museum was 15 euros each, i paid for everyone",
        [add("museum", 15, "me", times=3)],
        "Ana owes you €15.00|Ben owes you €15.00",
    ),
    (
        [AQUARIUM],
        "im travelling with ana ben and carla",
        [("set_trip", {"people": ["me", "ana", "ben", "carla"]})],
        "Ana owes you $5.00|Ben owes you $5.00|Carla owes you $5.00",
    ),
    (
        [GROUP],
        "dinner 96,50 ben paid",
        [add("dinner", 96.5, "ben")],
        "You owe Ben $32.17|Ana owes Ben $32.16",
    ),
    (
        [GROUP],
        "car rental 210 ana paid",
        [add("car rental", 210, "ana")],
        "You owe Ana $70.00|Ben owes Ana $70.00",
    ),
    (
        [FOUR],
        "palace tickets 20 each x4 ben got them",
        [add("palace tickets", 20, "ben", times=4)],
        "You owe Ben $20.00|Ana owes Ben $20.00|Carla owes Ben $20.00",
    ),
    (
        [FOUR, "add a $28 taxi, I paid"],
        "oops taxi was 32 not 28",
        [correct(amount=32)],
        "Ana owes you $8.00|Ben owes you $8.00|Carla owes you $8.00",
    ),
    (
        [GROUP, "add a $150 inn, I paid"],
        "ben sent me 50 on revolut",
        [("record_repayment", {"payer": "ben", "payee": "me", "amount": 50})],
        "Ana owes you $50.00",
    ),
    (
        [FOUR, "our budget is 2000 euros"],
        "um so we took the train to sintra it was like four sixty each for the four of us and I paid",
        [add("train", 4.6, "me", times=4, quote="four sixty")],
        "Ana owes you €4.60|Ben owes you €4.60|Carla owes you €4.60",
    ),
    (
        [FOUR, AQUARIUM],
        "put the aquarium down as $25",
        [correct(amount=25)],
        "Ana owes you $6.25|Ben owes you $6.25|Carla owes you $6.25",
    ),
    (
        [FOUR, AQUARIUM],
        "bump the aquarium up to $25",
        [correct(amount=25)],
        "Ana owes you $6.25|Ben owes you $6.25|Carla owes you $6.25",
    ),
    (
        [GROUP, AQUARIUM, "add a $90 inn, Ben paid"],
        "lose the aquarium",
        [("edit_entries", {"action": "remove", "ids": [1]})],
        THIRDS,
    ),
    (
        [FOUR],
        "i paid 14 for the uber",
        [add("uber", 14, "me")],
        "Ana owes you $3.50|Ben owes you $3.50|Carla owes you $3.50",
    ),
    ([GROUP], "ben uber $90", [add("uber", 90, "ben")], THIRDS),
    ([GROUP], "ben paid $90 for dinner", [add("dinner", 90, "ben")], THIRDS),
    (
        [FOUR],
        "carla got lunch 52 euros",
        [add("lunch", 52, "carla")],
        "You owe Carla €13.00|Ana owes Carla €13.00|Ben owes Carla €13.00",
    ),
    (
        [GROUP],
        "pagué 36 euros por la comida",
        [add("comida", 36, "me")],
        "Ana owes you €12.00|Ben owes you €12.00",
    ),
]


@pytest.mark.parametrize(("before", "text", "calls", "debts"), ROWS, ids=[row[1][:40] for row in ROWS])
def test_with_a_model_the_debts_are_right(model, before, text, calls, debts):
    me = Traveller()
    me.say(*before) if before else None
    model.will(Reply(calls=calls), "Done.")
    assert "has not changed" not in me.say(text)
    assert me.debts() == set(debts.split("|"))


@pytest.mark.parametrize(("before", "text", "calls", "debts"), ROWS, ids=[row[1][:40] for row in ROWS])
def test_with_no_model_the_debts_are_right_or_left_to_the_user(before, text, calls, debts):
    me = Traveller()
    is_refused = "has not changed" in me.say(*before, text)
    assert is_refused or me.debts() == set(debts.split("|")) or LEFT_TO_THE_USER.search(answer(me.output))


def test_a_first_message_gets_its_payers_from_the_models_reading(model):
    amounts = [{"id": number, "for": "", "is": "other", "times": "1"} for number in (1, 2, 3)]
    details = [{"ids": [number], "payer": name} for number, name in enumerate(["Sam", "Chloe", "me"], 1)]
    model.will(json.dumps({"check": RIGHT_CHECK, "amounts": amounts, "details": details, "recap": "Fine."}))
    me = Traveller()
    assert "model's reading" in me.say(SIGNED)
    assert me.debts() == {"You owe Sam $130.00", "Chloe owes Sam $40.00"}


@pytest.mark.parametrize(
    "text",
    [
        "lisbon w marta and joe, 3 of us splitting everything. i paid €240 for the flat",
        "lisbon w marta and joe. i paid €240 for the flat",
        "Weekend in Lisbon with Marta and Joe. I paid €240 for the flat.",
        "I paid €240 for the flat with Marta and Joe.",
        "Marta and Joe came too. I paid €240 for the flat.",
        "My friends Marta and Joe came with me to Lisbon. I paid €240 for the flat.",
    ],
)
def test_those_who_paid_nothing_join_on_the_models_reading_if_the_story_names_them(model, text):
    amounts = [{"id": 1, "for": "flat", "is": "lodging", "times": "1"}]
    people = ["marta", "joe", "Mallory", 7]
    model.will(json.dumps({"check": RIGHT_CHECK, "amounts": amounts, "people": people, "recap": "Fine."}))
    me = Traveller()
    me.say(text)
    assert me.debts() == {"Marta owes you €80.00", "Joe owes you €80.00"}


def test_with_no_model_friends_who_came_along_share_but_not_as_final():
    me = Traveller()
    me.say("My friends Ana and Ben came with me. Ana paid $200 for the hotel and I paid $100 for dinner.")
    assert me.debts() == {"Ben owes Ana $100.00 (not final: I have 2 entries in doubt)"}


def test_a_cost_and_its_split_in_one_message_need_no_model():
    me = Traveller()
    me.say(GROUP, "I paid €90 for surfing; split the surfing between me and Ben")
    assert me.debts() == {"Ben owes you €45.00"}


def test_a_story_with_companions_has_one_total_that_is_the_trips():
    me = Traveller()
    said = me.say("Ana paid $90 for the hotel and I paid $12 for parking and $8 for tickets.")
    assert re.findall(r"\*\*.*\*\*", said) == ["**Total cost: $110.00**"]
    assert [row["category"] for row in me.output["trip"]["entries"]] == ["lodging", "transport", "activities"]


def test_balances_line_up_on_the_right():
    assert "| You |  $0.00 | $30.00 | -$30.00 |" in Traveller().say(
        GROUP, "Ben paid $90 for dinner", "settle up"
    )


def test_a_heading_is_no_payer():
    assert "paid by" not in Traveller().say("Distance cycled: 30km\nMoney spent: $9\nWhat did we spend?")
