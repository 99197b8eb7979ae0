"""The ways in which people word a command on their trip. Groups are named for a step's fields."""

from .categories import NAMED
from .edits import CHANGES, Action
from .payers import NAME, PAID

LEAD_INS = (
    r"(?:(?:please|pls|ok|okay|so|and|also|now|then|hey|hi|oh|ah|well|right|great|cool|good|thanks|thank you"
    r"|btw|just|alright|hmm+|but|(?:can|could|would|will) (?:you|we)|let'?s|go ahead and"
    r"|i(?: want|'d like| need)(?: you)? to)\b[ ,:!.-]*)*"
)
SECOND_THOUGHTS = (
    r"(?:(?:actually|correction|sorry|oops|whoops|wait|no|nope|my (?:bad|mistake)|i was wrong|i meant?|typo"
    r"|i got (?:it|that) wrong|that'?s wrong|one correction"
    r"|(?:fix|update)(?=:)|(?:it )?turns out(?: that)?|in fact|i made a mistake|on second thoughts?)"
    r"\b[ ,:!.—–-]*)*"
)
SIGN_OFFS = r"(?:,? (?:please|pls|thanks|thank you|for me|instead|too|as well|after all|then|sorry))+$"

# Words that hint at a command in the midst of other things.
STRONG_CUE = (
    r"\b(?:actually|correct|(?:was|were) really|turn\w+ out|ended up|should(?: be| have|'ve)|not [$€£\d]"
    r"|sorry|oops|meant|mistake|wrong|remove|delete|change the|scratch|new trip|reopen|owes?\b|settle"
    r"|paid for the|(?<!\bwe )(?<!\bi )(?<!\band )(?:paid|covered|spent))"
)
# Said of an amount in a story, these suggest that it replaces one told before.
CORRECTING = (
    r"\b(?:actually|correct\w*|turn(?:s|ed) out|should (?:be|have)|i meant|i said|i told you|wrong|mistake)\b"
    r"|\bnot [$€£\d]"
)
# What else one can add something to.
NOT_THE_TRIP = (
    r"\b(?:calendar|event|reminder|meeting|file|notes?|list|cart|basket|budget|account|balance|invoice|log"
    r"|e-?mail|message|slack|paragraph|sentence|line|column|row|story|text|poem|price|up|together|percent"
    r"|sum|memory|route|plan|if|what|how)\b|[%?+*=]|\w\.[a-z]{2,4}\b"
)

_TARGET = r"(?P<target>.{1,80}?)"
_VALUE = r"(?P<value>.{1,60}?)"
_AMOUNT = rf"(?:only |just |more like |about |around )?{_VALUE}"
_OLD = r"(?P<old>.{1,30}?)"
_NOT_OLD = rf"(?:,? \(?(?:not|instead of|rather than) {_OLD}\)?)"
_WAS = r"(?:was|were|is|are|cost(?: us| me)?|came to|came out to)"
_REALLY = r"(?:actually|really|in fact)"
_SHOULD_BE = r"(?:should(?: have|'ve)? (?:be|been|say|read)|turned out to (?:be|cost)|ended up \w+ing)"
_THE = r"(?:(?:the|my|our|this) )?"
_THE_TRIP = rf"{_THE}(?:running |current )?(?:trip|total|ledger|journal|expenses|tab)"
_CALLED = r"(?:(?:[:,]| -| called| named| to| for| in|,? (?:and )?(?:call|name) it)? (?P<value>[^.,]+?))?"
_CATEGORY = rf"(?:under |in |into |to |as |an? )?(?P<value>{'|'.join(NAMED)}|activities)"
_PERSON = rf"(?P<name>{NAME})"
_PEOPLE = rf"(?P<value>{NAME}(?:(?:,| and|, and| &) {NAME}){{1,19}})"
_GAVE = r"(?:just |has |already )?(?:paid|repaid|gave|sent|venmoed|reimbursed)(?: back)?"
_REMOVE = (
    r"(?:remove|delete|drop|scratch|strike|erase|exclude|undo|cancel|ignore|forget(?: about)?|get rid of"
    r"|take (?:off|out)|leave out|(?:don'?t|do not) (?:count|include))"
)
_ADD = r"(?:add|log|record|put down|tack on|plus|(?:i )?forgot(?: to (?:add|mention))?)(?: in| on)?"

