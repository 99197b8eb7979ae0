"""The running trip, as a user meets it: through the graph."""

import csv
import io
from datetime import UTC, date, datetime, timedelta
from decimal import Decimal
from zoneinfo import ZoneInfo

import pytest
from traveller import Traveller

from fakes.server import Response, Server
from surefoot.ledger.trip import export_trip
from talk import DAY_OUT, WITH_RECAP


@pytest.fixture
def me():
    return Traveller()


@pytest.fixture
def rates(online, monkeypatch):
    """On the Nth of a month a euro buys 1 + N/100 dollars. No other currency has a rate."""

    def reply(request):
        base, quote = request.path.split("/")[-2:]
        if {base, quote} != {"EUR", "USD"}:
            return Response({"message": "invalid currency"}, 422)
        day = date.fromisoformat(request.query["date"])
        rate = 1 + day.day / 100
        return {"date": str(day), "rate": rate if base == "EUR" else 1 / rate}

    with Server(reply) as server:
        monkeypatch.setenv("SUREFOOT_RATES_URL", server.url)
        yield server


def test_a_first_story_says_nothing_more_and_looks_up_no_rate(me, rates):
    assert me.say("We paid €20 for lunch and €5 for tea.").endswith("**Total cost: €25.00**")
    assert rates.requests == []


def test_a_later_story_shows_its_own_totals_apart_from_the_trips(me):
    said = me.say(DAY_OUT, "We paid $13 for parking and walked 0.7 miles.")
    assert "Total cost: $13.00" in said
    assert "Trip so far: $150.00; 10 miles" in said


def test_commands_change_the_trip_with_no_model_call(me, model):
    me.say(DAY_OUT)
    calls = len(model.bodies)
    for command, total in [
        ("add a $12 taxi", "149.00"),
        ("the aquarium was actually $25", "154.00"),
        ("remove the pizza", "124.00"),
        ("undo", "154.00"),
        ("total so far", "154.00"),
    ]:
        assert f"${total}" in me.say(command)
        assert me.trip["cost"] == {"USD": total}
    assert "14.97 km" in me.say("in km")
    assert "$51.34 for 1 person and $51.33 for 2 people" in me.say("split it three ways")
    assert len(model.bodies) == calls


@pytest.mark.parametrize(
    ("reply", "total"),
    [("1", "26"), ("the second one", "54"), ("the airport one", "26"), ("yesterday's", "26"), ("both", "28")],
)
def test_a_correction_that_could_mean_two_entries_asks_which(me, reply, total):
    said = me.say(
        "Yesterday we paid $40 for the airport taxi.", "add a $12 taxi", "the taxi was actually $14"
    )
    assert "Which one" in said
    assert me.trip["cost"] == {"USD": "52.00"}
    me.say(reply)
    assert me.trip["cost"] == {"USD": f"{total}.00"}


def test_a_question_lapses_when_the_user_moves_on(me):
    me.say("add a $40 taxi", "add a $12 taxi", "remove the taxi", "what is 2 + 2", "1", "total so far", "1")
    assert me.trip["cost"] == {"USD": "52.00"}


@pytest.mark.parametrize(
    ("reply", "total"), [("a night", "300.00"), ("in all", "100.00"), ("cancel", "270.00")]
)
def test_correcting_a_price_per_night_asks_what_the_figure_is(me, reply, total):
    assert "or in all?" in me.say(
        "We paid $90 a night for 3 nights at the hotel.", "the hotel was actually $100"
    )
    me.say(reply)
    assert me.trip["cost"] == {"USD": total}


@pytest.mark.parametrize(
    ("figure", "total"), [("$5 more", "25.00"), ("$5 less", "15.00"), ("€5 less", "20.00"), ("free", "0.00")]
)
def test_a_correction_can_be_relative_within_the_entrys_currency(me, figure, total):
    me.say("add a $20 taxi", f"the taxi was actually {figure}")
    assert me.trip["cost"] == {"USD": total}


@pytest.mark.parametrize(
    ("words", "total", "certain"),
    [
        ("a $15 ticket, paid by Ben", "15.00", True),
        ("2 coffees at $4 each", "8.00", True),
        ("a $20 refund", "-20.00", True),
        ("3 nights at $90 a night", "270.00", True),
        ("a $12 taxi and a $4 tea", "16.00", True),
    ],
)
def test_what_is_added_counts(me, words, total, certain):
    me.say(f"add {words}")
    assert (me.trip["cost"], me.trip["certain"]) == ({"USD": total}, certain)


