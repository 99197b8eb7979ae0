"""Whole stories, one behaviour a test."""

from decimal import Decimal

import pytest

from surefoot.ledger import read_ledger

MILE = Decimal("1609.344")
DAY_OUT = (
    "Yesterday I drove 5.5 miles to the ball game, where the ticket cost $55. Then I went 1.5 miles to the "
    "art museum and paid $32. The aquarium was 2.3 miles further and cost $20, and we ended with a $30 pizza."
)


def dollars(text):
    cost = read_ledger(text).cost
    assert set(cost) <= {"USD"}
    return cost.get("USD", 0)


def miles(text):
    return read_ledger(text).distance_m / MILE


def cases(table):
    """Rows of `expected | text`, where a slash between spaces is a line break."""
    rows = [line.strip().split(" | ", 1) for line in table.strip().splitlines()]
    return pytest.mark.parametrize(
        ("expected", "text"), [(Decimal(n), t.replace(" / ", "\n")) for n, t in rows]
    )


def test_a_plain_story_is_certain_and_every_entry_shows_its_words_and_label():
    ledger = read_ledger(DAY_OUT)
    assert (ledger.cost, ledger.distance_m, ledger.certain) == ({"USD": 137}, Decimal("9.3") * MILE, True)
    assert all(DAY_OUT[slice(*entry.span)] == entry.words and entry.why for entry in ledger.entries)
    assert [entry.label.lower() for entry in ledger.entries] == [
        "to the ball game",
        "ball game ticket",
        "to the art museum",
        "art museum",
        "to the aquarium",
        "aquarium",
        "pizza",
    ]


@cases("""
    36 | We bought 3 smoothies for $12 each.
    36 | Tickets were $12 each and I bought three.
    48 | Entry was $12 a head for the four of us.
    48 | There were four of us. Entry was $12 per person.
    36 | Admission was $12 each for me, Ben and his mom.
    24 | Ana and I paid $12 apiece.
    25 | beer $6.50 x2, tacos 3 x $4
    25 | 2x beer @ $6.50 / tacos (3) $4 each
    40 | I handed over two $ 20 bills.
    270 | The motel was $90 a night for three nights.
    270 | Motel: 3 nights @ $90
    270 | Motel $90/night x 3 nights
    270 | We stayed three nights. Lovely town. The room was $90 a night.
    270 | The room was $90 a night, so $270 for the three nights.
    270 | Three nights at $90 a night came to $270.
    180 | The hostel was $30 per person per night for the two of us, 3 nights.
    52 | Two adults at $18 each and two kids at $8 each.
    21 | We burned three bundles of wood at $7 a bundle.
    18.50 | The train was $9.25 each way.
    12 | I paid the $6 toll twice.
    12 | The toll was $6 going and the same coming back.
    45 | Parking was $15 a day, Monday to Wednesday, so three days.
    45 | I paid $15 for parking on each of the three days.
    38.74 | I pumped 11.2 gallons at $3.459 a gallon.
    48.30 | Gas is up to $4.19/gal! Filling the tank cost me $48.30.
    93.80 | Claiming 134 miles at 70¢.
    93.80 | I drove 100 miles there and 34 back, at $0.70 per mile.
    93.80 | I drove 134 miles, reimbursed at 70 cents a mile.
    93.80 | Drove 134 miles at the IRS rate of 70 cents.
    93.80 | I drove 60 miles out and 74 miles back. The mileage rate is 70¢ a mile.
    98.80 | 134 miles at 0.70 per mile, parking $5
    41.54 | I drove 31 miles each way at 67 cents a mile.
    15.60 | The tickets for both directions were $15.60 together.
    5.75 | Gas station coffee and a roll were $5.75.
    28 | Beers were $7 and I had four.
    24 | Axe throwing was $8 a go and I went 3 times.
    32 | I got a couple of $16 shirts.
    34.90 | Gas was $3.49 and I put in 10 gallons.
    42 | Gas was $3.49 in Ohio. I filled up for $42.
    144 | I bought two light-up swords at $72 each.
""")
def test_a_price_is_multiplied_by_how_many_there_were(expected, text):
    assert dollars(text) == expected


