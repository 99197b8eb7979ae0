import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from surefoot.tools.parts import PART_CHARACTERS, part_of, split_into_parts


@settings(derandomize=True, deadline=None, max_examples=50)
@given(st.text("ab \n", max_size=12), st.integers(0, 5000))
def test_parts_fit_and_lose_nothing(piece, times):
    parts = split_into_parts(piece * times)
    assert "".join(parts) == piece * times
    assert max(map(len, parts)) <= PART_CHARACTERS


def test_a_part_ends_with_a_whole_line_and_says_how_to_go_on():
    text = "lunch, 12.50\n" * 1000
    assert part_of(text, 1).startswith("[Part 1 of 2. Pass part=2 to read on.]\n")
    assert part_of(text, 2).startswith("[Part 2 of 2.]\nlunch, 12.50\n")
    with pytest.raises(ValueError, match="the last is 2"):
        part_of(text, 3)