def test_a_correction_keeps_the_entrys_kind_of_dollar(me):
    me.say("We paid CA$20 for the zoo.", "the zoo was actually $25")
    assert me.trip["cost"] == {"CAD": "25.00"}


@pytest.mark.parametrize(("reply", "total"), [("no", "137.00"), ("yes", "274.00")])
def test_the_same_story_is_counted_twice_only_if_the_user_says_so(me, reply, total):
    assert "not counted it twice" in me.say(DAY_OUT, DAY_OUT.replace("What did", "So what did"))
    assert me.trip["cost"] == {"USD": "137.00"}
    me.say(reply)
    assert me.trip["cost"] == {"USD": total}


def test_a_story_sent_again_with_more_adds_only_what_is_new(me):
    story = "We paid $20 for the zoo and $9 for lunch."
    assert "2 entries of this before" in me.say(story, f"{story} Then we paid $4 for tea.")
    assert me.trip["cost"] == {"USD": "33.00"}


def test_the_same_spending_on_another_day_is_no_repeat(me):
    me.say("Yesterday we paid $4 for coffee.", "Today we paid $4 for coffee.")
    assert me.trip["cost"] == {"USD": "8.00"}


def test_a_message_can_both_correct_and_tell(me):
    said = me.say(DAY_OUT, "The aquarium was actually $25, and then we paid $40 for dinner.")
    assert "to $25.00" in said
    assert (me.output["ledger"]["cost"], me.trip["cost"]) == ({"USD": "40.00"}, {"USD": "182.00"})


def test_a_correction_that_code_cannot_apply_is_pointed_out_and_doubted(me):
    me.say(DAY_OUT)
    said = me.say("It turns out that with tax we paid all of $23 for the aquarium, and we paid $9 for tea.")
    assert "I already have aquarium, $20.00" in said
    assert "not verified" in me.say("total so far")
    assert "not verified" not in me.say("remove the $20 aquarium", "confirm all")
    assert (me.trip["cost"], me.trip["certain"]) == ({"USD": "149.00"}, True)


@pytest.mark.parametrize(
    ("replies", "total", "certain"),
    [
        (["yes"], "22.00", True),
        (["no"], "42.00", True),
        (["yes", "undo"], "42.00", False),
        ([], "42.00", False),
    ],
)
def test_a_second_price_for_the_same_thing_is_in_doubt_until_the_user_says(me, replies, total, certain):
    assert "Is it the same one?" in me.say("I paid $20 for the taxi.", "The taxi was $22.")
    me.say(*replies, "total so far")
    assert (me.trip["cost"], me.trip["certain"]) == ({"USD": total}, certain)
    assert me.trip["entries"][0]["payer"] == "me"


@pytest.mark.parametrize("first", ["The hostel cost us €24.", "Yesterday we paid €24 for the hostel."])
def test_a_price_told_again_in_unknown_words_is_never_silently_added(me, first):
    assert "not verified" in me.say(first, "hostel was acc €26")


@pytest.mark.parametrize("again", ["another coffee $4", "Day 2: coffee $4", "Yesterday the coffee was $4"])
def test_one_more_of_a_thing_is_counted_without_a_question(me, again):
    assert me.say("Day 1: coffee $4", again).endswith("**Trip so far: $8.00**")


def test_a_daily_habit_is_no_repeat(me):
    me.say("coffee $4", time_zone="Pacific/Pago_Pago")
    me.say("coffee $4", time_zone="Pacific/Kiritimati")  # always a later day
    assert me.trip["cost"] == {"USD": "8.00"}


def test_a_refund_goes_to_whoever_paid(me):
    me.say("Ana paid $200 for the hotel.", "the hotel refunded us $50")
    assert "**You owe Ana $75.00**" in me.say("who owes whom?")


def test_a_price_with_no_currency_is_in_the_one_spent_last(me):
    me.say("We paid $5 for gum and €9 for the tram.", "coffee 4.50")
    assert me.trip["cost"] == {"USD": "5.00", "EUR": "13.50"}


def test_a_settlement_with_unknown_payers_does_not_look_final(me):
    said = me.say("We paid €270 for the hotel. Ana paid €48 for dinner.", "who owes whom?")
    assert said.startswith("**This is not final: I do not know who paid €270.00.**")
    assert "**You owe" not in said
    assert "not final" in me.output["facts"][0]["text"]


