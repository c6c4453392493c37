"""The text, tables, charts and diagrams that all Office programs draw alike."""

from collections.abc import Iterator

from lxml.etree import _Element as Element

from agent.documents.readers.cell_values import shown
from agent.documents.readers.damage import parse_integer
from agent.documents.readers.numbering import Counters, Level
from agent.documents.readers.package import Link, Package, attribute, name_of
from agent.documents.readers.prose import Block, Rows, cell_text, prefixed

_NUMBER_STYLES = {"alphaLc": "lowerLetter", "alphaUc": "upperLetter", "romanLc": "lowerRoman", "romanUc": "upperRoman"}
_MATHS = {"num": ("(", ")/"), "den": ("(", ")"), "sup": ("^(", ")"), "sub": ("_(", ")"), "rad": ("√(", ")")}


def with_plain_maths(root: Element) -> Element:
    """Writes an equation's structure into its text, or a half would read as 12."""
    for element in reversed(list(root.iter(*(f"{{*}}{name}" for name in _MATHS)))):
        if texts := list(element.iter("{*}t")):
            before, after = _MATHS[name_of(element)]
            texts[0].text = before + (texts[0].text or "")
            texts[-1].text = (texts[-1].text or "") + after
    return root


def text_of(shape: Element) -> str:
    counters = Counters()
    lines = (
        prefixed(text, label=_label(paragraph, counters))
        for paragraph in shape.iter("{*}p")
        if (text := "".join(map(_run, paragraph.iter("{*}t", "{*}br")))).strip()
    )
    return "\n".join(lines)


def table(element: Element) -> Rows:
    return [[cell_text([text_of(cell)]) for cell in row.iterfind("{*}tc")] for row in element.iterfind("{*}tr")]


def figure(package: Package, links: dict[str, Link], reference: Element) -> list[Block]:
    """A chart's data or a diagram's words, from the part that holds them."""
    link = links.get(attribute(reference, "dm") or attribute(reference, "id"))
    if link is None or not package.expect(link.part):
        return []
    root = package.xml(link.part)
    if name_of(root) != "chartSpace":
        return [text_of(root)]
    titles = (cell_text([text_of(it) or it.findtext(".//{*}v") or ""]) for it in root.iter("{*}title"))
    return [f"Chart: {'; '.join(filter(None, titles))}".rstrip(": "), *_series_tables(root)]


def _series_tables(chart: Element) -> Iterator[Rows]:
    """A column for each series. Those with the same categories share a table."""
    tables: dict[tuple[tuple[int, str], ...], list[tuple[str, dict[int, str]]]] = {}
    for series in chart.iter("{*}ser"):
        categories = _points(series, "cat") or _points(series, "xVal")
        values = _points(series, "val") or _points(series, "yVal")
        tables.setdefault(tuple(categories.items()), []).append((series.findtext("{*}tx//{*}v") or "", values))
    for points, columns in tables.items():
        labels = dict(points)
        places = sorted({at for _, values in columns for at in values})
        rows = ([labels.get(at, ""), *(values.get(at, "") for _, values in columns)] for at in places)
        yield [["", *(name for name, _ in columns)], *rows]


def _points(series: Element, name: str) -> dict[int, str]:
    code = series.findtext(f"{{*}}{name}//{{*}}formatCode")
    points: dict[int, str] = {}
    for point in series.iterfind(f"{{*}}{name}//{{*}}pt"):
        at, value = parse_integer(point.get("idx", "0")), point.findtext("{*}v") or ""
        points[at] = cell_text([points.get(at, ""), shown(value, code) if code else value])  # levels share an index
    return points


def _run(element: Element) -> str:
    if name_of(element) == "br":
        return "\n"
    look = element.getprevious()
    raised = look is not None and look.get("baseline", "0")[:1] not in "0-"
    return "^" * raised + (element.text or "")


def _label(paragraph: Element, counters: Counters) -> str:
    rule, look = paragraph.find("{*}pPr/{*}buAutoNum"), paragraph.find("{*}pPr")
    level = 0 if look is None else min(parse_integer(look.get("lvl", "0")), 8)
    if rule is None:
        if not level:
            counters.restart("")
        return "-" * bool(level)
    style = _NUMBER_STYLES.get(rule.get("type", "")[:7], "decimal")
    return counters.next_label("", [Level(parse_integer(rule.get("startAt", "1")), style, f"%{level + 1}.")] * 9, level)
