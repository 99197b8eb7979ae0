"""Reading skills from a SKILL.md or an AGENTS.md, as people really write them."""

import re
from pathlib import Path
from typing import Any

import yaml

from .chains.steps import check_chain, is_chain
from .skill import BrokenSkill, Skill

LARGEST_FILE = 1024 * 1024
MOST_BRACKETS = 2000  # libyaml recurses in C, where deep nesting would crash the process
LOADER = getattr(yaml, "CSafeLoader", yaml.SafeLoader)

OPENING = re.compile(r"\s*(?:<!--.*?-->\s*)?---+[ \t]*\n", re.DOTALL)
CLOSING = re.compile(r"^(?:---+|\.\.\.)[ \t]*$", re.MULTILINE)
ENTRY = re.compile(r"^([\w-]+):(.*(?:\n(?![\w-]+:).*)*)", re.MULTILINE)
CHAIN = re.compile(r"^steps:.*?\b(?:prompt|tool):", re.MULTILINE | re.DOTALL)
PROSE = re.compile(r"^[^\W\d].*(?:\n[^\W\d].*)*", re.MULTILINE)
QUOTED = re.compile(r"""["“]([^"“”]{3,60})["”]|(?<!\w)'([^']{3,60})'(?!\w)""")
SKILL_HEADING = re.compile(r"(#{1,4}) +Skill *: *(\S.*)", re.IGNORECASE)
LABEL = re.compile(
    r"^(?:[-*] |#+ )?[*_]*(description|purpose|trigger|input|output|example|logic|step|tool)s?"
    r"[*_]*(?::[*_]*|[ \t]*$)",
    re.IGNORECASE | re.MULTILINE,
)


def read_skills(path: Path) -> list[Skill]:
    text = _read(path)
    if path.name.lower() == "agents.md":
        return [_from_section(name, section, path) for name, section in _sections(text)]
    return [_from_file(*_split(text), path)]


def read_instructions(skill: Skill) -> str:
    return _split(_read(skill.path))[1].strip() if skill.path and skill.folder else skill.instructions


def read_text(path: Path) -> str:
    """A text file of a skill."""
    if not path.is_file() or path.stat().st_size > LARGEST_FILE:
        raise BrokenSkill(f"it is not an ordinary file of at most {LARGEST_FILE >> 20} MB")
    try:
        text = path.read_bytes().decode("utf-8-sig")
    except UnicodeDecodeError:  # detecting each file's encoding would double the time that a start takes
        from ..tools.files.plain_text import decode

        text = decode(path.read_bytes(), path.name)
    return text.replace("\r\n", "\n")


def _read(path: Path) -> str:
    if path.is_symlink() and path.resolve().suffix.lower() != ".md":
        raise BrokenSkill("it links to a file that is not Markdown")
    return read_text(path)


def _split(text: str) -> tuple[str, str]:
    """The front matter and the body."""
    if not (opening := OPENING.match(text)):
        return "", text
    if not (closing := CLOSING.search(text, opening.end())):
        raise BrokenSkill("its front matter has no closing ---")
    return text[opening.end() : closing.start()], text[closing.end() :]


def _from_file(header: str, body: str, path: Path) -> Skill:
    fields = _front_matter(header)
    description = _text(fields.get("description")) or _first_paragraph(body)
    if not description:
        raise BrokenSkill("it has no description")
    trigger = _text(fields.get("trigger") or fields.get("when_to_use"))
    chain = is_chain(fields.get("steps"))
    skill = Skill(
        name=_text(fields.get("name")) or path.parent.name,
        description=description,
        trigger=trigger,
        phrases=_texts(fields.get("triggers")) + _quoted(trigger),
        examples=_texts(fields.get("examples")),
        inputs=_named(fields.get("inputs")),
        outputs=_named(fields.get("outputs")),
        allowed_tools=re.findall(r"[\w-]+", _text(fields.get("allowed-tools"))),
        steps=fields["steps"] if chain else (),
        answer=str(fields.get("answer") or "") if chain else "",
        path=path,
    )
    if chain:
        check_chain(skill)
    return skill


