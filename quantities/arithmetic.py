"""Exact arithmetic on expressions as people and models type them."""

import ast
import math
import operator
import re
import statistics
from collections.abc import Callable
from decimal import ROUND_HALF_UP, Context, Decimal, Overflow, Underflow
from fractions import Fraction
from functools import partial

from simpleeval import FunctionNotDefined, InvalidExpression, NameNotDefined, SimpleEval

from .facts import Unanswerable

MAX_DIGITS = 10_000
MAX_LENGTH = 20_000
RESULT_DIGITS = 28
TOO_LARGE = f"The result would have more than {MAX_DIGITS:,} digits, which is the limit."
DIVISION_BY_ZERO = "Division by zero is undefined, so that has no answer."

# Roots and logarithms are worked to more digits than a result keeps, so that sqrt(2)^2 is 2.
_WORKING = Context(prec=50, Emax=MAX_DIGITS, Emin=-MAX_DIGITS, traps=[Overflow, Underflow])
_MAX_BITS = math.ceil(MAX_DIGITS * math.log2(10))
_PI = Fraction("3.14159265358979323846264338327950288419716939937510")
_E = Fraction("2.71828182845904523536028747135266249775724709369995")

_LITERAL = re.compile(r"(?<![\w.])(\d+\.?\d*|\.\d+)(e[-+]?\d+)?(\s*%(?!\s*[\d(.]))?")
_GROUPED = re.compile(r"(?<![\d.])[1-9]\d{0,2}(?:,\d{3})+(?!\d)")
_TAKES_A_LIST = re.compile(r"\b(?:min|max|sum|mean|median|gcd|lcm|comb|perm|pow)\(")
_SYMBOLS = str.maketrans("×·÷−–{}", "**/--()", "$€£¥₹")
_SPELLINGS = [
    (r"\bmath\.|=\s*$", ""),
    (r"(?<=[\d)%\s])x(?=[\s\d(.-])", "*"),
    (r"%\s*of\b", "%*"),
    (r"\bmod\b", "%"),
    (r"\^", "**"),
    (r"²", "**2"),
    (r"³", "**3"),
    (r"π", "pi"),
    (r"√\s*([\d.]+)", r"sqrt(\1)"),
    (r"√", "sqrt"),
    (r"(\d+)\s*!(?!=)", r"factorial(\1)"),
    (r"((?<![\w.])[\d.]+|\))\s*(?=\(|pi\b|sqrt\b)", r"\1*"),
]


class _Percent(Fraction):
    """Added to a plain number it is a share of that number, as on a calculator: 80 + 15% is 92."""


def evaluate(expression: str) -> Decimal:
    """The value of an expression: exact when it can be written out, else to 28 digits."""
    if len(expression) > MAX_LENGTH:
        raise Unanswerable(f"An expression is limited to {MAX_LENGTH:,} characters.")
    try:
        source, numbers = _name_numbers(_as_python(expression))
        evaluator = SimpleEval(_OPERATORS, _FUNCTIONS, {"pi": _PI, "e": _E, **numbers}, allowed_attrs={})
        value = evaluator.eval(source, ast.parse(source, mode="eval").body)
        return to_decimal(_bounded(value))
    except ZeroDivisionError:
        raise Unanswerable(DIVISION_BY_ZERO) from None
    except (Overflow, Underflow, OverflowError):
        raise Unanswerable(TOO_LARGE) from None
    except (RecursionError, MemoryError):
        raise Unanswerable("The expression is nested too deeply. Add long lists with sum(a, b, …).") from None
    except (FunctionNotDefined, NameNotDefined):
        raise Unanswerable(f"Use only numbers, pi, e and these functions: {', '.join(_FUNCTIONS)}.") from None
    except Unanswerable:
        raise
    except (SyntaxError, InvalidExpression, KeyError, TypeError, ValueError):
        raise Unanswerable(f"I cannot read {expression[:80]!r} as arithmetic.") from None


def to_decimal(value: Fraction) -> Decimal:
    """A fraction as a decimal. The whole part is never rounded."""
    if value.denominator == 1:
        return Decimal(value.numerator)
    whole_digits = Decimal(int(value)).adjusted() + 1
    return _divided(value, Context(prec=max(RESULT_DIGITS, whole_digits + 10)))


def _as_python(expression: str) -> str:
    source = " ".join(expression.lower().translate(_SYMBOLS).split())
    source = re.sub(r"\(\[([^][]*)\]\)", r"(\1)", source)  # sum([1, 2]) is sum(1, 2).
    if ", " in source or not _TAKES_A_LIST.search(source):  # max(100,200) has two arguments.
        source = _GROUPED.sub(lambda number: number[0].replace(",", ""), source)
    for pattern, replacement in _SPELLINGS:
        source = re.sub(pattern, replacement, source)
    return source.strip()


def _name_numbers(source: str) -> tuple[str, dict[str, Fraction]]:
    """Swap each literal for a name, so that Python never reads it as a float."""
    numbers: dict[str, Fraction] = {}

    def name(literal: re.Match[str]) -> str:
        digits, exponent, percent = literal.groups("")
        if exponent and abs(int(exponent[1:])) > MAX_DIGITS:
            raise Unanswerable(TOO_LARGE)
        value = Fraction(Decimal(digits + exponent))
        key = f"N{len(numbers)}"
        numbers[key] = _Percent(value / 100) if percent else value
        return f"{key} "

    return _LITERAL.sub(name, source), numbers


