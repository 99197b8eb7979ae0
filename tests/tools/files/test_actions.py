import os
import re
import resource
from concurrent.futures import ThreadPoolExecutor

import pytest

from surefoot.runtime.sizes import SIZE_LIMIT
from surefoot.tools.files import (
    append_to_file,
    append_to_log,
    document_text,
    list_files,
    read_file,
    total_expenses,
    write_file,
)
from surefoot.tools.gate import call_tool, run_tool
from surefoot.tools.traits import traits_of

WRITERS = (write_file, append_to_file, append_to_log)


async def errors_for(path):
    """What each file tool says about `path`."""
    arguments = {"path": path, "folder": path, "content": "new", "message": "new"}
    return [(await run_tool(tool, arguments)).error or "" for tool in (read_file, list_files, *WRITERS)]


def test_a_file_is_written_added_to_listed_and_read(workspace):
    write_file.invoke({"path": "lists/shop.txt", "content": "thé"})
    append_to_file.invoke({"path": str(workspace / "lists/shop.txt"), "content": "milk"})
    assert read_file.invoke({"path": "lists/../lists/shop.txt"}) == "thé\nmilk\n"
    assert list_files.invoke({}) == "lists/"
    assert list_files.invoke({"folder": "lists"}) == "shop.txt (10 bytes)"


@pytest.mark.parametrize("tool", WRITERS)
async def test_a_change_needs_approval(workspace, tool):
    assert "approval" in (await call_tool(tool, {"path": "a.txt", "content": "x", "message": "x"})).error
    assert not list(workspace.iterdir())


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "cp1252"])
@pytest.mark.parametrize("ending", ["\r\n", ""])
def test_added_lines_match_the_file(workspace, encoding, ending):
    (file := workspace / "costs.csv").write_bytes(f"item,cost\r\ncafé,£3{ending}".encode(encoding))
    append_to_file.invoke({"path": "costs.csv", "content": "thé,£2"})
    assert file.read_bytes() == "item,cost\r\ncafé,£3\r\nthé,£2\r\n".encode(encoding)


def test_log_entries_are_dated_single_lines_and_none_is_lost(workspace):
    with ThreadPoolExecutor(8) as pool:
        list(pool.map(append_to_log.invoke, [{"message": f"entry\n{n}"} for n in range(40)]))
    entries = re.findall(r"^\d{4}-\S+[+-]\d\d:\d\d entry (\d+)$", (workspace / "log.txt").read_text(), re.M)
    assert sorted(map(int, entries)) == list(range(40))


@pytest.mark.parametrize("tool", WRITERS)
def test_a_change_that_runs_out_of_room_leaves_the_old_file(workspace, tool):
    (workspace / "a.txt").write_text(old := "old\n" * 250_000)
    limits = resource.getrlimit(resource.RLIMIT_FSIZE)
    resource.setrlimit(resource.RLIMIT_FSIZE, (len(old) + 10, limits[1]))
    try:
        with pytest.raises(ValueError, match="too large"):
            tool.invoke({"path": "a.txt", "content": old * 2, "message": "a line of some length"})
    finally:
        resource.setrlimit(resource.RLIMIT_FSIZE, limits)
    assert [file.read_text() == old for file in workspace.iterdir()] == [True]


def test_replacing_a_file_keeps_its_permissions(workspace):
    (workspace / "a.txt").touch(0o600)
    write_file.invoke({"path": "a.txt", "content": "new"})
    assert (workspace / "a.txt").stat().st_mode & 0o777 == 0o600


@pytest.mark.parametrize(
    "path",
    ["{outside}/a.txt", "../{name}/a.txt", "~/a.txt", "link.txt", "door/a.txt", "door/new", "dangling"],
)
async def test_nothing_outside_the_workspace_is_reached(workspace, tmp_path, monkeypatch, path):
    monkeypatch.setenv("HOME", str(tmp_path))
    (tmp_path / "a.txt").write_text("private")
    for name, target in {"link.txt": "a.txt", "door": ".", "dangling": "new"}.items():
        (workspace / name).symlink_to(tmp_path / target)
    errors = await errors_for(path.format(outside=tmp_path, name=tmp_path.name))
    assert all("outside the workspace" in error for error in errors)
    assert [file.read_text() for file in tmp_path.iterdir()] == ["private"]
    assert list_files.invoke({}) == "The folder is empty."


