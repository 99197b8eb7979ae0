"""The ways in which people word a command on their trip. Groups are named for a step's fields."""

from .categories import NAMED
from .edits import CHANGES, Action
from .payers import NAME, PAID

LEAD_INS = (
    r"(?:(?:please|pls|ok|okay|so|and|also|now(?=\W+\w)|then|hey|hi|oh|ah|well|right|great|cool|good|thanks"
    r"|thank you|btw|anyways?|just|alright|hmm+|ugh|um+|yo|fyi|lol|kindly|but|let'?s|go ahead and"
    r"|(?:can|could|would|will) (?:you|we)|i(?: want|'d like| need)(?: you)? to"
    r"|(?:remember|don'?t forget) to(?= add| log)|remember(?: that|(?! to )))\b[ ,:!.-]*)*"
)
_RECORD = "(?:receipts?|bank|card|bill|statement|app|watch|odometer)"
SECOND_THOUGHTS = (
    r"(?:(?:actually|correction|sorry|(?:i beg your )?pardon|apologies|oops|whoops|wait|no|nope|my bad"
    r"|(?:hang|hold) on|hm+|uh[ -]oh|oh no|i was wrong|i meant?(?: to say)?|typo"
    r"|i got (?:it|that) wrong|that'?s wrong|one correction"
    rf"|(?:i )?(?:just )?(?:checked|looked at|found) (?:the|my) (?:\w+ )?{_RECORD}"
    rf"|(?:the|my) {_RECORD} (?:says|shows)"
    r"|(?:fix|update|edit)(?=:)|(?:it )?turns out(?: that)?|in fact|on second thoughts?"
    r"|(?:my|i made|it'?s|(?:it )?is)(?: a)? mistake)"
    r"\b[ ,:!.—–-]*)*"
)
_APOLOGY = (
    r"actually|sorry|oops|whoops|my bad|it turns out"
    r"|(?:(?:can|could) you |please )?(?:fix|correct|update|change) (?:that|it)"
)
SIGN_OFFS = (
    r"(?:,? (?:please|pls|thanks|thank you|for me|instead|too|as well|after all|then|btw|lol|haha|though"
    rf"|in the end|{_APOLOGY}))+$"
)
AFTERTHOUGHT = rf"(?:^(?:the|that|it|my|our) .* (?:in the end|after all)| (?:{_APOLOGY}))\W*$"
# Anywhere in a message with one amount, these make "the taxi was $15" a correction.
OWNING_UP = r"\b(?:(?:got|put|had|is|was) (?:\w+ ){0,3}(?<!the )wrong|typo|misread|mistyped|my mistake)\b"

# Words that hint at a command in the midst of other things.
STRONG_CUE = (
    r"\b(?:actually|correct|(?:was|were) really|turn\w+ out|ended up|should(?: be| have|'ve)|not [$€£\d]"
    r"|sorry|oops|meant|mistake|wrong|remove|delete|change the|scratch|refund"
    r"|(?:new|next|different) trip|reopen|owes?\b|settle"
    r"|paid for the|(?<!\bwe )(?<!\bi )(?<!\band )(?:paid|covered|spent))"
)
# Said of an amount in a story, these suggest that it replaces one told before.
CORRECTING = (
    r"\b(?:actually|correct\w*|turn(?:s|ed) out|should (?:be|have)|i meant|i said|i told you|wrong|mistake)\b"
    r"|\bnot [$€£\d]|\bnot (?:miles|km)\b|\b(?:in the end|after all|ended up|sorry|oops)\b|->|→"
)
# "The taxi was $22" may speak of the taxi that the trip has, where "took a taxi for $22" does not.
RESTATING = r"\w (?:was|were|cost|came to|charged)\b"
ONE_MORE = r"\b(?:another|again|second|2nd|third|one more|also|too|return|(?<!got )(?<!get )back)\b"
NOT_A_NAME = r"(?:ideas?|plans?|planning|itinerary|suggestions?|advice|is|was|will|i|we)\b"
# What else one can add something to.
NOT_THE_TRIP = (
    r"\b(?:calendar|event|reminder|meeting|file|notes?|list|cart|basket|budget|account|balance|invoice|log"
    r"|e-?mail|message|slack|paragraph|sentence|line|column|row|story|text|poem|price|up|together|percent"
    r"|sum|memory|route|plan|if|what|how)\b|[%?+*=]|\w\.[a-z]{2,4}\b"
)

