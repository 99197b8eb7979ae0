"""Turns of phrase that long stories are full of, each told amid costs and legs that are plain."""

from decimal import Decimal

import pytest

from surefoot.ledger import read_ledger

MILE = Decimal("1609.344")


def amid_a_story(telling):
    """What the telling adds to the dollars and the miles, and whether the whole is certain."""
    ledger = read_ledger(
        f"We drove 30 miles to the coast. I paid $60 for lunch. {telling} We walked 20 miles."
    )
    return ledger.cost["USD"] - 60, ledger.distance_m / MILE - 50, ledger.certain


@pytest.mark.parametrize(
    ("dollars", "telling"),
    [
        (56, "We took the tour, two tickets at $28."),
        (340, "We stayed 4 nights at $85."),
        (34, "I bought a pair of $17 tickets."),
        (24, "The garden charges $12 a person and there were two of us."),
        (6, "The little ferry took us over for $3 per person."),
        (14, "The train was $7 and the same again going home."),
        (12, "The toll was $6, and we paid it twice."),
        (16, "The hat I will never wear again was $16."),
        (62, "I spent $62 on fabric that I do not need."),
        (14, "They made me buy a dust mask for $14."),
        (25, "The driver opened at $50 and we agreed on $25."),
        (65, "I came away with $140 boots for $65."),
        (30, "The shirt was on sale, $50 down to $30."),
        (49, "I had soup for $34, then a mezcal for 15."),
        (85, "The chef came to $680 for the group, of which I paid $85."),
        (62, "The groceries were $310 and I sent Theo $62 as my fifth."),
        (40, "I tipped the guide $30. Photos were $65 so we passed. Actually the tip was $40."),
        (22, "Parking was $18 (actually $22, I just looked)."),
        (27, "Dinner was $24 plus tip, so $27."),
        (47, "We ate at a tavern with a 6-foot ceiling for $47."),
        (
            0,
            "The fare was $287 and a bag was $40. They cancelled and refunded the $287 fare and the $40 bag.",
        ),
        (0, "Last time we came, the ferry was $8."),
        (20, "Peaches were $4 a pound and I bought 5 pounds."),
        (0, "We missed the $90 tour by ten minutes."),
        (0, "I wore my new $140 boots."),
        (0, "I did without the $11 certificate."),
        (0, "I tried on a $210 jumper and took it off."),
        (0, "Some of the girls did a $250 balloon ride; I slept."),
        (0, "The electric bill can hit $400 in July."),
    ],
)
def test_what_was_spent(dollars, telling):
    assert amid_a_story(telling)[:2] == (dollars, 0)


@pytest.mark.parametrize(
    ("miles", "telling"),
    [
        (23, "I drove 32 miles to the mill. Sorry, 23, my writing is bad."),
        (790, "We drove 388 miles the first day, 402 the second."),
        (6, "We hiked 6 miles, and about 2 miles in we saw a bear."),
        (6, "We hiked 6 miles, the last 2 miles in the dark."),
        (6, "The hike was 6 miles round trip, 3 miles each way."),
        (4, "The island is 17 miles long, but we walked only 4 miles of it."),
        (4, "We walked 4 miles including the pier twice."),
        (5, "We walked 5 miles down to the river."),
        (3, "We walked 3 miles underground."),
        (7, "We walked 7 miles over the highest point, 345 m, in the rain."),
        (0, "The 15 miles I'd planned became a nap."),
        (0, "The cruise, 45 miles and $79, was canceled."),
        (0, "My seatmate had been aboard for 400 miles."),
        (0, "A post at the junction reads Newfound Gap 8 miles."),
    ],
)
def test_what_was_travelled(miles, telling):
    assert amid_a_story(telling)[:2] == (0, miles)


@pytest.mark.parametrize(
    "telling",
    [
        "A shop fitted new brake pads for $21.",
        "We rode 13 miles with the same song playing.",
        "I walked 2 miles to the museum and did not go in.",
        "The park wanted $11 for a pass, which I paid.",
        "Parking ended up being $16.",
    ],
)
def test_a_plain_telling_raises_no_doubt(telling):
    assert amid_a_story(telling)[2]


def test_pounds_beside_dollars_are_a_weight_unless_they_are_spent():
    assert read_ledger("The pumpkin came in at 45 pounds, so they charged me $27.").cost == {"USD": 27}
    assert read_ledger("I paid 45 pounds for the ferry and $27 for lunch.").cost == {"GBP": 45, "USD": 27}


def test_a_currency_with_other_senses_is_money_where_the_story_uses_it():
    assert read_ledger("Tea was 5 soles, and I bought a 25 soles hat.").cost == {"PEN": 30}