@cases("""
    62 | It was 31 miles each way.
    12 | I ran the 4 mile loop three times.
    6 | We did 3 laps of the 2-mile circuit.
    6 | Track: 6 x 1 mile
    20 | We walked 5 miles a day for four days.
    24 | I drove 12 miles to the lake and the same back.
    24 | We drove 12 miles out and came back the same way.
    35 | On each of 5 mornings I ran 7 miles.
    56 | drove to the beach and home, 28 miles one way
    90 | It was a 90-mile round trip.
    20 | We drove 9 miles out and 11 back.
    100 | My commute was 10 miles each way, five days that week.
    12 | I ran the 4 mile loop, then did it twice more.
""")
def test_a_distance_is_multiplied_by_legs_laps_and_days(expected, text):
    assert miles(text) == expected


@cases("""
    12 | The valet wanted $45, so we paid $12 on the street.
    12 | Valet was $35 so I parked on the street for $12.
    12 | I skipped the $40 tour and had a $12 lunch.
    12 | The tour would have been $40. Lunch was $12.
    12 | The tour was $40. No thanks. Lunch was $12.
    12 | My budget was $100. Lunch was $12.
    12 | Lunch was $12. Tomorrow we'll take the $40 tour.
    12 | Lunch was $12. Last year it was $9.
    12 | I tried on some $450 boots, then had a $12 lunch.
    12 | I got a hat for $12, down from $30.
    12 | I withdrew $200 and spent $12 on lunch.
    12 | Lunch was $12. My aunt paid for the hotel, which was $420.
    12 | Lunch was $12. Dinner was $80 but Dad picked it up.
    12 | Lunch was $12. In 1985 the same meal cost $2.
    60 | We had dinner for $60 and Ana paid for the taxi, which was $9.
    35 | The zoo cost $35. Nobody wanted to leave.
    35 | The zoo cost $35 and we didn't want to go home.
    15 | Hotel $90 (paid by Ana), taxi $12 (paid by me), coffee $3
    12 | Budget: $100. Lunch: $12.
    12 | Spent: / - lunch $12 / Skipped: / - boat tour $40 / - museum: $15
    12 | Lunch was $12. Things we skipped: boat tour $40, museum $15.
    12 | We had a long look at the boat tour, which on a weekend would have / cost $40. Lunch was $12.
    20 | They wanted $20 to park and I gladly paid.
    8 | Reluctantly paid $8 for the toll.
    30 | Paid by Visa $30 for fuel.
    139 | The one motel that would take dogs charged $139.
    14 | We hiked all day and lunch cost $14. If it had been dry we'd have gone on and paid $40 for the lift.
    12 | Lunch was $12. We wanted to go up the tower but it was $40.
    98 | I got a dorm room for $98 because hotels were $400.
    12 | Lunch was $12. I didn't even buy the $175 lift ticket.
    12 | Lunch was $12. There was a $190 bottle on the list.
    17 | Lunch was $12. There was a $5 fee as well.
    12 | Lunch was $12. We were supposed to sail 22 miles, at $58.
    12 | Lunch was $12, which left me $86.
    12 | I found a $20 bill on the trail. Lunch was $12.
    32 | I handed over $50 for a $32 lunch.
    222 | The two motels that would take a dog were $118 and $104.
    30 | Dad paid for dinner, so I got the $30 taxi.
    30 | I wish I hadn't spent $30 on that wax museum.
    30 | We couldn't avoid the $30 toll.
    12 | Parking was $12. Ten years ago it was $3.
    12 | Parking was $12. The gig paid $400.
    12 | Parking was $12. My annual pass covered the $35 entrance fee.
    12 | Lunch was $12. I did resist a $68 bottle of whisky.
    12 | Lunch was $12. The upgrade was $40 and jonah did it, i did not, i have no savings.
    63 | The ticket was $45, chips (those the gulls didn't get) were $18.
    1250 | Hotels $1,250 over 10 nights, never again.
    12 | Lunch was $12. The photo was $180 and I can see him fine from here.
    12 | Lunch was $12. We didn't get the fast passes, they were $110.
    76 | I spent $65 on fabric, which he does not need to hear about, and $11 on a salad.
    9 | He picked out a $9 keychain for a car he will never own.
    32 | Lunch was $12. The museum took $20 off me.
    225 | The flight was $140, my piece of the room was $85.
    32.75 | The pool was $24.75 plus $8 for a swimsuit (photos to follow, sorry).
    43 | Pho $13, and a $30 jigsaw that is already missing a piece.
    394 | Checked out: hotel $360, minibar $22, city tax $12
""")
def test_only_what_the_writer_paid_is_counted(expected, text):
    assert dollars(text) == expected


