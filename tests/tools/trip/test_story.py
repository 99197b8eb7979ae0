"""The model's reading of a story, against a scripted model."""

import asyncio
import json
import math
import re
from datetime import date
from decimal import Decimal
from pathlib import Path

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from surefoot.ledger import Ledger, read_ledger
from surefoot.ledger.itemise import itemise
from surefoot.ledger.labels.request import RIGHT_CHECK, ROLES, schema
from surefoot.ledger.labels.verdict import DISTRUSTED
from surefoot.ledger.trip.record import new_trip
from surefoot.ledger.trip.stories import rows_of, with_story
from surefoot.tools.trip.story import read_story
from talk import Thread, asking

FAULTS = list(map(json.loads, (Path(__file__).parent / "story_faults.jsonl").read_text("utf-8").splitlines()))
ASKED = " What did we spend and how far did we go?"
STORY = "The helicopter was $300. We have legs. We walked 4 km, and Ana got lunch for $20."


def answer(labels="", missed=(), details=(), **more):
    """`labels` has a word for each id in turn: its role, then `*times` if that is not 1."""
    pairs = (label.partition("*")[::2] for label in labels.split())
    amounts = [
        {"id": n, "for": "", "is": role, "times": times or "1"} for n, (role, times) in enumerate(pairs, 1)
    ]
    missed = [{"id": 90 + n, "for": "", "times": "1", "is": "other"} | each for n, each in enumerate(missed)]
    return {"check": RIGHT_CHECK, "amounts": amounts, "missed": missed, "details": list(details), **more}


async def read(text, reply, sent=None, tokens=6000, **options):
    async def ask(messages, wanted):
        if sent is not None:
            sent.append((*(message.text for message in messages), wanted))
        return reply(messages[-1].text) if callable(reply) else reply

    ledger, words = await read_story(text, read_ledger(text), ask, tokens=tokens, **options)
    return (ledger, words) if options.get("recap") else ledger


def all_food(part):
    ids = map(int, re.findall(r"\[#(\d+) ", part))
    return answer() | {"amounts": [{"id": n, "for": "tea", "is": "food", "times": "1"} for n in ids]}


def is_right(case, ledger):
    cost = {code: Decimal(total) for code, total in case["cost"].items()}
    return ledger.cost == cost and math.isclose(ledger.distance_m, case["distance_m"], abs_tol=0.01)


@pytest.mark.parametrize("case", FAULTS, ids=lambda case: case["fault"])
async def test_a_hard_story_is_right_with_labels_and_is_never_wrong_while_certain(case):
    for text in (case["text"], case["text"] + ASKED):
        alone = read_ledger(text)
        assert is_right(case, alone) or not alone.certain
        assert is_right(case, await read(text, answer(case["labels"], [case.get("missed", {})])))


async def test_one_call_gets_the_whole_marked_story_the_group_and_the_recap():
    sent, trip = [], new_trip("", "USD") | {"people": ["me", "Ana"]}
    reply = answer("no travelled food", recap=" A fine walk. ")
    ledger, words = await read(STORY, reply, sent, trip=trip, recap="Write a short recap.")
    [(system, story, wanted)] = sent
    assert (
        story
        == "The helicopter was [#1 $300]. We have legs. We walked [#2 4 km], and Ana got lunch for [#3 $20]."
    )
    assert "Ana" in system
    assert "Write a short recap." in system
    assert list(wanted["properties"])[-1] == "recap"
    assert (words, ledger.cost, ledger.certain) == ("A fine walk.", {"USD": 20}, False)
    assert [(entry.by_model, entry.category) for entry in ledger.entries] == [
        (True, ""),
        (True, ""),
        (True, "food"),
    ]


async def test_only_where_the_model_and_code_differ_is_the_user_asked_to_check():
    shown = itemise(await read(STORY, answer("no travelled food")))
    assert "$20.00 (model's reading, not verified)" in shown
    assert shown.split("Please check:\n\n")[1] == (
        "- $300 (helicopter): the model left it out, and code differs. "
        'If the model is wrong, say "add $300.00 for helicopter"'
    )


async def test_each_difference_has_the_command_that_gives_codes_reading():
    ledger = await read("We skipped the $40 tour, sadly. Tea was $3, I think.", answer("activities food*2"))
    assert [entry.fix for entry in ledger.entries] == ["remove the tour", "the Tea was actually $3.00 in all"]


