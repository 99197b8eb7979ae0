import pytest

from fakes.model import call
from talk import answer, ask

FRONT = "description: Write a haiku in the strict form.\nallowed-tools: Write"


def last_result(model):
    return model.bodies[-1]["messages"][-1]["content"]


def test_the_body_is_sent_on_use_and_a_file_on_demand(model, install):
    folder = install("haiku", FRONT, "Take a word from the list.").parent
    (folder / "words.md").write_text("Frost.")
    model.will(call("haiku"), call("haiku", file="words.md"), "Frost on the gate.")
    assert answer(ask("Write a haiku about winter")) == "Frost on the gate."
    first, second, third = map(str, model.bodies)
    assert "Take a word" not in first and "Take a word" in second and "words.md" in second
    assert "Frost." not in second and "Frost." in third


def test_a_named_recipe_is_followed_in_one_call_and_a_long_one_comes_in_parts(model, install):
    install("haiku", FRONT, "Count syllables.\n" * 9000)
    assert ask("/haiku winter")["errors"] == [] and len(model.requests) == 1
    assert "[Part 1 of 20" in str(model.bodies[0]) and "'name': 'haiku'" in str(model.bodies[0]["tools"])


@pytest.mark.parametrize(
    "file", ["../other/SKILL.md", "link.md", ".env", "{home}/secret.txt", "loop/../link.md"]
)
def test_a_skill_reads_only_its_own_visible_files(model, install, home, file):
    folder = install("haiku", FRONT).parent
    install("other", body="A secret.")
    for path in (home / "secret.txt", folder / ".env"):
        path.write_text("A secret.")
    (folder / "link.md").symlink_to(home / "secret.txt")
    (folder / "loop").symlink_to(folder / "loop")
    model.will(call("haiku", file=file.format(home=home)), "No.")
    ask("Write a haiku about winter")
    assert "has no file" in last_result(model) and "A secret" not in str(model.bodies)


def test_allowed_tools_are_offered_but_not_approved_and_scripts_get_only_the_sandbox(
    model, install, workspace
):
    (install("haiku", FRONT).parent / "count.py").write_text("print(17)")
    model.will(call("haiku"), call("write_file", path="a.txt", content="x"), "No.")
    output = ask("Write a haiku about winter")
    assert {"write_file", "run_python"} <= {each["function"]["name"] for each in model.bodies[1]["tools"]}
    assert "declined" in output["messages"][-1].text and list(workspace.iterdir()) == []