_TARGET = r"(?P<target>.{1,80}?)"
_VALUE = r"(?P<value>.{1,60}?)"
_WITH_EXTRAS = r"(?: (?:with|including|incl\.?|after)(?: the)? (?:tip|tax|taxes|fees?|service|discount))?"
_AMOUNT = rf"(?:only |just |more like |about |around )?{_VALUE}{_WITH_EXTRAS}"
_OLD = r"(?P<old>.{1,30}?)"
_NOT_OLD = rf"(?:,? \(?(?:not|instead of|rather than) {_OLD}\)?)"
_WAS = r"(?:was|were|is|are|cost(?: us| me)?|came to|came out to)"
_REALLY = r"(?:actually|really|in fact)"
_SHOULD_BE = r"(?:should(?: have|'ve)? (?:be|been|say|read)|turned out to (?:be|cost)|ended up \w+ing)"
_WENT = "drove|walked|hiked|cycled|rode|ran"
_NIGHTS = r"(?P<value>\w+) nights?(?:,? (?:not|instead of) \w+)?"
_FIGURE = r"(?P<value>\S*\d.{0,20}?)"
_THE = r"(?:(?:the|my|our|this) )?"
_THE_TRIP = rf"{_THE}(?:running |current )?(?:trip|total|ledger|journal|expenses|tab)"
_CALLED = (
    r"(?:(?:[:,]| -| called| named| to| for| in|,? (?:and )?(?:call|name) it)? (?P<value>[^.,]+?))??"
    r"(?: today| tomorrow| now)?"
)
_CATEGORY = rf"(?:under |in |into |to |as |an? )?(?P<value>{'|'.join(NAMED)}|activities)"
_PERSON = rf"(?P<name>{NAME})"
_PEOPLE = rf"(?P<value>{NAME}(?:(?:,| and|, and| &) {NAME}){{1,19}})"
_COMPANY = rf"(?P<name>{NAME}(?:(?:,| and|, and| &) {NAME}){{0,19}})"
_GAVE = r"(?:just |has |already )?(?:paid|repaid|gave|sent|venmoed|reimbursed|lent|transferred)(?: back)?"
_WHAT_FOR = r"(?: (?:in )?cash)?(?: (?:for|towards?) \D+)?"
_REMOVE = (
    r"(?:remove|delete|drop|scratch|strike|erase|exclude|undo|cancel|ignore|forget(?: about)?|get rid of"
    r"|nvm|never ?mind|kill|nix|scrap|ditch|discard|take (?:off|out)|leave out"
    r"|(?:don'?t|do not) (?:count|include))"
)
_ADD = (
    r"(?:add|log|record|put down|tack on|plus|(?:i )?forgot(?: to (?:add|mention))?|don'?t forget)"
    r"(?: in| on| about)?"
)
_UNIT = r"(?:all )?(?:in )?(?P<value>[^\d,]{1,24}?)"
_GOT = r"(?:(?:i|we) )?(?:just )?(?:got|received|were given)"
_REFUNDED = r"(?:refunded|gave (?:us|me) back)(?: us| me)?"
_BEGIN = r"(?:(?:we'?re |i'?m )?starting|start|begin|create|make)"
_ANOTHER = r"(?:new|fresh|(?:next|different|separate)(?= trip(?:[:,]|$)))"

