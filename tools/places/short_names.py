"""What people call places, where the lists differ. The keys are folded: lower case, with no full stops."""

CITIES = {
    "nyc": "New York",
    "new york city": "New York",
    "la": "Los Angeles",
    "sf": "San Francisco",
    "dc": "Washington, DC",
    "washington dc": "Washington, DC",
    "vegas": "Las Vegas",
    "philly": "Philadelphia",
}

_STATES = """al alabama, ak alaska, az arizona, ar arkansas, ca california, co colorado, ct connecticut,
    de delaware, dc district of columbia, dc washington dc, fl florida, ga georgia, hi hawaii, id idaho,
    il illinois, in indiana, ia iowa, ks kansas, ky kentucky, la louisiana, me maine, md maryland,
    ma massachusetts, mi michigan, mn minnesota, ms mississippi, mo missouri, mount montana, ne nebraska,
    nv nevada, nh new hampshire, nj new jersey, nm new mexico, ny new york, nc north carolina,
    nd north dakota, oh ohio, ok oklahoma, or oregon, pa pennsylvania, ri rhode island, sc south carolina,
    sd south dakota, tn tennessee, tx texas, ut utah, vt vermont, va virginia, wa washington,
    wv west virginia, wi wisconsin, wy wyoming, ab alberta, bc british columbia, mb manitoba,
    nb new brunswick, nl newfoundland and labrador, ns nova scotia, on ontario, qc quebec, sk saskatchewan,
    nsw new south wales, qld queensland, vic victoria, wa western australia"""
_OTHERS = """usa us, america us, uk gb, britain gb, uae ae, holland nl, turkey tr, korea kr, nyc new york,
    sf san francisco, la los angeles"""
REGIONS = [tuple(entry.split(maxsplit=1)) for entry in f"{_STATES}, {_OTHERS}".split(",")]
"""(short, full). Montana is "mount", as that is what MT folds to."""

_ALSO_CITIES = {"new york", "washington", "washington dc", "district of columbia", "quebec", "victoria"}
STATES = {entry.split(maxsplit=1)[1] for entry in _STATES.split(",")} - _ALSO_CITIES


# Where the bundled airport list is out of date, or uses a name that travellers do not.
CLOSED = frozenset({"TXL", "SXF", "THF", "HEW"})

_FILED_ELSEWHERE = """venice VCE TSF, florence FLR, naples NAP, turin TRN, genoa GOA, seville SVQ,
    hanover HAJ, majorca PMI, mallorca PMI, malta MLA, crete HER CHQ, rhodes RHO, corfu CFU, marrakesh RAK,
    goa GOI GOX, delhi DEL, bombay BOM, calcutta CCU, saigon SGN, kiev KBP, maui OGG, hartford BDL,
    panama city PTY, saint petersburg LED PIE, johannesburg JNB"""
FILED_ELSEWHERE = {
    " ".join(filter(str.islower, entry.split())): list(filter(str.isupper, entry.split()))
    for entry in _FILED_ELSEWHERE.split(",")
}
