"""Replies about rows of business data."""

import json
from pathlib import Path

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from surefoot.quantities.check import Evidence, check_reply

CASES = [
    json.loads(line)
    for line in (Path(__file__).parents[2] / "fixtures/business_replies.jsonl").read_text().splitlines()
]
REVENUE, INVOICES, ORDER, QUOTE, AGENTS = EVIDENCE = [
    Evidence(texts=[case["question"]], results=[(case["tool"], json.dumps(case["result"]))]) for case in CASES
]


def shown(reply, evidence):
    return "".join(verdict.text for verdict in check_reply(reply, evidence))


def figures(reply, evidence):
    return [figure for verdict in check_reply(reply, evidence) for figure in verdict.figures]


@pytest.mark.parametrize(
    ("at", "reply"), [(at, reply) for at, case in enumerate(CASES) for reply in case["true_but_removed"]]
)
def test_a_true_reply_is_backed(at, reply):
    assert {figure.status for figure in figures(reply, EVIDENCE[at])} == {"backed"}


@pytest.mark.parametrize(
    ("at", "reply"),
    [(at, each["reply"]) for at, case in enumerate(CASES) for each in case["false_but_shown"]],
)
def test_a_false_reply_is_wrong_and_never_shown(at, reply):
    assert "wrong" in {figure.status for figure in figures(reply, EVIDENCE[at])}
    assert shown(reply, EVIDENCE[at]) != reply


@pytest.mark.parametrize(
    ("evidence", "reply", "repaired"),
    [
        (REVENUE, "November revenue was **$142,700**.", "November revenue was **$168,300**."),
        (
            REVENUE,
            "Revenue grew 12.5% from November to December.",
            "Revenue grew 19.7% from November to December.",
        ),
        (
            INVOICES,
            "Invoice INV-2036 from Initech is $12,340.00.",
            "Invoice INV-2063 from Initech is $12,340.00.",
        ),
        (INVOICES, "Overdue invoices total $18,000.", "Overdue invoices total $18,415.50."),
        (ORDER, "Your total was $22,547.", "Your total was $225.47."),
        (
            AGENTS,
            "Priya's median response time was 540 minutes.",
            "Priya's median response time was 540 seconds.",
        ),
    ],
)
def test_a_figure_with_one_reading_left_is_repaired(evidence, reply, repaired):
    (verdict,) = check_reply(reply, evidence)
    assert (verdict.text, verdict.withheld) == (repaired, False)
    assert {figure.status for figure in verdict.shown} == {"backed"}
    assert all(verdict.text[slice(*figure.span)] == figure.text for figure in verdict.shown)


def test_a_wrong_direction_is_withheld_and_the_reason_gives_the_right_value():
    (verdict,) = check_reply("NVDA is up 1.93% today.", QUOTE)
    assert verdict.withheld
    assert "1.93" not in verdict.text
    assert verdict.problem == "1.93% is wrong: get_quote: change_pct where symbol = NVDA is -1.93%."


def test_a_source_says_which_rows_and_how():
    reply = "Here you are.\nOverdue invoices total $18,415.50."
    (figure,) = figures(reply, INVOICES)
    assert figure.source == "list_invoices: amount where status = overdue, summed"
    assert reply[slice(*figure.span)] == "$18,415.50"


def test_a_figure_takes_its_subject_from_the_heading_and_list_above_it():
    reply = "## November\n- Orders: 2,104\n- Revenue: {}\n\n## December\n- Orders: 2,386"
    assert shown(reply.format("$201,450"), REVENUE) == reply.format("$168,300")


def test_a_table_stays_whole_when_a_cell_is_withheld():
    table = "| Month | Revenue | MoM |\n|---|---|---|\n| Sep | $118,250 | {} |\n| Oct | $142,700 | +20.7% |"
    assert shown(table.format("+10.3%"), REVENUE) == table.format("[withheld]")


def test_an_unbacked_figure_is_marked_and_later_spans_follow_it():
    (verdict,) = check_reply("Acme has a late fee of $75 on its $4,200 invoice.", INVOICES)
    assert verdict.text == "Acme has a late fee of $75 (unchecked) on its $4,200 invoice."
    assert [(verdict.text[slice(*each.span)], each.status) for each in verdict.shown] == [
        ("$75", "unbacked"),
        ("$4,200", "backed"),
    ]


@pytest.mark.parametrize(
    "reply",
    [
        '{"month": "November", "revenue": 142700}',
        '[\n  {\n    "month": "2026-11",\n    "revenue_usd": 142700\n  }\n]',
        "```\nNovember revenue: $142,700\n```",
        "Run `report --note 'November revenue was $142,700'` next.",
    ],
)
def test_json_and_code_are_reported_and_never_altered(reply):
    assert shown(reply, REVENUE) == reply
    assert [figure.status for figure in figures(reply, REVENUE)] == ["wrong"]