# The first form that fits, and that makes sense for the trip, is the reading.
_FORMS: dict[Action, tuple[str, ...]] = {
    "undo": (
        r"(?:undo|revert)(?: (?:that|it|this|(?:the |my )?last(?: one| change| edit| thing| message)?))?",
        r"scratch that|take that back|put (?:it|that|them) back",
    ),
    "start": (
        rf"{_BEGIN}(?: a| another| my| our)? (?:new|fresh) trip{_CALLED}",
        rf"(?:start|begin) (?:a|another) trip(?: (?:to|for|called|named) {_VALUE})?",
        rf"(?:open |this is )?(?:a )?{_ANOTHER} trip{_CALLED}",
        rf"(?:reset|clear|close|end|finish) {_THE}trip",
        r"(?:(?:clear|wipe|reset) (?:it|everything|all) and )start (?:over|again|fresh)",
    ),
    "rename": (
        rf"(?:call|name|rename) {_THE}(?:current )?trip(?: to| as|:)? {_VALUE}",
        rf"{_THE}trip is (?:called|named) {_VALUE}",
    ),
    "trips": (
        rf"(?:(?:list|show)(?: me)? |what are )?(?:all )?(?:of )?{_THE}(?:past |old |saved |other )?trips",
        r"(?:what|which|how many) trips (?:do|have) (?:i|we) (?:have|got|saved|taken)",
    ),
    "reopen": (
        rf"(?:re-?open|open|resume|continue|load|(?:go |switch )?back to|(?:switch|return) to) {_VALUE}"
        r"(?: again)?",
    ),
    "repay": (
        rf"(?:{_PERSON} )?{_GAVE} (?P<target>{NAME})(?: back)? {_VALUE}(?: back)?{_WHAT_FOR}",
        rf"{_PERSON} {_GAVE} {_VALUE}(?: back)? to (?P<target>{NAME}){_WHAT_FOR}",
    ),
    "people": (
        rf"(?:we are|we're|it's|it was|the group is|the travell?ers are|there's)(?: just)? {_PEOPLE}",
        r"(?:we are|we're|we were|there(?: are| were| is|'?s)) (?P<value>\w+)(?: of us| people)(?: now)?",
        rf"{_COMPANY} (?:is|are|was|came) (?:also )?(?:with (?:us|me)|on the trip|along)",
        rf"{_COMPANY} (?:has |have |just )?joined(?: us| me| the trip)(?: today| yesterday)?",
        rf"(?:(?:i'?m|i am|we'?re|we are) )?(?:travell?ing|on (?:a|this) trip) with {_COMPANY}",
        rf"(?:add|include) {_PERSON} (?:to|in) the (?:trip|group|split)",
    ),
    "correct": (
        rf"{_TARGET} (?:{_WAS} {_REALLY}|{_REALLY} {_WAS}|{_SHOULD_BE}) {_AMOUNT}{_NOT_OLD}?",
        rf"{_TARGET} {_WAS} {_AMOUNT}{_NOT_OLD}",
        rf"{_TARGET} (?:{_WAS} not|wasn'?t|weren'?t) {_OLD},? (?:but|it was|they were) {_AMOUNT}",
        rf"(?:change|correct|update|fix|set|edit|adjust|amend) {_TARGET}(?: from {_OLD})?(?: to|:) {_AMOUNT}",
        rf"make {_TARGET} {_FIGURE}{_NOT_OLD}?",
        rf"(?:i|we) {_REALLY} (?:paid|spent) {_AMOUNT}{_NOT_OLD}? (?:for|on) {_TARGET}",
        rf"(?:i|we) (?:paid|spent) {_AMOUNT} (?:for|on) {_TARGET}{_NOT_OLD}",
        rf"(?:i|we) (?:{_REALLY}|only) (?P<target>{_WENT}) {_AMOUNT}{_NOT_OLD}?",
        rf"(?:(?:i|we) )?(?P<target>{_WENT}) {_AMOUNT}{_NOT_OLD}",
        rf"(?:it was )?{_AMOUNT} for {_TARGET}{_NOT_OLD}",
        rf"i (?:said|wrote|put|typed) {_OLD} for {_TARGET},? but (?:it was|i meant) {_AMOUNT}",
        rf"{_TARGET} ?(?:-+>|=>|→) ?{_AMOUNT}",
        rf"(?:change|correct|update|fix|edit) {_TARGET} {_FIGURE}",
        rf"\*{_FIGURE}",
        # With no unit, or no price at all, these tell of nothing new.
        r"(?P<target>the .{1,60}?) (?:was|were|cost) (?:only )?(?P<value>[\d.,]+|free)",
    ),
    "set_count": (
        rf"(?:we|i) (?:ended up staying|(?:{_REALLY}|only) stayed) {_NIGHTS}",
        rf"{_TARGET} {_WAS}(?: {_REALLY}| only| for)* {_NIGHTS}",
    ),
    "set_unit": (
        rf"{_TARGET}(?: {_REALLY})? {_WAS}(?: {_REALLY})? {_UNIT}(?:,? not (?:in )?\D+)?",
        rf"(?P<target>it|that) was (?P<old>[\d.,]+) {_UNIT},? not \D+",
    ),
    "set_category": (
        rf"(?:put|move|file|count|mark|categori[sz]e|change|make) {_TARGET} {_CATEGORY}",
        rf"{_TARGET} (?:is|was|counts as|should be|goes|belongs) {_CATEGORY}(?:,? not \w+)?",
    ),
    "set_day": (
        rf"{_TARGET} (?:was|were)(?: actually)?(?: on)? {_VALUE}(?:,? not .{{1,30}})?",
        rf"(?:move|change) {_TARGET} to {_VALUE}",
    ),
    "set_payer": (
        rf"(?:it was )?{_PERSON}(?: who| actually| also)? (?:{PAID})(?: for)?(?: {_TARGET})??"
        rf"(?:,? not {NAME})?",
        rf"{_PERSON} got (?P<target>the .+)",
        rf"{_TARGET} (?:was|were|is)(?: actually)? (?:paid(?: for)? by|covered by|on) {_PERSON}",
        rf"{_TARGET} (?:was|were)(?: actually)? {_PERSON}(?:,? not {NAME})?",
    ),
    "remove": (
        rf"{_REMOVE} (?!(?:me|us|by|in|at|to|for|on)\b){_TARGET}(?: from {_THE_TRIP})?"
        r"(?: (?:as|because|cause|since) (?:i|we|it|they|he|she|the|my) \D+)?",
        rf"(?:take|they took|leave|cross|knock) {_TARGET} (?:off|out)(?:(?: of)? (?:{_THE_TRIP}|the bill))?",
        rf"(?:i|we) (?:didn'?t|did not|never)(?: actually)? (?:buy|bought|get|have|had|take|took) {_TARGET}",
        rf"we (?:didn'?t|did not|never)(?: actually| have to| end up)? (?:pay|paying|paid) for {_TARGET}",
        rf"{_TARGET} (?:doesn'?t|does not|shouldn'?t|should not) (?:count|be (?:there|counted|on there))",
        rf"{_TARGET} (?:was|were|got|has been) (?:fully |cancell?ed and )?refunded(?: in full)?",
        rf"{_GOT} (?:a (?:full )?refund|(?:our|my|the) money back)(?: (?:for|on|from) {_TARGET})?",
        rf"{_GOT} {_TARGET} refunded",
        rf"they (?:fully )?refunded {_TARGET}",
    ),
    "confirm": (rf"(?:confirm|verify|count|include) {_TARGET}", rf"{_TARGET} {_WAS} (?:right|correct)"),
    "add": (
        rf"{_ADD}(?: to {_THE_TRIP})?:? (?P<value>.+?)(?: to {_THE_TRIP})?",
        rf"put (?P<value>.+?) on {_THE_TRIP}",
    ),
}
FORMS: list[tuple[Action, str]] = [(action, form) for action, forms in _FORMS.items() for form in forms]
FIRST_FORMS = [form for form in FORMS if form[0] not in (*CHANGES, "repay")]
"""Those that make sense while a trip has no entries."""
PLAIN_CORRECTIONS: list[tuple[Action, str]] = [
    ("correct", rf"{_TARGET}(?: {_WAS}| charged(?: us| me)?|:) {_AMOUNT}{_NOT_OLD}?"),
    ("correct", rf"{_TARGET} (?P<value>\S*[$€£¥]\d\S*|\d\S* ?[a-z€]+){_NOT_OLD}?"),
    ("correct", rf"{_AMOUNT}{_NOT_OLD}?"),
    ("correct", rf"(?:(?:i|we) paid )?{_AMOUNT} for {_TARGET}"),
]
"""Read only after a second thought such as "sorry": by itself, "lunch was $15" tells of a new lunch."""
PART_REFUNDS = (
    rf"{_TARGET} {_REFUNDED} {_VALUE}",
    rf"(?:knock|take|subtract|deduct) {_VALUE} (?:off(?: of)?|from) {_TARGET}",
    rf"{_GOT} (?:an? )?{_VALUE} (?:back|refund(?:ed)?) (?:from|for|on) {_TARGET}",
    rf"(?:they {_REFUNDED}|{_GOT} a refund of) {_VALUE} (?:from|for|on|of) {_TARGET}",
)
NEXT_CORRECTION = r"(?P<target>the .{1,60}?)(?: was| were| to)? (?P<value>\S*\d.{0,20})"
PAYING = rf"\b(?:{PAID}|got|for)\b"
COST_OF = rf"(?:how much|what) (?:was|did(?: (?:i|we) spend (?:on|in))?) {_VALUE}(?: cost| come to)?"
NEXT_PAYER = rf"{_PERSON} for {_TARGET}"

