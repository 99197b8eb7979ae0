from types import SimpleNamespace

import pytest

from fakes.model import failure
from surefoot.runtime.users import acting_as, advice_for_user
from surefoot.tools.files.disk import append_lines, read_bytes, write_bytes
from talk import WITH_RECAP, answer, ask


def test_a_tools_write_past_the_quota_is_refused_and_loses_nothing(monkeypatch):
    monkeypatch.setenv("SUREFOOT_QUOTA_MB", "1")
    with acting_as("ann"):
        for _ in ("written", "replaced"):
            write_bytes("a.txt", kept := b"x" * 700_000)
        with pytest.raises(ValueError, match="of your 1 MB"):
            append_lines("a.txt", "y" * 400_000)
        assert read_bytes("a.txt") == kept
    with acting_as("bob"):
        write_bytes("a.txt", kept)


@pytest.mark.parametrize(
    ("advice", "told"),
    [
        ("The key was refused; check GROQ_API_KEY.", "The key was refused; tell whoever runs this server."),
        (
            "It is busy; try again in 5 s, or set SUREFOOT_FALLBACK_MODEL.",
            "It is busy; try again in 5 s, or tell whoever runs this server.",
        ),
        ("It is having trouble; try again shortly.", "It is having trouble; try again shortly."),
    ],
)
def test_only_the_operator_is_told_to_change_a_setting(advice, told):
    assert advice_for_user(advice) == advice
    with acting_as("ann"):
        assert advice_for_user(advice) == told


@pytest.mark.parametrize("message", ["Good morning", WITH_RECAP, "Summarise this: The cat sat. It slept."])
@pytest.mark.parametrize("variable", ["GROQ_API_KEY", "SUREFOOT_MODEL_TIMEOUT"])
def test_a_refused_key_or_a_bad_setting_is_left_to_the_operator(
    model, monkeypatch, caplog, variable, message
):
    model.will(failure(401, "invalid_api_key"))
    monkeypatch.setenv(variable, "wrong")
    output = ask(message, config={"configurable": {"langgraph_auth_user": SimpleNamespace(identity="ann")}})
    assert "tell whoever runs this server." in answer(output)
    assert variable in caplog.text
    assert f"check {variable}" not in repr(output)