def test_companions_who_paid_nothing_share_and_later_payers_join_them(me):
    me.say("I'm travelling with Joe. I paid $90 for the tickets.", "Kim paid $30 for lunch", "who owes whom?")
    assert [fact["text"] for fact in me.output["facts"]] == ["Joe owes you $40.00", "Kim owes you $10.00"]


@pytest.mark.parametrize(
    ("texts", "total"),
    [
        (["we ended up staying 5 nights"], "560.00"),
        (["the cab refunded us $3"], "447.00"),
        (["we got a full refund for the hotel"], "10.00"),
        (["add a $4 taxi", "remove the taxi", "the cheaper one"], "450.00"),
        (["remove the cab", "thanks", "undo"], "450.00"),
    ],
)
def test_a_stay_a_refund_and_a_removal_change_the_total(me, texts, total):
    me.say("We paid $10 for a cab and $110 a night for 4 nights at the hotel.", *texts)
    assert me.trip["cost"] == {"USD": total}


def test_a_converted_total_is_named_once(me):
    assert me.say("We paid $5 for gum and €9 for the tram.", "in euros").count("Trip so far") == 1


@pytest.mark.parametrize("zone", ["Pacific/Kiritimati", "Pacific/Pago_Pago"])
def test_yesterday_is_in_the_users_time_zone(me, zone):
    me.say("Yesterday we paid $4 for coffee.", "add a $12 taxi", time_zone=zone)
    assert me.trip["entries"][0]["day"] == str(datetime.now(ZoneInfo(zone)).date() - timedelta(days=1))
    assert "$4.00**" in me.say("what did we spend yesterday?", time_zone=zone)


def test_each_entry_converts_at_its_own_days_rate_and_the_dates_show(me, rates):
    said = me.say(
        "On 2025-03-10 we paid €100 for the hotel. On 2025-03-20 we paid €10 for tea and $5 for gum."
    )
    assert "Total in USD: $127.00**, at each day's rate, 2025-03-10 to 2025-03-20" in said
    assert "€114.17" in me.say("in euros")
    assert me.trip["home"]["currency"] == "USD"


def test_rates_are_looked_up_once(me, rates):
    me.say("On 2025-03-10 we paid €100 for the hotel and $5 for gum.", "add a $3 tea", "total so far")
    assert len(rates.requests) == 1


def test_home_amounts_follow_the_home_currency_even_through_undo(me, rates):
    me.say("On 2025-03-10 we paid €100 for the hotel and $11 for gum.", "remove the hotel")
    me.say("undo", home_currency="EUR")
    rows = csv.DictReader(io.StringIO(export_trip(me.trip, "csv")))
    assert [(row["home_amount"], row["home_currency"]) for row in rows] == [
        ("100.00", "EUR"),
        ("10.00", "EUR"),
    ]


def test_a_missing_rate_gives_no_partial_total(me):
    said = me.say("I paid 400 Moroccan dirhams for the hotel and $5 for gum.")
    assert "no total in USD: I could not get a rate for MAD" in said
    assert "cannot settle up" in me.say("who owes whom?")


def test_offline_the_bundled_rate_serves_and_its_date_shows(me):
    assert "at the rate of 2025-03-07" in me.say("On 2025-03-08 we paid €100 for the hotel and $5 for gum.")


def test_who_owes_whom_follows_payers_repayments_and_the_group(me):
    me.say("Ana paid $90 for the hotel.", "Ben paid $30 for dinner and I paid $15 for the taxi.")
    said = me.say("add a $9 lunch", "who owes whom?")
    assert "You owe Ana $30.00" in said
    assert "Ben owes Ana $15.00" in said
    assert "no payer for:\n\n- Lunch, $9.00" in said
    me.say("I paid for the rest", "Ben paid Ana $18", "who owes whom?")
    assert [fact["text"] for fact in me.output["facts"]] == ["You owe Ana $24.00"]
    assert "Cara owes Ana $36.00" in me.say("split it between Ana, Ben, Cara and me", "who owes whom?")
    assert me.trip["cost"] == {"USD": "144.00"}


def test_impossible_sharing_is_refused_by_name(me):
    assert "between 1 and 1,000 people" in me.say("I paid $9 for the taxi.", "split it 0 ways")


def test_a_story_about_others_alone_is_shared_between_them(me):
    said = me.say("Ana paid $120 for the hotel and Ben paid $40 for dinner. Who owes whom?")
    assert "Ben owes Ana $40.00" in said


