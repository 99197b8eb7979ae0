"""Whether one of a tool's figures stands in another's place."""

import re

from . import cues
from .claims import Claim
from .evidence import Evidence
from .roles import Fault
from .sources import role_of

_ANSWER = re.compile(r"\b(?:answer|result|product)(?: is|:) ?$")
_COMPARING = cues.DIFFERENCE - {"up", "over"}


def result_fault(claim: Claim, evidence: Evidence) -> Fault | None:
    """Catch a tool's low given as its high, one row's figure as another's, or an input as the answer."""
    if evidence.tallies or claim.is_listed or claim.clause.in_a_list or claim.clause.words & _COMPARING:
        return None
    if _is_of_another_row(claim, evidence):
        return Fault("belongs to another row")
    if evidence.computed.holds(claim.ranges):
        return None
    if evidence.computed.by_unit and _ANSWER.search(claim.lead):
        return Fault("is not the result")
    role, roles = role_of(cues.stems(claim.clause.before)[-4:]), evidence.roles
    if role not in roles or roles[role].holds(claim.ranges):
        return None
    others = [*roles.values()]
    if role == "total" and not claim.sentence.words & evidence.rows.keys():
        others += evidence.rows.values()
    return Fault(f"is not the {role}") if any(pool.holds(claim.ranges) for pool in others) else None


def _is_of_another_row(claim: Claim, evidence: Evidence) -> bool:
    rows, clause = evidence.rows, claim.clause
    subjects = [rows[word] for word in cues.stems(clause.before) if word in rows]
    if not subjects or (claim.kind == "number" and clause.after.strip(" .")):
        return False
    if any(rows[word].holds(claim.ranges) for word in clause.words if word in rows):
        return False
    # Only rows of one shape are alternatives. "Oslo now: …" is no rival of "Tuesday: …".
    shape = subjects[-1].by_unit.keys()
    return any(row.by_unit.keys() == shape and row.holds(claim.ranges) for row in rows.values())