@pytest.mark.parametrize("path", [".env", ".git/config", "a/../.env", "plain.txt"])
async def test_hidden_files_are_left_alone(workspace, path):
    (workspace / ".env").write_text("private")
    (workspace / "plain.txt").symlink_to(".env")
    assert all("hidden" in error for error in await errors_for(path))
    assert list_files.invoke({}) == "The folder is empty."


@pytest.mark.parametrize(("home", "path"), [("data", "data/mcp.json"), ("data", "DATA/x"), (".", "mcp.json")])
async def test_surefoots_home_is_out_of_reach_inside_the_workspace(workspace, monkeypatch, home, path):
    monkeypatch.setenv("SUREFOOT_HOME", str(workspace / home))
    assert all("SUREFOOT_HOME" in error for error in await errors_for(path))


def test_a_workspace_may_lie_in_surefoots_home(home, monkeypatch):
    monkeypatch.setenv("SUREFOOT_WORKSPACE", str(home / "workspaces/one"))
    assert write_file.invoke({"path": "a.txt", "content": "x"}) == "Wrote a.txt."


@pytest.mark.parametrize(
    ("path", "cause"),
    [("absent", "There is no"), (".", "folder"), ("pipe", "ordinary"), ("loop", "links"), ("big", "10 MB")],
)
async def test_what_cannot_be_read_says_why(workspace, path, cause):
    os.mkfifo(workspace / "pipe")
    (workspace / "loop").symlink_to("loop")
    (workspace / "big").write_bytes(b"x" * (SIZE_LIMIT + 1))
    assert cause in (await run_tool(read_file, {"path": path})).error


async def test_text_is_not_written_under_a_documents_name():
    assert "would not open as a PDF" in (await run_tool(write_file, {"path": "a.pdf", "content": "x"})).error


async def test_text_is_not_added_to_a_picture(workspace):
    (workspace / "a.png").write_bytes(picture := b"\x89PNG\r\n\x1a\n\0\0\0\rIHDR\0\xff")
    assert "not text" in (await run_tool(append_to_file, {"path": "a.png", "content": "x"})).error
    assert (workspace / "a.png").read_bytes() == picture


@pytest.mark.parametrize("tool", [read_file, total_expenses])
@pytest.mark.parametrize(
    ("name", "text"),
    [
        *((name, "x") for name in ["prod.env", "id_rsa", "credentials.json", "site.PEM", "My Passwords.csv"]),
        ("deploy", "-----BEGIN OPENSSH PRIVATE KEY-----\nb3Blbn"),
        ("settings.yaml", "db:\n  password: hunter2hunter2\n"),
        ("app.json", '{"apiKey": "not-a-real-one"}'),
        ("notes.txt", "postgresql://me:opensesame@db/shop"),
    ],
)
async def test_a_file_that_looks_secret_is_read_only_with_approval(workspace, tool, name, text):
    (workspace / name).write_text(text)
    (workspace / "link.txt").symlink_to(name)
    for path in (name, "link.txt"):
        assert (await call_tool(tool, {"path": path})).refused
        with pytest.raises(ValueError, match="approval"):
            document_text(path)
    assert read_file.invoke({"path": name}) == text


@pytest.mark.parametrize("name", ["environment.md", "secretary.txt", "id_rsa.pub", "keynote.txt", "login.py"])
async def test_an_ordinary_file_is_read_unasked(workspace, name):
    (workspace / name).write_text(text := "Reset your password: see the wiki.\npassword = ask_user()\n")
    assert (await call_tool(read_file, {"path": name})).content == text


def test_the_approval_of_a_write_says_when_it_replaces_a_file(workspace):
    (workspace / "a.txt").write_text("old")
    warn = traits_of(write_file).warning
    assert warn({"path": "a.txt"}) == "This replaces a.txt, which holds 3 bytes."
    assert warn({"path": "b.txt"}) is None


async def test_a_long_file_is_handed_over_whole_beside_its_first_part(workspace):
    (workspace / "a.txt").write_text(text := "a line\n" * 2000)
    result = await call_tool(read_file, {"path": "a.txt"})
    assert result.content.startswith("[Part 1 of 2.") and result.whole == text