def _front_matter(header: str) -> dict[Any, Any]:
    try:
        fields = _yaml(header) or {}
        if not isinstance(fields, dict):
            raise ValueError("it is not a list of keys and values")
    except (yaml.YAMLError, ValueError) as error:
        # Most often an unquoted ": " in a description. A chain is never guessed at.
        fields = {key: _entry(value) for key, value in ENTRY.findall(header)}
        garbled = not fields.get("description") or str(fields.get("name")).startswith(("[", "{"))
        if garbled or CHAIN.search(header):
            problem = " ".join(str(error).replace(' in "<unicode string>",', "").split())
            raise BrokenSkill(f"its front matter is not valid YAML ({problem})") from None
    return fields


def _yaml(text: str) -> Any:
    if text.count("[") + text.count("{") + text.count("- ") + text.count("? ") > MOST_BRACKETS:
        raise ValueError("it is nested too deeply")
    if "&" in text and any(isinstance(event, yaml.AliasEvent) for event in yaml.parse(text, LOADER)):
        raise ValueError("it has aliases, which can expand without limit")
    return yaml.load(text, LOADER)


def _entry(value: str) -> Any:
    """One entry of front matter that is not valid as a whole."""
    try:
        return _yaml(f"entry:{value}")["entry"]
    except (yaml.YAMLError, ValueError):
        return value.strip().lstrip("|>").strip("\"'")


def _sections(text: str) -> list[tuple[str, str]]:
    """The name and text under each `## Skill: name`, leaving out examples in code fences."""
    sections: list[tuple[str, list[str]]] = []
    level, fenced = 0, False
    for line in text.split("\n"):
        fenced ^= line.lstrip().startswith(("```", "~~~"))
        if not fenced and (heading := SKILL_HEADING.match(line)):
            level = len(heading[1])
            sections.append((heading[2].strip("`*# \t"), []))
        elif not fenced and 0 < len(line) - len(line.lstrip("#")) <= level:
            level = 0
        elif level:
            sections[-1][1].append(line)
    return [(name, "\n".join(lines).strip()) for name, lines in sections if name]


def _from_section(name: str, section: str, path: Path) -> Skill:
    lead, *rest = LABEL.split(section)
    fields = {label.lower(): text for label, text in zip(rest[::2], rest[1::2], strict=True)}
    trigger = _text(fields.get("trigger"))
    return Skill(
        name=name,
        description=_text(fields.get("description") or fields.get("purpose") or lead) or trigger or name,
        trigger=trigger,
        phrases=_quoted(trigger),
        examples=_bullets(fields.get("example", "")),
        inputs=_named(_bullets(fields.get("input", ""))),
        outputs=_named(_bullets(fields.get("output", ""))),
        instructions=section,
        path=path,
    )


def _first_paragraph(body: str) -> str:
    return _text(found[0]) if (found := PROSE.search(body)) else ""


def _bullets(text: str) -> list[str]:
    return [item for line in text.split("\n") if (item := line.strip("-* \t"))]


def _quoted(text: str) -> list[str]:
    return [double or single for double, single in QUOTED.findall(text)]


def _text(value: Any) -> str:
    return " ".join(" ".join(_texts(value)).split())


def _texts(value: Any) -> list[str]:
    """The strings in a value of any shape."""
    if isinstance(value, dict):
        value = list(value.values())
    if isinstance(value, list):
        return [text for item in value for text in _texts(item)]
    return [] if value is None else [str(value)]


def _named(value: Any) -> dict[str, Any]:
    """Inputs or outputs by name, whether they came as a mapping or as lines of "name: meaning"."""
    if isinstance(value, dict):
        return {str(name): shape for name, shape in value.items()}
    lines = [_text(item) for item in (value if isinstance(value, list) else [value]) if item]
    return {name.strip("`* "): rest.strip() for name, _, rest in (line.partition(":") for line in lines)}
