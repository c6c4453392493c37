"""Spreadsheets, CSV and TSV."""

import csv
import io

import openpyxl
import pytest
from hypothesis import given
from hypothesis import strategies as st

from agent.documents.readers import delimited, sheets
from agent.documents.readers.cell_values import shown
from agent.documents.readers.tables import tables_of
from agent.errors import DocumentError
from agent.tokens import count_tokens
from tests.fakes.files import write_text
from tests.fakes.office import SAMPLES, parts_of, read, text_of, write_ledger, write_zip

FRUIT = "Name|Sum\nPear, ripe|1.50\n北京|007"


@pytest.mark.parametrize("suffix", ["xlsx", "xls", "ods"])
def test_a_workbook_reads_alike_and_exactly_in_every_format(tmp_path, suffix):
    sales, notes, rates = read(write_ledger(tmp_path / "a.xlsx") if suffix == "xlsx" else SAMPLES / f"ledger.{suffix}")
    assert sales.text == (
        "# Sales\nSales in 2024\nRegion|Code|Day|Amount|Share|Paid|At\n"
        "北区|00501|2024-01-31|1234567.89|12.5%|TRUE|09:30:00\n"
        "北区|007|2024-02-01 08:15:00|0.3|7%|FALSE|09:30:00\n\n"
    )
    assert (sales.heading, sales.whole) == ("Sales, rows 5-6", True)
    assert notes.text.endswith("5: Not audited\n\n")
    assert rates.text == "# Rates (hidden)\nTax|0.00001\n\n"


@pytest.mark.parametrize(
    ("value", "code", "expected"),
    [
        ("0.7999999999999999", "General", "0.8"),
        ("1234567890123456", "0", "1234567890123456"),
        ("12345678901234.56", "", "12345678901234.56"),
        ("-5", "[Red]#,##0;[$USD-409]0", "-5"),
        ("1200", "0.00E+00", "1200"),
        ("5", '0"%"', "5"),
        ("1", "0%", "100%"),
        ("123456", "000\\-0000", "012-3456"),
        ("45322", '[$-804]yyyy"年"m"月"', "2024-01-31"),
        ("1.5", "[h]:mm", "36:00:00"),
        ("1e30", "yyyy", "1e30"),
    ],
)
def test_a_stored_number_is_written_as_its_format_means_it(value, code, expected):
    assert shown(value, code) == expected


@given(st.decimals(-(10**12), 10**12, places=2))
def test_no_amount_of_money_is_rounded(amount):
    assert shown(float(amount)) == f"{amount.normalize() + 0:f}"


def test_a_formula_with_no_saved_result_is_shown_and_reported(tmp_path):
    book = openpyxl.Workbook()
    for row in (["Item", "Sum"], ["Tea", "=1+2"], ["Rice", "#DIV/0!"]):
        book.active.append(row)
    book.save(tmp_path / "a.xlsx")
    rows, unread = read(tmp_path / "a.xlsx")
    assert "Tea|=1+2\nRice|#DIV/0!" in rows.text
    assert (unread.heading, unread.unread) == ("Sheet, formulas with no saved result", True)


@pytest.mark.parametrize(
    ("name", "content", "encoding"),
    [
        ("a.csv", 'Name,Sum\n"Pear, ripe",1.50\n北京,007', "utf-8-sig"),
        ("a.csv", "Name;Sum\r\nPear, ripe;1.50\r\n\r\n;\r\n北京;007\r\n", "gbk"),
        ("a.csv", 'sep=;\n;Name;;Sum;\n; Pear, ripe ;;1.50;\n;北京;;="007";', "utf-8"),
        ("a.tsv", 'Name\tSum\r"Pear,\nripe"\t1.50\r北京\t007', "utf-16"),
        ("a.xls", "Name\tSum\nPear, ripe\t1.50\n北京\t007", "utf-16"),
        ("a.xls", "<table><tr><th>Name<th>Sum<tr><td>Pear, ripe<td>1.50<tr><td>北京<td>007</table>", "utf-8"),
    ],
)
def test_a_table_reads_alike_however_it_was_saved(tmp_path, name, content, encoding):
    assert text_of(write_text(tmp_path / name, content, encoding)) == FRUIT


def test_excel_2003_xml_is_read(tmp_path):
    content = """<?xml version="1.0"?><Workbook xmlns:ss="urn:x"><Worksheet ss:Name="S"><Table>
        <Row ss:Index="3"><Cell><Data>Day</Data></Cell><Cell ss:Index="3"><Data>Sum</Data></Cell></Row>
        <Row><Cell ss:MergeAcross="1"><Data ss:Type="DateTime">2024-01-31T00:00:00.000</Data></Cell>
        <Cell><Data ss:Type="Number">0.30000000000000004</Data></Cell></Row></Table></Worksheet></Workbook>"""
    (section,) = read(write_text(tmp_path / "a.xls", content))
    assert (section.heading, section.text) == ("S, row 4", "# S\nDay|Sum\n2024-01-31|0.3\n\n")