@cases("""
    9 | We hiked 9 miles with 3,200 ft of gain, topping out at 11,500 feet.
    3 | The canyon is 277 miles long, and we walked 3 miles of it.
    3 | We walked 3 miles. A sign said the hut was 14 miles away.
    3 | I'd meant to drive the 70 miles to Taos, but I walked 3 miles instead.
    300 | The car got 32 miles per gallon on the 300 mile trip.
    40 | We drove 40 miles in a 26-foot truck with 190,000 miles on it.
    12 | We hiked 12 miles. The last 2 miles were steep.
    12 | We hiked 12 miles, 4 miles of which were uphill.
    20 | We drove 12 miles to the inn and the last 8 miles home.
    264 | Then 264 very quiet miles home.
    8 | The loop is 14 miles, but we turned back after 8 miles.
    8 | I ran 8 miles, 2 miles more than last week.
    8 | I hiked 8 miles, gaining 800 m.
    8 | We hiked 8 miles and met a woman who had walked 900 miles.
    4 | The lake is 22 miles across. We paddled 4 miles.
    40 | We drove 40 miles of the 469-mile parkway.
    124 | The meter showed 168 miles. We drove 124 miles.
    2 | We walked 2 miles, part of it on a bridge 22 m up.
    29 | I first logged 24 miles, but with the bridge detour it was 29 miles.
    4 | You had me down for 9 miles but it rained, so I only got in 4 miles.
    160 | On the first day we cycled 72 miles. The second day was 88 miles.
    7 | We drove 7 miles. Maya scored from 20 yards out.
    2 | I parked and walked 2 miles across.
    14 | We hiked 7 miles to the summit and hustled the 7 miles down.
""")
def test_only_ground_that_was_covered_is_counted(expected, text):
    assert miles(text) == expected


@cases("""
    55 | dinner was $40, no wait it was $45. parking $10
    17 | cab was $71 / *$17 sorry typo
    35 | I thought the ferry had cost $20, but the receipt says $24. Lunch was $11.
    84 | Lunch $46, parking $20. Correction: lunch was $64.
    84 | Lunch $46, parking $20. Lunch was $64, not $46.
    84 | Lunch $46, parking $20. Sorry, the $46 should be $64.
    84 | Lunch $46, parking $20. I said $46 for lunch but it was actually $64.
    14 | Campsite $12. No, it's $14 now.
    50 | Tickets were $20 each for the two of us. Sorry, $25.
    40 | Lunch was $30. We actually loved the museum, which was $10.
    24.50 | Lunch was $22.50, no, $24.50.
    138 | The room was $120, $138 after tax.
    48 | The jacket was $80, marked down to $48.
    32 | Parking was $15. Lunch was $14. Checking the receipt, parking was $18.
""")
def test_a_correction_replaces_the_figure_that_it_corrects(expected, text):
    assert dollars(text) == expected


