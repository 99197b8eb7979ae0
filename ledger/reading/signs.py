"""The signs that bear on whether an amount was really paid or travelled, and how much each weighs."""

from dataclasses import dataclass


@dataclass(frozen=True, slots=True, eq=False)
class Sign:
    money: int
    length: int
    why: str
    """The reason given when this sign decides."""


# It happened.
PAID = Sign(6, 0, "paid")
PRICED = Sign(3, 3, "what it came to")
HAD = Sign(3, 0, "paid")
DEED = Sign(3, 3, "part of what was done")
GOODS = Sign(2, 0, "listed as a cost")
CENTS = Sign(2, 0, "listed as a cost")
ACCEPTED = Sign(11, 1, "paid in the end")
TRAVELLED = Sign(0, 5, "travelled")
JOURNEY = Sign(0, 3, "a leg of the journey")
HEADING = Sign(0, 4, "a leg of the journey")
LAPS = Sign(0, 6, "travelled")
VISITED = Sign(0, 4, "the way to a place where money was spent")
ADMITTED = Sign(3, 0, "the price of a place that was gone to")
MILEAGE = Sign(3, 0, "a rate for the distance")
LIST_ITEM = Sign(3, 3, "listed")
ENJOYED = Sign(3, 0, "paid")
EXTRA = Sign(3, 3, "one more item")
OURS = Sign(1, 1, "listed")

# It did not, or not to the writer.
REPLACED = Sign(-18, -18, "only a comparison")
BUDGET = Sign(-14, -6, "a budget")
SKIPPED = Sign(-14, -14, "something turned down")
SUPPOSED = Sign(-13, -14, "something that did not happen")
PLANNED = Sign(-11, -12, "only a plan")
FUTURE = Sign(-10, -11, "still to come")
ELSEWHEN = Sign(-9, -9, "from another time")
QUOTED = Sign(-8, -6, "only quoted")
ADMIRED = Sign(-7, -6, "only looked at")
HEADED = Sign(-8, -8, "listed under a heading for things not done")
NOT_SPENDING = Sign(-8, 0, "money that was not spent")
OWNED = Sign(-7, 0, "the price of something already owned")
TREATED = Sign(-11, 0, "something that someone else paid")
DECLINED = Sign(-7, -4, "something turned down")
DECLINED_LATER = Sign(-6, -2, "something turned down")
THWARTED = Sign(-6, 0, "something passed over")
SETBACK = Sign(-4, -3, "something passed over")

# Mere hints of that.
DENIED = Sign(-2, -1, "something that did not happen")
CONTRASTED = Sign(-2, -1, "something that did not happen")
UNDERCUT = Sign(-4, -4, "something passed over")
INSTEAD = Sign(-3, -2, "something passed over")
ON_OFFER = Sign(-2, -2, "only on offer")
ROUND = Sign(-1, 0, "only a price")
COMMENTED = Sign(-1, 0, "something passed over")
NAMED_ROUTE = Sign(0, -3, "a route that was not taken")
HINTED = Sign(-2, -2, "something that did not happen")
HEARSAY = Sign(-2, -4, "only what was said")
PRESENT = Sign(-3, -3, "a general statement")
UNTENSED = Sign(-1, -1, "a general statement")
HABITUAL = Sign(-1, -2, "a general statement")
OTHERS = Sign(-2, -2, "someone else's")
PRICE_TAG = Sign(-3, 0, "only a price")
RATE = Sign(-4, -12, "a rate")
ASKED = Sign(-9, -6, "part of the question")
HUGE = Sign(-3, -4, "out of scale with the rest")
ENORMOUS = Sign(-9, -5, "out of scale with the rest")
ANOTHERS_FEAT = Sign(-9, -11, "someone else's")

# The length measures something else.
SIZE = Sign(0, -16, "a measurement, not travel")
MEASURED = Sign(0, -8, "a measurement, not travel")
EXTENT = Sign(0, -6, "how far off or how long something is")
AWAY = Sign(0, -3, "only how far away something is")
VERTICAL = Sign(0, -8, "a height, not travel")
SMALL_UNIT = Sign(0, -8, "a height or a size, not travel")
TRACK_UNIT = Sign(0, -2, "a height or a size, not travel")
SUBJECT = Sign(0, -2, "the size of a thing")
THING = Sign(0, -6, "the size of a thing")
