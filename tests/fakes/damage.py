"""A sound file in each format that Quire reads, and the ways in which files get damaged."""

import io
import json
import random
import re
import shutil
import zipfile
from email.message import EmailMessage

import numpy as np
import pypdf
from PIL import Image

from tests.fakes.files import write_pdf, write_text
from tests.fakes.office import SAMPLES, parts_of, write_deck, write_lease, write_ledger, write_zip
from tests.fakes.recordings import RATE, write_recording

_TEXTS = {
    "a.txt": "Rent is due monthly: 租金按月支付, tiền thuê.\n" * 5,
    "a.md": "# Lease\n\nRent is **due**.\n\n```\n# code\n```\n\n## Notice\n\n| a | b |\n| - | - |\n| 1 | 2 |\n",
    "a.json": '{"town": "\\u5317\\ud83d\\ude00", "sums": [1.10, 2]}',
    "a.xml": '<?xml version="1.0" encoding="utf-8"?><a b="1">&#x5317; &amp; tea</a>',
    "a.csv": 'Orders\n\nItem,Day,Sum\n"Tea, green",31/01/2024,"1,200.50"\n北区,01/02/2024,(7)\nTotal,,"1,193.50"\n',
    "a.html": '<meta charset="utf-8"><h1>Lease</h1><ol start="3"><li value="4">Rent</ol>'
    '<table><tr><td rowspan="2" colspan="2">Tea<td>1<tr><td>2</table>',
    "xml.xls": '<?xml version="1.0"?><Workbook xmlns:ss="ss"><Worksheet ss:Name="Sales"><Table><Row ss:Index="2">'
    '<Cell ss:Index="2" ss:MergeAcross="1"><Data ss:Type="String">Tea</Data></Cell>'
    '<Cell><Data ss:Type="Number">12.5</Data></Cell></Row></Table></Worksheet></Workbook>',
}
_BOOK = {
    "META-INF/container.xml": '<container><rootfile full-path="book.opf"/></container>',
    "book.opf": '<package><metadata><title>Tales</title></metadata><manifest><item id="a" href="a.html"/>'
    '<item id="b" href="b.html"/></manifest><spine><itemref idref="a"/><itemref idref="b"/></spine></package>',
    "a.html": _TEXTS["a.html"],
    "b.html": "<h1>End</h1><p>Last.",
}
_NUMBERS = b"0", b"-1", b"", b"x", b"1.5", b"1e999", b"nan", b"65536", b"1048577", b"2147483648", b"9" * 30, b"9" * 5000
_ODD_JSON = r"""null true 0 -1 1.5 1e308 NaN 99999999999999999999999 "" "x" "\ud800" "\u0000" "../x" "http://["
[] [null] [[1]] ["x"] {} {"a":null} [{}]""".split()  # noqa: SIM905
_NUMBER = re.compile(rb'(?<=[">])[A-Z]{0,2}\d+(?=["<:])|(?<=\\)[a-z]+\d+|(?<= )\d+(?=[ \n])')
_ELEMENT = re.compile(rb"(?=(<([\w:-]+)(?: [^<>]*[^/<>])?>).*?(</\2>))", re.DOTALL)


def write_documents(folder):
    """Those whose text is read without OCR or a speech model."""
    paths = [write_text(folder / name, text) for name, text in _TEXTS.items()]
    paths += write_lease(folder / "lease.docx"), write_ledger(folder / "ledger.xlsx"), write_deck(folder / "deck.pptx")
    paths += [folder / shutil.copy(it, folder) for it in sorted(SAMPLES.iterdir()) if it.stem != "locked"]
    paths += write_zip(folder / "a.epub", _BOOK), _write_mail(folder / "a.eml")
    paths.append(_write_report(folder / "a.pdf"))
    for path in filter(zipfile.is_zipfile, paths):
        path.write_bytes(_timeless(path.read_bytes()))
    return paths


def write_pictures(folder):
    paths = [folder / f"a.{suffix}" for suffix in ("png", "jpg", "tif", "bmp", "webp", "gif")]
    picture = Image.linear_gradient("L").resize((40, 30))
    for path in paths:
        picture.save(path, **({"append_images": [picture], "compression": "tiff_lzw"} if path.suffix == ".tif" else {}))
    return paths


def write_recordings(folder, suffixes=("mp3", "wav", "m4a", "flac", "ogg", "mp4", "mov", "webm", "mkv")):
    hum = (np.sin(np.arange(6 * RATE) / 20) * 8000).astype(np.int16)
    scenes = [np.eye(48, k=it, dtype=np.uint8).repeat(3).reshape(48, 48, 3) * 255 for it in range(6)]
    films = "mp4", "mov", "webm", "mkv"
    return [write_recording(folder / f"a.{it}", hum, pictures=scenes * (it in films), rate=16_000) for it in suffixes]