def test_true_json_rows_are_backed():
    rows = [{"month": "2026-10", "orders": 1720}, {"month": "2026-11", "orders": 2104}]
    for reply in (json.dumps(rows), json.dumps(rows, indent=2)):
        assert [figure.status for figure in figures(reply, REVENUE)] == ["backed", "backed"]


def test_a_programs_own_numbers_need_no_source():
    assert figures("```python\nlimit = 5000\n```", REVENUE) == []


@pytest.mark.parametrize(
    "source",
    [
        "region,sales\nNorth,420\nSouth,315\nWest,270",
        "\ufeffSales report\r\n\r\nRegion;Sales\r\nNorth;420\r\n;\r\nSouth;315\r\nWest;270\r\nTotal;1005",
        "region\tsales\nNorth\t420\nSouth\t315\nWest\t270",
        "| Region | Sales |\n|---|--:|\n| North | $420 |\n| South | $315 |\n| West | $270 |",
        '{"sales": {"North": 420, "South": 315, "West": 270}}',
        '{"north": {"sales": 420}, "south": {"sales": 315}, "west": {"sales": 270}}',
        '{"region": ["North", "South", "West"], "sales": [420, 315, 270]}',
        '{"columns": ["region", "sales"], "rows": [["North", 420], ["South", 315], ["West", 270]]}',
        "[('North', 420), ('South', 315), ('West', 270)]",
        '{"region": "North", "sales": "420"}\n{"region": "South", "sales": "315"}\n'
        '{"region": "West", "sales": "270"}',
        '{"content": "region,sales\\nNorth,420\\nSouth,315\\nWest,270"}',
    ],
)
def test_the_same_rows_give_the_same_verdicts_in_any_layout(source):
    evidence = Evidence(texts=["How are sales?", source])
    reply = "North sold $105 more than South. Sales total $1,005. West had {}."
    assert shown(reply.format("$315"), evidence) == reply.format("$270")


def test_a_calculators_total_among_many_results_needs_a_working_too():
    fares = [
        ("find", json.dumps({"flight": name, "price": price}))
        for name, price in (("A1", 120), ("B2", 95), ("C3", 310))
    ]
    reply = "- A1: $120\n- B2: $95\n\nThe total for both legs is ${}."
    for total, status in ((215, "backed"), (405, "unbacked")):
        evidence = Evidence(results=[*fares, ("calculate", str(total))])
        assert figures(reply.format(total), evidence)[-1].status == status


def test_a_reply_with_no_figure_reads_no_source():
    evidence = Evidence(texts=["Hi", "a,b\n1,2"])
    check_reply("Hello there. How can I help?", evidence)
    assert "sources" not in vars(evidence)


def test_a_source_is_read_once_for_a_thread():
    first, second = (Evidence(results=[("rows", "a,b\nx,2\ny,3")]) for _ in range(2))
    assert first.sources[0] is second.sources[0]


@pytest.mark.parametrize(
    ("true", "false"),
    [
        ("Priya closed the most tickets.", "Marco closed the most tickets."),
        ("Jen has the second-highest CSAT.", "Marco has the second-highest CSAT."),
        ("Two agents closed more than 100 tickets.", "Three agents closed more than 100 tickets."),
    ],
)
def test_ranks_and_counts_under_a_bar_are_checked(true, false):
    assert [any(each.status == "wrong" for each in figures(reply, AGENTS)) for reply in (true, false)] == [
        False,
        True,
    ]


PIECES = [
    *"0159.,-+=/|*$%()\n ",
    "Acme ",
    "total ",
    "up ",
    "than ",
    "most ",
    "May 3",
    "INV-20",
    "e99",
    " per ",
    "0",
]


@settings(derandomize=True, max_examples=200, deadline=None)
@given(st.lists(st.sampled_from(PIECES), max_size=25).map("".join), st.sampled_from(EVIDENCE))
def test_any_text_can_be_a_reply_or_a_source_and_spans_hold(text, evidence):
    for each in (evidence, Evidence(texts=["Acme?", text])):
        verdicts = check_reply(text, each)
        assert "".join(verdict.original for verdict in verdicts) == text
        assert all(text[slice(*figure.span)] == figure.text for v in verdicts for figure in v.figures)
        assert all(v.text[slice(*figure.span)] == figure.text for v in verdicts for figure in v.shown)