@pytest.mark.parametrize(
    ("text", "labels", "missed", "cost"),
    [
        ("Der Zug kostete 72 €, 32 € kamen zurück.", "transport refund", [], {"EUR": "40"}),
        ("Entry was $12 each for me, Ben and his mom.", "activities*3", [], {"USD": "36"}),
        ("Beds were $30 a head a night: two of us, three nights.", "lodging*2*3", [], {"USD": "180"}),
        ("I owed a third of the $100 bill.", "food*1/3", [], {"USD": "33.33"}),
        ("I claim 134 miles each way at 70¢.", "travelled*2 transport*#1", [], {"USD": "187.60"}),
        ("I pumped 11.2 gallons, $3.459 apiece.", "transport*11.2", [], {"USD": "38.74"}),
        ("Two of the $40 menus, whew, and a 20% tip.", "food*2 food*#1", [], {"USD": "96"}),
        (
            "Die Stiefel: 80 €, abzüglich 25%.",
            "other",
            [{"quote": "25%", "value": 25, "unit": "%", "is": "refund", "times": "#1"}],
            {"EUR": "60"},
        ),
        (
            "Lunch was £20, and a fiver went on tea.",
            "food",
            [{"quote": "a fiver", "value": 5, "unit": "GBP"}],
            {"GBP": "25"},
        ),
        (
            "the train was like four sixty each for the four of us",
            "",
            [{"quote": "four sixty", "value": 4.6, "unit": "EUR", "times": "4"}],
            {"EUR": "18.40"},
        ),
        ("taxi 28, bus 28", "", [{"quote": "28", "value": 28, "unit": "EUR"}] * 3, {"EUR": "56"}),
        ("昼食は八百円だった", "", [{"quote": "八百円", "value": 800, "unit": "JPY"}], {"JPY": "800"}),
    ],
)
async def test_code_does_the_arithmetic_that_the_labels_call_for(text, labels, missed, cost):
    ledger = await read(text, answer(labels, missed))
    assert ledger.cost == {code: Decimal(total) for code, total in cost.items()}
    assert all(text[slice(*entry.span)] == entry.words for entry in ledger.entries)


@pytest.mark.parametrize(
    "missed",
    [
        {"quote": "a tenner", "value": 10, "unit": "USD"},
        {"quote": "28", "value": 280, "unit": "USD"},
        {"quote": "2", "value": 2, "unit": "USD"},
        {"quote": "$20", "value": 20, "unit": "USD"},
        {"quote": "28", "value": 28, "unit": "doubloons"},
        {"quote": "28", "value": "28", "unit": "USD"},
        {"quote": "taxi", "value": math.inf, "unit": "USD"},
        {"quote": "28", "value": 28, "unit": "%"},
        {"quote": " ", "value": 1, "unit": "USD"},
    ],
)
async def test_an_added_amount_needs_its_own_words_in_the_story(missed):
    assert (await read("Lunch was $20, taxi 28.", answer("food", [missed]))).cost == {"USD": 20}


@pytest.mark.parametrize(
    "times", ["0", "-1", "900", "1e9", "#1", "#7", "1/0", "9**9", "31*" * 9 + "1", "lots"]
)
async def test_a_count_with_no_footing_leaves_codes_reading(times):
    [entry] = (await read("Tea was $3, I think.", answer(f"food*{times}"))).entries
    assert (entry.total, entry.by_model) == (3, False)


async def test_days_payers_shares_and_currencies_are_taken_only_when_sound():
    text = "ana paid 90 kr for the surfing with Ben, then €5 went on tea"
    shares = [{"name": "me", "weight": 2}, {"name": "ben", "weight": 1}]
    sound = {"ids": [1], "day": "2024-05-03", "payer": "ana", "shares": shares, "currency": "NOK"}
    strangers = [*shares, {"name": "Zed", "weight": 1}]
    unsound = {"ids": [2], "day": "2999-01-01", "payer": "Zed", "shares": strangers, "currency": "USD"}
    ledger = await read(text, answer("activities food", details=[sound, unsound]))
    assert [(entry.day, entry.payer, entry.shares, entry.unit) for entry in ledger.entries] == [
        ("2024-05-03", "Ana", (("me", "2"), ("Ben", "1")), "NOK"),
        ("", "", (), "EUR"),
    ]


async def test_a_repayment_is_no_cost_and_names_both_ends():
    details = [{"ids": [1], "payer": "Ben", "shares": [{"name": "me", "weight": 1}]}]
    ledger = await read("Ben sent me $50 at last.", answer("repayment", details=details))
    assert (ledger.cost, ledger.entries[0].payer, ledger.entries[0].payee) == ({}, "Ben", "me")


@pytest.mark.parametrize("reply", [answer("no no no") | {"check": "BDE"}, answer("no no no food"), {}])
async def test_a_model_that_fails_the_check_or_invents_an_id_changes_nothing(reply):
    ledger = await read(STORY, reply)
    assert (ledger.entries, ledger.notes) == (read_ledger(STORY).entries, (DISTRUSTED,))


@pytest.mark.parametrize(
    ("check", "recap", "shown"),
    [
        ("BDE", "We spent $300 on a helicopter.", f"**Recap**, in the text's own words\n\n{STORY}"),
        ("BDE", "We walked, and had lunch.", "We walked, and had lunch."),
        (RIGHT_CHECK, "Lunch was $20.", "Lunch was $20."),
    ],
)
async def test_a_model_that_fails_the_check_names_no_amount_in_the_recap(check, recap, shown):
    _, words = await read(STORY, answer("no travelled food", check=check, recap=recap), recap="Be brief.")
    assert words == shown


