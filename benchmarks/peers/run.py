"""Surefoot against its peers, on a simulated model. docs/benchmarks.md gives the method."""

import argparse
import asyncio
import random
import shutil
import sys
import time
from pathlib import Path

sys.path.append(str(Path(__file__).parents[1]))

from arena import open_arena
from measures import MEASURES, Bench, Samples
from pages import PAGE, machine, publish, timing_options
from report import draw, medians_of, sections
from roster import ROSTER, Contender, install
from work import Supply

UV = Path(__file__).parents[2] / ".uv/bin/uv"  # where the Makefile puts it


async def measure(roster: list[Contender], options: argparse.Namespace) -> Samples:
    async with open_arena() as arena:
        bench = Bench(arena, roster, options.quick, Supply(options.seed))
        for name in options.measure or MEASURES:
            started = time.perf_counter()
            await MEASURES[name](bench)
            print(f"{name}: measured in {time.perf_counter() - started:.0f} s", file=sys.stderr)
    return bench.samples


def main() -> None:
    parser = timing_options(__doc__)
    parser.add_argument("--uv", default=shutil.which("uv") or UV, help="the uv that installs the peers")
    parser.add_argument("--measure", nargs="+", choices=MEASURES, help="take only these measures")
    parser.add_argument("--only", nargs="+", choices=sorted({each.module for each in ROSTER}))
    parser.add_argument("--seed", type=int, default=random.randrange(10_000), help="of the inputs")
    options = parser.parse_args()
    if options.write and (options.measure or options.only):
        parser.error("--write needs a full run")
    roster = [each for each in ROSTER if each.module in (options.only or [each.module])]
    install(options.uv, roster)
    medians = medians_of(asyncio.run(measure(roster, options)))
    found = sections(medians) | {"machine": f"{machine()} The inputs came from `--seed {options.seed}`."}
    publish(found, options.write)
    if options.write:
        draw(medians, PAGE.parent / "images" / "benchmarks.svg")


if __name__ == "__main__":
    main()
