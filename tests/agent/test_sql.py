import asyncio
from decimal import Decimal

import psutil
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from agent import FnCallAgent
from agent.documents.sql import Source
from agent.documents.sql.database import Database
from agent.documents.sql.numerals import numeral
from agent.messages import Table, ToolResult
from agent.tools.sql import Sql
from tests.fakes.files import write_text
from tests.fakes.office import SAMPLES
from tests.fakes.server import call, say
from tests.waiting import until

FOREVER = "WITH RECURSIVE n(x) AS (SELECT 1 UNION ALL SELECT x FROM n) SELECT count(*) FROM n"


@pytest.fixture(scope="module")
def ask(tmp_path_factory):
    def ask(lines, query, **options):
        path = write_text(tmp_path_factory.getbasetemp() / "t.csv", "\n".join(["sep=;", *lines]))
        return Database((Source("t.csv", "delimited", path),), **options).answer(query)

    return ask


def column(*cells):
    return ["Item;Sum", *(f"Tea;{cell}" for cell in cells)]


@pytest.mark.parametrize(
    ("cells", "total"),
    [
        (("0.1", "0.2"), "0.3"),
        (("1,234.50", "1,000"), "2234.5"),
        (("1.234,50", "1.000"), "2234.5"),
        (("1 234,5", "1'000"), "2234.5"),
        (("$5", "$1,200", "(12)", "-$1", "($2.50)"), "1189.5"),
        (("12.500 ₫", "1.000 ₫"), "13500"),
        (("１２", "−2", "3-", "1e2", ""), "107"),
        (("12,34,567.5", "0.125"), "1234567.625"),
        (("5 kg", "2.5 kg"), "7.5"),
    ],
)
def test_numbers_as_people_write_them_add_up_exactly(ask, cells, total):
    assert ask(column(*cells), "SELECT sum(Sum) AS s FROM t")[:2] == ("", (("s",), (total,)))


@settings(max_examples=60, deadline=None, derandomize=True)
@given(st.lists(st.tuples(*[st.decimals(-(10**7), 10**7, places=2)] * 2), min_size=1, max_size=20), st.booleans())
def test_sums_and_differences_of_money_are_those_of_decimals(ask, rows, european):
    marks = str.maketrans(",.", ".," if european else ",.")
    lines = ["Item;a;b", *(f"x;{a:,};{b:,}".translate(marks) for a, b in rows)]
    answer = ask(lines, "SELECT sum(a), sum(a - b), sum(a) - sum(b), sum(a * 3) FROM t")
    first, second = map(sum, zip(*rows, strict=True))
    assert list(map(Decimal, answer.rows[1])) == [first, first - second, first - second, first * 3]


@given(st.text("019.,-+()$% e٣", max_size=8))
def test_whatever_is_taken_for_a_number_has_a_value(text):
    number = numeral(text)
    assert number is None or isinstance(number.with_point, float) or isinstance(number.with_comma, float)


def test_whole_numbers_divide_with_a_remainder_and_running_sums_work(ask):
    answer = ask(column(7, 2), "SELECT Sum / 2, sum(Sum) OVER (ROWS 1 PRECEDING), avg(Sum) OVER () FROM t")
    assert answer.rows[1:] == (("3.5", "7", "4.5"), ("1", "9", "4.5"))


@pytest.mark.parametrize(
    ("cells", "reason"),
    [(("1.200", "3.400"), "thousands or for decimals"), (("$5", "€4"), "different units"), (("007", "1"), "'007'")],
)
def test_an_unclear_column_stays_text_and_is_never_summed(ask, cells, reason):
    answer = ask(column(*cells), "SELECT sum(Sum) FROM t")
    assert answer.failed and "met text" in answer.text and reason in answer.text


def test_another_column_settles_the_decimal_mark(ask):
    assert ask(["Item;a;b", "x;1.200;2,5"], "SELECT a FROM t").rows[1] == ("1200",)


def test_words_among_numbers_are_left_out_aloud(ask):
    lines = column(4, "pending", 2)
    answer = ask(lines, 'SELECT avg(Sum * 1), max("Sum text") FROM t')
    assert answer.rows[1] == ("3", "pending") and "1 row with no number ('pending')" in answer.text
    assert ask(lines, "SELECT Item FROM t").text == ""


@pytest.mark.parametrize("label", ["Total", "GRAND TOTAL:", "合计", "Tổng cộng", "Total for May", ""])
def test_a_total_row_is_set_aside_and_the_model_is_told(ask, label):
    lines = ["Report", *column(1, 2), f"{label};3", "* Not audited"][: None if label else -1]
    answer = ask(lines, "SELECT sum(Sum), count(*) FROM t")
    assert answer.rows[1] == ("3", "2") and "t_aside" in answer.text
    assert "t_aside" in ask(lines, "SELECT count(*) FROM t").text
    assert ask(lines, "SELECT Sum FROM t_aside").rows[1] == ("3",)