@cases("""
    40 | The train was $72, and they refunded $32.
    40 | The train was $72. We got $32 back for the delay.
    40 | Train: $72 / Refund: $32
    45 | The bus was $20 there and $25 back.
    48 | Kayak $48 and a $35 deposit, which we got back.
    48 | Kayak $48 and a $35 deposit. The $35 came back next day.
    83 | Kayak $48 and a $35 deposit that was never refunded.
    20 | I bought a $30 shirt and a $20 hat, then returned the shirt for a $30 refund.
    30 | I paid $60 for both tickets and Sam paid me back $30.
    40 | The pass was $50 less a $10 coupon.
    40 | The pass was $40 after a $10 coupon.
    40 | The pass was $50, but with a $10 coupon I paid $40.
    40 | The jacket was $50 with 20% off.
    40 | I got 20% off a $50 jacket.
    96 | Dinner was $80 plus a 20% tip.
    96 | Dinner was $80. I tipped 20%.
    96 | Dinner was $80 and I tipped 20%, which was $16.
    96 | Dinner was $80 plus a 20% tip, so $96.
    96 | I left a 20% tip on an $80 dinner.
    80 | Dinner was $80 including a 20% tip.
    80 | Dinner was $80, including a $12 tip.
    80 | Dinner was $80. The battery was at 20%.
    39 | My ticket was $78. I complained and they put $39 back on my card.
""")
def test_refunds_discounts_and_tips_change_the_total(expected, text):
    assert dollars(text) == expected


@cases("""
    200 | The house was $1,200 split six ways, so I paid $200.
    90 | Dinner came to $720 and my share was $90.
    30 | Dinner was $120 split four ways.
    100 | The cabin was $300, split three ways.
    25 | The taxi was $50 and I paid half.
    30 | The bill was $120 for the four of us, so $30 each.
    9 | We split a $9 slice of pie.
    30 | Dinner was $90, and I paid a third.
    45 | Gas was $90 and Dev paid half.
""")
def test_only_the_writers_share_of_a_split_bill_is_counted(expected, text):
    assert dollars(text) == expected


@cases("""
    60 | Gas $37, lunch $15, museum $8. Total: $60
    60 | The day cost $60 all told. Gas was $37, lunch $15 and the museum $8.
    60 | Dinner was $60: $50 for food and a $10 tip.
    50 | Parking was $10, lunch was $15 and tickets were $25.
    90 | Day 1: hostel $25, food $15 (subtotal $40) / Day 2: hostel $40, food $10 (subtotal $50) / Total $90
    48 | I got a $48 fine. That $48 still hurts.
    60 | The day cost $60 in total. Gas accounted for $37 of it, lunch was $15 and the museum $8.
    18 | Lunch was $18. Eighteen dollars!
    205 | The scooter was $80 for the day, and petrol was $30. I paid $50 to go in. Dinner cost $45.
""")
def test_a_restated_total_counts_once(expected, text):
    assert dollars(text) == expected
    assert not read_ledger(text).notes


def test_a_total_that_disagrees_is_pointed_out():
    ledger = read_ledger("Gas was $37, lunch $15 and the museum $8, so $70 in total.")
    assert (ledger.cost, ledger.certain) == ({"USD": 60}, False)
    assert ledger.notes == ("You give a total of $70.00, but the items add up to $60.00.",)


def test_a_total_is_never_added_to_the_item_that_it_nearly_equals():
    ledger = read_ledger("Hotel was €120 a night for 3 nights, dinner £45. I think I spent €400 in total.")
    assert (ledger.cost, ledger.entries[0].label, len(ledger.notes)) == ({"EUR": 360, "GBP": 45}, "Hotel", 1)


def test_currencies_stay_apart_and_a_conversion_counts_once():
    ledger = read_ledger("The taxi cost €50 (about $54), lunch was £12 and I walked 10 km (6.2 miles).")
    assert (ledger.cost, ledger.distance_m, ledger.certain) == ({"EUR": 50, "GBP": 12}, 10_000, True)


