"""The words that tell what a figure in a reply stands for."""

import re

_WORD = re.compile(r"[^\W\d_]+")


def stems(text: str) -> list[str]:
    """The text's words in lower case, with no plural -s."""
    return [word[:-1] if len(word) > 3 and word[-1] == "s" else word for word in _WORD.findall(text.lower())]


def _words(text: str) -> frozenset[str]:
    return frozenset(stems(text))


# How exact a figure claims to be. Each stands just before it.
ABOUT = re.compile(
    r"(?:[~≈]|\b(?:about|around|roughly|approx\w*\.?|nearly|almost|close to|near|some|circa|ca\.|call it|say"
    r"|round(?:ed|s|ing)?(?: \w+){0,2}|a good|barely|like|etwa|rund|ungefähr|environ|unos|unas|casi"
    r"|cerca de|aprox\w*\.?|около|примерно)|約|约) ?(?:an? )?$"
)
ABOUT_AFTER = re.compile(r"[ -]?(?:ish|or so|odd|or thereabouts)\b|,? (?:give or take|more or less)")
BELOW = re.compile(r"(?:<|\b(?:under|less than|fewer than|below|shy of|short of|within|not quite)) ?$")
ABOVE = re.compile(r"(?:\w >|\b(?:over|more than|above|at least|upwards of|north of|past|exceed\w*)) ?$")
BARELY = re.compile(r"(?:just|little|bit|slightly|touch|hair|shade) \w+ (?:\w+ )?$")
FALLING_SHORT = re.compile(r"\b(?:nearly|almost) $")
NEGATIVE = re.compile(r"\b(?:minus|negative) ?$")

# The role of a figure in a ledger.
TOTAL = _words(
    """total totaled totalled totaling totalling altogether overall combined totale insgesamt gesamt totalt
    totaal"""
)
TOTAL_PHRASE = re.compile(
    r"\b(?:in all|all in|all told|all up|all for|everything|whole|entire|grand total)\b"
)
WHOLE = _words("day trip outing adventure journey excursion weekend holiday vacation getaway tour itinerary")
# Spanish, French, German, Italian and Portuguese: how "you spent" and "today we drove" are said.
_FOREIGN_SPENDING = _words(
    """gastaste gastado gasté gastamos pagaste recorriste dépensé parcouru ausgegeben gefahren bezahlt speso
    percorso gastou percorreu"""
)
FOREIGN = _FOREIGN_SPENDING | _words(
    "en hoy hemos tu vous avez nous avons du hast wir haben ich habe bist heute hai oggi você hoje"
)
SPENDING = _FOREIGN_SPENDING | _words(
    """spent spend spending cost costing paid came come ran set damage tab expense bill price drove driven
    drive driving covered covering cover traveled travelled traveling travelling logged logging clocked
    racked distance mileage walked rode travel added add kept keep stayed went wallet odometer lighter
    pocket dropped shelled forked"""
)
PLAIN = (
    TOTAL
    | WHOLE
    | SPENDING
    | FOREIGN
    | _words(
        """a an the of to for in on at up out back all and is was were be been it its s ve d you your i my
        we our me us that this so what here have has had only just mere exactly about around roughly
        approximately nearly almost some under over less than grand whole entire full final told
        everything today road car behind wheel money amount sum tidy cool modest great good nice fun
        lovely busy wow well very reasonable mile mi km kilometer kilometre usd eur gbp journal recap
        summary value result measure figure stat metric tally bottom line ground"""
    )
)
PART = _words(
    """first second third last next then another more after afterward before until by between from leg stop
    hop stretch longest shortest biggest smallest largest priciest cheapest most least alone each per
    apiece average subtotal running cumulative far morning afternoon evening night monday tuesday
    wednesday thursday friday saturday sunday yesterday without excluding except minus beside rest
    remaining other half if would could budget budgeted planned expected quoted said stated wrote
    mentioned saved not instead there else"""
)
NOT_SPENT = _words("left leftover spare remaining saved saving refund refunded discount change budget")
EXTREMES = dict.fromkeys(_words("longest biggest largest priciest costliest"), max)
EXTREMES |= dict.fromkeys(_words("shortest smallest cheapest"), min)
SEVERAL = _words("both two three four five together combined between plus pair all from through rest other")
NO_NAME = PLAIN | PART | _words("ticket admission entry entrance fee fare with we visit city")

