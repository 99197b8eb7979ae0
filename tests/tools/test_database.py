import sqlite3
from contextlib import closing

import pytest

from fakes.postgres import Postgres
from surefoot.tools.catalogue import unavailable
from surefoot.tools.database import describe_database, queries, query_database
from surefoot.tools.gate import call_tool

SHOP = """
    CREATE TABLE customers (id integer PRIMARY KEY, "Full name" text);
    CREATE TABLE orders (id integer, customer integer REFERENCES customers, status text, total real);
    INSERT INTO customers VALUES (1, 'Zoë, of Köln');
    INSERT INTO orders VALUES (1042, 1, 'shipped', 19.99), (1043, 1, NULL, 5);
"""
ENDLESS = "WITH RECURSIVE n(i) AS (SELECT 1 UNION ALL SELECT i + 1 FROM n) "


@pytest.fixture(scope="module")
def server():
    with Postgres() as running:
        yield running


@pytest.fixture
def postgres(server, monkeypatch):
    monkeypatch.setenv("SUREFOOT_DATABASE_URL", server.create_database(SHOP))


@pytest.fixture
def sqlite(tmp_path, monkeypatch):
    with closing(sqlite3.connect(file := tmp_path / "shop #1?.db")) as connection:
        connection.executescript(SHOP)
    monkeypatch.setenv("SUREFOOT_DATABASE_URL", f"sqlite:///{file}")
    return file


@pytest.fixture(params=["sqlite", "postgres"])
def shop(request):
    request.getfixturevalue(request.param)


async def query(sql):
    return await call_tool(query_database, {"sql": sql})


async def test_an_order_is_found(shop):
    sql = """SELECT o.id, status, total, "Full name" FROM orders o JOIN customers c ON c.id = customer
             WHERE "Full name" LIKE '%Köln%' ORDER BY 1; -- both"""
    assert (await query(sql)).content.splitlines() == [
        "id,status,total,Full name",
        '1042,shipped,19.99,"Zoë, of Köln"',
        '1043,NULL,5,"Zoë, of Köln"',
    ]
    assert (await query("SELECT * FROM orders WHERE id = 7")).content == "No rows match."


async def test_the_schema_is_a_line_a_table_and_comes_with_a_wrong_guess(shop):
    schema = (await call_tool(describe_database, {})).content
    assert schema.splitlines()[1:] == [
        'customers(id integer, "Full name" text)',
        "orders(id integer, customer integer -> customers, status text, total real)",
    ]
    error = (await query("SELECT * FROM orders WHERE order_id = 1042")).error
    assert "order_id" in error
    assert schema in error


@pytest.mark.parametrize(
    "sql",
    [
        "DELETE FROM orders",
        "UPDATE orders SET status = 'lost' RETURNING id",
        "DROP TABLE orders",
        "SELECT 1; COMMIT; DELETE FROM orders",
        "WITH gone AS (DELETE FROM orders RETURNING id) SELECT * FROM gone",
        "SELECT * INTO copied FROM orders",
        "",
    ],
)
async def test_nothing_is_changed(shop, sql):
    before = (await query("SELECT * FROM orders")).content
    assert (await query(sql)).error
    assert (await query("SELECT * FROM orders")).content == before


@pytest.mark.parametrize("sql", ["VACUUM INTO '{}'", "ATTACH '{}' AS other", "PRAGMA journal_mode = WAL"])
async def test_sqlite_touches_no_other_file(sqlite, tmp_path, sql):
    assert "read-only" in (await query(sql.format(tmp_path / "other.db"))).error
    assert list(tmp_path.iterdir()) == [sqlite]


@pytest.mark.parametrize(
    "sql",
    [
        "SELECT pg_read_file('PG_VERSION')",
        r"""SELECT U&"pg_read_fil\0065"('PG_VERSION')""",
        "SELECT LO_CREAT(1)",
    ],
)
async def test_postgres_functions_that_act_are_refused_even_to_a_superuser(postgres, sql):
    assert "read-only" in (await query(sql)).error


async def test_a_long_result_says_that_it_is_not_whole(shop):
    lines = (await query(f"{ENDLESS} SELECT i FROM n")).content.splitlines()
    assert lines[-2] == "100"
    assert "Only the first 100 rows" in lines[-1]
    assert (await query(f"{ENDLESS} SELECT i FROM n LIMIT 100")).content.endswith("\n100")


async def test_a_slow_query_is_stopped(shop, monkeypatch):
    monkeypatch.setattr(queries, "SECONDS", 0.3)
    assert "limit of 0.3 seconds" in (await query(f"{ENDLESS} SELECT count(*) FROM n")).error


async def test_sqlite_full_text_and_json_queries_work(sqlite):
    with closing(sqlite3.connect(sqlite)) as connection:
        connection.executescript(
            "CREATE VIRTUAL TABLE faq USING fts5(q); INSERT INTO faq VALUES ('late box')"
        )
    assert (await query("SELECT q FROM faq('late')")).content == "q\nlate box"
    assert (await query("SELECT value FROM json_each('[4]')")).content == "value\n4"


async def test_a_bad_setting_is_named_without_its_password(server, tmp_path, monkeypatch):
    assert unavailable(query_database) == "set SUREFOOT_DATABASE_URL"
    for url, cause in {
        str(tmp_path / "missing.db"): "missing.db cannot be read",
        "mysql://me:private@127.0.0.1/shop": "must be postgresql://",
        server.url("absent").replace("@", ":private@"): '"absent" does not exist',
        server.url().replace("@", ":private%zz@"): "not a valid Postgres URL",
    }.items():
        monkeypatch.setenv("SUREFOOT_DATABASE_URL", url)
        error = (await query("SELECT 1")).error
        assert cause in error
        assert "private" not in error
    assert not list(tmp_path.iterdir())
