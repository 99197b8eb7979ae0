"""What the number of installed skills costs, in CPU time and in tokens."""

import asyncio
import itertools
import json
import os
import subprocess
import sys
import tempfile
import time
from pathlib import Path
from statistics import median

from langchain_core.utils.function_calling import convert_to_openai_tool
from pages import figure, publish, table, timing_options

from surefoot.runtime.budget import count_tokens
from surefoot.skills import SkillRegistry

COUNTS = (0, 1_000, 10_000)
VERBS = "audit plan draft review convert forecast translate schedule compare archive"
THINGS = "invoices recipes contracts playlists workouts lessons tickets photos budgets surveys"
FIELDS = "dentists farmers pilots teachers brewers lawyers florists sailors nurses architects"
PLACES = "Peru Kenya Norway Japan Canada Egypt India Chile Spain Fiji"
COLD_START = """
import asyncio, time
from surefoot.skills import SkillRegistry
asyncio.run(SkillRegistry().offer("review contracts for brewers", {}))
print(time.process_time())
"""


def install(count: int, folder: Path) -> None:
    """Write `count` different skills, and point SUREFOOT_SKILLS at them."""
    subjects = itertools.product(*(words.split() for words in (PLACES, FIELDS, THINGS, VERBS)))
    for place, field, thing, verb in itertools.islice(subjects, count):
        name = f"{verb}-{thing}-{field}-{place}".lower()
        description = (
            f"{verb.title()} {thing} for {field} who work in {place}, following local rules and customs. "
            f"Use it when the user asks to {verb} {thing}, or mentions {field} and their paperwork."
        )
        (folder / name).mkdir(parents=True)
        (folder / name / "SKILL.md").write_text(f"---\nname: {name}\ndescription: {description}\n---\nDo it.")
    os.environ["SUREFOOT_SKILLS"] = str(folder)


async def choosing() -> tuple[int, float]:
    """The tokens of the skills offered for a request, and the seconds to choose them."""
    registry = SkillRegistry()
    tools = await registry.offer("review contracts for brewers", {})
    times = []
    for verb, thing in itertools.product(VERBS.split(), THINGS.split()):
        request = f"Could you {verb} the {thing} that our sailors sent at {time.time_ns() % 10_000}?"
        started = time.process_time()
        await registry.offer(request, {})
        times.append(time.process_time() - started)
    return sum(count_tokens(json.dumps(convert_to_openai_tool(tool))) for tool in tools), median(times)


def row(count: int, folder: Path) -> list[str]:
    install(count, folder)
    tokens, warm = asyncio.run(choosing())
    cold = float(subprocess.check_output([sys.executable, "-c", COLD_START]))
    return [f"{count:,}", str(tokens), f"{figure(warm * 1000)} ms", f"{cold:.2f} s"]


if __name__ == "__main__":
    options = timing_options(__doc__).parse_args()
    with tempfile.TemporaryDirectory() as scratch:
        os.environ["SUREFOOT_HOME"] = scratch
        rows = [row(count, Path(scratch, str(count))) for count in COUNTS[: 2 if options.quick else None]]
    header = ["Skills added", "Tokens offered", "Choosing", "Start and first choice"]
    publish({"skills": table(header, rows)}, options.write)
