"""The closed list of plain forms, each under an example of it. `patterns.py` explains the notation."""

from .patterns import Pattern
from .words import RULES

_PARTS = RULES | {
    "name": "WORD{0,3} (?! PAST) WORD",
    "thing": "<the>? (NUMBER | MEASURE)? <name> ((and | '+') <the>? <name>)?",
    "item": "<the>? WORD? (?! PAST) WORD ((and | '+') <the>? <name>)?",
    "place": """<thing> (NUMBER | <the> <name> | him | her)? | NUMBER (of us)? | MEASURE+
        | <clock> | <onward> | <outsider> | <the> WORD way | all | it
        | the way (<onward> | <at> <thing>)?""",
    "when": "today | yesterday | (this | that) WORD | (after | before) <thing>? | afterwards | later",
    "where": """(just? <at>{1,2} | between) <place> | <onward> | <when> | in all | all in | altogether
        | so far | to get in | too | lol""",
    "clock": "NUMBER (':' NUMBER (am | pm)? | am | pm)",
    "opener": """<then>{1,2} | (on | last)? <weekday> | this WORD | last (night | weekend) | at? <clock>
        | (in | after | before | at | on | over | from) (<thing> | NUMBER)""",
    "who": "(<we> | <the>? WORD and i) (also | then | somehow | have)?",
    "payer": "<who> | (?! <outsider>) WORD (?! had | took | caught | <visited>)",
    "price": "(<about> | another)? MONEY ('(' <about>? MONEY ')')?",
    "far": """<about>? <the>? LENGTH ('(' <about>? LENGTH ')')?
        (WORD{1,2} | covered | driven | walked | total)? <legs>?""",
    "legs": "each (way | direction) | round trip | there and back | twice | NUMBER times",
    "tail": "<where>* (((for | with | on) <the>?)? <price> (each way | <name>)? <where>*)?",
    "goods": "(<the> | NUMBER) WORD? MONEY <name> | MONEY worth? (of | in) <name>",
    "tip": """(plus | '+' | <we>? (added | left | tipped)) (a | an)? PERCENT (tip | on top)?
        | (with the | <including> <the>?) PERCENT WORD (already in it)? | PERCENT WORD included
        | with (a | an) PERCENT tip (added | on top)""",
    "filler": """<the> | <we> | me | us | it | that | this | these | them | those | all | up | please
        | pls | in | of | for | so far | <total> | cost | costs | spend | spending | expenses | distance
        | mileage | miles | kilometres | kilometers | money | day | trip | weekend | week | afternoon | outing
        | journey | visit | today | yesterday | <weekday> | everything | together | actually | whole | grand
        | net | running | spent | em""",
}
_TELLING = {
    "I paid $3.50 for a loaf": """(<payer>? (<paid> | handed over) | (<thing> | they) charged (me | us))
        (<price> | <goods>) <where>* (for <far> <where>*)?""",
    "we bought a hat for $9": """<payer>? (?! had MONEY | had a MONEY (bill | note))
        (<bought> | <visited> | picked up | filled)
        ((<thing> | in) <where>* for <price> | (home | for)? <goods>) <where>*""",
    "3 smoothies for $12 each": "(<who>? <bought> | <name> for)? NUMBER <name>? (for | at) MONEY <each>",
    "3 nights at $90 a night": """(<who>? (<bought> | stayed) <thing>? for?)? (NUMBER WORD | MEASURE)
        at MONEY (a | an | per | '/') WORD""",
    "we ended the day with a $30 pizza": "<who>? (ended | finished | started) <thing>? with <goods> <where>*",
    "after 9 miles we paid $12": """after <far> <where>* <who>
        (<paid> <price> | (<bought> | stopped for) <goods>) <where>*""",
    "the museum cost $32": """(<thing> <where>* (for <far>)? | <the>? LENGTH (round trip | <name>)? <where>*
        | <who>? (<bought> | went to) <thing> that | it | that)?
        (<cost> | came to | ran (me | us) | set (me | us) back) (me | us)?
        <price> <where>* (for <far>)? <tip>?""",
    "we drove 12 miles each way": """<who>? (<went> | made it | came home | PAST) (it | them | <thing>)?
        <where>* <far> <tail> | <who>? <went> <about>? SIZE <tail>""",
    "we swam 30 lengths of the 50 m pool": "<who>? <went> NUMBER (laps | lengths) of <the> <distance> <name>",
    "the bus took us 9 km": """(<the> <name> <where>* (<went> | PAST (?! LENGTH $)) | <who>? took <thing>
        | <thing> <where>* (took | brought | drove | ran | PAST) (me | us)) <far> <tail>""",
    "it was a 4 mile drive": """(it was | <thing> <where>* was (?! <about>? LENGTH $)
        | (<the> WORD? (ride | drive | walk | hike | run | flight | trip | leg) | <name> to <name>)
        <where>* was) <far> <tail>""",
    "we went to the zoo": """<who>? (went | drove | walked | got | took | <visited>) <thing>?
        (to | at | for) <thing> <tail>""",
    "it was 2 miles away and cost $32": "(<thing> | it)? was <about>? LENGTH away and cost <price>",
    "a 2 mile path took us to the lake": "<far> (took | brought) (me | us) <tail>",
    "gas was $3.29 a gallon and the fill-up came to $52": """<name> was MONEY (a | per | '/')
        (gallon | gal | litre | liter) and <thing> (came to | cost | was) MONEY""",
    "they refunded $20": "(they | <thing>)? (refund | refunded) (me | us | ':')? MONEY",
    "I added a 15% tip": "<tip> | PERCENT tip",
}
_LISTING = {
    "taxi: $12": """(<thing> <where>* (':' | '-' | '=' | ',' | for) | <item> <where>*) <price> (each way)?
        <where>* (for <far>)? | <thing> <where>* '(' <price> ')'""",
    "$12 for the taxi": """<price> (each way | <name>)? <where>* (for <far> <where>*)?
        | <about>? <goods> <where>*""",
    "museum $12 lunch $9": "(<item> (MONEY | LENGTH) | <went> LENGTH){2,6}",
    "tickets 3 x $13": "<name>? ':'? (NUMBER x (<name> at)? MONEY | MONEY x NUMBER) <name>?",
    "4 km to the lake": """(<thing> NUMBER? <where>* (':' | '-' | ',')? | <onward>)? <far> <tail>
        | SIZE (walk | swim | run) <tail>""",
    "total: $90": "<total> ':'? <amount> | so? <amount> (in? <total> | in all)",
}
_NOT_SPENDING = {
    "we skipped the $40 tour": "<who>? skipped <the> MONEY <name>",
    "a taxi would have cost $48": "<thing> would have (cost | been) <price>",
    "our budget was $100": "<the> budget (for <thing>)? was <price>",
    "we got boots for $75 instead of $160": """(<who>? <bought> <thing> for <price>)?
        (instead of | marked? down from) MONEY""",
}
_TITLE = "(<thing> | <where>) NUMBER? <where>* | <total> these"
_SCENE = """(WORD | NUMBER | MEASURE | <the> | <we> | <at> | <onward> | <visited> | <went> | <bought> | <then>
    | spent | was | were | it | so | all | off | left | this | made | saw)+"""
