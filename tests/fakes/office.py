"""Office files for tests to read. Those in `SAMPLES` are these same ones, as LibreOffice saves them."""

import datetime
import io
import zipfile
from importlib import import_module
from pathlib import Path

import docx
import openpyxl
import pptx
from docx.oxml import parse_xml
from docx.oxml.ns import nsdecls
from openpyxl.comments import Comment
from PIL import Image
from pptx.chart.data import CategoryChartData
from pptx.enum.chart import XL_CHART_TYPE

from agent.documents.readers import reader_for

SAMPLES = Path(__file__).with_name("samples")
_BOX = (0, 0, 3_000_000, 1_000_000)


def read(path):
    return import_module(f"agent.documents.readers.{reader_for(path)}").read(path)


def text_of(path):
    return "".join(section.text for section in read(path)).strip()


def write_zip(path, parts):
    with zipfile.ZipFile(path, "w") as archive:
        for name, content in parts.items():
            archive.writestr(name, content)
    return path


def parts_of(path):
    with zipfile.ZipFile(path) as archive:
        return {name: archive.read(name) for name in archive.namelist()}


def picture():
    content = io.BytesIO()
    Image.new("RGB", (8, 8)).save(content, "PNG")
    return io.BytesIO(content.getvalue())


def write_lease(path):
    document = docx.Document()
    document.add_heading("Lease", 1)
    paragraph = document.add_paragraph("Rent is due monthly: 租金按月支付, tiền thuê 𠀀.")
    document.add_comment(paragraph.runs, "Check this.")
    deleted = '<w:del {} w:id="9" w:author="A"><w:r><w:delText>Withdrawn</w:delText></w:r></w:del>'
    paragraph._p.append(parse_xml(deleted.format(nsdecls("w"))))
    paragraph = document.add_paragraph("Up to 10", "List Number")
    paragraph.add_run("6").font.superscript = True
    document.add_paragraph("Next ", "List Number").add_run("year").font.strike = True
    table = document.add_table(2, 3)
    for at, text in enumerate(["Item", "Month", "Sum", "Rent", "", "1,200"]):
        table.cell(*divmod(at, 3)).text = text
    document.add_heading("Notice", 2)
    document.add_paragraph("Two months.")
    document.sections[0].header.paragraphs[0].text = "Draft"
    document.save(path)
    return path


def write_ledger(path):
    book = openpyxl.Workbook()
    sheet = book.active
    sheet.title = "Sales"
    sheet["B2"] = "Sales in 2024"
    sheet.append([])
    sheet.append([None, "Region", "Code", None, "Day", "Amount", "Share", "Paid", "At"])
    day, time = datetime.date(2024, 1, 31), datetime.time(9, 30)
    sheet.append([None, "北区", 501, None, day, 1234567.89, 0.125, True, time])
    sheet.append([None, None, "007", None, datetime.datetime(2024, 2, 1, 8, 15), 0.1 + 0.2, 0.07, False, time])
    sheet.merge_cells("B5:B6")
    for cell, code in {"C5": "00000", "F5": '#,##0 "days"', "G5": "0%", "G6": "0.0%"}.items():
        sheet[cell].number_format = code
    sheet["F5"].comment = Comment("Not audited", "")
    hidden = book.create_sheet("Rates")
    hidden.append(["Tax", 0.00001])
    hidden.sheet_state = "hidden"
    book.save(path)
    return path


def write_deck(path):
    deck = pptx.Presentation()
    first, second, third = (deck.slides.add_slide(deck.slide_layouts[layout]) for layout in (5, 5, 6))
    first.shapes.title.text = "Plan"
    first.shapes.add_group_shape().shapes.add_group_shape().shapes.add_textbox(*_BOX).text = "Deep in a group"
    table = first.shapes.add_table(2, 2, *_BOX).table
    for at, text in enumerate(["Item", "Sum", "Rent", "1,200"]):
        table.cell(*divmod(at, 2)).text = text
    first.notes_slide.notes_text_frame.text = "Speak slowly."
    second.shapes.title.text = "Sales"
    second._element.set("show", "0")
    data = CategoryChartData()
    data.categories = ["North", "South"]
    data.add_series("Units", [12.5, 7])
    second.shapes.add_chart(XL_CHART_TYPE.COLUMN_CLUSTERED, *_BOX, data)
    third.shapes.add_picture(picture(), *_BOX)
    deck.save(path)
    return path
