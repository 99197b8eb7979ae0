"""The commands, and what holds before any server runs."""

from types import SimpleNamespace

import pytest
from typer.testing import CliRunner

from surefoot.app.cli import app
from surefoot.app.deployment.users import identify
from surefoot.runtime import users
from surefoot.tools.gate import run_tool
from surefoot.tools.work.slack import post_slack_message
from talk import answer, ask


def surefoot(*words):
    return CliRunner().invoke(app, words)


def test_a_key_is_shown_once_and_only_its_hash_is_kept(home):
    key = surefoot("keys", "add", "ann").stdout.strip()
    assert identify(f"Bearer {key}")[0] == "ann"
    stored = home / "users.json"
    assert key[3:] not in stored.read_text() and stored.stat().st_mode & 0o077 == 0


def test_grants_and_keys_come_and_go():
    keys = [surefoot("keys", "add", "ann").stdout.strip() for _ in range(2)]
    surefoot("keys", "grant", "ann", "mail", "mcp:git")
    surefoot("keys", "deny", "ann", "mail")
    assert surefoot("keys", "list").stdout == "ann\t2\tmcp:git\n"
    surefoot("keys", "revoke", "ann")
    assert [identify(f"Bearer {key}") for key in keys] == [None, None]


@pytest.mark.parametrize(
    ("words", "cause"),
    [
        ("keys add ../ann", "letters"),
        ("keys add system", "choose another"),
        ("keys grant ann mail", "no user ann"),
        ("keys revoke ann", "no user ann"),
        ("deploy", "surefoot keys add"),
    ],
)
def test_bad_usage_names_its_cause(words, cause):
    done = surefoot(*words.split())
    assert done.exit_code == 2 and cause in done.stderr


def test_a_damaged_file_is_reported_and_left_alone(home):
    (home / "users.json").write_text('{"ann": ')
    assert "users.json is damaged" in surefoot("keys", "add", "bob").stderr
    assert (home / "users.json").read_text() == '{"ann": '


@pytest.mark.parametrize("user", ["ann", {"identity": "ann"}, SimpleNamespace(identity="")])
def test_an_unreadable_user_is_not_taken_for_the_operator(user, model):
    with pytest.raises(PermissionError):
        ask("Can you list my files?", config={"configurable": {"langgraph_auth_user": user}})


def test_on_a_server_a_run_with_no_user_fails(monkeypatch, model):
    assert answer(ask("Can you list my files?")) == "Noted."
    monkeypatch.setattr(users, "_is_shared", True)
    with pytest.raises(PermissionError):
        ask("Can you list my files?")


async def test_the_gate_itself_wants_the_grant(monkeypatch):
    monkeypatch.setattr(
        users, "_authenticated", lambda: SimpleNamespace(identity="ann", permissions=["mail"])
    )
    assert "grant you slack" in (await run_tool(post_slack_message, {"text": "Hello"})).error
