import pytest

from surefoot.tools import code
from surefoot.tools.gate import call_tool


async def run(source):
    return await call_tool(code.run_python, {"code": source})


@pytest.mark.parametrize(
    ("source", "output"),
    [
        ("print(sum(range(101)))", "5050"),
        ("import math\nprint('é'); (math.factorial(20)\n + 1)  # the value", "é\n2432902008176640001"),
        ("x = 1", "The code printed nothing."),
        ("import time\ntime.sleep(600)\n[1, 'a']", "[1, 'a']"),
    ],
)
async def test_it_gives_what_was_printed_and_the_last_value(source, output):
    assert (await run(source)).content == output


async def test_a_number_becomes_a_fact():
    assert (await run("2 ** 70")).facts[0].value == "1180591620717411303424"


@pytest.mark.parametrize(
    ("source", "cause"),
    [
        ("print('so far')\nx = 1 / 0", ("line 2", "ZeroDivisionError", "so far")),
        ("def broken(:", ("SyntaxError",)),
        ("import numpy", ("numpy",)),
        ("text = 'x' * 300_000_000", ("256 MB",)),
        ("while True: print('x' * 1000)", ("1 MB of output",)),
    ],
)
async def test_a_failure_names_its_cause(source, cause, monkeypatch):
    monkeypatch.setattr(code, "SECONDS", 1)  # endless printing is noticed only when the time is up
    error = (await run(source)).error
    assert all(words in error for words in cause), error


async def test_an_endless_loop_is_stopped(monkeypatch):
    monkeypatch.setattr(code, "SECONDS", 0.2)
    assert "limit of 0.2 seconds" in (await run("while True: pass")).error


async def test_long_output_says_that_it_was_cut():
    assert "it printed 20,000 characters" in (await run("'x' * 20_000")).content


async def test_it_has_no_files_environment_network_or_memory_of_earlier_runs(workspace, monkeypatch):
    monkeypatch.setenv("DIARY", "private")
    (file := workspace / "diary.txt").write_text("private")
    await run("kept = 'private'")
    for source in (f"open({str(file)!r}).read()", "import os\nos.environ['DIARY']", "import socket", "kept"):
        result = await run(source)
        assert result.error
        assert "private" not in result.content
