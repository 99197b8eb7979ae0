"""Exact conversion between units: everyday ones from a table, all others through pint."""

import re
from dataclasses import dataclass, replace
from decimal import Decimal
from fractions import Fraction
from functools import cache
from typing import Any

from .arithmetic import to_decimal
from .facts import Fact, Unanswerable
from .formatting import equation, figure, in_full, rounded
from .unit_table import ABSOLUTE_ZERO, CASED, PAIRS, RATIOS, rows

_RATIO = re.compile(r"(.+?)(?: ?/ ?| per |( an? ))\(?([1-9]\d{0,6})? ?(.+?)\)?")
_IN_A_RATIO = {"second": "s", "minute": "min", "hour": "h"}


@dataclass(frozen=True, slots=True)
class Unit:
    name: str
    """As pint spells it."""
    measure: str
    size: Fraction
    symbol: str

    @property
    def measures(self) -> tuple[str, ...]:
        """What it measures, or for a ratio what is measured per what."""
        return RATIOS.get(self.measure) or tuple(self.measure.split(" per "))

    def converts_to(self, other: "Unit") -> bool:
        """Litres per 100 km do to miles per gallon, and minutes per mile to km/h, as their reciprocals."""
        return other.measures in (self.measures, self.measures[::-1])

    def show(self, value: Decimal, places: int = 6) -> str:
        if self.symbol.startswith("°"):
            return f"{figure(value, places)}{self.symbol}"
        is_one = value == 1 and self.symbol.removesuffix("s").lower() in everyday_units()
        is_word = len(self.symbol) > 3 and not self.symbol.endswith(("/s", "bps"))
        symbol = self.symbol.removesuffix("s") if is_one and is_word else self.symbol
        return f"{figure(value, places)} {symbol}"


@cache
def everyday_units() -> dict[str, Unit]:
    """Units by their lower-case spellings."""
    units: dict[str, Unit] = {}
    for measure, name, size, symbol, others in rows():
        unit = Unit(name, measure, Fraction(size), symbol)
        for spelling in (symbol.lower(), name.lower(), *others):
            units[spelling] = unit
            if len(spelling) > 1 and not spelling.endswith("s") and spelling != "ha":
                units.setdefault(f"{spelling}s", unit)
    return units


def find_unit(spelling: str) -> Unit | None:
    """The everyday unit written as "kg", "sq. ft", "degrees F", "m^2", "miles per hour" or "L/100km"."""
    units = everyday_units()
    words = " ".join(CASED.get(spelling, spelling).lower().replace(".", "").replace("-", " ").split())
    words = re.sub(r"^(?:degrees? |degs? |° ?)", "", words)
    words = re.sub(r"(?:\^|\*\*)?([23])$", lambda power: "²" if power[1] == "2" else "³", words)
    return units.get(words) or _ratio(words)


def _ratio(words: str) -> Unit | None:
    units, found = everyday_units(), _RATIO.fullmatch(words) if len(words) < 60 else None
    if not found or not (top := units.get(found[1])) or not (bottom := units.get(found[4])):
        return None
    count = found[3] or ""
    name = f"{top.name}/({count} {bottom.name})" if count else f"{top.name}/{bottom.name}"
    # "A day" and "per week" say how often, as in "5 km a day in miles".
    is_unit = not found[2] and bottom.name not in ("day", "week") and top.measure != bottom.measure
    measures = (*top.measures, *bottom.measures)
    if name.lower() in units or not is_unit or len(measures) > 2 or "temperature" in measures:
        return units.get(name.lower())
    measure = next((name for name, pair in RATIOS.items() if pair == measures), " per ".join(measures))
    above, below = (_IN_A_RATIO.get(unit.name, unit.symbol) for unit in (top, bottom))
    return Unit(
        name,
        measure,
        top.size / bottom.size / int(count or 1),
        f"{above}/{count}{below.removesuffix('s') or 's'}",
    )


def unit_named(name: str) -> Unit | None:
    """The everyday unit that a fact names."""
    return (everyday_units().get(name.lower()) or _ratio(name.lower())) if name != name.upper() else None


def convert(value: Decimal, source: str, target: str, difference: bool = False) -> Fact:
    """Convert between any two named units. A temperature `difference` has no offset."""
    if not value.is_finite():
        raise Unanswerable(f"{value} is not an amount that can be converted.")
    known_source, known_target = find_unit(source), find_unit(target)
    if known_source and known_target:
        return convert_parts([(value, known_source)], known_target, difference)
    result, name = _through_pint(value, source, target)
    text = equation(f"{figure(value)} {source}", f"{figure(result, 4)} {target}", result)
    return Fact("convert_units", text, in_full(result), name)


