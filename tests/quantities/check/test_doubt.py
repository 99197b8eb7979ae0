"""A right figure is never called wrong because its words seem to name something else."""

import json

import pytest

from surefoot.quantities.check import Evidence, check_reply

PHONES = "day,calls,abandoned\nMonday,1342,121\nThursday,1054,58"
PICKING = "day,picked_lines,errors,staff\nMonday,2210,21,18\nFriday,2890,16,21"
LICENCES = "app,seats,price_per_seat_cents\nSlack,220,1250\nFigma,45,4500"
HOURS = "name,billable_hours,nonbillable_hours\nSofia,142,12\nKenji,74,55"
BILLS = "supplier,amount_gbp,status\nAshby,4820,open\nCorwen,12300,late\nDelta,640,late\nEastgate,2250,paid"
SURVEY = "customer_type,promoters,detractors\nLarge,112,20\nSmall,268,90"
SHOPS = "store,region,sales_gbp\nYork,North,97250\nLeeds,North,65150\nBath,South,119300"
MAIL = "issue,open_rate_pct,unsubscribes\nWinter,38,44\nSale,33,108\nGuide,41,48"
PLAN = json.dumps({"plan": "Team", "storage_gb": {"used": 340, "limit": 500}})
TICKETS = json.dumps(
    {
        "currency": "usd",
        "capacity": 1000,
        "tiers": [
            {"tier": "Standard", "price_cents": 22900, "sold": 517, "allocation": 800},
            {"tier": "Student", "price_cents": 5900, "sold": 138, "allocation": 200},
        ],
    }
)


def statuses(reply, *results):
    evidence = Evidence(texts=["Go on."], results=[("tool", each) for each in results])
    return {figure.status for verdict in check_reply(reply, evidence) for figure in verdict.figures}


@pytest.mark.parametrize(
    ("source", "reply"),
    [
        (PHONES, "On Thursday, 58 callers hung up."),
        (PICKING, "Pickers made 21 mistakes on Monday."),
        (LICENCES, "Slack costs $2,750 for all 220 seats."),
        (HOURS, "Kenji had the most non-billable time."),
        (BILLS, "You still owe £17,760 altogether."),
        (SURVEY, "In all, 490 customers responded."),
    ],
)
def test_a_right_figure_in_words_that_no_field_spells_is_not_wrong(source, reply):
    assert "wrong" not in statuses(reply, source)


@pytest.mark.parametrize(
    ("source", "reply", "true", "false"),
    [
        (HOURS, "The team logged {} billable hours.", "216", "261"),
        (SHOPS, "The northern shops sold £{}.", "162,400", "119,300"),
        (MAIL, "Sale caused {}% of all unsubscribes.", "54", "33"),
        (MAIL, "{}% of readers opened Sale.", "33", "41"),
        (PLAN, "You have {} GB left.", "160", "340"),
        (TICKETS, "There are {} Standard tickets left.", "283", "238"),
        (TICKETS, "That fills {}% of the capacity.", "65.5", "56.5"),
        (PHONES, "There were {} calls in all.", "2,396", "1,342"),
        ("pump,runtime_h,starts\nNorth,612,48\nSouth,455,131", "South started {} times.", "131", "48"),
        ("class,booked,waitlist\nSpin,24,7\nYoga,21,0", "Spin has {} people waiting.", "7", "4"),
    ],
)
def test_a_true_sentence_is_backed_and_its_twin_is_not(source, reply, true, false):
    assert statuses(reply.format(true), source) <= {"backed"}
    assert statuses(reply.format(false), source) - {"backed"}


def trains(code, second, first):
    rows = [(code, second, first), ("TR900", 71, 113)]
    return json.dumps([{"train": a, "prices": {"second": b, "sleeper": c}} for a, b, c in rows])


ACCOUNT = json.dumps(
    {"user": "U1001", "vouchers": [{"id": "V77", "amount": 64}, {"id": "V78", "amount": 19}]}
)
SEARCHES = [ACCOUNT, trains("TR101", 42, 95), trains("TR202", 37, 88)]


@pytest.mark.parametrize(("total", "status"), [(183, "backed"), (193, "unbacked")])
def test_a_total_may_be_of_rows_in_several_results(total, status):
    reply = f"- Out on TR101, in a sleeper.\n- Back on TR202.\n\nThe total is ${total}."
    assert statuses(reply, *SEARCHES) == {"backed", status}


@pytest.mark.parametrize("reply", ["Taking a bicycle is $64.", "- Train TR101\n  - Sleeper price: $190"])
def test_among_many_results_a_value_that_the_reply_does_not_speak_of_backs_nothing(reply):
    assert "unbacked" in statuses("You are two travellers.\n" + reply, *SEARCHES)


def test_unrelated_results_do_not_stop_a_working():
    order = "item,qty,unit_price_usd\nDoor,6,650\nFrame,10,320"
    assert statuses("The order comes to $7,100.", PHONES, PICKING, HOURS, order) == {"backed"}


def test_a_new_value_is_not_refuted_by_the_old_one_in_another_result():
    order = {"status": "exchange requested", "items": [{"name": "Hose", "length": "25 ft"}, {"name": "Tap"}]}
    product = {"name": "Hose", "variants": [{"length": "50 ft"}, {"length": "75 ft"}]}
    reply = "We will exchange it for the 50 ft hose."
    assert statuses(reply, json.dumps(product), json.dumps(order)) == {"backed"}


def test_a_list_of_serial_numbers_holds_no_amount():
    order = json.dumps({"zip": "80239", "refund_days": 7, "shipments": [{"tracking": ["277771795667"]}]})
    assert statuses("The shipments are refunded in 7 days.", order) == {"backed"}


def test_a_shown_working_may_label_its_parts():
    assert statuses("$217.06 (new) - $200.80 (old) = $16.62") == {"wrong"}