_TOTALS = {
    "what did we spend?": """(what | how much) (did | have | has | does) <filler>*
        (spend | spent | cost | pay | paid | come to | add up to)""",
    "how far did we go?": """how (far | many (miles | km | kilometres | kilometers)) (did | have) <we>
        (go | gone | get | drive | driven | walk | travel | traveled | travelled | cover | ride)""",
    "how much?": "how (much | far) (was | is)?",
    "what's the total?": """(what's | whats | what (is | was | are | were)) <filler>{0,3}
        (<total> | damage | distance | mileage | come to | net cost)""",
    "add it up": """(add | tot | sum | total | tally) <filler>* up
        | (add | total | tally | sum) (it | that | this | these | those | them) | (total | tally) <the>""",
    "totals, please": """(give me | tell me | calculate | work out | i need)? (the | my | our)?
        (grand | running)? (total | totals | sum)
        | (give me | tell me | calculate | work out) (the | my | our)
        (spend | spending | expenses | costs)""",
}
_RECAPS = {
    "write a short recap": """((write | give) (me | us)?)? <the>? (short | brief | quick | little)?
        (recap | summary | journal entry) (it | this | of (it | the day | the trip))?""",
    "write it up": "write (it | this) up | write up <the> (day | trip)",
}
_POLITE = "(hi | hey | ok | okay | so | also | just | please | (can | could | would) you)*"
EXAMPLES = (*_TELLING, *_LISTING, *_NOT_SPENDING, *_TOTALS, *_RECAPS)


def _clause(*forms: str) -> Pattern:
    return Pattern(f"<opener>? ({' | '.join(forms)})", _PARTS)


TOLD = _clause(*_TELLING.values())
LISTED = _clause(*_LISTING.values())
NOT_SPENT = _clause(*_NOT_SPENDING.values())
TITLE = _clause(_TITLE)
SCENE = _clause(_SCENE)
ITEM = Pattern("<item> ':'? MONEY | (a | an) MONEY <name>", _PARTS)
COMPANY = Pattern("with (WORD | me | us)")
OPENER = Pattern("<opener>", _PARTS)
ASIDE = Pattern("hi | hey | please | thanks | thank you | MEASURE+ | so? no (mileage | driving)", _PARTS)
ASKS_TOTALS = Pattern(f"{_POLITE} ({' | '.join(_TOTALS.values())}) <filler>*", _PARTS)
ASKS_RECAP = Pattern(f"{_POLITE} ({' | '.join(_RECAPS.values())}) (for <the> WORD)? please?", _PARTS)
ASKS_MORE = Pattern("(the | my | our)? (distance | mileage | miles | spend | costs) <filler>*", _PARTS)
