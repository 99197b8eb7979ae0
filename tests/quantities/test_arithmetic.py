from decimal import Decimal
from fractions import Fraction

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from surefoot.quantities.arithmetic import evaluate, to_decimal
from surefoot.quantities.facts import Unanswerable


@pytest.mark.parametrize(
    ("expression", "value"),
    [
        ("38,237 x 42", "1605954"),
        ("0.1 + 0.2", "0.3"),
        ("2^10 ÷ 4 × 3", "768"),
        ("15% of 80", "12"),
        ("80 + 15%", "92"),
        ("10 % 3", "1"),
        ("sqrt(2)^2", "2"),
        ("27^(1/3)", "3"),
        ("1/3 * 3", "1"),
        ("round(2.5)", "3"),
        ("round($10,000 * (1 + 5%)^10, 2)", "16288.95"),
        ("max(100,200)", "200"),
        ("2(3 + 4)", "14"),
        ("12! / 10!", "132"),
        ("2**100", "1267650600228229401496703205376"),
    ],
)
def test_expressions_are_worked_out_exactly(expression, value):
    assert evaluate(expression) == Decimal(value)


@pytest.mark.parametrize(
    ("expression", "cause"),
    [
        ("1 / (3 - 3)", "Division by zero"),
        ("5 mod 0", "Division by zero"),
        ("9**9**9", "10,000 digits"),
        ("1e99999999", "10,000 digits"),
        ("factorial(1000000)", "10,000 digits"),
        ("sqrt(-4)", "not a real number"),
        ("open('notes')", "Use only numbers"),
        ("'a' * 9", "cannot read"),
        ("3 > 2", "cannot read"),
        ("", "cannot read"),
    ],
)
def test_what_has_no_answer_says_why(expression, cause):
    with pytest.raises(Unanswerable, match=cause):
        evaluate(expression)


@settings(derandomize=True)
@given(st.decimals(-(10**9), 10**9, places=3), st.integers(1, 10**9), st.integers(-999, 999))
def test_results_agree_with_exact_fractions(first, second, third):
    expected = Fraction(first) / second - Fraction(first) * third
    assert evaluate(f"{first:,} ÷ {second:,} - ({first}) x {third}") == to_decimal(expected)


@settings(derandomize=True, deadline=None, max_examples=300)
@given(st.text("0123456789+-*/^%().,!ex <[", max_size=14))
def test_any_text_has_a_value_or_a_clear_refusal(expression):
    try:
        assert evaluate(expression).is_finite()
    except Unanswerable as reason:
        assert str(reason).endswith(".")
