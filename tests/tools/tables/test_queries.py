import io
import json

import duckdb
import pytest
from openpyxl import load_workbook

from fakes.documents import xlsx
from surefoot.runtime import run
from surefoot.tools.gate import call_tool
from surefoot.tools.tables import chart_table, describe_tables, engine, preview, query_table, sources

SALES = "day,region,revenue\n2025-01-05,North,1200.10\n2025-01-20,South,0.20\n2025-02-13,North,-0.30\n"
RECORDS = [
    {"day": "2025-01-05", "region": "North", "revenue": 1200.1},
    {"day": "2025-01-20", "region": "South", "revenue": 0.2},
    {"day": "2025-02-13", "region": "North", "revenue": -0.3},
]
BY_MONTH = "SELECT strftime(day, '%Y-%m') AS month, sum(revenue)::DECIMAL(9, 2) AS total"
BY_MONTH += " FROM {} GROUP BY 1 ORDER BY 1"
MONTHS = ["month,total", "2025-01,1200.30", "2025-02,-0.30"]


@pytest.fixture(autouse=True)
def sales(workspace):
    (workspace / "sales.csv").write_text(SALES)


async def query(sql):
    return await call_tool(query_table, {"sql": sql})


async def rows(sql):
    result = await query(sql)
    assert not result.error
    return result.content.partition("\n\n")[0].splitlines()


async def test_the_result_is_exact_and_printed_by_code():
    result = await query("SELECT region, sum(revenue) AS revenue FROM sales GROUP BY 1 ORDER BY 2 DESC")
    assert result.content.startswith("region,revenue\nNorth,1199.80\nSouth,0.20\n\n")
    assert result.shown.splitlines() == [
        "| region |  revenue |",
        "| ------ | -------: |",
        "| North  | 1,199.80 |",
        "| South  |     0.20 |",
    ]


@pytest.mark.parametrize("name", ["sales", "Sales", "sales.csv", "'sales.csv'", '"./sales.csv"'])
async def test_a_file_is_named_in_any_usual_way(name):
    assert await rows(BY_MONTH.format(name)) == MONTHS


SAVED = {
    "german.csv": "Umsatz;;\r\n\r\nday;region;revenue\r\n05.01.2025;Nörd;1.200,10 €\r\n;;\r\n"
    "20.01.2025;Süd;0,20 €\r\n13.02.2025;Nörd;-0,30 €\r\nSumme;;1.200,00 €\r\n",
    "us.tsv": "day\tregion\trevenue\n1/5/25\tN\t$1,200.10\n1/20/25\tS\t$0.20\n"
    "2/13/25\tN\t($0.30)\n1/9/25\tS\tn/a",
    "spelled.csv": 'day, region, revenue\n"Jan 5, 2025", "N\nE", 1 200.10\n'
    "20 Jan 2025, S, .2\n13-Feb-25, N, 0.30-",
    "nested.json": json.dumps({"count": 3, "page": {"items": RECORDS}}),
    "lines.jsonl": "\n".join(map(json.dumps, RECORDS)),
    "rows.json": json.dumps([[*RECORDS[0]], *([*each.values()] for each in RECORDS)]),
    "split.json": json.dumps({"columns": [*RECORDS[0]], "data": [[*each.values()] for each in RECORDS]}),
    "columns.json": json.dumps({key: [each[key] for each in RECORDS] for key in RECORDS[0]}),
}


@pytest.mark.parametrize("name", SAVED)
async def test_a_table_gives_the_same_answer_however_it_was_saved(workspace, name):
    (workspace / name).write_bytes(SAVED[name].encode("cp1252"))
    assert await rows(BY_MONTH.format(f"'{name}'")) == MONTHS


async def test_a_file_too_large_to_tidy_is_read_where_it_lies(workspace, monkeypatch):
    monkeypatch.setattr(sources, "TIDIED_BYTES", 10)
    (workspace / "a.json").write_text(json.dumps(RECORDS))
    assert await rows(BY_MONTH.format("sales")) == await rows(BY_MONTH.format("a")) == MONTHS


