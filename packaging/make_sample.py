"""Writes the sample report that the welcome view offers. Run it after changing the text."""

from pathlib import Path

from reportlab.lib import colors
from reportlab.lib.pagesizes import A5
from reportlab.lib.styles import ParagraphStyle
from reportlab.platypus import PageBreak, Paragraph, SimpleDocTemplate, Spacer, Table

GREEN = colors.HexColor("#24594a")
TITLE = ParagraphStyle("title", fontName="Helvetica-Bold", fontSize=24, leading=29, textColor=GREEN, spaceAfter=10)
HEADING = ParagraphStyle("heading", TITLE, fontSize=14, leading=18, spaceBefore=14, spaceAfter=8)
BODY = ParagraphStyle("body", fontName="Helvetica", fontSize=10.5, leading=16, spaceAfter=9)
NOTE = ParagraphStyle("note", BODY, fontSize=8.5, textColor=colors.grey)


def table(*rows: tuple[str, ...]) -> Table:
    style = [
        ("FONT", (0, 0), (-1, -1), "Helvetica", 10),
        ("FONT", (0, 0), (-1, 0), "Helvetica-Bold", 10),
        ("ALIGN", (1, 0), (-1, -1), "RIGHT"),
        ("LINEBELOW", (0, 0), (-1, 0), 1, GREEN),
        ("LINEBELOW", (0, 1), (-1, -1), 0.3, colors.lightgrey),
    ]
    return Table(rows, colWidths=(190, 60, 60), rowHeights=22, style=style, spaceAfter=12)


STORY = [
    Paragraph("Cloud Ridge Tea", TITLE),
    Paragraph("Annual report 2026. A sample for trying Quire: the cooperative and its figures are made up.", NOTE),
    Spacer(0, 8),
    Paragraph("The year in brief", HEADING),
    Paragraph(
        "Cloud Ridge is a cooperative of 412 family farms that grow green and oolong tea on terraces between "
        "900 and 1,400 metres. Members picked 2,860 tonnes of leaf in 2026, the largest harvest in our history.",
        BODY,
    ),
    Paragraph(
        "Revenue rose 14% to $18.6 million. Most of the growth came from oolong, which now sells in 23 countries. "
        "Members were paid an average of $3.10 for each kilogram of fresh leaf, up from $2.75 the year before.",
        BODY,
    ),
    Paragraph(
        "A late frost in March destroyed the first flush on the highest terraces. The frost fund paid out in "
        "full to the 57 farms that were affected, and no member left the cooperative.",
        BODY,
    ),
    PageBreak(),
    Paragraph("Results", HEADING),
    table(
        ("(In thousands of dollars)", "2026", "2025"),
        ("Revenue", "18,600", "16,320"),
        ("Paid to members", "(8,866)", "(7,095)"),
        ("Processing and packing", "(4,210)", "(4,380)"),
        ("Shipping and selling", "(2,944)", "(2,815)"),
        ("Operating surplus", "2,580", "2,030"),
    ),
    Paragraph("Investment", HEADING),
    Paragraph(
        "We invested more than in any earlier year. The new solar drying house cost $1,577 thousand and opened "
        "in September. It replaces four wood-fired ovens, and cut the fuel used in drying by 62%.",
        BODY,
    ),
    PageBreak(),
    Paragraph("Risks", HEADING),
    Paragraph(
        "Weather remains the largest risk. Spring now arrives about nine days earlier than it did twenty years "
        "ago, which exposes young shoots to frost. Three buyers account for 48% of revenue, so losing one of "
        "them would be felt by every member.",
        BODY,
    ),
    Paragraph("Plans for 2027", HEADING),
    Paragraph(
        "We will plant 30,000 shade trees along the upper terraces and finish organic certification for a "
        "further 120 farms. The board expects revenue of $20 million to $21 million.",
        BODY,
    ),
]

if __name__ == "__main__":
    target = Path(__file__).parents[1] / "resources" / "sample" / "Sample report.pdf"
    margins = {f"{side}Margin": 48 for side in ("left", "right", "top", "bottom")}
    SimpleDocTemplate(str(target), pagesize=A5, title="Sample report", author="Quire", invariant=1, **margins).build(
        STORY
    )