_CATEGORIES = {
    "food": _words(
        """food meal breakfast brunch lunch dinner supper snack drink coffee pizza burger sandwich taco
        beer wine restaurant cafe groceries dining eating dish pie dessert noodle ramen sushi steak"""
    ),
    "lodging": _words("lodging accommodation hotel hostel motel airbnb campsite room"),
    "transport": _words(
        """transport transportation transit taxi cab uber bus train metro subway ferry flight fuel gas
        petrol toll parking"""
    ),
    "shopping": _words("shopping souvenir gift merch merchandise postcard"),
    "tips": _words("tip tipped gratuity"),
    "sights": _words(
        """ticket admission entry attraction activity activities sight sightseeing entertainment museum
        gallery aquarium zoo game show concert culture art sport"""
    ),
}


# Other names for what an entry's label says.
_SYNONYMS = (
    "game ballgame baseball football hockey ballpark stadium",
    "taxi cab",
    "fuel gas petrol",
    "hotel motel",
    "metro subway",
    "cinema movie film",
)
ALIASES = {word: group for group in map(_words, _SYNONYMS) for word in group}


def categories(words: frozenset[str]) -> list[str]:
    return [name for name, members in _CATEGORIES.items() if words & members]


# What a figure may have been worked out by.
DIFFERENCE = _words(
    """than separate separated beat edged compared versus difference differ gap more less extra cheaper
    pricier dearer longer shorter farther further warmer cooler colder hotter higher lower left leave
    leaving remaining rest without excluding except minus beside aside apart save saved saving under
    over short spare change up down rise rose fell fall drop dropped increase decrease gain gained lost
    swing range spread above below behind ahead interest off"""
)
SHARE = _words("each per apiece head split splitting share shared average averaged averaging mean half way")
MULTIPLES = {"twice": 2, "double": 2, "doubled": 2, "round": 2, "return": 2, "both": 2, "triple": 3}

# General knowledge, as against what the user did or a tool found.
FIGURE_OF_SPEECH = re.compile(r"(?i)(?:an?|one|another|(?:a )?[mb]illion|a thousand)[ -][a-z]+")
COMPARISON = _words(
    """marathon typical typically usually generally normally normal recommended recommend boil boiling
    freeze freezing reference comparison context equator everest standard rule π pi"""
)
DESCRIPTION = _words(
    """tall high height deep depth wide long length stand rise tower stretche span run extend sit lie hold
    house measure weigh built build opened founded elevation altitude above shoreline coastline
    lakefront wall fence world largest tallest famous grow reach can foot ft thick diameter seat
    capacity known"""
)
ROUTE = _words("leg hop route from to away between")
HISTORY = _words("built build founded opened")
PERSONAL = TOTAL | _words(
    "you your i my we our spent paid drove driven covered traveled travelled walked today"
)

# A tool's figures that are easily taken for each other, by the word before them or in their key.
ROLES = {word: word for word in _words("high low total subtotal tip tax humidity gust median average")}
ROLES |= {
    "max": "high",
    "maximum": "high",
    "highest": "high",
    "min": "low",
    "minimum": "low",
    "lowest": "low",
}
ROLES |= {"mean": "average", "avg": "average"}

RESULT = re.compile(
    r"(?:[=≈]|\b(?:equals?|(?:answer|result|total|sum|product|cost|distance|spent)(?: is| was| of)?:?"
    r"|c[oa]mes? (?:out )?to|you get|gives(?: you)?)) ?(?:about |approximately |roughly |exactly |~)?$"
)
ENGLISH = _words("the and you your with that this it its from were they which there about since what")
