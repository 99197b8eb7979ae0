"""Arithmetic in symbols or words: "38237 x 42", "add 5 and 7, then halve it"."""

import re
from functools import reduce

from ..amounts import calculate
from ..facts import Fact
from .money import CURRENCY, mark_money
from .wording import Message, pattern

_N = r"-?\d+(?:\.\d+)?(?:e[-+]?\d+)?"
_TERM = rf"(?:{_N}%?|\([^()]+\))"
_LIST = rf"{_N}(?:(?:,? and |, | & | ){_N})+"
_ASK = (
    r"^(?:(?:(?:what|how much|how many)(?: number)? (?:do (?:you|i) get(?: if| when| for| from"
    r"| by)?(?: you| i)?"
    r"|is left(?= if| when| after| from| of)|is|are|does|do|would)|simplify|(?:when|after)(?: you| i)?"
    r"|calculate|calc|compute|evaluate|solve|work out|figure out|find|do|give me|i need|need|math"
    r"|(?:the )?(?:value|result|answer)(?: of| to| for)?|if (?:you|i)|take|start with|the)\b[ :]*)+"
)
_ANSWER = (
    r"(?:[ ,.]*(?:=|\b(?:equals?|is|makes?|gives?(?: you| me)?|leaves?|be|comes? to|what(?: is (?:it"
    r"|that))?|how much"
    r"|what do (?:you|i) get|as a decimal|in decimal)\b))+$"
)
_TAKE_FROM = r"\btake(?= \S+ (?:away )?from )"
_ORDINALS = {"second": 2, "third": 3, "fourth": 4, "fifth": 5, "sixth": 6, "seventh": 7, "eighth": 8}
_ORDINALS |= {"ninth": 9, "tenth": 10}
_LISTS = {"sum": "sum", "total": "sum", "add": "sum", "average": "mean", "mean": "mean", "avg": "mean"}
_LISTS |= {"median": "median", "gcd": "gcd", "gcf": "gcd", "lcm": "lcm"}
_LISTS |= {"greatest common divisor": "gcd", "greatest common factor": "gcd", "least common multiple": "lcm"}