@pytest.mark.parametrize("largest_tidied", [10, 10_000])
async def test_totals_are_not_summed_again_whatever_the_files_size(workspace, monkeypatch, largest_tidied):
    monkeypatch.setattr(sources, "TIDIED_BYTES", largest_tidied)
    lines = "shop,town,paid|Total,Lyon,5|Esso,Lyon,7|Subtotal,,12|Shell,Nice,1|Grand total,all,13"
    (workspace / "fuel.csv").write_text(lines.replace("|", "\n") + "\n")
    assert await rows("SELECT sum(paid) AS paid FROM fuel") == ["paid", "13"]


@pytest.mark.parametrize(
    "lines",
    [
        "item,paid|a,10|b,5|Subtotal,15|c,2|Subtotal,2|Total,17",
        "item,paid|a,10|b,5|North total,15|c,2|South total,2",
        "item,paid|a,10|b,5|c,2|,17",
        "item,paid|a,10|b,5|c,2|Total,17|Printed on Monday,",
        "item,paid|a,10|b,5|,2",
        "shop,for,paid|Aldi,food,10|Lidl,food,5|Total,fuel,2",
        ",item,paid|0,a,10|1,b,5|2,c,2",
        "item,paid|a,10%|b,4.5%|c,2.5%",
    ],
)
async def test_each_item_is_summed_once_and_no_total_is(workspace, lines):
    (workspace / "a.csv").write_text(lines.replace("|", "\n"))
    assert await rows("SELECT sum(paid)::INT AS paid FROM a") == ["paid", "17"]


@pytest.mark.parametrize("header", [",2023,2024", "product,2024-01-01,2024-02-01"])
async def test_periods_head_the_columns_of_a_pivot_table(workspace, header):
    (workspace / "a.csv").write_text(f"{header}\nTea,5,6\nJam,1,2")
    assert await rows(f'SELECT sum("{header.split(",")[2]}") AS sold FROM a') == ["sold", "8"]


async def test_a_part_of_some_json_does_not_pass_for_the_whole(workspace):
    orders = [{"total": 5, "lines": RECORDS}, {"total": 4, "lines": []}]
    (workspace / "a.json").write_text(json.dumps({"orders": orders}))
    assert await rows("SELECT sum(total) AS total FROM a") == ["total", "9"]
    (workspace / "a.json").write_text(json.dumps({"2024": RECORDS[:2], "2025": RECORDS}))
    assert "These rows are 2025, without 2024." in (await query("FROM a")).shown


async def test_a_mark_that_could_be_read_either_way_is_pointed_out(workspace):
    (workspace / "a.csv").write_text("item;paid\na;1.250\nb;300")
    assert "as in 1.250, a point marks decimals" in (await query("FROM a")).shown


async def test_a_query_may_name_a_step_after_the_table_that_it_reads():
    sql = "WITH sales AS (FROM sales WHERE region = 'South') SELECT sum(revenue) AS sold FROM sales"
    assert await rows(sql) == ["sold", "0.20"]


async def test_a_workbooks_sheet_joins_a_parquet_file(workspace):
    duckdb.connect().execute(f"COPY (FROM '{workspace}/sales.csv') TO '{workspace}/old [1].parquet'")
    (workspace / "b.xlsx").write_bytes(xlsx(Notes=[["x"]], Reps=[["region", "rep"], ["North", "Ana"]]))
    sql = (
        "SELECT rep, sum(revenue) AS sold FROM 'old [1].parquet' JOIN 'b.xlsx#Reps' USING (region) GROUP BY 1"
    )
    assert await rows(sql) == ["rep,sold", "Ana,1199.8"]
    assert "'b.xlsx#Reps'" in (await query("FROM 'b.xlsx'")).error


