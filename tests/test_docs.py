"""The docs' examples run, their links lead somewhere, and they list every setting."""

import re
from importlib import import_module
from pathlib import Path

import pytest

import forks
from surefoot.runtime.settings import EnvSettings

ROOT = Path(__file__).parents[1]
PAGES = [ROOT / "README.md", *sorted(ROOT.glob("docs/*.md"))]
SOURCE = ["app", "graph", "middleware", "nodes", "runtime", "skills", "tools"]
EXAMPLES = [
    pytest.param(code, id=f"{page.stem}-{number}")
    for page in PAGES
    for number, code in enumerate(re.findall(r"(?ms)^```python\n(.*?)^```", page.read_text()), 1)
]


@pytest.mark.parametrize("code", EXAMPLES)
def test_an_example_runs_with_no_key(code, workspace):
    (workspace / "example.py").write_text(code)
    done = forks.run("example.py")
    assert done.returncode == 0, done.stderr


@pytest.mark.parametrize("page", PAGES, ids=lambda page: page.stem)
def test_links_lead_to_files(page):
    prose = re.sub(r"(?s)```.*?```|`[^`\n]*`", "", page.read_text())
    targets = re.findall(r"\]\((?!https?:|#)([^)#]+)", prose)
    assert [target for target in targets if not (page.parent / target).exists()] == []


def settings_read():
    """The fields of every settings class, and any other variable of Surefoot's that the code names."""
    names = set()
    for path in (path for folder in SOURCE for path in (ROOT / folder).rglob("*.py")):
        names.update(re.findall(r'"(SUREFOOT_[A-Z_]+)"', source := path.read_text()))
        if "(EnvSettings)" in source:
            module = ".".join(path.relative_to(ROOT).with_suffix("").parts).removesuffix(".__init__")
            import_module(f"surefoot.{module}")
    return names | {
        field.alias for kind in EnvSettings.__subclasses__() for field in kind.model_fields.values()
    }


def test_the_docs_list_every_setting_and_no_other():
    read = settings_read()
    text = "".join(page.read_text() for page in PAGES)
    listed = set(re.findall(r"\b[A-Z][A-Z0-9_]+\b", text))
    endpoints = {f"SUREFOOT_{name}_URL" for name in re.findall(r"`([A-Z_]+)`", text)}  # listed in short
    assert sorted(read - listed - endpoints) == []
    assert [name for name in listed - read if re.fullmatch(r"SUREFOOT_(?!SLACK_\w+_WEBHOOK)\w+", name)] == []
