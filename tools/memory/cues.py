"""The words of requests to memory. A pattern captures what is told as `words` or as `before`."""

LEAD = r"(?i)^(?:and|now|actually)\b,? "
VERB = r"(?:(?:always )?remember|memori[sz]e|(?:keep|bear) in mind|(?:don't|do not|never) forget|make a note)"
LASTING = r"(?:from now on|in (?:the )?future|going forward|for (?:the future|next time|later)|always)"
SHOW = (
    r"(?:tell me |show me |show |list )?(?:what|everything|all)(?: else)?(?: do| did| have| can)? "
    r"you(?:'ve| have| got)? (?:remember(?:ed)?(?: about (?:me|us))?|(?:know|saved|stored) about (?:me|us))"
    r"(?: so far| now)?|do you remember (?:anything(?: about me)?|me|what i told you)"
    r"|what (?:did i ask|have i asked|have i told) you to remember"
    r"|(?:show|list|what(?:'s| is| are)(?: in)?)(?: me)?(?: your| my| the)?(?: saved)?"
    r" (?:memory|memories|preferences)"
)
REMEMBER = (
    rf"(?:(?:i|we) [\w' ]+,? so )?{VERB}(?: {LASTING})?(?: this)?"
    r"(?:,? that |: ?|, | (?=(?:i|we|my|our|to)\b))(?P<words>.+?)"
    rf"|(?P<before>(?:i|we|my|our)\b.+?)[,.;]? (?:so |please )*remember"
    r"(?: that| this| it|(?<=please remember))"
)
PREFER = rf"{LASTING},? (?P<words>.+?)|(?P<before>.+?),? {LASTING}"
FORGET = (
    r"(?:forget|stop remembering)(?: about)? (?P<words>.+?)"
    r"|(?:clear|erase|wipe|delete) (?P<before>(?:your|my|all) memor(?:y|ies))"
)
ERASE = (
    r"(?:remove|delete|erase) (?P<words>.+?) from (?:your |my )?memory"
    r"|(?P<before>(?:i|we)\b.*\b(?:any ?more|no longer)\b.*?)[,.;]? (?:so |please )*forget (?:that|it)"
)
RUN_ON = r",? (?:and|so|then) (?=what\b|how\b|tell me)"
SPENDING = r"(?:i|we) (?:\w+ )?(?:paid|spent|bought|drove|walked|hiked|rode|flew|cycled|took)\b.*\d"
A_PAST_PRICE = r"\b(?:paid|spent|was|were|cost|came to) (?:actually )?[$€£¥]\d"
ABOUT_THE_TEXT = r"\b(?:translat|summari[sz]|proofread|re(?:writ|phras)|paraphras|grammar|who (?:said|wrote))"

# What a statement chooses.
PARTS = r",? (?:and|&|but) |; |, (?=(?:i|my|we|our)\b)"
UNWANTED = r",? (?:and )?(?:not|instead of|rather than|over) \w+(?: or \w+)?(?=$|,| and )"
ZONE = (
    r"(?:(?:my|our|the) )?(?:home )?time ?zone(?: is|:| =) (?P<words>.+)"
    r"|(?:(?:i|we)(?:'m|'re| am| are| live| work)? )?(?:in|on|use|to use)"
    r" (?P<before>.+ time(?: ?zone)?|\w+/\w+)"
)
USING = r"(?i)(?:'m|'re| am| are) using\b"
CHOOSING = {"use", "prefer", "pay", "think", "work", "currency", "units", "distances", "prices", "totals"}
CHOOSING |= {"show", "give", "answer", "want", "measure", "costs", "amounts", "system"}
_FILLER = """i i'd we my our me to is are in the as for with be should always only usually like home
    main default preferred local unit measurements temperatures weights money everything answers things all
    please of from now on going forward"""
FILLER = CHOOSING | set(_FILLER.split())
_METRIC = "metric si km kms kilometre kilometer metre meter kg kilo kilogram litre liter celsius centigrade"
_IMPERIAL = "imperial us mi mile feet foot inches yard ounce stone gallon fahrenheit"
SYSTEMS: dict[str, str] = dict.fromkeys(_METRIC.split(), "metric")
SYSTEMS |= dict.fromkeys(_IMPERIAL.split(), "imperial")
WEIGHTS = r"\b(?:ounces|stones?|weights?|feet|inches)\b"
MONEY = r"\b(?:currency|pay|prices|costs|money|totals|amounts)\b"
ALSO_WORDS = {"PHP", "ALL", "TOP", "CUP", "PEN", "GEL"}  # currencies only where money is spoken of
USUALLY_ONE = {"dollar", "pound", "yen", "lira", "rupee", "franc"}

# What is to be forgotten.
EVERYTHING = (
    r"(?:everything|all|it all)(?: (?:that )?(?:you (?:know|remember)|i told you))?(?: about (?:me|us))?"
    r"|(?:your|my|all)(?: my)? memor(?:y|ies)|what you (?:know|remember)(?: about me)?|me"
)
SETTING_NAMES = {
    "units": r"units?|preferences|settings",
    "home_currency": r"currency|preferences|settings",
    "time_zone": r"time ?zone|preferences|settings",
}
UNTELLING = "note said told longer anymore thing stuff one bit part"
