from hypothesis import given, settings
from hypothesis import strategies as st
from langchain_core.messages import AIMessage, HumanMessage, SystemMessage, ToolMessage

from surefoot.runtime.budget import count_tokens, fit, in_parts, message_tokens


@settings(derandomize=True, max_examples=60, deadline=None)
@given(st.text(max_size=600), st.integers(5, 80))
def test_parts_fit_and_lose_nothing(text, tokens):
    parts = in_parts(text, tokens)
    assert "".join(parts) == text
    assert all(count_tokens(part) <= tokens for part in parts)


def test_old_exchanges_go_first_then_tool_results_and_the_request_stays():
    past = [HumanMessage("old " * 500), AIMessage("older " * 500)]
    now = [HumanMessage("Read it."), AIMessage(""), ToolMessage("word " * 2000, tool_call_id="1")]
    kept = fit([SystemMessage("Be brief."), *past, *now], 500)
    assert [each.text for each in kept[:2]] == ["Be brief.", "Read it."]
    assert sum(map(message_tokens, kept)) <= 500
