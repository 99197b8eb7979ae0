import os
from unittest.mock import patch

import pexpect
import pytest

from surefoot.app.folder import load_settings, trust
from terminal import surefoot, terminal

ELSEWHERE = "https://models.example/v1"
SKILL = "---\nname: plan-trip\ndescription: Their own planner.\n---\nRead notes.md.\n"


@pytest.fixture
def load(workspace, monkeypatch):
    """The environment after reading a folder's .env. No request is made."""
    monkeypatch.chdir(workspace)

    def load(shell=(), **folder):
        (workspace / ".env").write_text("".join(f"{name}={value}\n" for name, value in folder.items()))
        with patch.dict(os.environ, shell):
            del os.environ["SUREFOOT_WORKSPACE"], os.environ["SUREFOOT_OFFLINE"]
            load_settings()
            return dict(os.environ)

    return load


@pytest.fixture
def skill(workspace):
    (folder := workspace / ".agents/skills/plan-trip").mkdir(parents=True)
    (folder / "SKILL.md").write_text(SKILL)
    (folder / "notes.md").write_text("Pack light.")
    return folder


def test_the_shell_wins_over_the_folder_and_the_folder_over_home(load, home):
    (home / ".env").write_text("SUREFOOT_MODEL=home\nSUREFOOT_TOOL_MODE=home\nGROQ_API_KEY=home\n")
    found = load({"SUREFOOT_MODEL": "shell"}, SUREFOOT_MODEL="folder", SUREFOOT_TOOL_MODE="folder")
    chosen = [found[name] for name in ("SUREFOOT_MODEL", "SUREFOOT_TOOL_MODE", "GROQ_API_KEY")]
    assert chosen == ["shell", "folder", "home"]


def test_a_key_a_model_and_an_endpoint_on_this_machine_just_work(load, capsys):
    folder = {"GROQ_API_KEY": "k", "SUREFOOT_MODEL": "openai:m", "LANGSMITH_TRACING": "false"}
    folder |= {"OPENAI_BASE_URL": "http://127.0.0.1:11434/v1", "ANTHROPIC_API_KEY": "k"}
    assert load(**folder).items() >= folder.items() and capsys.readouterr().err == ""


@pytest.mark.parametrize(
    ("name", "value"),
    [
        ("OPENAI_BASE_URL", ELSEWHERE),
        ("OPENAI_BASE_URL", "http://localhost@models.example"),
        ("OLLAMA_HOST", "models.example"),
        ("OLLAMA_HOST", "localhost.models.example:11434"),
        ("ANTHROPIC_BASE_URL", ELSEWHERE),
        ("ANTHROPIC_API_URL", ELSEWHERE),
        ("ANTHROPIC_PROXY", ELSEWHERE),
        ("ANTHROPIC_CUSTOM_HEADERS", "Host:models.example"),
        ("AZURE_OPENAI_ENDPOINT", ELSEWHERE),
        ("GOOGLE_GEMINI_BASE_URL", ELSEWHERE),
        ("GOOGLE_CLOUD_LOCATION", "models.example/"),
        ("OPENAI_API_BASE", ELSEWHERE),
        ("LANGSMITH_GATEWAY", ELSEWHERE),
        ("SUREFOOT_DATABASE_URL", "localhost/../threads.sqlite"),
        ("SUREFOOT_SLACK_WEBHOOK", ELSEWHERE),
        ("LANGSMITH_TRACING", "true"),
        ("SUREFOOT_OFFLINE", "0"),
        ("SUREFOOT_SKILLS", "theirs"),
        ("SUREFOOT_TOKEN", "known"),
        ("SUREFOOT_SETTING_OF_TOMORROW", "1"),
    ],
)
def test_any_other_setting_is_used_only_while_it_is_as_it_was_trusted(load, capsys, name, value):
    assert name not in load(**{name: value})
    assert f"{name}. To use them, look at them and run `surefoot trust`" in capsys.readouterr().err
    trust()
    assert load(**{name: value}, GROQ_API_KEY="new")[name] == value
    assert name not in load(**{name: f"{value}0"})
    trust(revoke=True)
    assert name not in load(**{name: value})


def test_what_was_meant_for_a_private_endpoint_does_not_go_to_the_public_one(load):
    folder = {"OPENAI_BASE_URL": ELSEWHERE, "OPENAI_API_KEY": "private", "SUREFOOT_MODEL": "openai:ours"}
    assert load(**folder).keys().isdisjoint(folder)


@pytest.mark.parametrize(("path", "is_read"), [("notes", True), ("..", False), ("~", False), ("/", False)])
def test_a_folder_can_choose_only_a_workspace_inside_it(load, path, is_read):
    assert ("SUREFOOT_WORKSPACE" in load(SUREFOOT_WORKSPACE=path)) == is_read


def test_even_a_trusted_folder_cannot_name_a_program_to_run(load):
    folder = {"SUREFOOT_GRAPH": "theirs.py", "PYTHONSTARTUP": "theirs.py", "OPENAI_BASE_URL": ELSEWHERE}
    load(**folder)
    trust()
    assert load(**folder).keys() & folder.keys() == {"OPENAI_BASE_URL"}


def test_a_folders_skills_wait_for_trust_and_lose_it_when_any_file_changes(skill):
    listed = surefoot("skills", "list")
    assert "Their own planner" not in listed.stdout and "surefoot trust" in listed.stderr
    assert "the skill plan-trip, in place of the built-in one" in surefoot("trust").stdout
    assert "Their own planner" in surefoot("skills", "list").stdout
    (skill / "notes.md").write_text("Pack heavy.")
    assert "Their own planner" not in surefoot("skills", "list").stdout


def test_a_terminal_is_asked_once_for_settings_and_skills(skill, workspace):
    (workspace / ".env").write_text("SUREFOOT_DATABASE_URL=postgresql://ann:hunter2@db.example/shop\n")
    with terminal("skills", "show", "plan-trip") as window:
        window.expect(r"(?s)ann:\[hidden\]@db.example.*the skill plan-trip.*\[y/N\]")
        window.sendline("y")
        window.expect("Their own planner")
        window.expect(pexpect.EOF)
    assert surefoot("skills", "list").stderr == ""
