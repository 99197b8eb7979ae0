"""The work: each kind of request, made up afresh for every turn, with what a right answer holds."""

import random
import re
from collections.abc import Callable
from dataclasses import dataclass, field, replace
from decimal import Decimal
from itertools import product
from pathlib import Path
from typing import Any

Call = tuple[str, dict[str, Any]]

SIGHTS = "ball game, art museum, aquarium, zoo, planetarium, water park, castle, cinema, county fair, gallery"
MEALS = "pizza, curry, picnic, dinner, barbecue"
TOWNS = """Lisbon Porto Oslo Bergen Madrid Seville Vienna Graz Prague Warsaw Krakow Dublin Zurich Geneva Milan
    Naples Munich Hamburg Lyon Athens Helsinki Tallinn Riga Vilnius Budapest Zagreb Tokyo Kyoto Osaka Seoul"""
LEG = "Then we drove {miles} miles to the {sight} and paid ${cost}."
QUESTION = "What did we spend, and how far did we go? Please write a short recap for my journal."
RECAP = "What a day! We spent ${0} and covered {1} miles, and came home tired and happy."
RECAP_WITHOUT_TOTALS = "What a day! We saw the sights, ate well, and came home tired and happy."
CONVERSIONS = [("km", "miles", "0.621371192"), ("kg", "pounds", "2.204622622"), ("feet", "metres", "0.3048")]
TEAMS = "billing design hiring legal marketing research sales security support warehouse"
DOCUMENTS = """agenda announcement checklist handover newsletter postmortem proposal roadmap runbook survey"""
SKILLS = list(product(TEAMS.split(), DOCUMENTS.split()))
NUMBER = re.compile(r"\d[\d,]*(?:\.\d+)?")


@dataclass(frozen=True)
class Case:
    text: str
    figures: list[Decimal]
    """What a tool must find, and the answer must say."""
    steps: list[list[Call]]
    """The calls that lead there. Each comes in the spellings of the different frameworks."""
    wording: str
    """The model's reply, with a slot for each figure."""
    needs_reading: bool = False
    """The model must see the result before it can word it."""
    files: dict[str, str] = field(default_factory=dict)
    labels: dict[str, tuple[str, str]] = field(default_factory=dict)
    """The role and count of each amount, by its words, that is not simply spent or travelled once."""

    @property
    def reply(self) -> str:
        return self.wording.format(*(f"{figure.normalize():f}" for figure in self.figures))

    def is_met_by(self, text: str) -> bool:
        numbers = [Decimal(found.replace(",", "")) for found in NUMBER.findall(text)]
        return all(any(_agree(number, figure) for number in numbers) for figure in self.figures)


def day_out(dice: random.Random) -> Case:
    costs, legs, sights = _costs(dice, 4), _legs(dice, 3), dice.sample(SIGHTS.split(", "), 3)
    story = (
        f"We drove {legs[0]} miles to the {sights[0]}, which cost ${costs[0]}."
        f" Then we drove {legs[1]} miles to the {sights[1]} and paid ${costs[1]}."
        f" The {sights[2]} was {legs[2]} miles further and cost ${costs[2]},"
        f" and we ended the day with a ${costs[3]} {dice.choice(MEALS.split(', '))}."
    )
    return _story(story, costs, legs)


def loose_story(dice: random.Random, days: int = 1) -> Case:
    """As people write, with a price that was refused and one that was paid twice: the model must read it."""
    sentences, costs, legs, labels = [], [], [], {}
    for _ in range(days):
        (ticket, meal), (there, back) = _costs(dice, 2), _legs(dice, 2)
        asked, drink, sight = dice.randint(100, 199), dice.randint(3, 9), dice.choice(SIGHTS.split(", "))
        sentences += [
            f"Slow start, then {there} miles of potholes to reach the {sight}.",
            f"A man at the gate wanted ${asked} for a private tour, which made us laugh;",
            f"the ordinary way in set us back ${ticket}.",
            f"Sam and I each nursed a ${drink} lemonade until the rain gave up.",
            f"Home the long way, {back} miles, with ${meal} worth of noodles on the back seat.",
        ]
        costs, legs = [*costs, ticket, drink, drink, meal], [*legs, there, back]
        labels |= {f"${asked}": ("no", "1"), f"${drink}": ("food", "2")}
    return replace(_story(" ".join(sentences), costs, legs), labels=labels)


def long_story(dice: random.Random, stops: int) -> Case:
    costs, legs = _costs(dice, stops), _legs(dice, stops)
    sights = (f"{town} {sight}" for town, sight in product(TOWNS.split(), SIGHTS.split(", ")))
    told = zip(legs, dice.sample(list(sights), stops), costs, strict=True)
    sentences = (LEG.format(miles=miles, sight=sight, cost=cost) for miles, sight, cost in told)
    return _story(" ".join(sentences), costs, legs)


