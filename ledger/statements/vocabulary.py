"""The words of headings and cells, as data. An underscore joins the words of a phrase."""

import re
import string
import unicodedata
from enum import Enum, auto
from functools import lru_cache


class Role(Enum):
    """What a column holds."""

    IGNORED = auto()
    DATE = auto()
    BALANCE = auto()
    PAID = auto()
    """What one member of a group paid."""
    OWED = auto()
    """One member's share."""
    FEE = auto()
    TAX = auto()
    REFUND = auto()
    RATE = auto()
    COUNT = auto()
    IN = auto()
    OUT = auto()
    TOTAL = auto()
    PART = auto()
    """One kind of cost, in a table with a column for each."""
    AMOUNT = auto()
    PRICE = auto()
    LENGTH = auto()
    UNKNOWN = auto()
    """Figures under a heading that says nothing known."""
    ACCOUNT = auto()
    CURRENCY = auto()
    UNIT = auto()
    PAYER = auto()
    SHARERS = auto()
    """The names of those who share the row."""
    VERIFIED = auto()
    SETTLES = auto()
    """Yes for a row that pays someone back."""
    MARKER = auto()
    """Says whether the row is money out or money in."""
    CATEGORY = auto()
    KIND = auto()
    LABEL = auto()
    TEXT = auto()


class Says(Enum):
    """What a cell of text says of its row."""

    TOTAL = auto()
    HAS_TOTAL = auto()
    BALANCE = auto()
    SUMMARY = auto()
    FAILED = auto()
    UNDONE = auto()
    UNPAID = auto()
    REFUND = auto()
    RETURN = auto()
    """A refund if it is money in, and otherwise a ticket."""
    INCOME = auto()
    RECEIVED = auto()
    """Never money out."""
    MOVED = auto()
    """If it is money in, it is no refund."""
    SPENT = auto()
    CARD_REPAYMENT = auto()
    OWN_ACCOUNT = auto()
    SETTLES = auto()
    ON_FOOT = auto()

    __hash__ = object.__hash__  # Enum's own is slow, and a long file asks millions of times


_FOREIGN = """original orig local foreign target originalbetrag fremdwahrung originalwahrung puvodni origine
    oorspr instructed"""
# The first role with a word in the heading wins.
OVER_FIGURES = {
    Role.PAID: "paid_by paye_par bezahlt_von pagado_por",
    Role.OWED: "impacted_to paid_for owed_by impacte_a",
    Role.DATE: "date datum fecha",
    Role.IGNORED: f"""{_FOREIGN} id no nr # number ref reference code check cheque time budget budgeted
        planned estimate estimated quote quoted odometer odo elevation elev altitude ascent descent climb gain
        height pace speed mpg % percent cumulative running_total remaining year zip phone exchange conversion
        fx kurs koers gallons gal liters litres hours steps people share reimbursed reimbursable owed limit
        points per_person list_price symbol numero nummer konto kontonummer iban""",
    Role.BALANCE: "balance bal saldo solde kontostand zustatek egyenleg остаток 残_高 余_额",
    Role.FEE: "fee fees commission gebuhr gebuhren frais comision poplatek",
    Role.TAX: "tax taxes vat gst hst mwst tva iva btw tip tips gratuity shipping",
    Role.REFUND: "refund refunds refunded discount",
    Role.RATE: "rate each per unit_price unit_cost",
    Role.COUNT: "qty quantity count nights units menge anzahl",
    Role.IN: """credit credits deposit deposits inflow income received paid_in money_in cash_in haben
        eingang gutschrift einnahmen bij credito abono abonos ingreso ingresos entrate accrediti inn
        приход 入_金 收_入""",
    Role.OUT: """debit debits debet withdrawal withdrawals outflow expense expenses paid_out money_out
        cash_out amount_out charges soll ausgang belastung lastschrift ausgaben af debito cargo cargos
        gasto gastos uscite addebiti ut расход 出_金 支_出""",
    Role.TOTAL: "total totals sum gross gesamt summe brutto totale totaal",
    Role.PART: """hotel lodging accommodation room food meals breakfast lunch dinner drinks groceries
        transport transportation travel airfare flights taxi fuel gas petrol parking tolls activities
        entertainment shopping misc other""",
    Role.AMOUNT: """amount amt cost costs spent spend spending paid payment payments charge value money
        subtotal net actual fare betrag buchungsbetrag umsatz kosten montant cout importe monto coste
        costo importo valor bedrag belopp beløp beløb summa maara kwota castka osszeg osszege suma tutar
        сумма 金_額 金_额""",
    Role.PRICE: "price preis prix precio prezzo prijs",
    Role.LENGTH: "distance dist mileage driven walked strecke",
}
OVER_TEXT = {
    Role.IGNORED: f"{_FOREIGN} fee method paid_with card payer_name balance address email iban id",
    Role.ACCOUNT: "account",
    Role.SETTLES: "is_reimbursement is_payment",
    Role.PAYER: "paid_by payer who_paid paye_par bezahlt_von pagado_por",
    Role.SHARERS: """shares split_between split_among shared_by shared_between split_with shared_with
        participants""",
    Role.VERIFIED: "verified",
    Role.CURRENCY: "currency ccy cur curr wahrung waehrung devise moneda munt",
    Role.UNIT: "unit",
    Role.CATEGORY: "category kategorie categorie categoria",
    Role.KIND: "type status state typ tipo",
    Role.LABEL: """merchant payee description name item title what details narrative counterparty empfanger
        beguenstigter beschreibung libelle naam omschrijving concepto descripcion""",
}
EVERYONE = frozenset(["all", "both", "everyone", "everybody", "equal", "equally", "shared", "split", "us"])
WAYS_TO_PAY = frozenset(["cash", "card", "credit card", "debit card", "visa", "mastercard", "amex", "paypal"])
INCLUSIVE = re.compile(r"(?i)\b(?:incl?|including|inkl|with)\b.*")
EXCLUSIVE = re.compile(r"(?i)\b(?:excl?|excluding|exkl|before|after|without)\b.*")

