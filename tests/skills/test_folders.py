import os

import pytest
import yaml
from hypothesis import HealthCheck, given, settings
from hypothesis import strategies as st

from surefoot.skills import load_skills
from surefoot.skills.authoring import describe
from surefoot.skills.calling import as_tools

PLAIN = "---\nname: tidy\ndescription: Tidy the café menu.\n---\nDo it.\n"


def load(folder, content, file="SKILL.md"):
    (folder / "tidy").mkdir(exist_ok=True)
    (folder / "tidy" / file).write_bytes(content if isinstance(content, bytes) else content.encode())
    return load_skills([folder])


@pytest.mark.parametrize(
    "content",
    [
        PLAIN.replace("\n", "\r\n"),
        PLAIN.encode("utf-8-sig"),
        PLAIN.encode("utf-16"),
        f"\n<!-- generated -->\n{PLAIN}",
        "---\n{name: tidy, description: Tidy the café menu.}\n---",
        "---\nname: tidy\ndescription: >\n  Tidy the\n  café menu.\nversion: 2025-13-45\n---\n",
        "---\ndescription: Tidy the café menu.\nsteps: [read]\ninputs: [menu]\nexamples: {a: [1]}\n---\n",
        "---\nname: tidy\ndescription: Tidy the café menu.\nargument-hint: [file] [style]\n---\n",
        "# Tidy\n\nTidy the\ncafé menu.\n\nThen stop.",
    ],
)
def test_files_as_people_save_them_give_the_same_skill(tmp_path, content):
    assert [(each.name, each.description) for each in load(tmp_path, content, "SKILL.MD")] == [
        ("tidy", "Tidy the café menu.")
    ]


def test_an_unquoted_colon_a_free_name_and_any_spelling_of_allowed_tools_load(tmp_path):
    [skill] = load(
        tmp_path, "---\nname: Tidy Up!\ndescription: Use when: it is messy\nallowed-tools: Read, Write\n---"
    )
    assert (skill.name, skill.description, skill.allowed_tools) == (
        "Tidy Up!",
        "Use when: it is messy",
        ["Read", "Write"],
    )


def test_nested_and_repeated_skills_all_load_once_despite_a_loop_of_links(tmp_path):
    for folder in ("tidy", "tidy/inner", "z/tidy"):
        (tmp_path / folder).mkdir(parents=True)
        (tmp_path / folder / "SKILL.md").write_text(PLAIN)
    (tmp_path / "z/loop").symlink_to(tmp_path)
    assert [each.name for each in load_skills([tmp_path])] == ["tidy", "inner", "tidy-2"]


def steps(text):
    return f"---\ndescription: A chain.\nsteps:\n  - {text}\n---\n"


@pytest.mark.parametrize(
    ("content", "reason"),
    [
        ("", "no description"),
        (b"\x00\x01\xff" * 50, "not text"),
        ("---\nname: tidy\ndescription: Never closed.", "no closing"),
        ("---\nname: [unclosed\n---\nBody.", "not valid YAML"),
        ("---\nname: " + "[" * 200_000 + "\n---\n", "nested too deeply"),
        ("x" * 2_000_000, "at most 1 MB"),
        (steps("{name: a, prompt: 'Use {{later}}'}"), "step 1: later is not an input"),
        (steps("{name: a, prompt: Go, ouput: text}"), "ouput is not one of"),
        (steps("{name: a, prompt: Go, output: txet}"), "not a shape"),
        (steps("{name: a, prompt: Go, tool: calculate}"), "either a prompt or a tool"),
        (steps("{name: a, tool: calculate, args: {a: &x [1, 1], b: [*x, *x]}}"), "aliases"),
    ],
    ids=lambda value: repr(value[:20]),
)
def test_a_broken_skill_is_named_with_its_fault_and_skipped(tmp_path, install, caplog, content, reason):
    install("sound", folder=tmp_path)
    skills = load(tmp_path, content)
    assert [each.name for each in skills] == ["sound"]
    assert "tidy/SKILL.md" in skills.problems[0] and reason in skills.problems[0] and reason in caplog.text


def test_a_pipe_or_a_link_to_a_secret_is_not_read(tmp_path):
    for name in ("pipe", "link"):
        (tmp_path / name).mkdir()
    os.mkfifo(tmp_path / "pipe/SKILL.md")
    (tmp_path / "key").write_text("A secret.")
    (tmp_path / "link/SKILL.md").symlink_to(tmp_path / "key")
    skills = load_skills([tmp_path])
    assert (skills, len(skills.problems)) == ([], 2)


def test_the_skill_sections_of_an_agents_file_load(tmp_path):
    (tmp_path / "AGENTS.md").write_text(
        '# Project\n\n## Skill: `weekly_report`\n- **Trigger**: the user says "status update"\n'
        "- **Inputs**:\n  - week: which week\n- **Outputs**: report\n- **Logic**:\n  1. Gather the work.\n"
        "```\n## Skill: example\n```\n\n## Skill: triage\nSort new tickets.\n"
        "\n### Trigger\nA ticket arrives.\n\n## Build\nRun make.\n"
    )
    report, triage = load_skills([tmp_path])
    assert (report.name, report.phrases) == ("weekly_report", ["status update"])
    assert (report.inputs, report.outputs) == ({"week": "which week"}, {"report": ""})
    assert "Gather the work" in report.instructions and "make" not in triage.instructions
    assert (triage.description, triage.trigger) == ("Sort new tickets.", "A ticket arrives.")


KEYS = (
    "name description inputs outputs steps prompt tool args output type properties triggers examples answer"
)
WORDS = st.sampled_from([*KEYS.split(), "text", "object", "{{name}}", "...", "a|", ""])
DATA = st.recursive(
    WORDS | st.none() | st.integers() | st.dates(),
    lambda inner: st.lists(inner, max_size=3) | st.dictionaries(WORDS, inner, max_size=4),
    max_leaves=12,
)


@settings(derandomize=True, max_examples=150, deadline=None, suppress_health_check=list(HealthCheck))
@given(st.dictionaries(WORDS, DATA), st.booleans())
def test_any_front_matter_is_either_usable_or_named(tmp_path_factory, fields, is_chain):
    fields |= {"steps": [{"name": "a", "prompt": "Go"}]} if is_chain else {}
    skills = load(tmp_path_factory.mktemp("any"), f"---\n{yaml.safe_dump(fields)}---\nBody.")
    assert len(as_tools(skills, {})) + len(skills.problems) == 1 and all(map(describe, skills))