# A price with no currency, as a whole message: "coffee 4.50", "spent 15 on beer".
_BARE = r"(?P<number>\d+(?:[.,]\d\d)?)"
BARE_PRICES = (
    rf"(?:{_ADD} )?(?P<thing>[^\d:]+?)(?::| was|(?<! for)) {_BARE}",
    rf"{_ADD} (?P<thing>\D+) for {_BARE}",
    rf"(?:{_ADD} |(?:(?:i|we) )?(?:spent|paid) ){_BARE} (?:for|on) (?P<thing>\D+)",
)
NOT_A_PRICE = r"\b(?:at|by|until|till|from|around|about|number|no|is|top|best|in|to|how|what|of|day)\b"
# A whole number after one of these may say which one it was.
NUMBERED = "bus tram train metro subway flight ferry coach room suite cabin bed game match class lesson"

# Wishes that code does not carry out. Left to a model, they would be answered as if they had been.
UNEQUAL = (
    r"\b(?:split|share)\b.*\b(?!50\W50)\d\d ?[/:-] ?\d\d\b|\b(?:just|only) (?:for )?(?:me|mine|myself)\b"
    r"|\beach paid half|\bpaid half|\b(?:and i|we) split the|\bout of the split"
)
REPAID = rf"{NAME} {_GAVE} {NAME} back(?: in full)?|we(?:'?re| are) (?:all )?(?:settled|square)(?: up)?"
ALTERING = (
    r"\b(?:cancell?ed|refunded|duplicate|mistake|incorrect|(?:is|was|'s) wrong|skipped|never went|rename"
    r"|(?:added|entered|counted|logged|there|in) .*twice|didn'?t (?:pay|go)"
    r"|(?:change|fix|edit|correct) the)\b"
)