# Each pair is a column's word for money out, and its word for money in.
_PAIRS = """debit/credit dr/cr db/cr d/c dbit/crdt s/h soll/haben af/bij out/in outflow/inflow expense/income
    expenses/income withdrawal/deposit debet/credit ausgang/eingang ausgabe/einnahme gasto/ingreso
    支出/收入"""
MARKERS: list[dict[str, int]] = [dict(zip(pair.split("/"), (1, -1), strict=True)) for pair in _PAIRS.split()]

_TOTALS = "total totals subtotal sub_total sum summe gesamt totale totaal"
_WHOLE_CELL = {
    Says.BALANCE: "balance saldo kontostand solde",
    Says.SUMMARY: "average avg mean budget remaining",
    Says.FAILED: """reverted declined failed cancelled canceled denied rejected void voided reversed storniert
        abgelehnt general_authorization""",
    Says.UNDONE: "refunded",
    Says.INCOME: "income deposit",
    Says.SPENT: "sale debit",
    Says.OWN_ACCOUNT: "exchange neutral",
    Says.SETTLES: """payment settlement reimbursement repayment transfer money_transfer balance pago paiement
        zahlung settle_all_balances""",
}
_WITHIN_CELL = {
    Says.HAS_TOTAL: _TOTALS,
    Says.BALANCE: """opening_balance closing_balance beginning_balance ending_balance starting_balance
        previous_balance total_balance balance_due amount_due brought_forward carried_forward less_cash
        less_advance saldo_anterior saldo_inicial saldo_final anfangssaldo endsaldo""",
    Says.UNPAID: "cancelled canceled void voided declined quoted planned skipped unpaid not_paid didn_t",
    Says.REFUND: """refund refunded returned reversal rebate cashback discount coupon chargeback
        erstattung ruckerstattung storno remboursement reembolso devolucion estorno rimborso
        terugbetaling 退_款 退_货""",
    Says.RETURN: "return",
    Says.INCOME: "salary wages payroll paycheck dividend gehalt lohn salaire salaris nomina",
    Says.RECEIVED: """thank_you payment_received direct_deposit interest_earned payments_and_credits
        pagamento_recebido gutschrift""",
    Says.MOVED: """payment pymt autopay transfer deposit top_up topup interest tax_refund tax_ref
        uberweisung virement transferencia pagamento 还_款""",
    Says.SPENT: "purchase withdrawal pos atm direct_debit lastschrift",
    Says.CARD_REPAYMENT: "credit_card_payment card_repayment credit_crd kreditkartenabrechnung",
    Says.OWN_ACCOUNT: "to_savings pot_transfer currency_conversion internal_transfer standard_transfer",
    Says.ON_FOOT: "walk walked hike hiked run ran stroll bike cycle cycled",
}
_A_TOTAL = "|".join(_TOTALS.replace("_", ".").split())
_ONLY_TOTAL = re.compile(rf"(?:\w+ )?(?:{_A_TOTAL})(?: (?:for .*|spent|costs?|expenses|amount))?")
_NOT_LETTERS = string.punctuation.replace("#", "").replace("%", "") + string.digits
_SPACED = str.maketrans(_NOT_LETTERS, " " * len(_NOT_LETTERS)) | dict.fromkeys(range(0x300, 0x370))


def words_of(text: str) -> list[str]:
    """In lower case, without accents, digits or punctuation."""
    if not text.isascii():  # Chinese and Japanese have no spaces, so each sign is a word
        text = re.sub("[\\u4e00-\\u9fff]", r" \g<0> ", unicodedata.normalize("NFKD", text))
    return text.lower().translate(_SPACED).split()


def role_of(heading: str, vocabulary: dict[Role, str]) -> Role | None:
    spaced = re.sub(r"(?<=[a-z])(?=[A-Z][a-z])|(?=[#%$€£¥])|(?<=[#%$€£¥])", " ", heading)
    phrases = _phrases(words_of(spaced))
    return next((role for role, known in vocabulary.items() if not phrases.isdisjoint(known.split())), None)


@lru_cache(maxsize=4096)
def said_by(cell: str) -> frozenset[Says]:
    words = words_of(cell)
    if _FIRST_WORDS.isdisjoint(words):
        return frozenset()
    phrases, whole = _phrases(words), "_".join(words)
    said = {says for says, known in _WITHIN.items() if not phrases.isdisjoint(known)}
    said |= {says for says, known in _WHOLE.items() if whole in known}
    is_total = Says.HAS_TOTAL in said and _ONLY_TOTAL.fullmatch(" ".join(words))
    return frozenset(said | {Says.TOTAL} if is_total else said)


def _phrases(words: list[str]) -> set[str]:
    return {"_".join(words[at : at + length]) for at in range(len(words)) for length in (1, 2, 3)}


_WHOLE, _WITHIN = ({says: set(each[says].split()) for says in each} for each in (_WHOLE_CELL, _WITHIN_CELL))
_FIRST_WORDS = {phrase.partition("_")[0] for each in (*_WHOLE.values(), *_WITHIN.values()) for phrase in each}