async def test_a_late_cell_is_neither_rounded_nor_dropped(workspace):
    (workspace / "a.csv").write_text(
        "fine,odd,zip,mixed\n" + "1,1,01234,$1\n1,1,01234,€1\n" * 300 + "0.125,TBD,1,1"
    )
    assert await rows("SELECT sum(fine) AS s, max(odd) AS o, min(zip) AS z FROM a") == [
        "s,o,z",
        "600.125,TBD,01234",
    ]
    assert (await query("SELECT sum(mixed) FROM a")).error


@pytest.mark.parametrize(
    ("text", "cause"),
    [("n\n1\n2\n#REF!", "since it holds '#REF!'"), ("n,m", "no rows"), ("n,m\n1,2\n1,2,3", "more cells")],
)
async def test_a_table_that_cannot_be_summed_says_why(workspace, text, cause):
    (workspace / "a.csv").write_text(text)
    assert cause in (await query("SELECT sum(n) FROM a")).error


async def test_dates_that_could_be_read_either_way_are_pointed_out(workspace):
    (workspace / "a.csv").write_text("day,n\n03/04/2025,1")
    assert "also be read with the day first" in (await query("FROM a")).shown


async def test_a_wrong_name_gets_the_right_ones():
    assert "revenue decimal" in (await query("SELECT amount FROM sales")).error
    assert "'sales.csv'" in (await query("FROM orders")).error


@pytest.mark.parametrize(
    ("sql", "cause"),
    [
        ("FROM '{outside}/a.csv'", "outside the workspace"),
        ("FROM sales, read_text('{outside}/a.csv')", "Name a file"),
        ("COPY (FROM sales) TO '{outside}/b.csv'", "read-only"),
        ("FROM sales; SET enable_external_access = true", "read-only"),
        ("WITH \"{outside}/a.csv\" AS (FROM '{outside}/a.csv') FROM sales, '{outside}/a.csv'", "Permission"),
        ("SELECT 4200 AS revenue", "reads no table"),
    ],
)
async def test_a_query_only_reads_the_workspace(tmp_path, sql, cause):
    (tmp_path / "a.csv").write_text("a\nprivate")
    assert cause in (await query(sql.format(outside=tmp_path))).error
    assert len(list(tmp_path.iterdir())) == 1


async def test_a_query_has_the_limits_of_a_database(monkeypatch):
    assert "Only the first 100 rows" in (await query("FROM sales, range(1000)")).content
    monkeypatch.setattr(engine, "SECONDS", 0.2)
    assert "stopped" in (await query("SELECT sum(revenue * range) FROM sales, range(100000000000)")).error


async def test_a_table_that_looks_secret_needs_approval_and_is_not_described(workspace):
    (workspace / "passwords.csv").write_text("site,word\nshop,x")
    assert (await query("FROM sales, passwords")).refused
    assert await describe_tables("what is in passwords.csv?") == ""


async def test_cells_stay_text_when_shown(workspace):
    (workspace / "a.csv").write_text("name,n\n[x](y) | <b>,1")
    assert r"\[x\](y) \| \<b\>" in (await query("FROM a")).shown


async def test_a_chart_is_drawn_from_a_query(workspace):
    args = {"sql": BY_MONTH.format("sales"), "title": "Trend", "path": "a.svg"}
    assert (await call_tool(chart_table, args)).refused
    assert "2025-02" in (await call_tool(chart_table, args, approved=True)).shown
    assert "1,200.3" in (workspace / "a.svg").read_text()


async def test_the_tables_that_a_message_names_are_described(workspace):
    (workspace / "My order.csv").write_text("order,Unit price\n" + "7,$2.50\n" * 50)
    assert (await describe_tables("Compare My order.csv with missing.csv.")).splitlines() == [
        'Table my_order("order" bigint, "Unit price" decimal) has 50 rows, starting:',
        *["7,2.50"] * 3,
        "Unit price is in $.",
        "Call query_table on it to answer.",
    ]
    assert await describe_tables("How are sales?") == ""