def _timeless(data):
    """So that a seed does the same damage in every run."""
    if data.startswith(b"PK"):
        return packed({name: _timeless(part) for name, part in parts_of(io.BytesIO(data)).items()})
    return re.sub(rb"\d{4}-\d\d-\d\dT[\d:]{8}Z", b"2024-03-01T12:00:00Z", data)


def _write_report(path):
    """Packed as most programs do, and long enough for a sector to fall within a page."""
    pages = ("\n".join(f"Row {random.Random(f'{page} {it}').getrandbits(150)}" for it in range(40)) for page in "abcd")
    writer = pypdf.PdfWriter(clone_from=write_pdf(path, pages))
    for page in writer.pages:
        page.compress_content_streams()
    writer.metadata = None
    writer.compress_identical_objects()
    writer.write(path)
    return path


def _write_mail(path):
    message = EmailMessage()
    message["Subject"], message["From"] = "报价 Báo giá", "An <a@example.com>"
    message["To"], message["Date"] = 'Team: b@example.com, "C, D" <c@example.com>;', "Fri, 1 Mar 2024 12:00:00 +0700"
    message.set_content("Prices follow.")
    message.add_alternative("<p>Prices follow: 价格 <b>5</b>", subtype="html")
    message.add_attachment(b"x,y\nz,1\n", "text", "csv", filename="giá.csv")
    for number, part in enumerate(it for it in message.walk() if it.is_multipart()):
        part.set_boundary(f"part{number}")
    path.write_bytes(bytes(message))
    return path


def packed(parts):
    """The same parts give the same bytes."""
    with zipfile.ZipFile(content := io.BytesIO(), "w") as archive:
        for name, part in parts.items():
            archive.writestr(zipfile.ZipInfo(name), part, zipfile.ZIP_DEFLATED)
    return content.getvalue()


def cut_short(data, chance):
    return data[: chance.randrange(1, len(data))]


def flipped(data, chance):
    data = bytearray(data)
    for _ in range(chance.choice([1, 3, 30])):
        data[chance.randrange(len(data))] ^= 1 << chance.randrange(8)
    return bytes(data)


def zeroed(data, chance):
    """As by a bad sector, or a download that reserved its room and never ended."""
    start = chance.randrange(max(len(data) - 512, 1))
    end = min(start + chance.choice([512, 4096, len(data)]), len(data))
    return data[:start] + bytes(end - start) + data[end:]


BYTEWISE = cut_short, flipped, zeroed


def with_wrong_numbers(data, chance):
    for _ in range(chance.choice([1, 1, 5])):
        if numbers := list(_NUMBER.finditer(data)):
            old = chance.choice(numbers)
            data = data[: old.start()] + old[0].rstrip(b"0123456789") + chance.choice(_NUMBERS) + data[old.end() :]
    return data


def nested(data, chance):
    """One element, many times within itself."""
    if not (element := _ELEMENT.search(data, chance.randrange(len(data))) or _ELEMENT.search(data)):
        return data
    (start, inner), (end, _), depth = element.span(1), element.span(3), chance.choice([2, 30, 240, 5000])
    return data[:start] + element[1] * depth + data[inner:end] + element[3] * (depth - 1) + data[end:]


def without_a_part(data, chance):
    parts = parts_of(io.BytesIO(data))
    del parts[chance.choice(sorted(parts))]
    return packed(parts)


def within_a_part(data, chance):
    """Its checksums are right, as when the program that wrote it is at fault."""
    parts = parts_of(io.BytesIO(data))
    names = [
        name for name in sorted(parts) if parts[name].startswith(b"<") and not re.search("theme|Layout|docP", name)
    ]
    name = chance.choice(names + [it for it in names if re.search(r"(content|document|sheet1|slide\d)\.xml$", it)] * 5)
    damage = chance.choice([cut_short, flipped, nested, nested, *[with_wrong_numbers] * 5])
    return packed(parts | {name: damage(parts[name], chance)})


def _with_odd_values(value, chance):
    """JSON of the right syntax, in which a field or two are missing or hold something unexpected."""
    holder = [json.loads(json.dumps(value))]
    for _ in range(chance.choice([1, 1, 2])):
        parent, key = chance.choice(list(_places(holder)))
        if isinstance(parent, dict) and chance.random() < 0.15:
            del parent[key]
        else:
            parent[key] = json.loads(chance.choice(_ODD_JSON))
    return holder[0]


def _places(parent):
    for key in parent if isinstance(parent, dict) else range(len(parent)) if isinstance(parent, list) else ():
        yield parent, key
        yield from _places(parent[key])


def odd_json(value, seed):
    """The bytes of a file."""
    chance = random.Random(seed)
    if seed % 4:
        return json.dumps(_with_odd_values(value, chance)).encode()
    return b"[" * 100_000 if seed % 40 == 4 else chance.choice(BYTEWISE)(json.dumps(value).encode(), chance)