@pytest.mark.parametrize(("home", "meant"), [("CAD", "CAD"), ("EUR", "USD")])
def test_a_bare_dollar_is_the_home_currency_if_that_is_a_dollar(home, meant):
    assert read_ledger("Lunch was $12.", home).cost == {meant: 12}


@pytest.mark.parametrize(
    "text",
    [
        "$40",
        "It was less than 80 miles to camp.",
        "The lake was 12 miles away.",
        "We drove 10-15 miles.",
        "Tickets are $20.",
        "Tickets were $20 each.",
        "The room was $90 a night.",
        "Lunch was $12 and parking was 8.",
        "We drove 12 miles to the lake and back.",
        "We drove 12 miles to the lake, then drove home.",
        "The tour was $50, but the guide had other ideas.",
        "Tickets were $18 for adults and $8 for kids.",
        "We bought two sandwiches at $20.",
        "Lunch was $12, and dinner cost double that.",
        "The spa was $142. I had a bath in the room instead.",
        "Tickets were $64. Grandma insisted on getting those.",
        "Tickets were $15 and there were 4 of us.",
        "I bought a shirt for $30. Took it back the next day.",
        "They wanted $60 for the tow and what could I do.",
        "We hiked 9 miles. After 3 miles my boot split.",
        "I ran 5 miles. Jess ran 8 miles.",
        "I ran 4 miles on Monday, Wednesday and Friday.",
        "The traffic jam was 6 miles.",
        "Das Hotel hätte 80 € gekostet, aber wir sind nicht geblieben.",
        "El taxi costaba 40 €, así que fuimos a pie.",
        "Hotel 80 € storniert, Taxi 20 €",
        "ホテルは8000円でしたが、泊まりませんでした。",
        "I paid $" + "9" * 40 + " for a taxi.",
    ],
)
def test_what_is_not_positively_understood_is_not_certain(text):
    ledger = read_ledger(text)
    assert not ledger.certain
    assert all(entry.why for entry in ledger.entries)


@pytest.mark.parametrize(
    ("text", "labels"),
    [
        ("We drove 15 miles to see a dinosaur and walked 2 miles home.", ["to see a dinosaur", "walk home"]),
        ("I took the train 28 km to Sintra for €2.40.", ["to Sintra", "train to Sintra"]),
        ("We paid €18 for the tram and 3 nights at $90 a night.", ["tram", "lodging"]),
        ("I drove 9 miles and tipped $4.", ["drive", "tip"]),
        ("flixbus €19 hostel €24 kebab €6", ["flixbus", "hostel", "kebab"]),
        ("€19 flixbus €24 hostel", ["flixbus", "hostel"]),
        ("The tower is 60 feet tall.", ["tower"]),
        ("Reluctantly paid $8. Paid by Visa $30.", ["", ""]),
    ],
)
def test_a_label_names_the_thing_or_the_leg(text, labels):
    assert [entry.label for entry in read_ledger(text).entries] == labels


@pytest.mark.parametrize(
    "text",
    [
        "The train was €5. I bought a pass, €7.50, and bread, €3.50. I had a €6 cone. I took the bus, €5. "
        "Pesto and a half litre of white, €27. Back home, €5 again.",
        "I drove 18 miles to the church. Then 27 miles out to the farm, where a string broke, so I left.",
    ],
)
def test_an_amount_left_out_by_inference_alone_is_in_doubt(text):
    assert all(entry.counted or not entry.certain for entry in read_ledger(text).entries)


def test_crowns_are_the_money_of_the_place_named_and_not_a_dentists():
    assert read_ledger("In Prague I paid 55 crowns for a beer.").cost == {"CZK": 55}
    assert read_ledger("In Oslo I paid 95 crowns for a beer.").cost == {"NOK": 95}
    assert read_ledger("I paid $900 for 2 crowns.").cost == {"USD": 900}