# Applied in order. Those tied to ^ and $ would be unclear inside a longer expression.
_PHRASES = [
    (r"(?<!\S)(?!^\S+$)(\d+/\d+)(?!\S)", r"(\1)"),
    (r"\b(\d+(?:\.\d+)?)k\b", r"\1e3"),
    (
        rf"^(?:subtract |deduct |knock |away |taking (?:away )?)({_TERM})(?: away)? (?:from|off) ({_TERM})$",
        r"\2 - \1",
    ),
    (rf"^add ({_TERM}) to ({_TERM})$", r"\2 + \1"),
    (rf"^(?:multiply|times|product of) ({_TERM}) (?:by|and|with|times) ({_TERM})$", r"\1 * \2"),
    (rf"^(?:divide|share|quotient of) ({_TERM}) (?:by|and) ({_TERM})$", r"\1 / \2"),
    (rf"^(?:difference|gap) (?:between|of) ({_N}) and ({_N})$", r"abs(\1 - \2)"),
    (rf"^how many times (?:does|can) ({_N}) (?:go|fit) into ({_N})$", r"\2 / \1"),
    (rf"^remainder (?:of|when|from) ({_N}) (?:is )?(?:divided by|/|÷) ({_N})$", r"\1 mod \2"),
    (rf"^(?:double|twice) ({_TERM})$", r"2 * \1"),
    (rf"^square (?:of )?({_TERM})$", r"\1 squared"),
    (rf"^cube (?:of )?({_TERM})$", r"\1 cubed"),
    (r"^(?:raise|bring) ", ""),
    (r"^round ([\d.]+)(?= to)", r"\1 rounded"),
    (r"^(.+?),?(?: rounded)? to (\d+) (?:decimal places?|decimals?|places|dp)$", r"round(\1, \2)"),
    (r"^(.+?),? rounded to the nearest (?:whole number|integer)$", r"round(\1)"),
    (r"(?<![\w.])(-\d+(?:\.\d+)?)(?= (?:squared|cubed|raised|to the))", r"(\1)"),
    (rf"(?:the )?(?:square ?root|sq root|sqrt|root)(?<!cube root) (?:of )?({_TERM})", r"sqrt(\1)"),
    (rf"(?:the )?(?:cubed? root|cbrt) (?:of )?({_TERM})", r"cbrt(\1)"),
    (rf"(?:the )?(?:natural log(?:arithm)?|ln) (?:of )?({_TERM})", r"ln(\1)"),
    (r"(?:the )?factorial (?:of )?(\d+)\b|\b(\d+) factorial", r"\1\2!"),
    (r" (?:raised )?to (?:the )?power (?:of )?", "^"),
    (r" (?:raised )?to the (\d+)(?:st|nd|rd|th)?(?: power)?| raised to (\d+)", r"^\1\2"),
    *((rf" (?:raised )?to the {word}(?: power)?", f"^{power}") for word, power in _ORDINALS.items()),
    (r" squared\b", "^2"),
    (r" cubed\b", "^3"),
    (r"(?<![\d.])(0\.\d+|\(?\d+/\d+\)?|\d%) of ", r"\1 * "),
    (r"\b(?:times|lots of|multiplied (?:by|with))\b|(?<=[\d )%])x(?=[\d (.-])|[×·]", "*"),
    (r"\b(?:divided by|over)\b|÷", "/"),
    (r"\b(?:plus|added to)\b", "+"),
    (r"\b(?:minus|less|take away)\b|–", "-"),
    (r"\bmodulo\b", "mod"),
]
_STEPS = [
    (r"(?:add(?: on)?|plus|\+|increase(?: it| that)? by) ?(.+?)(?: (?:to|onto) (?:it|that))?", r"@ + \1"),
    (r"(?:subtract|take away|take off|minus|less|- ) ?(.+?)(?: (?:from|off) (?:it|that))?", r"@ - \1"),
    (r"(?:multipl(?:y|ied)(?: it| that)? by|times(?: it by| that by)?|[x*×]) ?(.+)", r"@ * \1"),
    (r"(?:divided?(?: it| that)? by|over|[/÷]) ?(.+)", r"@ / \1"),
    (r"split(?: it| that)?(?: between| among| by| into)? (\d+)(?: ways| people)?", r"@ / \1"),
    (r"double (?:it|that)|doubled?|twice that", "@ * 2"),
    (r"halve (?:it|that)|halved", "@ / 2"),
    (r"(0\.\d+|\d+/\d+|[\d.]+%)(?: of)? (?:it|that)", r"@ * \1"),
    (r"square (?:it|that)|squared", "@^2"),
    (r"(?:take )?(?:the )?(?:square root|sqrt)(?: of (?:it|that))?", "sqrt(@)"),
    (r"round(?:ed)?(?: it| that)? to (\d+) (?:decimal places?|decimals?|places|dp)", r"round(@, \1)"),
    (r"round (?:it|that)(?: to the nearest (?:whole number|integer))?", "round(@)"),
]
_THEN = (
    r"[,.;]? (?:and )?then,? (?:i |you )?|(?:[,.;] (?:and )?(?:all )?| all (?=divided|over|times|squared))"
    r"(?=[a-z])(?!and)| and (?=add|subtract|multiply|divide|double|halve|square|round|take)"
)
_EXPRESSION = (
    r"(?:[\d\s.()+*/^%!√²³π-]|(?<=\d)e(?=[-+\d])|\bpi\b|\bmod\b|, "
    r"|\b(?:sqrt|cbrt|ln|log10|log2|abs|round|floor|ceil|comb|factorial|sum|mean|median|gcd|lcm)\("
    r"|\blog\((?=[^()]+, ))+"
)
_OPERATION = r"[\d)%i] ?(?:[-+*/^!²³(]|mod|% ?\d)|[a-z\d]\(|√"
# Dates, telephone numbers, spans of years and sayings, which only look like sums.
_LOOKALIKE = (
    r"\d+([-/])\d+\1\d+|(?:\+?1[ -])?(?:\(\d{3}\) ?|\d{3}[ -])?\d{3}-\d{4}|\d{5}-\d{4}|\+\d[\d ()-]+"
    r"|(?:19|20)\d\d[-/]\d+|9/11|24/7|20/20|50[/-]50|7[/-]11|9-5|80/20|60/40|4 ?x ?4|2x4|10/10"
)


