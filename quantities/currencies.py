"""The symbols, codes and names of currencies, and which one a shared name such as "peso" means."""

import re
from decimal import Decimal
from functools import cache

from .unit_names import Unit

_ISO_CODES = """AED AFN ALL AMD ANG AOA ARS AUD AWG AZN BAM BBD BDT BGN BHD BIF BMD BND BOB BRL BSD BTN BWP
    BYN BZD CAD CDF CHF CLP CNY COP CRC CUP CVE CZK DJF DKK DOP DZD EGP ERN ETB EUR FJD FKP GBP GEL GHS GIP
    GMD GNF GTQ GYD HKD HNL HTG HUF IDR ILS INR IQD IRR ISK JMD JOD JPY KES KGS KHR KMF KPW KRW KWD KYD KZT
    LAK LBP LKR LRD LSL LYD MAD MDL MGA MKD MMK MNT MOP MRU MUR MVR MWK MXN MYR MZN NAD NGN NIO NOK NPR NZD
    OMR PAB PEN PGK PHP PKR PLN PYG QAR RON RSD RUB RWF SAR SBD SCR SDG SEK SGD SHP SLE SOS SRD SSP STN SYP
    SZL THB TJS TMT TND TOP TRY TTD TWD TZS UAH UGX USD UYU UZS VES VND VUV WST XAF XCD XOF XPF YER ZAR ZMW
    ATS BEF BYR CYP DEM EEK ESP FIM FRF GRD HRK IEP ITL LTL LUF LVL MTL NLG PTE SKK VEF BTC ETH"""
CODES = frozenset(_ISO_CODES.split())
# Codes that are no English word, so they count in lower case too.
_LOWER_CASE_CODES = """usd eur gbp jpy cad aud nzd chf cny inr mxn brl sek nok dkk isk pln czk huf ron bgn
    thb vnd idr myr sgd hkd twd krw php zar aed ils uah egp clp ars lkr npr pkr kes ngn btc"""

# Written before or after the number. Those in capitals count only in capitals.
_SYMBOLS = {
    "dollar": "$",
    "yen": "¥",
    "krona": "kr",
    "rupee": "rs ₨",
    "franc": "Fr",
    "USD": "us$ u.s$ u.s.$ u$s $us 美元",
    "CAD": "c$ ca$ can$ cdn$ cdn",
    "AUD": "a$ au$ aus$",
    "NZD": "nz$",
    "HKD": "hk$",
    "SGD": "s$ sg$",
    "TWD": "nt$ ntd",
    "MXN": "mx$ mex$",
    "BRL": "r$",
    "DOP": "rd$",
    "JMD": "j$",
    "TTD": "tt$",
    "XCD": "ec$",
    "FJD": "fj$",
    "NAD": "n$",
    "COP": "col$",
    "ARS": "ar$",
    "EUR": "€ 欧元",
    "GBP": "£ ₤",
    "EGP": "e£",
    "JPY": "円 日元 jp¥",
    "CNY": "元 rmb cn¥",
    "KRW": "₩ 원",
    "INR": "₹",
    "RUB": "₽ руб р рублей рубля рубль",
    "UAH": "₴ грн",
    "BGN": "лв",
    "CZK": "kč",
    "PLN": "zł zl",
    "HUF": "Ft",
    "RON": "lei",
    "TRY": "₺ TL",
    "CHF": "sfr",
    "DKK": "dkr",
    "NOK": "nkr",
    "SEK": "skr",
    "ILS": "₪ nis",
    "THB": "฿ บาท",
    "VND": "₫ đ vnđ",
    "IDR": "rp",
    "MYR": "RM",
    "PHP": "₱",
    "NGN": "₦",
    "KES": "ksh",
    "AED": "dhs د.إ",
    "SAR": "ر.س",
    "IRR": "﷼ ریال",
    "PEN": "S/",
    "RSD": "дин",
    "KZT": "₸ тг",
    "CRC": "₡",
    "GEL": "₾",
    "LAK": "₭",
    "MNT": "₮",
    "PYG": "₲",
    "GHS": "₵ gh₵",
    "AZN": "₼",
    "AMD": "֏",
    "BDT": "৳",
    "KHR": "៛",
    "AFN": "؋",
    "BTC": "₿",
}