def misstated(dice: random.Random) -> Case:
    """The tools are right, and the model then writes another total."""
    case = day_out(dice)
    return replace(case, wording=RECAP.replace("{0}", str(case.figures[0] + dice.randint(11, 40))))


def arithmetic(dice: random.Random) -> Case:
    left, right = dice.randint(10_000, 99_999), dice.randint(12, 99)
    call = ("calculate", {"expression": f"{left} * {right}"})
    return Case(f"What is {left} x {right}?", [Decimal(left * right)], [[call]], "That is {0}.")


def conversion(dice: random.Random) -> Case:
    value, (unit, to, factor) = Decimal(dice.randint(50, 999)) / 10, dice.choice(CONVERSIONS)
    return Case(f"What is {value} {unit} in {to}?", [round(value * Decimal(factor), 4)], [], "")


def weather(dice: random.Random) -> Case:
    town = dice.choice(TOWNS.split())
    return Case(
        f"Is it cold in {town} right now?",
        [Decimal(str(temperature_at(TOWNS.split().index(town))))],
        [[("get_weather", {"place": town})]],
        f"Yes, it is {{0}}°C in {town}.",
        needs_reading=True,
    )


def reading_a_file(dice: random.Random) -> Case:
    name, code = f"{dice.choice(TOWNS.split()).lower()}-{dice.randint(1, 99)}.txt", dice.randint(1000, 9999)
    notes = f"The flat is above the bakery.\nThe door code is {code}.\nLeave the keys on the table.\n"
    calls: list[Call] = [("read_file", {"path": name}), ("read_file", {"file_path": f"/{name}"})]
    text, wording = f"What is the door code in {name}?", "The door code is {0}."
    return Case(text, [Decimal(code)], [calls], wording, needs_reading=True, files={name: notes})


def using_a_skill(dice: random.Random) -> Case:
    team, document = chosen = dice.choice(SKILLS)
    name = f"{team}-{document}"
    calls: list[Call] = [
        (name, {}),
        ("load_skill", {"name": name}),
        ("get_skill_instructions", {"skill_name": name}),
        ("read_file", {"file_path": f"/skills/{name}/SKILL.md"}),
    ]
    text = f"Draft the {document} for our {team} team, about the office in {dice.choice(TOWNS.split())}."
    wording = f"Form {{0}}. Here is the {document}, kept short."
    return Case(text, [Decimal(_form(chosen))], [calls], wording, needs_reading=True)


KINDS: dict[str, Callable[[random.Random], Case]] = {
    "story": day_out,
    "loose": loose_story,
    "misstated": misstated,
    "arithmetic": arithmetic,
    "weather": weather,
    "file": reading_a_file,
    "skills": using_a_skill,
}


class Supply:
    """Cases from a seed. None comes twice, so no cache can help."""

    def __init__(self, seed: int) -> None:
        self._dice, self._seen = random.Random(seed), set()

    def take(self, kind: str, count: int = 1) -> list[Case]:
        cases: list[Case] = []
        while len(cases) < count:
            if (case := KINDS[kind](self._dice)).text not in self._seen:
                self._seen.add(case.text)
                cases.append(case)
        return cases


def install_skills(folder: Path) -> None:
    for team, document in SKILLS:
        name = f"{team}-{document}"
        about = (
            f"Write the {team} team's {document} in the house format, with its usual sections and tone."
            f" Use when someone in {team} asks to draft, update or review their {document}."
        )
        body = f"Begin with “Form {_form((team, document))}”. Give each point an owner."
        (folder / name).mkdir(parents=True)
        skill = f"---\nname: {name}\ndescription: {about}\n---\n{body}\n"
        (folder / name / "SKILL.md").write_text(skill, encoding="utf-8")


def temperature_at(latitude: float) -> float:
    return 1.5 + latitude % 12


def _story(story: str, costs: list[int], legs: list[Decimal]) -> Case:
    steps: list[list[Call]] = [
        [("total_costs", {"amounts": costs})],
        [("total_distances", {"miles": [float(leg) for leg in legs]})],
    ]
    return Case(f"{story} {QUESTION}", [Decimal(sum(costs)), sum(legs, Decimal(0))], steps, RECAP)


def _costs(dice: random.Random, count: int) -> list[int]:
    return [dice.randint(12, 95) for _ in range(count)]


def _legs(dice: random.Random, count: int) -> list[Decimal]:
    return [Decimal(dice.randint(11, 99)) / 10 for _ in range(count)]


def _form(skill: tuple[str, str]) -> int:
    return 7100 + SKILLS.index(skill)


def _agree(number: Decimal, figure: Decimal) -> bool:
    """A converted figure may be rounded. Any other is exact."""
    return number == figure or (figure != round(figure, 2) and abs(number - figure) < Decimal("0.006"))