def answer_sum(message: Message) -> list[Fact] | None:
    words = pattern(_ASK).sub("", pattern(_TAKE_FROM).sub("subtract", message.words))
    words = pattern(_ANSWER).sub("", words)
    if _only_looks_like_one(words, message):
        return None
    marked = mark_money(words, message.home_currency)
    currencies = pattern(CURRENCY).findall(marked)
    first, *steps = pattern(_THEN).split(pattern(rf" {CURRENCY}").sub("", marked))
    expression = apply_steps(_expression(first), steps)
    if not expression or not pattern(_OPERATION).search(expression) or not _is_well_formed(expression):
        return None
    if len(set(currencies)) > 1 or (currencies and not _stays_money(marked, expression)):
        return None
    return [calculate(expression, currencies[0] if currencies else None)]


def apply_steps(expression: str | None, steps: list[str]) -> str | None:
    """Work each step, such as "divide that by 4", on all that came before it."""
    return reduce(lambda so_far, step: so_far and _apply_step(so_far, step), steps, expression)


def split_steps(words: str) -> list[str]:
    return pattern(_THEN).split(words)


def _apply_step(expression: str, step: str) -> str | None:
    step = pattern(r"\bthe (?:result|answer|total)\b").sub("that", step)
    for phrase, template in _STEPS:
        if found := pattern(phrase).fullmatch(step):
            operand = _expression(found[1]) if found.groups() else ""
            if operand is None or (operand and not pattern(_TERM).fullmatch(_bracketed(operand, "/"))):
                return None
            return template.replace(r"\1", _bracketed(operand, "/")).replace("@", _bracketed(expression))
    return None


def _bracketed(expression: str, only_for: str = "") -> str:
    is_simple = pattern(r"[\d.]+%?|\([^()]+\)").fullmatch(expression) or only_for not in expression
    return expression if is_simple else f"({expression})"


def _expression(words: str) -> str | None:
    listed = pattern(rf"({'|'.join(_LISTS)})(?: up| together)?(?: of| these| these numbers)?:? ({_LIST})")
    if found := listed.fullmatch(words.removesuffix(" together")):
        return f"{_LISTS[found[1]]}({', '.join(re.findall(_N, found[2]))})"
    if not pattern(r"\d").search(words):
        return None
    if pattern("[a-z/×·÷–]").search(words):
        for phrase, symbols in _PHRASES:
            words = pattern(phrase).sub(symbols, words)
    return words if pattern(_EXPRESSION).fullmatch(words) else None


def _only_looks_like_one(words: str, message: Message) -> bool:
    """With nothing asked, "8/10" and "3-1" are scores, and "5!" is a cheer."""
    is_bare = pattern(r"\d+[-/]\d+|\d+!+").fullmatch(message.written.strip())
    is_short = pattern(r"\d\d?[-/]\d\d?|\d+!+").fullmatch(words)
    is_told_to = pattern(r"calc|comp|eval|solve|=|decimal").search(message.words)
    return bool((is_bare and is_short) or (pattern(_LOOKALIKE).fullmatch(words) and not is_told_to))


def _is_well_formed(expression: str) -> bool:
    """Slips of typing go to the model, and so does 80 + 10% + 5%, which can be read two ways."""
    slip = pattern(r"[\d.%] +[\d.]|\) ?\d|[-+*/^(,] ?$|^ ?[*/^)]|!!|[-+/^(] ?[*/^)]|\.\d*\.|%.*[-+].*%")
    has_stray_comma = "," in expression and not pattern(r"[a-z]\(").search(expression)
    is_balanced = expression.count("(") == expression.count(")")
    return is_balanced and not has_stray_comma and not slip.search(expression)


def _stays_money(marked: str, expression: str) -> bool:
    """Money times money, or anything divided by money, is no amount."""
    if pattern(rf"(?:/|÷|divided? by|over|{CURRENCY} (?:by|times|x|\*)) ?[\d.]+ {CURRENCY}").search(marked):
        return False
    return not pattern(r"\^|sqrt|!").search(expression)