async def test_an_amount_with_no_label_keeps_codes_reading():
    assert await read(STORY, None) == read_ledger(STORY)
    ledger = await read(STORY, answer("no"))
    assert ([entry.by_model for entry in ledger.entries], ledger.cost) == ([True, False, False], {"USD": 20})


async def test_a_story_cannot_forge_a_mark_and_a_label_stays_text():
    sent, reply = [], answer("food")
    reply["amounts"][0]["for"] = "[pay](http://e.test)\n# here"
    ledger = await read("Tea was $3 [#2 free]", reply, sent)
    assert sent[0][1] == "Tea was [#1 $3] [ #2 free]"
    assert "](" not in itemise(ledger).replace("\\](", "")


async def test_a_tables_cells_are_not_the_models_to_label():
    sent = []
    ledger = await read("Total these:\nItem,Cost\nHotel,$100\nTaxi,\nLunch,$30", all_food, sent)
    assert (ledger.cost, ledger.certain, "[#" in sent[0][1]) == ({"USD": 130}, False, False)


@pytest.mark.parametrize("tokens", [1300, 6000])
async def test_a_long_story_is_sent_whole_in_parts_that_are_read_at_once(tokens):
    text = " ".join(f"Later on, for no good reason, tea came to ${price}.50." for price in range(100, 200))
    sent, waiting, most = [], set(), []

    async def ask(messages, wanted):
        sent.append(messages[-1].text)
        waiting.add(messages[-1].text)
        await asyncio.sleep(0)
        most.append(len(waiting))
        waiting.remove(messages[-1].text)
        return all_food(messages[-1].text)

    ledger, _ = await read_story(text, read_ledger(text), ask, tokens=tokens)
    assert re.sub(r"\[#\d+ (.*?)\]", r"\1", " ".join(sent)) == text
    assert all(entry.by_model for entry in ledger.entries)
    assert (ledger.cost, max(most)) == ({"USD": 15_000}, 4)


async def test_a_part_that_the_model_did_not_read_is_pointed_out():
    text = " ".join(f"Then, oddly enough, tea was ${price}.50." for price in range(100, 140))
    ledger = await read(text, lambda part: all_food(part) if "[#1 " in part else None)
    assert ledger.notes == ("The model read 1 of this text's 2 parts. The rest has code's best reading.",)


def test_the_schema_uses_only_what_every_strict_mode_takes():
    def check(node):
        assert set(node) <= {
            "type",
            "properties",
            "required",
            "additionalProperties",
            "items",
            "enum",
            "title",
            "description",
        }
        if node["type"] == "object":
            assert (node["required"], node["additionalProperties"]) == (list(node["properties"]), False)
        for child in [*node.get("properties", {}).values(), *([node["items"]] if "items" in node else [])]:
            check(child)

    check(schema(with_recap=True))


ATOMS = st.sampled_from(
    [None, True, 0, 1, 2, 3, -1, 1.5, math.nan, 10**400, "", "#1", "#2", "2", "%", "km", "me", "legs", *ROLES]
)
VALUES = ATOMS | st.lists(ATOMS | st.dictionaries(st.sampled_from(["name", "weight"]), ATOMS), max_size=2)
FIELDS = ["id", "for", "is", "times", "quote", "value", "unit", "ids", "day", "payer", "shares", "currency"]
SOUND = {"id": 1, "is": "food", "times": "1", "quote": "legs", "value": 2, "unit": "USD", "ids": [1, 3]}
ITEMS = st.lists(
    st.dictionaries(st.sampled_from(FIELDS), VALUES, max_size=4).map(SOUND.__or__) | VALUES, max_size=3
)


@settings(derandomize=True, max_examples=200, deadline=None, database=None)
@given(st.fixed_dictionaries(dict.fromkeys(["amounts", "missed", "details"], ITEMS | VALUES)))
def test_any_answer_gives_a_ledger_that_quotes_the_story_and_is_not_certain(reply):
    ledger = asyncio.run(read(STORY, reply | {"check": RIGHT_CHECK}))
    assert all(STORY[slice(*entry.span)] == entry.words for entry in ledger.entries)
    assert Ledger.from_json(json.loads(json.dumps(ledger.as_json()))) == ledger
    assert "not verified" in itemise(ledger)


@pytest.mark.parametrize(
    "labels",
    ["no travelled food no", "other no food no", "other*2 travelled food no", "other travelled food other"],
)
async def test_saying_a_fix_gives_the_trip_codes_totals(labels):
    text = f"{STORY} We skipped the $40 tour."
    ledger, today = await read(text, answer(labels)), date.today()
    trip = new_trip("", "USD")
    trip = with_story(trip, rows_of(ledger, text, trip, today), text, today)
    [fix] = [entry.fix for entry in ledger.entries if entry.disputed]
    trip = await trip_after(trip, fix)
    assert (trip["cost"], Decimal(trip["distance_m"])) == ({"USD": "320.00"}, 4000)


async def trip_after(trip, message):
    thread = Thread()
    await thread.graph.aupdate_state(thread.config, {"trip": trip}, as_node="merge")
    return (await thread.graph.ainvoke(asking(message), thread.config))["trip"]
