import json

import pexpect
import pytest

from fakes.model import call, failure
from talk import DAY_OUT
from terminal import cold_start, surefoot, terminal

WRITE = call("write_file", path="plan.txt", content="Leave at nine.")
REQUEST = "Save my plan to plan.txt"


def test_an_answer_goes_to_standard_output_and_nothing_is_stored(home):
    done = surefoot("ask", "-40", "F", "in", "C")
    assert (done.returncode, done.stderr) == (0, "") and "-40" in done.stdout
    assert not list(home.glob("threads*")) and not list(home.glob("memory*"))


def test_json_is_the_whole_output_and_the_trace_stays_out_of_it():
    done = surefoot("ask", "--json", "--trace", stdin=DAY_OUT)
    output = json.loads(done.stdout)
    assert output["ledger"]["cost"] == {"USD": "137.00"} and output["messages"][-1]["role"] == "assistant"
    assert "route" in done.stderr and "done" in done.stderr


@pytest.mark.parametrize("args", [["--nonsense", "hi"], ["--thread", "", "hi"], ["--graph", "nowhere", "hi"]])
def test_bad_usage_exits_2(args):
    done = surefoot("ask", *args)
    assert (done.returncode, done.stdout) == (2, "") and "Traceback" not in done.stderr


def test_a_failed_model_exits_1_and_still_prints_the_totals(model):
    model.will(failure(401, "invalid_api_key"))
    done = surefoot("ask", DAY_OUT)
    assert done.returncode == 1 and "$137.00" in done.stdout and "GROQ_API_KEY" in done.stdout


def test_a_reader_that_leaves_early_causes_no_traceback():
    with cold_start("ask", DAY_OUT) as process:
        process.stdout.close()
        assert process.stderr.read() == ""


def test_the_folders_env_file_chooses_the_model(model, workspace, monkeypatch):
    for name in model.env():
        monkeypatch.delenv(name)
    (workspace / ".env").write_text("".join(f"{name}={value}\n" for name, value in model.env().items()))
    assert surefoot("ask", "Hello there").stdout == "Noted.\n"


def test_a_users_own_graph_runs(model, workspace):
    (workspace / "mine.py").write_text(
        "from surefoot.graph import build_graph\nassistant = build_graph(model='none')\n"
    )
    assert "needs a model" in surefoot("ask", "--graph", "mine.py:assistant", "Hello there").stdout


def test_in_a_pipe_a_change_is_declined_unless_yes_is_given(model, workspace):
    model.will(WRITE, WRITE, "Saved.")
    assert "--yes" in surefoot("ask", REQUEST, stdin="y\n").stdout
    assert not (workspace / "plan.txt").exists()
    assert surefoot("ask", "--yes", REQUEST).stdout == "Saved.\n"
    assert (workspace / "plan.txt").read_text() == "Leave at nine."


@pytest.mark.parametrize(("keys", "is_written"), [("y\r", True), ("\r", False), ("\x03", False)])
def test_a_terminal_asks_first_and_ignores_keys_typed_ahead(model, workspace, keys, is_written):
    model.will(WRITE, "Done.")
    with terminal("ask", REQUEST) as window:
        window.sendline("y")
        window.expect(r"(?s)content: Leave at nine.*\[y/N\]")
        window.send(keys)
        window.expect(pexpect.EOF)
    assert (workspace / "plan.txt").exists() == is_written and "Traceback" not in window.before


def test_a_terminal_gets_rendered_text_and_no_control_codes_from_the_reply(model):
    model.will("A **bold** <word> and \x1b]0;title\x07 and &#x202e; too.")
    with terminal("ask", "Hello there") as window:
        shown = window.read()
    assert "**" not in shown and "<word>" in shown and "\x1b]0" not in shown and "\u202e" not in shown


def test_a_locale_without_the_euro_sign_still_gets_the_answer(monkeypatch):
    monkeypatch.setenv("PYTHONIOENCODING", "ascii")
    with cold_start("ask", "What was 100 euros in dollars on 2024-03-01?") as process:
        assert "$108.13" in process.communicate()[0] and process.returncode == 0


def test_piped_text_is_marked_as_outside_text_and_read_in_its_own_encoding():
    story = "We paid £12 for a taxi and £30 for dinner.".encode("cp1252")
    output = json.loads(surefoot("ask", "--json", "Total these:", "-", stdin=story).stdout)
    typed, piped = output["messages"][0]["content"]
    assert (typed, piped["extras"]) == ({"type": "text", "text": "Total these:"}, {"outside_text": True})
    assert output["ledger"]["cost"] == {"GBP": "42.00"}


@pytest.mark.parametrize("words", ["ask hello", "threads list", "tools", "skills list", "trust"])
def test_a_bad_setting_is_named_without_a_traceback(monkeypatch, words):
    monkeypatch.setenv("SUREFOOT_OFFLINE", "perhaps")
    done = surefoot(*words.split())
    assert done.returncode == 1 and done.stderr.startswith("SUREFOOT_OFFLINE is not valid")


def test_an_env_file_is_read_in_its_own_encoding(workspace, home):
    for folder in (workspace, home):
        (folder / ".env").write_text("# Café\nSUREFOOT_MODEL=none\n", "utf-16")
    assert "SUREFOOT_MODEL is none" in surefoot("doctor").stdout