def convert_parts(parts: list[tuple[Decimal, Unit]], target: Unit, difference: bool = False) -> Fact:
    """Convert an amount given in one part or several, such as 7 lb 6 oz."""
    target = _beside(target, parts[0][1])
    parts = [(value, _beside(unit, target)) for value, unit in parts]
    given = " ".join(unit.show(value) for value, unit in parts)
    for _, unit in parts:
        _require_same_measure(unit, target)
    if target.measure != "temperature":
        amount = sum((Fraction(value) * unit.size for value, unit in parts), Fraction(0))
        is_reciprocal = target.measure != parts[0][1].measure
        if is_reciprocal and amount <= 0:
            raise Unanswerable(f"{given} has no value in {target.symbol}: it must be above zero.")
        exact = (1 / amount if is_reciprocal else amount) / target.size
    elif difference:
        exact = Fraction(parts[0][0]) * parts[0][1].size / target.size
        given = f"A change of {given}"
        target = replace(target, name=target.name.replace("degree", "delta_degree"))
    else:
        exact = _temperature(*parts[0], target)
    result = to_decimal(Fraction(exact))
    places = 2 if target.measure == "temperature" else 4
    text = equation(given, target.show(result, places), result)
    return Fact("convert_units", text, in_full(result), target.name)


def convert_to_pair(parts: list[tuple[Decimal, Unit]], large: Unit, small: Unit) -> Fact | None:
    """Convert to feet and inches, or the like. None for two units that are not used together."""
    if (large.name, small.name) not in PAIRS:
        return None
    fact, per_large = convert_parts(parts, small), int(large.size / small.size)
    exact = Decimal(fact.value or 0)
    whole, rest = divmod(rounded(exact, 1), per_large)
    given = " ".join(unit.show(value) for value, unit in parts)
    text = f"{given} {'=' if exact == rounded(exact, 1) else '≈'} {large.show(whole)} {small.show(abs(rest))}"
    return replace(fact, text=text)


def _beside(unit: Unit, other: Unit) -> Unit:
    """Beside a volume an ounce is a fluid ounce."""
    return everyday_units()["fl oz"] if unit.name == "ounce" and other.measure == "volume" else unit


def _require_same_measure(source: Unit, target: Unit) -> None:
    if source.converts_to(target):
        return
    needs_density = {source.measure, target.measure} == {"mass", "volume"}
    raise Unanswerable(
        f"I cannot convert {source.symbol} ({source.measure}) to {target.symbol} ({target.measure}): "
        + ("that depends on the substance's density." if needs_density else "they measure different things.")
    )


def _temperature(value: Decimal, source: Unit, target: Unit) -> Fraction:
    zero = ABSOLUTE_ZERO[source.name]
    kelvin = (Fraction(value) - Fraction(zero)) * source.size
    if kelvin < 0:
        raise Unanswerable(
            f"{source.show(value)} is below absolute zero ({source.show(Decimal(zero))}), "
            "so there is no such temperature."
        )
    return kelvin / target.size + Fraction(ABSOLUTE_ZERO[target.name])


def _through_pint(value: Decimal, source: str, target: str) -> tuple[Decimal, str]:
    import pint

    from_unit, to_unit = _pint_unit(source), _pint_unit(target)
    amount = Fraction(value) * from_unit
    if value and not amount.is_compatible_with(to_unit) and (1 / amount).is_compatible_with(to_unit):
        amount = 1 / amount  # such as hertz against seconds
    try:
        ratio = amount.to(to_unit.units).magnitude / to_unit.magnitude
    except pint.PintError:
        raise Unanswerable(f"I cannot convert {source} to {target}: they measure different things.") from None
    return to_decimal(Fraction(ratio)), f"{to_unit.units:C}" if to_unit.magnitude == 1 else target


def _pint_unit(spelling: str) -> Any:
    """One of the unit, as a pint quantity."""
    if spelling.lower() in ("cal", "calorie", "calories"):
        raise Unanswerable(
            "Write kcal for the calories of food, or thermochemical_calorie for the small unit."
        )
    known = find_unit(spelling)
    name = known.name if known else re.sub(r"(?:/| per ) ?(\d++) ?(\w+)$", r"/(\1 \2)", spelling)
    # Pint evaluates what it parses, so a tower of powers must not reach it.
    is_plain = len(name) < 60 and not re.search(r"\d\de|\de\+?\d|(\^|\*\*)(?!-?\d($|[ /]|\*\w))", name)
    try:
        if is_plain and isinstance(one := _registry().parse_expression(name), _registry().Quantity):
            return one
    except Exception:  # Pint's parser raises a dozen unrelated types.
        pass
    raise Unanswerable(f"I do not know the unit {spelling[:60]!r}.")


@cache
def _registry() -> Any:
    import pint

    exact: Any = Fraction  # Pint takes it, but is typed for floats only.
    registry = pint.UnitRegistry(non_int_type=exact, on_redefinition="ignore")
    registry.define("acre = 4046.8564224 * meter ** 2")  # Pint's is the US survey acre.
    return registry