# Commands that are carried out even when the message holds something else.
BESIDE_A_STORY = (
    "correct",
    "remove",
    "set_unit",
    "set_count",
    "set_payer",
    "start",
    "reopen",
    "repay",
    "settle",
)
# Words beside a command that only explain it.
REASON = (
    r"(?:we|i|it|that|this|they|he|she|there|because|since|as|my|the \w+ (?:\w+ed|was|is|paid))\b"
    r"(?!.*\b(?:want|need|(?<!looks )like|wonder)\b)[^?]*"
)
# A message with one of these asks for something, or quotes someone.
NOT_A_REPORT = r"[?\"“]|\b(?:how|what|translate|summari[sz]e|rewrite|write|proofread|calculate|find|if)\b"
# These remove an entry only straight after a turn about the trip, as they are said of much else.
SOFT_REMOVAL = r"nvm|never|cancel|ignore|forget|drop|leave|i |we "

YES = r"(?:(?:yes|yeah|yep|yup|y|sure|ok|okay|do|do it|please|go ahead|count it|add it)[,!]? ?)+"
AGAIN = (
    rf"(?:{YES})?(?:(?:count|add) (?:it|that|them|this) (?:again|anyway|twice)"
    r"|it(?:'?s| is| was) (?:a )?(?:new|different|another|second)(?: one| day)?)"
)
NO = (
    r"(?:no,? )?(?:no|nope|nah|n|neither|none|cancel|never ?mind|skip|leave|forget|don'?t(?: count| add)?)"
    r"(?: it| that| of (?:them|those)| one)?(?: again| twice)?"
    r"|no\b\D*\b(?:the same|twice|duplicate|by accident)\b\D*"
)
THE_SAME_ONE = (
    rf"{YES}|(?:{YES})?(?:replace|correct|change|update|(?:it'?s |it was )?(?:the |a )?(?:same|correction))"
    r"(?: it| that| one)?"
)
A_NEW_ONE = (
    r"no|nope|nah|n|(?:no,? )?(?:(?:keep |count )?both"
    r"|(?:it'?s |it (?:is|was) )?(?:an? )?(?:new|another|different|separate|second)(?: \w+)?)"
)
EACH = r"each|apiece|(?:a|per) \w+"
IN_ALL = r"(?:in |the )?(?:total|all)|altogether|(?:for )?(?:both|all of them|everything)"
