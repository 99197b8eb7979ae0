import json

import pytest
from typer.testing import CliRunner

from surefoot.app.cli import app


@pytest.fixture
def check(tmp_path):
    data = tmp_path / "revenue.csv"
    data.write_text("month,revenue_usd\n2026-10,142700\n2026-11,168300\n", encoding="utf-16")
    return lambda *args, **options: CliRunner().invoke(app, ["check", "--data", str(data), *args], **options)


def test_a_wrong_figure_exits_1_and_prints_the_right_one(check):
    result = check("November revenue was $142,700.")
    assert result.exit_code == 1
    assert result.output == "wrong     $142,700  revenue.csv: revenue_usd where month = 2026-11 is $168,300\n"


def test_a_reply_may_come_from_a_file_or_from_stdin(check, tmp_path):
    reply = tmp_path / "reply.md"
    reply.write_text("Revenue grew 17.9% in November. " * 20)
    for result in (check(str(reply), "--json"), check("-", "--json", input=reply.read_text())):
        assert result.exit_code == 0
        assert [figure["status"] for figure in json.loads(result.output)] == ["backed"] * 20


def test_a_reply_file_that_is_missing_does_not_pass(check):
    result = check("out/reply.md")
    assert result.exit_code == 2 and "There is no file out/reply.md" in result.output


def test_an_unbacked_figure_fails_only_when_strict(check):
    reply = "Postage and packing was $77."
    assert (check(reply).exit_code, check(reply, "--strict").exit_code) == (0, 1)


def test_a_file_that_is_no_text_is_refused_by_name(check, tmp_path):
    (tmp_path / "logo.png").write_bytes(b"\x89PNG\r\n\x1a\n\0\0\0\rIHDR" + bytes(range(256)))
    result = check("--data", str(tmp_path / "logo.png"), "It was $5.")
    assert result.exit_code == 2
    assert "logo.png" in result.output
