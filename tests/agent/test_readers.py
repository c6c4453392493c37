"""Text, web pages, books, mail, word processors' files and slides."""

import json
from email.message import EmailMessage
from pathlib import Path

import pytest
from hypothesis import given
from hypothesis import strategies as st

from agent.documents.readers import find_reader, html, package, plain
from agent.errors import DocumentError
from tests.fakes.files import CAPEX, write_pdf, write_text
from tests.fakes.office import SAMPLES, parts_of, read, text_of, write_deck, write_lease, write_ledger, write_zip

LEASE = (
    "# Lease Rent is due monthly: 租金按月支付, tiền thuê 𠀀. 1. Up to 10^6 2. Next ~~year~~ "
    "| Item | Month | Sum | | Rent | | 1,200 | ## Notice Two months."
)


@pytest.fixture(scope="module")
def originals(tmp_path_factory):
    folder = tmp_path_factory.mktemp("office")
    made = write_lease(folder / "lease.docx"), write_ledger(folder / "ledger.xlsx"), write_deck(folder / "deck.pptx")
    return {path.name: path for path in (*made, *SAMPLES.iterdir())}


@pytest.mark.parametrize(
    ("text", "encoding"),
    [
        ("你好", "gbk"),
        ("id,name\n1,北京\n", "gbk"),
        ("名稱,數量\n蘋果,3\n", "big5"),
        ("café", "cp1252"),
        ("Item,Sum\nTea,£1200\nRice,€5\n", "cp1252"),
        ("[]", "ascii"),
        ("a,1\n" * 60_000 + "José", "utf-8"),
    ],
    ids=lambda value: value[-8:],
)
def test_a_few_letters_are_enough_to_tell_the_encoding(text, encoding):
    assert plain.decode_bytes(text.encode(encoding)) == text


def test_vietnamese_from_windows_gets_its_accents_joined():
    assert plain.decode_bytes("Ngươ\u0300i lao đô\u0323ng".encode("cp1258")) == "Người lao động"


def test_source_code_is_cited_by_its_lines(tmp_path):
    lines = [f"x{number} = {number}" for number in range(1, 1500)]
    sections = read(write_text(tmp_path / "Makefile", "\n".join(lines)))
    assert len(sections) > 2
    for section in sections:
        first, last = map(int, section.heading.removeprefix("lines ").split("-"))
        assert section.text.splitlines() == lines[first - 1 : last]
    assert [find_reader(Path(name)) for name in ("README", "a.PY", "id_rsa")] == ["plain", "plain", None]


def test_json_keeps_its_numbers_and_shows_its_letters(tmp_path):
    path = write_text(
        tmp_path / "a.json", r'{"\u5317\ud83d\ude00": [1.10, 12345678901234567890], "a": "\\u0041\u0022"}'
    )
    assert text_of(path) == r'{"北😀": [1.10, 12345678901234567890], "a": "\\u0041\u0022"}'


@given(st.lists(st.text(st.sampled_from('\\u0"/\n\x00é北😀\ud800'))))
def test_json_means_the_same_after_reading(tmp_path_factory, value):
    path = write_text(tmp_path_factory.getbasetemp() / "a.json", json.dumps(value))
    assert json.loads(text_of(path)) == value


def test_xml_is_read_in_its_declared_encoding_and_no_entity_is_expanded(tmp_path):
    text = '<?xml version="1.0" encoding="ISO-8859-2"?><!DOCTYPE a [<!ENTITY e "x">]><a>ł &e; &#60; &#x5317;</a>'
    assert text_of(write_text(tmp_path / "a.xml", text, "iso-8859-2")).endswith("<a>ł &e; &#60; 北</a>")


def test_an_office_file_cannot_pull_in_another_file(tmp_path, originals):
    parts, other = parts_of(originals["lease.docx"]), write_text(tmp_path / "other.txt", "Private")
    declared = f'<!DOCTYPE d [<!ENTITY e SYSTEM "{other.as_uri()}">]><w:document'.encode()
    parts["word/document.xml"] = parts["word/document.xml"].replace(b"<w:document", declared).replace(b"Next", b"&e;")
    text = text_of(write_zip(tmp_path / "a.docx", parts))
    assert "Two months." in text and "Private" not in text


@pytest.mark.parametrize(
    ("page", "expected"),
    [
        ("<h2>A <b>b</b></h2><p>c<br>d&nbsp;e<script>x</script><p hidden>y<p>f", "## A b\n\nc\nd e\n\nf"),
        ("<ol start=3><li><p>a<li>b<ul><li>c</ul></ol>10<sup>6</sup>", "3. a\n\n4. b\n\n- c\n\n10^6"),
        ("<table><tr><td rowspan=2>a<td><td>b<tr><td><td>c|d</table>", "| a | b |\n|  | c\\|d |"),
        ("<table><tr><td>Menu<td><table><tr><td>a<td>1</table></table>", "Menu\n\n| a | 1 |"),
        ("<pre># a\n  b</pre>", "```\n# a\n  b\n```"),
        ("<font>" * 5000 + "deep", "deep"),
        ("<html><body>a</body></html><p>late", "a\n\nlate"),
    ],
    ids=range(7),
)
def test_a_page_reads_as_it_shows(page, expected):
    assert html.to_markdown(page) == expected