def _divided(value: Fraction, context: Context = _WORKING) -> Decimal:
    return context.divide(Decimal(value.numerator), Decimal(value.denominator))


def _bounded(value: Fraction | int) -> Fraction:
    """Refuse what is past the limit, and shorten a fraction that would make the next step slow."""
    if not isinstance(value, Fraction | int):
        raise TypeError(value)
    if value.numerator.bit_length() >= _MAX_BITS and abs(value) >= 10**MAX_DIGITS:
        raise Unanswerable(TOO_LARGE)
    value = Fraction(value)
    return Fraction(_divided(value)) if value.denominator.bit_length() > _MAX_BITS else value


def _add(left: Fraction, right: Fraction, sign: int = 1) -> Fraction:
    is_share = isinstance(right, _Percent) and not isinstance(left, _Percent)
    total = _bounded(left + sign * right * (left if is_share else 1))
    return _Percent(total) if isinstance(left, _Percent) and isinstance(right, _Percent) else total


def _power(base: Fraction, exponent: Fraction) -> Fraction:
    if base == 0 and exponent <= 0:
        raise Unanswerable("0 to the power of 0 is undefined." if exponent == 0 else DIVISION_BY_ZERO)
    if base < 0 and exponent.denominator % 2 == 0:
        raise Unanswerable("An even root of a negative number is not a real number.")
    bits = max(base.numerator.bit_length(), base.denominator.bit_length()) - 1
    if exponent.denominator == 1 and bits * abs(exponent) <= _MAX_BITS:
        return _bounded(base**exponent.numerator)
    size = _WORKING.power(_divided(abs(base)), _divided(exponent))
    # Dropping the last few digits makes the cube root of 27 exactly 3.
    return _bounded(
        Fraction(Context(prec=45).plus(size)) * (-1 if base < 0 and exponent.numerator % 2 else 1)
    )


def _log(value: Fraction, base: Fraction = _E) -> Fraction:
    if value <= 0 or base <= 0:
        raise Unanswerable("Only positive numbers have a logarithm.")
    ratio = Fraction(_WORKING.ln(_divided(value))) / Fraction(_WORKING.ln(_divided(base)))
    return Fraction(_divided(ratio, Context(prec=45)))


def _round(value: Fraction, places: Fraction = Fraction(0)) -> Fraction:
    """Halves round away from zero, as taught at school; Python's round() goes to the even digit."""
    scale = _power(Fraction(10), Fraction(_whole(places)))
    return Fraction(to_decimal(value * scale).to_integral_value(ROUND_HALF_UP)) / scale


def _whole(value: Fraction) -> int:
    if value.denominator != 1:
        raise Unanswerable(f"{to_decimal(value)} is not a whole number, which this needs.")
    return value.numerator


def _counted(ways: Callable[[int, int], int], items: Fraction, chosen: Fraction) -> Fraction:
    if items < 0 or chosen < 0:
        raise Unanswerable("Factorials and combinations are not defined for negative numbers.")
    factors = min(chosen, items - chosen) if ways is math.comb else chosen * (chosen <= items)
    if factors * items.numerator.bit_length() > 20 * _MAX_BITS:  # too large, and slow to find so
        raise Unanswerable(TOO_LARGE)
    return _bounded(ways(_whole(items), _whole(chosen)))


def _in_floats(function: Callable[[float], float]) -> Callable[[Fraction], Fraction]:
    """Trigonometry has float precision; rounding makes sin(pi) zero."""
    return lambda value: Fraction(str(round(function(float(value)), 14)))


_OPERATORS = {
    ast.Add: _add,
    ast.Sub: lambda left, right: _add(left, right, sign=-1),
    ast.Mult: lambda left, right: _bounded(_bounded(left) * _bounded(right)),
    ast.Div: lambda left, right: _bounded(left / right),
    ast.FloorDiv: lambda left, right: _bounded(left // right),
    ast.Mod: lambda left, right: _bounded(left) % right,
    ast.Pow: _power,
    ast.USub: operator.neg,
    ast.UAdd: operator.pos,
}
_FUNCTIONS = {
    "sqrt": lambda value: _power(value, Fraction(1, 2)),
    "cbrt": lambda value: _power(value, Fraction(1, 3)),
    "pow": _power,
    "exp": lambda value: _power(_E, value),
    "ln": _log,
    "log": _log,
    "log10": lambda value: _log(value, Fraction(10)),
    "log2": lambda value: _log(value, Fraction(2)),
    "round": _round,
    "floor": lambda value: Fraction(math.floor(value)),
    "ceil": lambda value: Fraction(math.ceil(value)),
    "abs": abs,
    "min": lambda *values: min(values),
    "max": lambda *values: max(values),
    "sum": lambda *values: _bounded(sum(values)),
    "mean": lambda *values: statistics.mean(map(Fraction, values)),
    "median": lambda *values: statistics.median(values),
    "gcd": lambda *values: _bounded(math.gcd(*map(_whole, values))),
    "lcm": lambda *values: _bounded(math.lcm(*map(_whole, values))),
    "factorial": lambda value: _counted(math.perm, value, value),
    "perm": partial(_counted, math.perm),
    "comb": partial(_counted, math.comb),
    "radians": lambda angle: angle * _PI / 180,
    "degrees": lambda angle: angle * 180 / _PI,
    **{name: _in_floats(getattr(math, name)) for name in ("sin", "cos", "tan", "asin", "acos", "atan")},
}
