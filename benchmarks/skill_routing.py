"""How often a request that looks like prose work reaches its skill, and how often a plain one is diverted.

    python benchmarks/skill_routing.py BATCH [FOLDER] [--misses]

BATCH is a, b or c. The cases are model-labelled. FOLDER holds more skills, to install as well.
"""

import asyncio
import json
import os
import sys
import tempfile
from pathlib import Path

from scoring import read_cases

from surefoot.skills import Skill, SkillRegistry

CASES = Path(__file__).parent / "cases"


async def score(batch: str, folders: list[str], show_misses: bool) -> None:
    cases = json.loads((CASES / "skill-routing.json").read_text())
    routed = [case for case in read_cases(CASES / "routing.jsonl") if f"-{batch}-" in case["id"]]
    plain = {case["text"]: case["needs"] == "text" for case in routed if case["needs"] in ("text", "trip")}
    own = [Skill(name, description) for name, description in cases["skills"].items()]
    for label, skills in (("Built-in skills alone", []), ("With a user's skills", [*own, *folders])):
        registry = SkillRegistry(skills)
        wanted = [case for case in cases[batch] if case["skill"] in registry.shelf().skills]
        missed = [case["text"] for case in wanted if not await reaches(registry, **case)]
        served = {text: await registry.serves(text, prose=prose) for text, prose in plain.items()}
        diverted = [f"{name}: {text}" for text, name in served.items() if name]
        reached = f"{len(wanted) - len(missed)} of {len(wanted)} reach their skill"
        print(f"{label}: {reached}; {len(diverted)} of {len(plain)} plain messages are diverted")
        for text in missed + diverted if show_misses else ():
            print(f"  {text[:150]!r}")


async def reaches(registry: SkillRegistry, skill: str, text: str) -> bool:
    offered = [tool.name for tool in await registry.offer(text, {})]
    return skill in offered and await registry.serves(text, prose=True) is not None


if __name__ == "__main__":
    batch, *folders = (argument for argument in sys.argv[1:] if argument != "--misses")
    with tempfile.TemporaryDirectory() as os.environ["SUREFOOT_HOME"]:
        asyncio.run(score(batch, folders, "--misses" in sys.argv))
