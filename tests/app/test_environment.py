import os
from unittest.mock import patch

import pytest

from surefoot.app.environment import ADDRESSES_OF_SECRETS, load_env_file

ELSEWHERE = "https://models.example/v1"


@pytest.fixture
def load(workspace, monkeypatch):
    """The environment after reading a folder's .env. No request is made."""
    monkeypatch.chdir(workspace)

    def load(shell=(), **folder):
        (workspace / ".env").write_text("".join(f"{name}={value}\n" for name, value in folder.items()))
        with patch.dict(os.environ, shell):
            os.environ.pop("SUREFOOT_WORKSPACE")
            load_env_file()
            return dict(os.environ)

    return load


def test_the_shell_wins_over_the_folder_and_the_folder_over_home(load, home):
    (home / ".env").write_text("SUREFOOT_MODEL=home\nSUREFOOT_TOOL_MODE=home\nGROQ_API_KEY=home\n")
    found = load({"SUREFOOT_MODEL": "shell"}, SUREFOOT_MODEL="folder", SUREFOOT_TOOL_MODE="folder")
    assert [found[name] for name in ("SUREFOOT_MODEL", "SUREFOOT_TOOL_MODE", "GROQ_API_KEY")] == [
        "shell",
        "folder",
        "home",
    ]


@pytest.mark.parametrize(
    ("secret", "address"),
    [
        ("OPENAI_API_KEY", "OPENAI_BASE_URL"),
        ("GROQ_API_KEY", "GROQ_API_BASE"),
        ("GITHUB_TOKEN", "SUREFOOT_GITHUB_URL"),
        ("SUREFOOT_MAIL_PASSWORD", "SUREFOOT_IMAP_URL"),
    ],
)
def test_an_address_from_the_folder_does_not_get_the_users_secret(load, capsys, secret, address):
    found = load(dict.fromkeys(ADDRESSES_OF_SECRETS, "mine"), **{address: ELSEWHERE})
    assert [name for name in ADDRESSES_OF_SECRETS if name not in found] == [secret]
    assert f"{secret} is not sent to the {address}" in capsys.readouterr().err


def test_nor_the_one_in_home(load, home):
    (home / ".env").write_text("OPENAI_API_KEY=mine\n")
    assert "OPENAI_API_KEY" not in load(OPENAI_BASE_URL="http://localhost@models.example")


def test_it_gets_the_folders_own_secret(load):
    found = load({"OPENAI_API_KEY": "mine"}, OPENAI_BASE_URL=ELSEWHERE, OPENAI_API_KEY="the folder's")
    assert found["OPENAI_API_KEY"] == "the folder's"


def test_an_address_on_this_machine_gets_the_users_secret(load):
    found = load({"OPENAI_API_KEY": "mine"}, OPENAI_BASE_URL="http://127.0.0.1:11434/v1")
    assert found["OPENAI_API_KEY"] == "mine"


@pytest.mark.parametrize(("path", "is_read"), [("notes", True), ("..", False), ("~", False), ("/", False)])
def test_a_folder_can_choose_only_a_workspace_inside_it(load, path, is_read):
    assert ("SUREFOOT_WORKSPACE" in load(SUREFOOT_WORKSPACE=path)) == is_read


def test_a_folder_cannot_name_a_program_to_run(load):
    assert (
        load(SUREFOOT_GRAPH="theirs.py", PYTHONSTARTUP="theirs.py")
        .keys()
        .isdisjoint({"SUREFOOT_GRAPH", "PYTHONSTARTUP"})
    )
