"""Where the bundled airport list is out of date, or uses a name that travellers do not."""

CLOSED = frozenset({"TXL", "SXF", "THF", "HEW"})

_FILED_ELSEWHERE = """venice VCE TSF, florence FLR, naples NAP, turin TRN, genoa GOA, seville SVQ,
    hanover HAJ, majorca PMI, mallorca PMI, malta MLA, crete HER CHQ, rhodes RHO, corfu CFU, marrakesh RAK,
    goa GOI GOX, delhi DEL, bombay BOM, calcutta CCU, saigon SGN, kiev KBP, maui OGG, hartford BDL,
    panama city PTY, saint petersburg LED PIE, johannesburg JNB"""
FILED_ELSEWHERE = {
    " ".join(filter(str.islower, entry.split())): list(filter(str.isupper, entry.split()))
    for entry in _FILED_ELSEWHERE.split(",")
}
