"""Judge a reply a sentence at a time: keep it, repair it or drop it."""

import re

from ..formatting import format_distance, format_money
from ..unit_names import METRES
from .amounts import Amount, converted, scale
from .claims import Claim, Sentence
from .cues import ABOVE, BELOW, FOREIGN
from .evidence import Evidence
from .markup import Layout, raw_span, unmarked
from .moments import moment_fault
from .results import result_fault
from .roles import Fault, kind_fault, ledger_fault, sum_fault
from .scope import is_calculated, needs_source
from .stream import Sentences
from .verdicts import Figure, Verdict
from .working import contradicts_the_last, is_restated, is_worked_out, shown_result

_MOST_REPAIRS = 2
_OPENING = re.compile(r"(?:[\r\n]\s*)?(?:[-*•>] |\d{1,3}\. )?")


class Checker:
    """Takes one reply in chunks of any size, and gives a verdict on each sentence as it ends."""

    def __init__(self, evidence: Evidence) -> None:
        self._evidence = evidence
        self._sentences = Sentences()
        self._layout = Layout()
        self._offset = 0
        self._opening = ""  # the line break and bullet of a dropped sentence, for the next one on its line

    def feed(self, chunk: str) -> list[Verdict]:
        return [self._verdict(sentence) for sentence in self._sentences.feed(chunk)]

    def finish(self) -> list[Verdict]:
        return [self._verdict(sentence) for sentence in self._sentences.finish()]

    def _verdict(self, original: str) -> Verdict:
        text, problem = (original, None) if self._layout.in_code else self._repaired(original)
        figures, shown = self._figures(original, self._offset), self._figures(text, 0)
        self._offset += len(original)
        self._layout = self._layout.after(original)
        if self._opening and text and original[0] not in "\r\n":
            text = self._opening + text.lstrip()
        opening = _OPENING.match(original)
        self._opening = "" if text else (opening and opening[0]) or self._opening
        return Verdict(text, original, problem, figures, shown, withheld=bool(problem) and not text)

    def _figures(self, text: str, offset: int) -> tuple[Figure, ...]:
        figures = []
        for claim in () if self._layout.in_code else Sentence(text, self._layout).claims:
            start, end = raw_span(text, claim.quantity.span)
            status = "wrong" if self._fault(claim) else "backed"
            figures.append(Figure(text[start:end], (offset + start, offset + end), status, ""))
        return tuple(figures)

    def _repaired(self, text: str) -> tuple[str, str | None]:
        """One slip is put right, with any conversion of it. A sentence with more is too muddled to keep."""
        if problem := self._wrong_moment(text):
            return "", problem
        for _ in range(_MOST_REPAIRS + 1):
            claims = Sentence(text, self._layout).claims
            faults = ((claim, fault) for claim in claims if (fault := self._fault(claim)))
            if not (first := next(faults, None)):
                return text, problem
            claim, fault = first
            is_first_slip = not problem or is_restated(claim)
            problem = problem or f"A figure {fault.reason}."
            if not is_first_slip or not fault.right or _is_swapped(claim, fault.right):
                break
            if not (right := _written_like(claim, fault.right)):
                break
            start, end = raw_span(text, claim.quantity.span)
            # Emphasis that opened or closed inside the wrong figure has its other half outside.
            text = text[:start] + right + "".join(re.findall(r"[*_`]", text[start:end])) + text[end:]
        return "", problem

    def _wrong_moment(self, text: str) -> str | None:
        evidence = self._evidence
        if evidence.tallies or not re.search(r"\d", text) or not any(evidence.result_moments):
            return None
        return moment_fault(unmarked(text), evidence.result_moments, evidence.moments)

    def _fault(self, claim: Claim) -> Fault | None:
        evidence = self._evidence
        if fault := kind_fault(claim, evidence) or sum_fault(claim, evidence):
            return fault
        if contradicts_the_last(claim):
            return Fault("contradicts the one before it")
        if shown := shown_result(claim):
            return _working_fault(claim, shown, evidence)
        if fault := ledger_fault(claim, evidence):
            return fault
        if evidence.ledger.holds(claim.ranges) or not needs_source(claim, evidence):
            return None
        if fault := result_fault(claim, evidence):
            return fault
        if evidence.everything.holds(claim.ranges) or is_worked_out(claim, evidence):
            return None
        return Fault("does not follow from the facts")


