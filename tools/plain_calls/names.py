"""Whether some words of a question are the name of one place, and nothing more."""

import re

# Known without capitals or an "in" before them: "paris weather" is a question, "lovely weather" is not.
_WELL_KNOWN = """abu dhabi, accra, adelaide, albuquerque, amsterdam, anchorage, athens, atlanta, auckland,
    austin, bali, baltimore, bangalore, bangkok, barcelona, beijing, belfast, bergen, berlin, birmingham,
    bogota, boise, boston, boulder, brisbane, bristol, brooklyn, brussels, bucharest, budapest, buenos aires,
    cairo, calgary, cancun, cape town, cardiff, charlotte, chennai, chicago, cincinnati, cleveland,
    copenhagen, dallas, dc, delhi, denver, detroit, doha, dubai, dublin, edinburgh, florence, frankfurt,
    geneva, glasgow, hamburg, hanoi, havana, helsinki, hong kong, honolulu, houston, indianapolis, istanbul,
    jakarta, jerusalem, johannesburg, kansas city, karachi, kathmandu, krakow, kuala lumpur, kyiv, kyoto, la,
    lagos, las vegas, leeds, lima, lisbon, liverpool, london, los angeles, lyon, madrid, manchester, manila,
    marrakech, melbourne, memphis, mexico city, miami, milan, milwaukee, minneapolis, montreal, moscow,
    mumbai, munich, nairobi, naples, nashville, new delhi, new orleans, new york, new york city, nyc, orlando,
    osaka, oslo, ottawa, paris, perth, philadelphia, philly, phoenix, pittsburgh, portland, porto, prague,
    reykjavik, rio de janeiro, riyadh, rome, sacramento, salt lake city, san antonio, san diego,
    san francisco, san jose, santiago, sao paulo, seattle, seoul, seville, sf, shanghai, singapore, st louis,
    stockholm, sydney, taipei, tampa, tehran, tel aviv, tokyo, toronto, tucson, vancouver, vegas, venice,
    vienna, warsaw, washington, washington dc, wellington, zurich"""
WELL_KNOWN = frozenset(name.strip() for name in _WELL_KNOWN.split(","))

_NOT_IN_A_NAME = """a about again all also an and any anything anywhere are as at be because been but by can
    celsius compared could current currently degrees did do does during each else everywhere fahrenheit
    for from general had has have he her here him his home hotel how i if in inside into is it its just
    kelvin kilometers kilometres km like me metric miles more morning afternoon evening night my near next no
    not now office or our outside over please really right school she should so somewhere spring summer
    autumn winter than that their them then there these they this those to today tomorrow too typically us
    usually versus via vs was we were what when where which while who why will with without work would yes
    you your yours earth sun moon mars venus mercury jupiter saturn neptune uranus pluto space hell heaven
    january february march april may june july august september october november december christmas easter
    spanish french german italian english japanese chinese python json later earlier soon tonight yesterday
    noon midnight hourly daily weekly overnight until till since before after ago lately nonstop trip
    roundtrip total roughly approx approximately exactly lol rn atm"""
NOT_IN_A_NAME = frozenset(_NOT_IN_A_NAME.split()) - {"spring", "sun"}
_WITH_A_MONTH = r"(?i)\bcape may\b"
# Each is part of many names and, alone, is none. A map would still find a shop or a street for it.
_NO_NAME_ALONE = """town city village country downtown area beach park airport station mountains woods
    bed class church gym camp campus store start finish end mom mum dad mom's mum's dad's grandma
    grandma's trouble games"""
_ALSO_REGIONS = ("new york", "washington", "dc", "la")
_JOINERS = frozenset(
    ["of", "the", "on", "upon", "de", "del", "da", "do", "di", "la", "le", "am", "sur", "el"]
)
_NAME = re.compile(r"[^\W\d_](?:[^\W\d_]|[ ,.'-]){1,60}")
_STATE_CODE = re.compile(r"(?<=\w),? [A-Z]{2}$|, [a-z]{2}$")
MOST_WORDS = 6


def is_name(words: str, *, any_case: bool = False) -> bool:
    """Whether these words name a place. Unless `any_case`, an unfamiliar one needs its capitals."""
    if is_well_known(words):
        return True
    if words.lower().removeprefix("the ") in _NO_NAME_ALONE.split() or _is_list(words):
        return False
    parts = _STATE_CODE.sub("", re.sub(_WITH_A_MONTH, "Cape", words)).replace(",", " ").split()
    lower = [part.lower() for part in parts]
    if not _NAME.fullmatch(words) or len(parts) > MOST_WORDS or NOT_IN_A_NAME.intersection(lower):
        return False
    if lower[-1] in ("spring", "sun", *_JOINERS) and len([w for w in lower if w not in _JOINERS]) < 2:
        return False
    if words.islower():
        return is_well_known(words.split(",")[0]) or (any_case and len(parts) <= 3 and lower[0] != "the")
    return all(not part.islower() or part in (*_JOINERS, "airport", "station") for part in parts)


def _is_list(words: str) -> bool:
    """Such as "London, Paris", but not "Seattle, Washington"."""
    first, *others = (part.strip().lower() for part in words.split(","))
    return is_well_known(first) and any(is_well_known(each) and each not in _ALSO_REGIONS for each in others)


def is_well_known(words: str) -> bool:
    return words.lower().replace(".", "") in WELL_KNOWN