@pytest.mark.parametrize(
    "reply", ["September was the best month, at $118,250.", "October was the highest month."]
)
def test_a_month_that_is_not_the_best_is_withheld_with_a_notice(reply):
    rows = "month,revenue_usd\n2026-09,118250\n2026-10,142700\n2026-11,168300"
    (verdict,) = check_reply(reply, Evidence(results=[("get_revenue", rows)]))
    assert (verdict.text, verdict.withheld) == ("", True)
    assert "withheld" in verdict.notice
    assert "$168,300" in verdict.problem


def test_a_number_in_a_rows_key_is_no_figure():
    evidence = Evidence(results=[("query", "customer,total\nCustomer 35,70197.97\nCustomer 4,64792.54")])
    assert shown("Customer 35, 70197.97", evidence) == "Customer 35, 70197.97"


STAYS = """room,guest,kind,check_in,nights,rate_eur
7B,Alvarez,Suite,2026-08-03,4,320
8A,Chen,Double,2026-08-04,2,145
8B,Dubois,Double,2026-08-06,7,132
9A,Farouk,Suite,2026-08-10,5,295"""
BUDGETS = "team,budget,actual,variance\nIT,92000,101200,-9200\nLegal,45000,43200,1800"
ACCOUNT = '{"currency": "GBP", "opening_balance": 8200, "closing_balance": 9150}'
YEARS = '{"unit": "USD thousands", "FY2024": {"revenue": 5100}, "FY2025": {"revenue": 10375}}'
PAYMENTS = "payee,amount_gbp\nRent,-2400\nOrion,5200\nHosting,-600"


@pytest.mark.parametrize(
    ("source", "reply", "true", "false"),
    [
        (STAYS, "The suites are worth €{}.", "2,755", "2,575"),
        (STAYS, "The suites bring in {}% of the revenue.", "69", "59"),
        (STAYS, "The most valuable stay is {}'s.", "Farouk", "Alvarez"),
        (STAYS, "Farouk checks out on August {}.", "15", "17"),
        (STAYS, "The rate in 7B is €{}.", "320", "132"),
        (STAYS, "Chen is in {}.", "8A", "8B"),
        (STAYS, "Room 9A went to {}.", "Farouk", "Chen"),
        (STAYS, "The suites take {} of the nights.", "half", "two thirds"),
        (BUDGETS, "IT is 9,200 {} budget.", "over", "under"),
        (ACCOUNT, "Your balance {} by £950.", "rose", "fell"),
        (YEARS, "Revenue was ${}M in 2024.", "5.1", "10.4"),
        (YEARS, "Revenue {} in 2025.", "doubled", "tripled"),
        (PAYMENTS, "Rent was {}% of your spending.", "80", "46"),
        ("flight,duration_min\nBA502,165\nIB316,330", "BA502 takes 2 hours {} minutes.", "45", "15"),
    ],
)
def test_a_true_sentence_passes_and_its_twin_does_not(source, reply, true, false):
    evidence = Evidence(results=[("rows", source)])
    assert shown(reply.format(true), evidence) == reply.format(true)
    assert shown(reply.format(false), evidence) != reply.format(false)


@pytest.mark.parametrize("reply", ["The suites are worth €2,100.", "Chen pays €9,000."])
def test_a_figure_that_may_mean_something_else_is_marked_and_not_repaired(reply):
    assert shown(reply, Evidence(results=[("rows", STAYS)])) == f"{reply[:-1]} (unchecked)."


def test_a_total_may_be_of_the_rows_that_the_question_names():
    evidence = Evidence(texts=["What was Q4 revenue?"], results=REVENUE.results)
    assert shown("The total revenue is $512,450.", evidence) == "The total revenue is $512,450."


@pytest.mark.parametrize("period", ["Q4", "the fourth quarter", "the fourth quarter of 2026"])
def test_a_quarter_is_not_the_sum_of_all_months(period):
    reply = f"The total revenue for {period} is"
    assert shown(f"{reply} $883,000.", REVENUE) == f"{reply} $512,450."


@pytest.mark.parametrize(
    "reply", ["Divide by the old revenue and multiply by 100.", "That is half of the story.", "Ask Acme."]
)
def test_a_way_of_speaking_is_no_figure(reply):
    assert figures(reply, REVENUE) == figures(reply, INVOICES) == []


def test_the_users_own_amounts_may_be_summed_beside_a_tools_result():
    evidence = Evidence(texts=["Chart tea $3 and bus $5"], results=[("draw_chart", '{"bars": 2}')])
    assert [figures(f"Here it is: ${total} in all.", evidence)[0].status == "backed" for total in (8, 9)] == [
        True,
        False,
    ]