def _working_fault(claim: Claim, shown: Amount, evidence: Evidence) -> Fault | None:
    value, unit = shown
    if unit:
        is_right = claim.fits(value, unit) or _agree_when_rounded(claim)
        return None if is_right else Fault("is not a true conversion", shown)
    if claim.fits(value, unit) and (value < 0) == (claim.quantity.value < 0):
        return None
    # Right arithmetic on the wrong terms is no better, so only a sum that makes the total is repaired.
    total = next(((value, tally.unit) for tally in evidence.tallies.values() if value in tally.totals), None)
    return Fault("does not follow from the working", total)


def _agree_when_rounded(claim: Claim) -> bool:
    """In "9 miles (15 km)" both figures round the same distance."""
    previous = claim.neighbour(-1)
    first = previous and previous.ranges[0].to(claim.quantity.unit)
    return bool(first) and any(first.low <= own.high and own.low <= first.high for own in claim.ranges)


def _is_swapped(claim: Claim, right: Amount) -> bool:
    """If its right figure stands beside it for something else, that is a second slip."""
    others = [other.quantity for step in (-1, 1) if (other := claim.neighbour(step))]
    return not is_restated(claim) and any((other.value, other.unit) == right for other in others)


def _written_like(claim: Claim, right: Amount) -> str | None:
    """The right figure in the manner of the wrong one. A bound, "over $200", cannot be put right."""
    value, unit = right
    if BELOW.search(claim.lead) or ABOVE.search(claim.lead) or value < 0:
        return None
    if scale(unit).measure == "money":
        written = format_money(value, unit)
        written = written if ".0" in claim.written else written.removesuffix(".00")
    elif unit in METRES and claim.quantity.unit in METRES and not claim.sentence.words & FOREIGN:
        # "9.3 km" for 9.3 miles has the right number and the wrong unit.
        shown = unit if claim.quantity.value == value else claim.quantity.unit
        written = format_distance((converted(value, unit, "meter") or value), shown)
        written = written.replace(" ", "-").removesuffix("s") if re.search(r"\d-", claim.written) else written
    else:
        return None
    is_bare = claim.written.replace(",", "").replace(".", "").isdecimal()
    return re.sub(r"[^\d.,]", "", written) if is_bare else written


def check_reply(text: str, evidence: Evidence) -> list[Verdict]:
    """The verdicts on a whole reply."""
    checker = Checker(evidence)
    return checker.feed(text) + checker.finish()


def unsourced(text: str, evidence: Evidence) -> list[str]:
    """The figures in the answer to a calculation that no tool gave and the user did not state.

    Rounding and a change of unit are allowed. Arithmetic is not, even when it is right.
    """
    stream = Sentences()
    sentences = (Sentence(raw, Layout()) for raw in stream.feed(text) + stream.finish())
    claims = (claim for sentence in sentences for claim in sentence.claims)
    figures = [claim.written for claim in claims if is_calculated(claim) and not _is_given(claim, evidence)]
    return list(dict.fromkeys(figures))


def _is_given(claim: Claim, evidence: Evidence) -> bool:
    """A formula writes the given 5% as 0.05 or 1.05."""
    percents = evidence.everything.by_unit.get("percent", [])[:20] if claim.kind == "number" else []
    in_formula = any(claim.quantity.value in (each / 100, 1 + each / 100) for each in percents)
    return in_formula or evidence.everything.holds(claim.ranges)


def check_arguments(args: dict[str, object], evidence: Evidence) -> list[Figure]:
    """The wrong or unbacked figures in a tool call's arguments."""
    verdicts = (each for name, value in args.items() for each in check_reply(f"{name}: {value}", evidence))
    return [figure for verdict in verdicts for figure in verdict.figures if figure.status != "backed"]
