"""The day, payer, shares and currency that the model gives an entry, each taken only if it is sound."""

import re
from collections.abc import Mapping, Sequence
from dataclasses import replace
from datetime import date
from decimal import Decimal
from typing import Any

from ...quantities.currencies import CODES
from ..entries import ME, Entry
from .request import Setting, has_shared_sign

LONGEST_NAME = 30
MOST_WEIGHT = 10**9


def with_details(
    entries: Mapping[int, Entry], details: Sequence[Mapping[str, Any]], text: str, setting: Setting
) -> list[Entry]:
    detailed = dict(entries)
    for detail in details:
        ids = detail.get("ids")
        for number in ids if isinstance(ids, list) else ():
            if type(number) is int and number in detailed:
                detailed[number] = _with_detail(detailed[number], detail, text, setting)
    return list(map(_with_payee, detailed.values()))


def _with_detail(entry: Entry, detail: Mapping[str, Any], text: str, setting: Setting) -> Entry:
    entry = replace(entry, day=_day(detail.get("day"), setting.today) or entry.day)
    if entry.kind != "money":
        return entry
    currency = str(detail.get("currency")).upper()
    return replace(
        entry,
        unit=currency if currency in CODES and has_shared_sign(entry) else entry.unit,
        payer=person_named(detail.get("payer"), text, setting) or entry.payer,
        shares=_shares(detail.get("shares"), text, setting) or entry.shares,
    )


def _with_payee(entry: Entry) -> Entry:
    """A repayment moves balances only if both of its ends are known."""
    if not entry.payee:
        return entry
    is_known = len(entry.shares) == 1 and entry.payer not in ("", entry.shares[0][0])
    return replace(entry, payee=entry.shares[0][0] if is_known else "", shares=())


def _day(given: object, today: date) -> str:
    try:
        day = date.fromisoformat(str(given))
    except ValueError:
        return ""
    return day.isoformat() if day <= today else ""


def person_named(given: object, text: str, setting: Setting) -> str:
    """Someone in the group, or a name that stands in the story."""
    name = given.strip() if isinstance(given, str) else ""
    if name.lower() in (ME, "i"):
        return ME
    if known := next((person for person in setting.group if person.lower() == name.lower()), ""):
        return known
    is_a_name = 0 < len(name) <= LONGEST_NAME and name[0].isalpha() and name.lower() not in ("we", "us")
    is_told = is_a_name and re.search(rf"(?i)(?<![a-z]){re.escape(name)}(?![a-z]{{2}})", text)
    return f"{name[0].upper()}{name[1:]}" if is_told else ""


def _shares(given: object, text: str, setting: Setting) -> tuple[tuple[str, str], ...]:
    """All or none, since to drop one share would change the others."""
    shares: dict[str, str] = {}
    for share in given if isinstance(given, list) else ():
        name, weight = (share.get("name"), share.get("weight")) if isinstance(share, dict) else ("", None)
        person = person_named(name, text, setting)
        if (
            not person
            or person in shares
            or not isinstance(weight, int | float)
            or not 0 <= weight < MOST_WEIGHT
        ):
            return ()
        if weight:
            shares[person] = f"{Decimal(str(float(weight))).normalize():f}"
    return tuple(shares.items())