# Written after the number. Plurals in -s are implied.
_NAMES = """dollar:dollar,buck,dólar,dólares,dolares,dollari,доллара,долларов,ドル
    peso:peso rupee:rupee franc:franc krona:krona,kronor,krone,kroner,króna,krónur crown:crown
    dinar:dinar dirham:dirham riyal:riyal,rial shilling:shilling pound:pound lira:lira,lire EUR:euro
    GBP:quid,sterling JPY:yen CNY:yuan,renminbi,kuai KRW:won THB:baht VND:dong IDR:rupiah MYR:ringgit
    RUB:ruble,rouble UAH:hryvnia PLN:zloty,złoty,zlotych CZK:koruna,korun,koruny HUF:forint RON:leu
    BGN:lev,leva ILS:shekel ZAR:rand BRL:reais PEN:soles NGN:naira GHS:cedi BDT:taka KHR:riel
    LAK:kip MMK:kyat GEL:lari KZT:tenge MNT:tugrik AMD:dram AZN:manat ETB:birr BWP:pula
    GTQ:quetzal,quetzales CRC:colones BOB:boliviano
    PYG:guarani HNL:lempira NIO:cordoba VES:bolivar,bolivares BTN:ngultrum MVR:rufiyaa MOP:pataca ALL:lek
    MGA:ariary ZMW:kwacha HRK:kuna ESP:peseta NLG:guilder FIM:markka DEM:deutschmark PTE:escudo BTC:bitcoin"""
_FRACTIONS = {
    "cent cents ¢ c": ("cent", "0.01"),
    "dime dimes": ("dollar", "0.1"),
    "penny pennies": ("cent", "0.01"),
    "pence p": ("GBP", "0.01"),
    "paisa paise": ("rupee", "0.01"),
    "centavo centavos": ("peso", "0.01"),
    "centime centimes rappen": ("franc", "0.01"),
    "kopek kopeks kopeck kopecks": ("RUB", "0.01"),
    "eurocent eurocents": ("EUR", "0.01"),
    "satoshi satoshis": ("BTC", "1e-8"),
    "grand": ("dollar", "1000"),
}

# A name that several currencies share: its members, the usual one first, and the words that pick each.
_FAMILIES = {
    "dollar": "USD:us,u.s.,american CAD:canadian AUD:australian,aussie NZD:new_zealand,nz,kiwi SGD:singapore "
    "HKD:hong_kong,hk TWD:taiwan,new_taiwan",
    "peso": "MXN:mexican,mexico,oaxaca,cancun,tulum PHP:philippine,philippines,manila,cebu "
    "ARS:argentine,argentinian,argentina,buenos_aires CLP:chilean,chile COP:colombian,colombia,bogota "
    "DOP:dominican CUP:cuban,cuba,havana UYU:uruguayan,uruguay",
    "rupee": "INR:indian,india,delhi,mumbai NPR:nepalese,nepali,nepal,kathmandu PKR:pakistani,pakistan "
    "LKR:sri_lankan,sri_lanka,colombo MUR:mauritian,mauritius",
    "krona": "SEK:swedish,sweden,stockholm,kronor NOK:norwegian,norway,oslo,bergen "
    "DKK:danish,denmark,copenhagen ISK:icelandic,iceland,reykjavik,krónur",
    "crown": "CZK:czech,czechia,prague,brno SEK:swedish,sweden,stockholm NOK:norwegian,norway,oslo,bergen "
    "DKK:danish,denmark,copenhagen ISK:icelandic,iceland,reykjavik",
    "franc": "CHF:swiss,switzerland,zurich,geneva XOF:cfa,senegal RWF:rwandan,rwanda",
    "yen": "JPY:japanese,japan,tokyo,kyoto,osaka CNY:chinese,china,beijing,shanghai,yuan,rmb",
    "dinar": "JOD:jordanian,jordan KWD:kuwaiti,kuwait RSD:serbian,serbia,belgrade TND:tunisian,tunisia",
    "dirham": "AED:uae,emirati,dubai,abu_dhabi MAD:moroccan,morocco,marrakech,marrakesh,fez,fes,casablanca",
    "riyal": "SAR:saudi,riyadh QAR:qatari,qatar,doha OMR:omani,oman IRR:iranian,iran",
    "shilling": "KES:kenyan,kenya,nairobi TZS:tanzanian,tanzania,zanzibar UGX:ugandan,uganda",
    "pound": "GBP:british,uk EGP:egyptian",
    "lira": "TRY:turkish,turkey,istanbul",
}
FAMILIES = {
    family: {
        word.replace("_", " "): member[:3] for member in members.split() for word in member[4:].split(",")
    }
    for family, members in _FAMILIES.items()
}

