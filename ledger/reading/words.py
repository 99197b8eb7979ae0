"""The words that the reader knows. Any other word can only be the name of a thing or a place.

These lists are closed. A story that needs another word is not plain, and is the model's to read.
"""

_CLASSES = {
    "the": "a an the my our his her their some another",
    "we": "i we",
    "paid": "paid spent tipped",
    "bought": "bought purchased ordered booked rented hired had got ate drank grabbed shared took caught",
    "went": """drove walked hiked cycled biked rode ran jogged flew sailed paddled rowed swam skied pedaled
        pedalled ridden driven strolled wandered trekked travelled traveled covered went did""",
    "visited": "visited toured stopped stayed ended finished started headed",
    "cost": "cost was were totaled totalled",
    "about": "about around roughly approximately approx just only",
    "at": """to at in on for from of by with along across through into over near via round up down around past
        behind inside""",
    "then": "and then also plus later finally afterwards afterward first next today yesterday",
    "onward": "further farther more back home there out",
    "each": "each apiece",
    "not": """not no never didn't didnt don't dont wasn't weren't won't wouldn't couldn't can't isn't hadn't
        haven't nope nothing without""",
    "would": "would wouldve would've could might should will can i'll we'll it'll if unless gonna",
    "planned": """plan plans planned planning hope hoped hoping want wants wanted expect expected tomorrow
        budget budgeted allowance limit quote quotes quoted estimate estimated ask asked asking supposed
        intended allow allowed offered advertised listed usually normally originally""",
    "back": "refund refunded refunds reimbursed credited rebate cashback reversed coupon voucher discount",
    "total": "total totals subtotal altogether overall sum",
    "including": "including includes included incl",
    "sorry": "sorry correction actually wait typo edit mean oops",
    "order": """add calculate convert translate summarise summarize rewrite proofread shorten write make find
        send email text tell give show look check search remind remove delete change put get compare explain
        fix rephrase paraphrase reword condense save buy pay spend split export""",
    "outsider": "work company boss employer client insurance dad mom mum grandma grandpa parents",
}
_OTHERS = """me us it that this these those which where who what what's whats how when why he she they him
    them you your its it's that's is are am be been has have do does i'd we'd may so but or because as than
    though while after before until instead per every both all half twice double times same again away off
    less minus extra left remaining rest way ways direction free please x max maximum minimum average under
    almost nearly skipped saw came come costs deposit cancelled canceled returned lost sold received withdrew
    borrowed lent gave made making kept earned won found worth said says saved owe owes owed cheaper cheapest
    option options share portion part cut atm wallet withdrawal prize goal prices winnings value balance
    odometer salary income wage wages savings wide tall elevation altitude ascent descent climbed gain gained
    height above below radius range mile miles km kilometers kilometres meters metres feet adults children
    euros dollars pounds yen usd eur gbp"""
_ALSO_THINGS = {"work", "check", "text", "show", "company", "client", "insurance"}
_WEEKDAYS = "monday tuesday wednesday thursday friday saturday sunday mon tue tues wed thu thurs fri sat sun"
_NAMED = _CLASSES | {"weekday": _WEEKDAYS}

RESERVED = frozenset(" ".join([*_CLASSES.values(), _OTHERS]).split()) - _ALSO_THINGS
"""Words that cannot be part of a thing's name, as they change what an amount beside them means."""
RULES = {name: " | ".join(words.split()) for name, words in _NAMED.items()} | {
    "amount": "MONEY | LENGTH | SIZE",
    "distance": "LENGTH | SIZE",
}


def words_of(*classes: str) -> frozenset[str]:
    return frozenset(word for name in classes for word in _NAMED[name].split())