@pytest.mark.parametrize(("label", "encoding", "text"), [("gb2312", "gbk", "镕"), ("windows-1251", "cp1251", "да")])
def test_a_page_is_read_in_its_declared_encoding(tmp_path, label, encoding, text):
    assert text_of(write_text(tmp_path / "a.html", f'<meta charset="{label}"><p>{text}', encoding)) == text


_TAGS = ("table", "tr", "td", "td colspan=2", "ul", "ol", "li", "p", "h1", "pre", "b", "caption", "body")


@given(st.lists(st.sampled_from([*(f"<{end}{tag}>" for tag in _TAGS for end in ("", "/")), *"x" * 9]), max_size=40))
def test_no_muddle_of_tags_loses_text(pieces):
    assert html.to_markdown("".join(pieces)).count("x") == pieces.count("x")


def book(**more):
    items = "".join(f'<item id="{name}" href="{name}%201.html"/>' for name in "abc")
    return {
        "META-INF/container.xml": '<container><rootfile full-path="o/book.opf"/></container>',
        "o/book.opf": f"<package><metadata><title>Tales</title></metadata><manifest>{items}</manifest>"
        '<spine><itemref idref="b"/><itemref idref="a"/><itemref idref="c"/></spine></package>',
        "o/a 1.html": "<html><head><title/></head><body>Last.</body></html>",
        "o/b 1.html": "<h1>Start</h1>First.",
        "o/c 1.html": '<img src="map.png"/>',
    } | more


def test_a_book_is_read_in_the_order_of_its_spine(tmp_path):
    assert [(it.heading, it.text.strip(), it.unread) for it in read(write_zip(tmp_path / "a.epub", book()))] == [
        ("title", "Tales", False),
        ("Start", "# Start\n\nFirst.", False),
        ("part 2", "Last.", False),
        ("part 3", "", True),
    ]


def test_mail_reads_its_best_body_and_its_attachments_and_names_the_rest(tmp_path):
    message, earlier = EmailMessage(), EmailMessage()
    message["Subject"], message["From"], earlier["Subject"] = "报价 Báo giá", "a@example.com", "Earlier"
    message.set_content("See the HTML.")
    message.add_alternative("<p>价格 <b>5</b>", subtype="html", charset="gb2312")
    earlier.set_content("Old news.")
    report = write_pdf(tmp_path / "a.pdf", [CAPEX]).read_bytes()
    for name, content in {"a.csv": b"x,y\nz,1\n", "a.pdf": report, "bad.docx": b"?", "a.exe": b"MZ"}.items():
        message.add_attachment(content, "application", "octet-stream", filename=name)
    message.add_attachment(earlier, filename="old.eml")
    (tmp_path / "a.eml").write_bytes(bytes(message))
    body, *attached = read(tmp_path / "a.eml")
    assert body.text == (
        "Subject: 报价 Báo giá\nFrom: a@example.com\nAttachments: a.csv, a.pdf, bad.docx, a.exe, old.eml\n\n价格 5\n\n"
    )
    assert [(it.heading, it.text.strip(), it.unread, it.page) for it in attached] == [
        ("a.csv, row 2", "Attachment: a.csv\nx|y\nz|1", False, None),
        ("a.pdf, p. 1", f"Attachment: a.pdf\n{CAPEX}", False, None),
        ("bad.docx", "", True, None),
        ("a.exe", "", True, None),
        ("old.eml, Earlier", "Subject: Earlier\n\nOld news.", False, None),
    ]


def test_mail_that_names_no_encoding_still_reads(tmp_path):
    assert text_of(write_text(tmp_path / "a.eml", "Subject: Giá\n\nTiền thuê\n")) == "Subject: Giá\n\nTiền thuê"


@pytest.mark.parametrize("name", ["lease.docx", "lease.doc", "lease.odt", "lease.rtf"])
def test_a_document_reads_alike_in_every_format(originals, name):
    sections = read(originals[name])
    assert " ".join("".join(it.text for it in sections[:2]).split()) == LEASE
    assert [it.heading for it in sections[:2]] == ["Lease", "Notice"]
    assert {it.text.split("\n\n")[1] for it in sections[2:]} == {"Check this.", "Draft"}