SYMBOLS = (
    {symbol: Unit("money", name) for name, symbols in _SYMBOLS.items() for symbol in symbols.split()}
    | {code: Unit("money", code) for code in CODES}
    | {code: Unit("money", code.upper()) for code in _LOWER_CASE_CODES.split()}
    | {f"{code}$": Unit("money", code.upper()) for code in _LOWER_CASE_CODES.split()}
    | {f"M{code.upper()}": Unit("money", code.upper(), Decimal(10**6)) for code in _LOWER_CASE_CODES.split()}
)
NAMES = {
    word + plural: Unit("money", name)
    for name, words in (entry.split(":") for entry in _NAMES.split())
    for word in words.split(",")
    for plural in ("", "s")
} | {
    word: Unit("money", name, Decimal(scale))
    for words, (name, scale) in _FRACTIONS.items()
    for word in words.split()
}
NAMES |= {
    f"{place} {word}": Unit("money", code)
    for word, unit in NAMES.items()
    if unit.scale == 1
    for place, code in FAMILIES.get(unit.name, {}).items()
}
NAMES |= {
    "pounds sterling": NAMES["sterling"],
    "pound sterling": NAMES["sterling"],
    "euro cents": NAMES["eurocents"],
    "us cents": Unit("money", "USD", Decimal("0.01")),
}

WITHOUT_CENTS = frozenset({"JPY", "KRW", "VND", "CLP", "ISK", "PYG", "UGX", "RWF", "XAF", "XOF", "XPF"})
WITH_THREE_DECIMALS = frozenset({"BHD", "IQD", "JOD", "KWD", "LYD", "OMR", "TND"})
WRITTEN_AS_DOLLARS = frozenset({*FAMILIES["dollar"].values(), "MXN", "ARS", "CLP", "COP", "FJD", "JMD"})

_NATIONALITY = re.compile(r"(?:an|ese|ish|ch|[iy]|ss|ine|ic|que|lands?)$")


def full_name(words: str) -> Unit | None:
    """The currency with a full name such as "Fijian dollars", from the Unicode locale data."""
    *place, noun = words.split()
    if not place or not _NATIONALITY.search(place[-1]):
        return None
    if noun not in NAMES and noun.rstrip("s") not in ("mark", "real", "sol", "schilling", "som"):
        return None
    code = full_names().get(words.rstrip("s"))
    return Unit("money", code) if code else None if noun == "won" else NAMES.get(noun)


@cache
def full_names() -> dict[str, str]:
    from babel import Locale

    return {name.lower().rstrip("s"): code for code, name in Locale("en").currencies.items()}


def pointed_to(family: str, text: str) -> set[str]:
    """The members of a family that the text names, by code or by place."""
    members = FAMILIES[family]
    pattern = rf"\b(?:{'|'.join([*members, *members.values()])})\b"
    return {members.get(word) or word.upper() for word in re.findall(pattern.lower(), text.lower())}


def usual_member(family: str, home: str = "") -> str:
    """The `home` currency if it has this name, or else the commonest one that does."""
    members = FAMILIES[family].values()
    return home if home in members else next(iter(members))