def test_subtotals_are_set_aside_but_a_firm_named_total_is_not(ask):
    lines = [*column(1, 2), "Tea total;3", "Total Sports;10", "Rice;5", "Other total;15"]
    assert ask(lines, "SELECT sum(Sum) FROM t").rows[1] == ("18",)


def test_periods_stacked_in_one_table_can_be_told_apart(ask):
    lines = [
        "In euros;;;Year 2023",
        "Item;a;b;c",
        "Tea;1;2;3",
        "In euros;;;Year 2022",
        "Tea;4;5;6",
        "Rice",
        "Salt;7;8;9",
    ]
    answer = ask(lines, "SELECT section, sum(a), count(*) FROM t GROUP BY 1")
    assert answer.rows[1:] == (("In euros Year 2022", "11", "3"), ("In euros Year 2023", "1", "1"))
    assert "several subtitles" in answer.text


def test_dates_become_iso_only_where_their_order_is_certain(ask):
    assert ask(column("01/02/2024", "13/02/2024"), "SELECT min(Sum) FROM t").rows[1] == ("2024-02-01",)
    answer = ask(column("01/02/2024"), "SELECT Sum FROM t")
    assert answer.rows[1] == ("01/02/2024",) and "day and month" in answer.text


def test_columns_get_names_of_their_own(ask):
    lines = ["Shop;North;;South;", ';Q1;Q2;Q1;a"b', "Tea;1;2;3;4"]
    assert ask(lines, "SELECT * FROM t").rows[0] == ("Shop", "North Q1", "Q2", "South Q1", 'a"b')


@pytest.mark.parametrize("query", ["", "SELECT * FROM other", 'SELECT * FROM t WHERE "Itme" = \'"\''])
def test_no_query_or_a_wrong_name_gets_the_schema(ask, query):
    answer = ask(column("$1"), query)
    assert answer.text.endswith('"t" (1 row; t.csv, row 2): "Item" text like \'Tea\', "Sum" number in $')
    assert answer.failed == bool(query)


@pytest.mark.parametrize(
    "query",
    [
        "ATTACH '{}' AS other",
        "VACUUM INTO '{}'",
        "PRAGMA query_only = OFF",
        "SELECT * FROM pragma_database_list",
        "SELECT load_extension('{}')",
        "DELETE FROM t",
        "CREATE TEMP TABLE u (x)",
        "SELECT 1; DROP TABLE t",
    ],
)
def test_a_query_can_only_read(ask, tmp_path, query):
    assert ask(column(1), query.format(tmp_path / "other.db")).failed
    assert not (tmp_path / "other.db").exists()


def test_time_and_rows_are_capped(ask):
    assert "stopped after" in ask(column(1), FOREVER, seconds=0.05).text
    answer = ask(column(*range(5, 305)), "SELECT * FROM t")
    assert (len(answer.rows), answer.rows_left_out) == (201, 100)


async def results(chat, server, *queries):
    server.script(*(call(("sql", {"query": query})) for query in queries), say("Done."))
    turn = await chat.send("Add up.")
    return [result for message in turn.messages.values() for result in message.all(ToolResult)]


@pytest.fixture
def chat(engine, server):
    return engine.new_chat(FnCallAgent(server.llm, [Sql()]))


async def test_the_tool_follows_the_attached_files_and_survives_its_memory_cap(chat, server, tmp_path):
    assert "No CSV" in (await results(chat, server, ""))[0].text
    chat.attach([SAMPLES / "ledger.xls"])
    await chat.files.settle()
    greedy = FOREVER.replace("count(*) FROM n", "zeroblob(9000000) || x FROM n ORDER BY random()")
    refused, summed = await results(chat, server, greedy, "SELECT sum(Amount) AS s FROM ledger_sales")
    assert refused.outcome == "failed" and "512 MB" in refused.text
    assert (summed.text, summed.blocks) == ("s\n1234568.19", (Table((("s",), ("1234568.19",))),))

    chat.files.remove(chat.files.ready[0].id)
    chat.attach([write_text(tmp_path / "2024 订单.csv", "a,b\nx,1\n")])
    await chat.files.settle()
    (schema,) = await results(chat, server, "")
    assert '"t_2024_订单"' in schema.text and "ledger" not in schema.text


async def test_tables_stay_loaded_until_stop_ends_the_worker(chat, server, tmp_path):
    chat.attach([write_text(tmp_path / "t.csv", "a,b\nx,1\n")])
    await chat.files.settle()
    before = set(psutil.Process().children())
    await results(chat, server, "")
    (worker,) = set(psutil.Process().children()) - before
    chat.files.path_of(chat.files.ready[0]).unlink()
    assert (await results(chat, server, "SELECT b FROM t"))[0].text == "b\n1"

    idle = worker.cpu_times().user
    running = asyncio.create_task(results(chat, server, FOREVER))
    await until(lambda: worker.cpu_times().user > idle + 0.1)
    chat.stop()
    assert (await running)[0].outcome == "interrupted"
    await until(lambda: not worker.is_running())