# The first form that fits, and that makes sense for the trip, is the reading.
_FORMS: dict[Action, tuple[str, ...]] = {
    "undo": (
        r"(?:undo|revert)(?: (?:that|it|this|(?:the |my )?last(?: one| change| edit| thing| message)?))?",
        r"scratch that|take that back|put (?:it|that|them) back",
    ),
    "start": (
        rf"(?:start|starting|begin|create|make)(?: a| another| my| our)? (?:new|fresh) trip{_CALLED}",
        rf"(?:start|begin) (?:a|another) trip(?: (?:to|called|named) {_VALUE})?",
        rf"(?:open )?(?:a )?(?:new|fresh) trip{_CALLED}",
        rf"(?:reset|clear|close|end|finish) {_THE}trip",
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
        rf"(?:re-?open|open|resume|continue|load|(?:go |switch )?back to|(?:switch|return) to) {_VALUE}",
    ),
    "repay": (
        rf"{_PERSON} {_GAVE} (?P<target>{NAME})(?: back)? {_VALUE}(?: back)?",
        rf"{_PERSON} {_GAVE} {_VALUE}(?: back)? to (?P<target>{NAME})",
    ),
    "people": (
        rf"(?:we are|we're|it's|it was|the group is|the travell?ers are|there's)(?: just)? {_PEOPLE}",
        r"(?:we are|we're|we were|there (?:are|were)) (?P<value>\w+)(?: of us| people)",
        rf"{_PERSON} (?:is|was|came) (?:also )?(?:with us|on the trip|along)",
        rf"(?:add|include) {_PERSON} (?:to|in) the (?:trip|group|split)",
    ),
    "correct": (
        rf"{_TARGET} (?:{_WAS} {_REALLY}|{_REALLY} {_WAS}|{_SHOULD_BE}) {_AMOUNT}{_NOT_OLD}?",
        rf"{_TARGET} {_WAS} {_AMOUNT}(?:{_NOT_OLD}|,? actually)",
        rf"{_TARGET} (?:{_WAS} not|wasn'?t|weren'?t) {_OLD},? (?:but|it was|they were) {_AMOUNT}",
        rf"(?:change|correct|update|fix|set|edit|adjust|amend) {_TARGET}(?: from {_OLD})?(?: to|:) {_AMOUNT}",
        rf"make {_TARGET} (?P<value>\S*\d.{{0,20}}?){_NOT_OLD}?",
        rf"(?:i|we) {_REALLY} (?:paid|spent) {_AMOUNT}{_NOT_OLD}? (?:for|on) {_TARGET}",
        rf"(?:i|we) (?:paid|spent) {_AMOUNT} (?:for|on) {_TARGET}{_NOT_OLD}",
        rf"(?:i|we) {_REALLY} (?P<target>drove|walked|hiked|cycled|rode) {_AMOUNT}{_NOT_OLD}?",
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
    ),
    "remove": (
        rf"{_REMOVE} {_TARGET}(?: from {_THE_TRIP})?",
        rf"(?:take|leave|cross|knock) {_TARGET} (?:off|out)(?:(?: of)? {_THE_TRIP})?",
        rf"(?:i|we) (?:didn'?t|did not|never)(?: actually)? (?:buy|bought|get|have|had|take|took) {_TARGET}",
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
    ("correct", rf"{_TARGET}(?: {_WAS}|:) {_AMOUNT}"),
    ("correct", rf"{_AMOUNT}{_NOT_OLD}?"),
    ("correct", rf"(?:(?:i|we) paid )?{_AMOUNT} for {_TARGET}"),
]
"""Read only after a second thought such as "sorry": by itself, "lunch was $15" tells of a new lunch."""
NEXT_CORRECTION = r"(?P<target>the .{1,60}?)(?: was| were| to)? (?P<value>\S*\d.{0,20})"
NEXT_PAYER = rf"{_PERSON} for {_TARGET}"

# Commands that are carried out even when the message holds something else.
BESIDE_A_STORY = ("correct", "remove", "set_payer", "start", "reopen", "repay", "settle")
# Words beside a command that only explain it.
REASON = r"(?:we|i|it|that|they|because|since|as|my)\b(?!.*\b(?:want|need|like|wonder)\b)[^?]*"
# A message with one of these asks for something, or quotes someone.
NOT_A_REPORT = r"[?\"“]|\b(?:how|what|translate|summari[sz]e|rewrite|write|proofread|calculate|find|if)\b"
# These remove an entry only straight after a turn about the trip, as they are said of much else.
SOFT_REMOVAL = r"cancel|ignore|forget|drop|leave|i |we "

YES = r"(?:(?:yes|yeah|yep|yup|y|sure|ok|okay|do|do it|please|go ahead|count it|add it)[,!]? ?)+"
AGAIN = (
    rf"(?:{YES})?(?:(?:count|add) (?:it|that|them|this) (?:again|anyway|twice)"
    r"|it(?:'?s| is| was) (?:a )?(?:new|different|another|second)(?: one| day)?)"
)
NO = (
    r"(?:no,? )?(?:no|nope|nah|n|neither|none|cancel|never ?mind|skip|leave|forget|don'?t(?: count| add)?)"
    r"(?: it| that| of (?:them|those)| one)?(?: again| twice)?"
)
EACH = r"each|apiece|(?:a|per) \w+"
IN_ALL = r"(?:in |the )?(?:total|all)|altogether|(?:for )?(?:both|all of them|everything)"
