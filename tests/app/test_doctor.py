import json
import sys
from pathlib import Path

import pytest

import fakes
from fakes.model import failure
from surefoot.app.checks import examine
from talk import ask
from terminal import surefoot


def found(part):
    return [(each.state, each.detail) for each in examine() if each.part == part]


def test_with_nothing_set_up_nothing_is_failing_and_it_says_how_to_add_a_model():
    done = surefoot("doctor")
    assert done.returncode == 0 and "failing" not in done.stdout and "GROQ_API_KEY" in done.stdout


@pytest.mark.parametrize("model", ["groq", "openai"], indirect=True)
def test_the_model_gets_one_real_request(model):
    [(state, detail)] = found("Model")
    assert (state, len(model.requests)) == ("ok", 1) and "127.0.0.1" in detail


def test_a_working_fallback_does_not_hide_a_retired_model(model, monkeypatch):
    monkeypatch.setenv("SUREFOOT_FALLBACK_MODEL", "groq:spare")
    model.will(lambda body: "OK" if body["model"] == "spare" else failure(400, "model_decommissioned"))
    assert [each.state for each in examine()][:2] == ["failing", "ok"]


def test_a_chosen_model_with_no_key_names_the_variable(monkeypatch):
    monkeypatch.setenv("SUREFOOT_MODEL", "openai:some-model")
    assert found("Model") == [("failing", "openai:some-model has no key; set OPENAI_API_KEY.")]


def test_a_key_that_the_service_quotes_back_is_not_printed(model):
    key = model.env()["GROQ_API_KEY"]
    model.will(failure(400, "odd", f"Something is wrong with {key}"))
    done = surefoot("doctor")
    assert (
        done.returncode == 1 and "Something is wrong" in done.stdout and key not in done.stdout + done.stderr
    )


def test_each_broken_part_is_named_and_hides_no_other(home, monkeypatch):
    monkeypatch.setenv("SUREFOOT_MODEL_TIMEOUT", "soon")
    monkeypatch.setenv("SUREFOOT_MODEL_CACHE", str(home / "empty"))
    (home / "threads.sqlite").write_text("not a database" * 100)
    (home / "skills" / "broken").mkdir(parents=True)
    (home / "skills" / "broken" / "SKILL.md").write_text("---\nname: broken\n---\n")
    working = {"command": sys.executable, "args": [str(Path(fakes.__path__[0], "mcp_server.py"))]}
    servers = {"working": working, "missing": {"command": str(home / "no-such-program")}}
    (home / "mcp.json").write_text(json.dumps({"mcpServers": servers}))
    report = surefoot("doctor").stdout
    for line in (
        "Model\tfailing\tSUREFOOT_MODEL_TIMEOUT",
        "Search\toff",
        "Skills\tfailing",
        "Threads\tfailing",
    ):
        assert line in report
    assert "MCP\tok\tworking" in report and "MCP\tfailing" in report and "Memory\tok" in report


def test_one_accounts_bad_setting_is_named_and_costs_only_its_own_tools(model, monkeypatch):
    monkeypatch.setenv("SUREFOOT_SMTP_URL", "mail.example.com")
    [detail] = [detail for state, detail in found("Tools") if state == "failing"]
    assert "send_email" in detail and "SUREFOOT_SMTP_URL is not valid" in detail
    assert ask("Which files do I have?")["errors"] == []