def test_word_ties_notes_to_their_place_and_keeps_boxes_and_fractions_apart(tmp_path, originals):
    parts = parts_of(originals["lease.docx"])
    run = "<w:r><w:t>{}</w:t></w:r>".format
    box = f"<w:txbxContent><w:p>{run('In a box')}</w:p></w:txbxContent>"
    half = "<m:f><m:num><m:t>1</m:t></m:num><m:den><m:t>2</m:t></m:den></m:f>"
    more = f'Two </w:t><w:footnoteReference w:id="7"/>{box}<mc:Fallback>{box}</mc:Fallback>{half}<w:t>'
    parts["word/document.xml"] = parts["word/document.xml"].replace(b"Two", more.encode())
    namespace = 'xmlns:w="http://schemas.openxmlformats.org/wordprocessingml/2006/main"'
    parts["word/n.xml"] = (
        f'<w:footnotes {namespace}><w:footnote w:id="7"><w:p>{run("Or three.")}</w:p></w:footnote></w:footnotes>'
    )
    link = b'<Relationship Id="n" Type="x/footnotes" Target="n.xml"/></Relationships>'
    parts["word/_rels/document.xml.rels"] = parts["word/_rels/document.xml.rels"].replace(b"</Relationships>", link)
    text = text_of(write_zip(tmp_path / "a.docx", parts))
    assert "Two [^7](1)/(2) months.\n\nIn a box\n\n# Footnotes\n\n[^7]: Or three." in text


@pytest.mark.parametrize(
    ("content", "expected"),
    [
        (r"\ansicpg936 \'c4\'e3\'ba\'c3", "你好"),
        (r"{\fonttbl{\f0\fcharset0 A;}{\f1\fcharset134 B;}}caf\'e9 {\f1\'c4\'e3} \'e9", "café 你 é"),
        (r"{\fonttbl{\f0\fcharset163 A;}}Vi\'ea\'f2t \'f0\'e2y", "Việt đây"),
        (r"\uc2\u20320\'c4\'e3\uc1\u-10179?\u-8704?!", "你😀!"),
        (r"a{\*\unknown b}{\v c}{\pict\bin2 }{}{\field{\*\fldinst d}{\fldrslt e}}\{", "ae{"),
        (r"a{\footnote b}c", "ac\n\n# Footnotes\n\nb"),
    ],
)
def test_rtf_in_each_code_page(tmp_path, content, expected):
    assert text_of(write_text(tmp_path / "a.rtf", rf"{{\rtf1\ansi {content}}}")) == expected


@pytest.mark.parametrize(
    "content",
    [
        r"{\rtf1 Hello}",
        "\ufeff <html><p>Hello",
        "MIME-Version: 1.0\nContent-Type: text/html\n\n<p>Hello",
        "Hello",
    ],
)
def test_a_doc_file_is_read_as_what_it_really_is(tmp_path, content):
    assert text_of(write_text(tmp_path / "a.doc", content)) == "Hello"


@pytest.mark.parametrize("name", ["deck.pptx", "deck.odp"])
def test_slides_keep_groups_tables_notes_and_charts(originals, name):
    plan, sales, picture = read(originals[name])
    assert (
        plan.text
        == "# Slide 1: Plan\n\nDeep in a group\n\n| Item | Sum |\n| Rent | 1,200 |\n\nNotes: Speak slowly.\n\n"
    )
    assert sales.text.endswith("|  | Units |\n| North | 12.5 |\n| South | 7 |\n\n")
    assert [(it.heading, it.whole, it.unread) for it in (plan, sales, picture)] == [
        ("slide 1: Plan", True, False),
        ("slide 2 (hidden): Sales", True, False),
        ("slide 3", True, True),
    ]


def test_a_password_is_named_as_the_cause(tmp_path):
    paths = [tmp_path / f"a.{suffix}" for suffix in ("xlsx", "docx", "pptx", "doc")]
    for path in paths[:3]:
        path.write_bytes((SAMPLES / "locked.xlsx").read_bytes())
    word = bytearray((SAMPLES / "lease.doc").read_bytes())
    word[word.index(b"\xec\xa5") + 11] |= 1  # the flag for encryption
    paths[3].write_bytes(word)
    paths.append(write_zip(tmp_path / "a.odt", {"META-INF/manifest.xml": "<m><encryption-data/></m>"}))
    for path in paths:
        with pytest.raises(DocumentError, match="has a password"):
            read(path)
    protected = book(**{"META-INF/encryption.xml": '<e><CipherReference URI="o/a%201.html"/></e>'})
    with pytest.raises(DocumentError, match="DRM"):
        read(write_zip(tmp_path / "a.epub", protected))


@pytest.mark.parametrize("name", ["lease.docx", "lease.odt", "ledger.xlsx", "ledger.ods", "deck.pptx"])
def test_a_file_that_unpacks_too_far_is_refused(originals, monkeypatch, name):
    monkeypatch.setattr(package, "_LARGEST_UNPACKED", 1000)
    with pytest.raises(DocumentError, match="unpacks to more"):
        read(originals[name])


def test_the_command_line_prints_a_sheet(quire):
    assert "北区|00501|2024-01-31|1234567.89|12.5%" in quire("read", SAMPLES / "ledger.xls").stdout