def test_trips_are_named_put_away_and_reopened(me):
    me.say(DAY_OUT, "start a new trip called Lisbon", "add a €9 tram")
    assert me.trip["cost"] == {"EUR": "9.00"}
    assert "- Trip 1: $137.00; 9.3 miles\n- Lisbon (open): €9.00" in me.say("list my trips")
    assert "$137.00" in me.say("reopen trip 1")
    assert "already a trip called Lisbon" in me.say("start a new trip called lisbon")
    assert "€9.00" in me.say("go back to the Lisbon trip")
    assert "past_trips" not in me.output


def test_the_journal_holds_the_models_checked_recap(me, model):
    model.will("A **grand** day out for $137.00.")
    assert "A grand day out" in me.say(WITH_RECAP, "export as markdown")


def test_no_summary_follows_a_question(me, model):
    assert me.say("I paid $20 for the taxi.", "The taxi was $22.").endswith("to keep both.")


def test_two_weeks_end_in_a_total_debts_and_a_spreadsheet_that_agree(me, rates):
    days = [datetime.now(UTC).date() - timedelta(days=back) for back in range(13, -1, -1)]
    me.say("start a new trip called Portugal")
    for number, day in enumerate(days):
        me.say(f"On {day} we walked 5 km. I paid €{20 + number} for dinner and Ana paid $60 for the hotel.")
    me.say("yesterday's dinner was actually €50")
    dinners = [50 if number == 12 else 20 + number for number in range(14)]
    mine = sum(euros * (1 + Decimal(day.day) / 100) for euros, day in zip(dinners, days, strict=True))
    assert f"€{sum(dinners)}.00 and $840.00; 70 km" in me.say("total so far")
    assert round(Decimal(me.output["facts"][-1]["value"]), 2) == mine + 840
    me.say("who owes whom?")
    debt = me.output["facts"][-1]
    assert debt["text"].startswith("You owe Ana")
    assert abs(Decimal(debt["value"]) - (840 - mine) / 2) <= Decimal("0.005")
    rows = list(csv.DictReader(me.say("export as CSV").splitlines()[1:-1]))
    assert (len(rows), sum(Decimal(row["home_amount"] or 0) for row in rows)) == (42, mine + 840)


def test_a_refund_does_not_settle_a_doubt_about_the_price(me):
    me.say("I paid $20 for the taxi", "the hotel was like $300 I think", "the hotel refunded us $50")
    assert (me.trip["cost"], me.trip["certain"]) == ({"USD": "270.00"}, False)


def test_a_day_that_code_cannot_read_is_said_to_be_today():
    me = Traveller()
    assert "dated today" in me.say("On Easter Sunday we paid €40 for dinner.")
    me.say("those were 2025-04-20")
    assert me.output["trip"]["entries"][0]["day"] == "2025-04-20"
    me.say("On New Year's Eve we paid €9 for wine.")
    assert me.output["trip"]["entries"][-1]["day"].endswith("-12-31")
    me.say("yday lunch 44 euros")
    assert me.output["trip"]["entries"][-1]["day"] == str(datetime.now(UTC).date() - timedelta(days=1))


@pytest.mark.parametrize(
    ("command", "total"),
    [("confirm the leather bag", "20.00"), ("confirm all", "20.00"), ("count the bag", "220.00")],
)
def test_confirming_what_was_left_out_leaves_it_out(command, total):
    me = Traveller()
    me.say("We paid $20 for lunch. I wanted a leather bag for $200 but didn't buy it.")
    assert "trip has not changed" not in me.say(command)
    assert me.output["trip"]["cost"] == {"USD": total}


def test_a_story_whose_entries_were_removed_counts_when_told_again():
    me, story = Traveller(), "We paid $20 for the zoo and $9 for lunch."
    me.say(story, "remove the zoo and the lunch", story)
    assert me.output["trip"]["cost"] == {"USD": "29.00"}


def test_a_download_leaves_a_question_open():
    me = Traveller()
    assert me.say("I paid $20 for the taxi.", "The taxi was $22.", "export as CSV").endswith("```")
    me.say("yes")
    assert me.output["trip"]["cost"] == {"USD": "22.00"}


def test_a_reimbursement_report_comes_from_the_trip():
    said = Traveller().say(
        "I drove 40 miles and paid $12 for parking.", "make me a reimbursement report with mileage"
    )
    assert "Total to reimburse: $12.00" in said
    assert "For mileage, give your rate" in said
