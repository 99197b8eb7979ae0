"""The measures. Each round gives every contender the same new input, in a new order."""

import random
import sys
from collections import defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field
from pathlib import Path
from statistics import mean

from arena import Arena, job
from roster import STORED, SUREFOOT, Contender
from work import Supply

USERS = 100
ROUNDS = 3
LOAD_SECONDS = 5
WARM_UP_TURNS = 3
MOST_TURNS_A_SECOND = 400
Samples = dict[str, dict[Contender, list[float]]]
"""By the name of a figure, then by contender."""


@dataclass
class Bench:
    arena: Arena
    roster: Sequence[Contender]
    quick: bool
    supply: Supply
    samples: Samples = field(default_factory=lambda: defaultdict(lambda: defaultdict(list)))

    def rounds(self, count: int = ROUNDS, floors: bool = False) -> Iterator[list[Contender]]:
        entrants = [each for each in self.roster if floors or each.role != "floor"]
        for _ in range(1 if self.quick else count):
            yield random.sample(entrants, len(entrants))

    def record(self, contender: Contender, prefix: str, **figures: float) -> None:
        for name, value in figures.items():
            self.samples[f"{prefix} {name}"][contender].append(value)

    async def warm_up(
        self, kind: str, turns: int = WARM_UP_TURNS, users: int = 1, stream: bool = False
    ) -> None:
        cases = self.supply.take(kind, turns)
        for contender in next(self.rounds(1, floors=kind == "story")):
            await self.arena.run(contender, kind, cases, users=users, stream=stream, delay=0.3 * (users > 1))


async def one_user(bench: Bench, name: str, kind: str, parallel: bool = True) -> None:
    await bench.warm_up(kind)
    for contenders in bench.rounds(floors=name == "story"):
        cases = bench.supply.take(kind)
        for contender in contenders:
            [turn] = (await bench.arena.run(contender, kind, cases, parallel=parallel)).turns
            sizes = [len(request) for request in turn.exchange.requests]
            bench.record(contender, name, ms=turn.seconds * 1000, calls=len(sizes), bytes=sum(sizes))


async def totals_on_screen(bench: Bench) -> None:
    await bench.warm_up("story", stream=True)
    for contenders in bench.rounds():
        cases = bench.supply.take("story")
        for contender in contenders:
            [turn] = (await bench.arena.run(contender, "story", cases, stream=True)).turns
            bench.record(contender, "totals", ms=turn.seconds_to_figures * 1000)


async def many_users(bench: Bench) -> None:
    await bench.warm_up("story", turns=USERS, users=USERS)
    seconds = 1 if bench.quick else LOAD_SECONDS
    cases = bench.supply.take("story", seconds * MOST_TURNS_A_SECOND)
    for contender in next(bench.rounds(1, floors=True)):
        run = await bench.arena.run(contender, "story", cases, users=USERS, seconds=seconds)
        steady = run.turns[USERS:-USERS] or run.turns  # while every user has a turn under way
        rate = USERS / mean(turn.seconds for turn in steady)
        bench.record(contender, "load", rate=rate, cpu=run.cpu * 1000 / len(run.turns))


async def misstated_totals(bench: Bench) -> None:
    cases = bench.supply.take("misstated", 20)
    for contender in next(bench.rounds(1)):
        turns = (await bench.arena.run(contender, "misstated", cases, delay=0)).turns
        passed = sum(turn.exchange.case.reply in turn.answer for turn in turns)
        bench.record(contender, "misstated", passed=passed)


async def cold_start(bench: Bench) -> None:
    surefoot, time_command = str(Path(sys.executable).with_name("surefoot")), bench.arena.time_command
    for contenders in bench.rounds():
        [case] = cases = bench.supply.take("story")
        for contender in (each for each in contenders if each != STORED):
            bench.arena.simulator.expect(cases)
            command = [surefoot, "ask", case.text] if contender == SUREFOOT else contender.command
            bench.record(contender, "cold", s=await time_command(command, job("story", cases), case.reply))


MEASURES = {
    "story": lambda bench: one_user(bench, "story", "story"),
    "story-serial": lambda bench: one_user(bench, "story-serial", "story", parallel=False),
    "loose": lambda bench: one_user(bench, "loose", "loose"),
    "arithmetic": lambda bench: one_user(bench, "arithmetic", "arithmetic"),
    "weather": lambda bench: one_user(bench, "weather", "weather"),
    "file": lambda bench: one_user(bench, "file", "file"),
    "skills": lambda bench: one_user(bench, "skills", "skills"),
    "totals": totals_on_screen,
    "load": many_users,
    "misstated": misstated_totals,
    "cold": cold_start,
}
