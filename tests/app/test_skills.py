from pathlib import Path

from typer.testing import CliRunner

from surefoot.app.cli import app


def skills(*words, **options):
    return CliRunner().invoke(app, ["skills", *words], **options)


def test_list_search_and_show_describe_the_library():
    assert len(skills("list").stdout.splitlines()) == 6
    found = skills("search", "can blind people use my site").stdout.splitlines()
    assert len(found) == 3 and found[0].startswith("accessibility-report")
    assert "notes: document" in skills("show", "meeting-followup").stdout


def test_a_misspelt_name_is_bad_usage_with_a_suggestion():
    result = skills("run", "plan-tripp")
    assert result.exit_code == 2 and "Did you mean plan-trip?" in result.stderr


def test_a_new_chain_checks_and_runs_on_standard_input(model):
    assert Path(skills("new", "digest", "--chain").stdout.strip()).exists()
    assert (skills("new", "notes").exit_code, skills("check").exit_code) == (0, 0)
    model.will({"result": ["Tea is up."]}, "Tea rises")
    result = skills("run", "digest", "-", input="Tea is dearer this year.")
    assert (result.exit_code, result.stdout) == (0, "**Tea rises**\n\n- Tea is up.\n")


def test_an_input_keeps_its_spaces_and_quotes(model):
    skills("new", "digest", "--chain")
    skills("run", "digest", 'text=She said "no" to C:\\tea')
    assert 'of She said "no" to C:\\tea\n' in model.bodies[0]["messages"][-1]["content"]


def test_new_neither_overwrites_nor_leaves_its_folder():
    assert [skills("new", name).exit_code for name in ("mine", "mine", "../out")] == [0, 2, 2]


def test_check_names_each_fault(tmp_path):
    for name, step in (("a", "{name: x, tool: nothing}"), ("b", "{prompt: Go}")):
        (tmp_path / name).mkdir()
        (tmp_path / name / "SKILL.md").write_text(f"---\ndescription: A.\nsteps: [{step}]\n---")
    result = skills("check", str(tmp_path))
    assert (
        result.exit_code == 1
        and "nothing is not built in" in result.stdout
        and "needs a name" in result.stdout
    )