@pytest.mark.parametrize(
    ("content", "expected"),
    [
        ('a,b\n"open,1\nc,2\n5" disk,3\n', 'a|b\n"open|1\nc|2\n5" disk|3'),
        ("Town\nHue\nWashington, DC\nLyon\n", "Town\nHue\nWashington, DC\nLyon"),
        ("a;b\n1,5;2,5\n3,5;4\n", "a|b\n1,5|2,5\n3,5|4"),
        ("a,b\n1\n2,3,4\n", "a|b\n1\n2|3|4"),
    ],
)
def test_an_untidy_csv_loses_no_row(tmp_path, content, expected):
    assert text_of(write_text(tmp_path / "a.csv", content)) == expected


@given(st.lists(st.tuples(*[st.text('a1北 ,;"\t', max_size=6)] * 3), max_size=8), st.sampled_from(",;\t"))
def test_every_cell_of_a_csv_comes_back(tmp_path_factory, rows, separator):
    rows, written = [("a", "b", "c"), *(("x", *row[1:]) for row in rows)], io.StringIO()
    csv.writer(written, delimiter=separator, quoting=csv.QUOTE_ALL).writerows(rows)
    (sheet,) = delimited.sheets(write_text(tmp_path_factory.getbasetemp() / "a.csv", written.getvalue()))
    assert [[*row.cells, "", ""][:3] for row in sheet.rows] == [[" ".join(it.split()) for it in row] for row in rows]


@pytest.mark.parametrize(
    ("content", "headers"),
    [
        ("Report\nExported,today\n\nName,Town,Sum\nAn,Hue,1\nBo,Hue,2", [4]),
        ("An,Hue,1\nBo,Hue,2", [None]),
        ("An,1990\nBo,1985", [None]),
        (",2023,2024\nSales,5,6", [1]),
        ("Item,1,2,3\nTea,5,9,4", [1]),
        ("Shop,North,,South,\n,Q1,Q2,Q1,Q2\nTea,1,2,3,4", [2]),
        ("Name,,Town\nAn,x,Hue\nBo,y,Hue", [1]),
        ("Name,Sum\nAn,1\n\nBo,n/a\nCy,3", [1]),
        ("Name,Sum\nAn,1\nBo,2\n\nCosts\nItem,Town,Price,Count\nTea,Hue,3,4\nRice,Hue,5,6\nSalt,Hue,7,8", [1, 6]),
    ],
)
def test_each_table_on_a_sheet_has_its_header_found(tmp_path, content, headers):
    (sheet,) = delimited.sheets(write_text(tmp_path / "a.csv", content))
    assert [table.header and table.header.number for table in tables_of(sheet.rows)] == headers


@given(st.lists(st.lists(st.sampled_from(["", "", "a", "b", "1", "2024"]), max_size=5), max_size=12))
def test_no_layout_loses_a_value(tmp_path_factory, rows):
    text = text_of(write_text(tmp_path_factory.getbasetemp() / "a.csv", "\n".join(["sep=,", *map(",".join, rows)])))
    assert {"".join(row) for row in rows} - {""} <= set(text.replace("|", "").split("\n"))


def test_rows_come_in_groups_under_their_title_and_header(tmp_path):
    lines = ["Orders", "", "Number,Town,Sum", *(f"{number},Hue,{number}.25" for number in range(4, 600))]
    sections = read(write_text(tmp_path / "a.csv", "\n".join(lines)))
    numbers = []
    for section in sections:
        title, header, *rows = section.text.split()
        numbers += (own := [int(row.partition("|")[0]) for row in rows])
        assert (title, header, section.heading) == ("Orders", "Number|Town|Sum", f"rows {own[0]}-{own[-1]}")
    assert numbers == list(range(4, 600))
    assert all(400 < count_tokens(section.text) < 700 for section in sections[:-1])


def test_later_rows_are_not_put_under_an_earlier_period(tmp_path):
    lines = ["In euros,,,,Year 2023", "Item,A,B,C,D", "Tea,1,2,3,4", "In euros,,,,Year 2022", *["Tea,5,6,7,8"] * 80]
    last = read(write_text(tmp_path / "a.csv", "\n".join(lines)))[-1]
    assert last.text.startswith("In euros||||Year 2022\nItem|A|B|C|D\nTea|5")


def test_too_many_cells_are_refused_before_they_are_made(tmp_path):
    parts = parts_of(SAMPLES / "ledger.ods")
    cell = "<table:table-cell><text:p>x</text:p></table:table-cell>"
    row = f'<table:table-row table:number-rows-repeated="{sheets.MOST_CELLS}">{cell * 2}</table:table-row>'
    parts["content.xml"] = parts["content.xml"].replace(b"</table:table>", f"{row}</table:table>".encode())
    with pytest.raises(DocumentError, match="5,000,000 cells"):
        read(write_zip(tmp_path / "a.ods", parts))
