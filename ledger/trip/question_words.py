"""The words of questions about the trip, which are read as a bag of words."""

from typing import NamedTuple

from .edits import Action

# These say nothing about which question it is.
COMMON = """what what's whats how much many is are was were has have had did do does it it's that this the a
    an my our me us we we've i i've i'm we're you to of for at in on so far now up all everything whole
    entire overall altogether current currently running grand trip trip's total totals spent spend spending
    cost costs expenses paid pay money been come comes came get give show tell see add adds added sum tally
    damage bill again about out work till until date as be would can need needs should if and with here
    there where stand subtotal like status calculate convert express put already travel travelled traveled
    gone go went covered cover distance mileage miles km kilometres kilometers into from between
    there's theres logged recorded entered final together just only exactly roughly really actual latest
    updated anyway yet then we'd how's hows where's her him them ours point moment stage present right
    remember remind know wonder wondering curious check quick question leave leaves things looking tracking"""
DISTANCE = r"\bhow far\b|\b(?:distance|mileage|miles|km|kilomet(?:re|er)s)\b"
MONEY = r"\b(?:much|spen[dt]|spending|costs?|paid|pay|money|damage|expenses)\b"
# Without one of these, a question is about the trip only if the last turn was.
ABOUT_THE_TRIP = (
    r"\b(?:so far|trip|running total|owes?|settle up|square up|expenses|spending|ledger)\b"
    r"|\b(?:did|have|has) \w+ (?:spen[dt]|paid|pay|travel\w*|gone|go|covered|driven?|walk\w*)\b"
    r"|\b(?:we|i)(?:'ve)? spent\b|\b(?:my|our) total\b|\btotal (?:cost|distance|spent)\b"
    r"|^split (?:the|everything)"
)
# These are enough where there is a trip, unless a pronoun points at the last answer.
ABOUT_A_TRIP_AT_HAND = (
    r"(?!.*\b(?:that|it|this|those|these|them)\b)"
    r".*\b(?:totals?|damage|all ?together|are we (?:square|even)|list everything)\b"
)
# "How much is a taxi?" asks for a price, and "how far is it?" for a route.
NOT_YET_SPENT = (
    r"\bhow (?:far|much) (?:is|are|does|do|can) (?!.*(?:total|trip|far|together))|\b(?:should|would)\b"
)
# "What is a ledger?", "how many miles in a km?", "convert this to JSON".
SOMETHING_ELSE = (
    r"^what(?:'s| is) (?:an? |json|csv|markdown)|\bin an? (?:km|mile)|\bthis (?:in)?to |\bowe you\b"
)
# "The museum was $24 each" has the words of a question about shares.
A_STATEMENT = r"(?!how|what|if)[\w' ]+ (?:was|were|cost|paid|spent) \S*\d"


class Topic(NamedTuple):
    action: Action
    marks: str
    words: str = ""
    """What it may hold besides the common words."""


TOPICS = (
    Topic(
        "settle",
        r"\b(?:owes?|owed|settle|square(?: up| now|$)"
        r"|who (?:\w+ ){0,2}pays? (?:who|what)|balances|are we even)",
        "who whom owe owes owed settle square pays balances each other everyone anyone anything debts still"
        " split ways way equally evenly people among even has",
    ),
    Topic(
        "export",
        r"\b(?:export|download|csv|json|markdown|spreadsheet|journal)\b",
        "export download csv json markdown md spreadsheet journal format make print ledger entries want i'd"
        " file save excel send expense report sheet copy",
    ),
    Topic(
        "breakdown",
        r"\b(?:by|per|each|which) (?:category|day|payer)\b|\bby (?:person|date)|\bdaily\b"
        r"|\bbreak ?(?:it )?down"
        r"|\bwho (?:has )?(?:paid|spent) (?:what|how much|the most)|\b(?:did|has) (?:each|everyone)"
        r"|\bwhere (?:did|has|does) (?:all )?(?:the|my|our) money go",
        "by per each category day payer person daily break down breakdown who most everyone which average",
    ),
    Topic(
        "split",
        r"\b(?:split|ways|divided?|(?:my|our) share|each|per (?:person|head))\b",
        "split divide divided share each per person head ways way among amongst by people equally half"
        " evenly",
    ),
    Topic(
        "list",
        r"\b(?:list|itemi[sz]ed?|entries|ledger|who paid)\b|\bwhat(?:'s| is) on\b"
        r"|\bshow(?: me)? (?:all )?(?:the |my |our |this )?(?:trip|expenses|everything|all)$"
        r"|^what have (?:i|we) (?:logged|recorded|entered)",
        "list itemise itemize itemised itemized entries ledger items who full",
    ),
    Topic(
        "total",
        r"\b(?:totals?|subtotal|spen[dt]|spending|how (?:much|far|many)|distance|mileage|damage|tally)\b"
        r"|\b(?:add|sum) (?:it|everything)(?: all)? up|\bwhere (?:are|do) we (?:at|stand)|\bwhat are we at"
        r"|\bwhat does (?:it|that|everything)(?: all)? (?:come|add up) to|\bwhere does that leave (?:us|me)"
        r"|\b(?:did|has) .* (?:cost|pay)\b|\b(?:costs?|trip) so far"
        r"|\b(?:was|my|our) (?:the )?(?:most expensive|biggest|cheapest|priciest)\b|^biggest expense",
    ),
)
# The first that fits; the last of each always does.
VARIANTS = {
    "export": {"json": "json", "markdown": "^(?!.*csv).*(?:markdown|md|journal)", "csv": ""},
    "breakdown": {"day": "day|daily|date", "payer": "payer|who|person|each of|everyone", "category": ""},
}