async def test_a_column_of_few_labels_is_described_with_them(workspace):
    (workspace / "s.csv").write_text("who,region\n" + "".join(f"c{at},{'NS'[at % 2]}\n" for at in range(30)))
    described = await describe_tables("Sales in s.csv")
    assert "region has 'N', 'S'." in described and "c29" not in described


@pytest.mark.parametrize(
    "content",
    [
        SALES,
        SAVED["nested.json"],
        "".join(f"| {line.replace(',', ' | ')} |\n" for line in SALES.splitlines()),
    ],
)
async def test_a_tools_result_can_be_queried(monkeypatch, content):
    assert "Table orders_1(day date, region varchar, revenue decimal) has 3 rows" in preview(
        "orders_1", content
    )
    monkeypatch.setattr(run, "results", lambda: {"orders_1": content})
    assert await rows(BY_MONTH.format("orders_1")) == MONTHS


@pytest.mark.parametrize(
    "content", ["", "[Part 1]", '{"a": 1}', "We met at the old mill by the river, then left.\n" * 50]
)
def test_a_result_without_rows_has_no_preview(content):
    assert preview("a", content) is None


@pytest.mark.parametrize("blank", ["NaN", "nan", "n/a", "#N/A", "-"])
async def test_cells_that_a_sum_skips_are_counted_in_the_result(workspace, blank):
    (workspace / "a.csv").write_text("item,paid\n" + "a,1\n" * 300 + f"b,{blank}\nc,{blank}\nd,")
    result = await query("SELECT sum(paid) AS paid FROM a")
    assert result.content.startswith("paid\n300\n")
    assert f"paid has no value in 2 of its rows ('{blank}')" in result.shown


async def test_a_late_cell_that_makes_figures_rank_as_text_is_named(workspace):
    (workspace / "a.csv").write_text("item,paid\n" + "a,9\nb,10\n" * 300 + "c,TBD")
    assert "read as text, since it holds 'TBD'" in (await query("FROM a ORDER BY paid DESC LIMIT 1")).shown


@pytest.mark.parametrize("largest_tidied", [10, 10_000])
@pytest.mark.parametrize(
    "lines",
    [
        "day,item,paid|2025-01-05,a,10.50|2025-01-06,b,6.50|,,17.00",
        "paid,item|10,a|5,b|2,c|17,",
        "id,paid|1,10|2,7|,17",
        "item,paid|a,10|b,5|,2",
    ],
)
async def test_a_total_with_no_label_is_left_out_at_any_size(workspace, monkeypatch, largest_tidied, lines):
    monkeypatch.setattr(sources, "TIDIED_BYTES", largest_tidied)
    (workspace / "a.csv").write_text(lines.replace("|", "\n") + "\n")
    assert await rows("SELECT sum(paid)::INT AS paid FROM a") == ["paid", "17"]


@pytest.mark.parametrize(("heading", "style"), [("when", "d/m/yy"), ("when", 31), ("Order date", "General")])
async def test_a_spreadsheets_count_of_days_is_a_date(workspace, heading, style):
    book = load_workbook(io.BytesIO(xlsx(Sales=[[heading, "Sales to date"], [(45717, "0"), 45000]])))
    if isinstance(style, int):  # one that Excel has built in for Japan
        book.active["A2"]._style.numFmtId = style
    else:
        book.active["A2"].number_format = style
    book.save(workspace / "a.xlsx")
    assert (await rows("FROM a"))[1] == "2025-03-01,45000"


async def test_a_file_is_parsed_once_until_it_changes(workspace):
    sources._tidied.cache_clear()
    await describe_tables("Revenue in sales.csv")
    assert await rows(BY_MONTH.format("sales")) == MONTHS
    assert sources._tidied.cache_info().misses == 1
    (workspace / "sales.csv").write_text(SALES.replace("0.20", "0.90"))
    assert "2025-01,1201.00" in await rows(BY_MONTH.format("sales"))
