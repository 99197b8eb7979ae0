"""A claim: one amount of a story, with the words around it, while its part in the totals is settled."""

from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass
from decimal import Decimal
from heapq import nlargest

from ...quantities import Quantity
from ...quantities.unit_names import METRES
from .story import AMOUNTS, CLAUSE_ENDS, REACH, Sentence


@dataclass(slots=True, eq=False)
class Claim:
    sentence: Sentence
    at: int
    quantity: Quantity
    amount: Decimal
    before: str
    """The tokens of its own clause that come before it."""
    lead: str
    """The same, back to the amount before it or the start of its sentence."""
    after: str
    """The tokens that follow it, up to the next amount or the end of its sentence."""
    scale: Decimal = Decimal(0)
    """How many times the largest other amount of its pot it is; zero if there is no other."""
    peers: int = 0
    """How many other amounts its pot has."""
    others: int = 0
    """How many other prices the story has, in any currency."""
    times: Decimal = Decimal(1)
    counted: bool = True
    why: str = ""
    """The rule that left it out or changed it, if any did."""
    label: str = ""
    payer: str = ""

    @property
    def is_money(self) -> bool:
        return self.quantity.kind == "money"

    @property
    def pot(self) -> str:
        """What it adds up with: its currency, or every length."""
        return self.quantity.unit if self.is_money else "length"

    @property
    def size(self) -> Decimal:
        """Its total, in a form that compares across units of length."""
        return self.amount * self.times * (1 if self.is_money else METRES[self.quantity.unit])

    def leave_out(self, why: str) -> None:
        self.counted, self.why = False, why


def find_claims(sentences: Sequence[Sentence]) -> list[Claim]:
    claims = list(_claims(sentences))
    prices = sum(claim.is_money for claim in claims)
    for pot in by_pot(claim for claim in claims if claim.sentence.words[claim.at] != "SIZE").values():
        largest = nlargest(2, pot, key=lambda claim: claim.size)
        for claim in pot:
            claim.peers, claim.others = len(pot) - 1, prices - 1
            other = next((other.size for other in largest if other is not claim), 0)
            claim.scale = claim.size / other if other else Decimal(0)
    return claims


def by_pot(claims: Iterable[Claim]) -> dict[str, list[Claim]]:
    pots: dict[str, list[Claim]] = {}
    for claim in claims:
        pots.setdefault(claim.pot, []).append(claim)
    return pots


def _claims(sentences: Sequence[Sentence]) -> Iterator[Claim]:
    for sentence in sentences:
        places = [at for at in sentence.quantities if sentence.words[at] in AMOUNTS]
        limits = [-1, *places, len(sentence.words)]
        for previous, at, following in zip(limits, places, limits[2:], strict=False):
            quantity = sentence.quantities[at]
            yield Claim(
                sentence,
                at,
                quantity,
                quantity.value,
                before=sentence.tokens(_clause_start(sentence, at), at),
                lead=sentence.tokens(max(previous + 1, at - REACH), at),
                after=sentence.tokens(at + 1, min(following, at + REACH)),
            )


def _clause_start(sentence: Sentence, at: int) -> int:
    """A price in brackets belongs to the clause before them: "skipped the tour ($40)"."""
    start = at - (sentence.word(at - 1) == "(")
    while start > max(at - REACH, 0) and sentence.words[start - 1] not in CLAUSE_ENDS:
        start -= 1
    return start
