"""What a model is shown of pictures, and what the user is told of those that it is not."""

import asyncio
import json
from io import BytesIO

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st
from PIL import Image

from agent import Assistant
from agent.documents.pictures import cropped, suited
from agent.documents.section import Section
from agent.documents.workers import Workers
from agent.messages import WHOLE, Notice, Picture, ToolResult
from agent.tools import BaseTool
from agent.tools.pictures import region_in
from tests.fakes.backends import backend_server
from tests.fakes.files import write_pdf
from tests.fakes.pictures import (
    BLUE,
    RED,
    WHITE,
    encoded,
    is_near,
    marked,
    middle,
    objection_to_pictures,
    pictures_in,
    plain,
    said_in,
)
from tests.fakes.recordings import write_recording
from tests.fakes.server import call, refuse, say

SEEING = "qwen3-vl-plus"


class Camera(BaseTool):
    name, description, risk = "camera", "Takes pictures.", "none"

    def __init__(self, *contents):
        self.pictures = tuple(map(Picture, contents))

    async def call(self, params):
        return ToolResult("Taken.", blocks=self.pictures)


@pytest.fixture(autouse=True)
def ocr(monkeypatch):
    """Stands in for OCR, which has tests of its own and takes seconds. It waits while the event is clear."""
    may_finish, run = asyncio.Event(), Workers.run
    may_finish.set()

    async def run_but_ocr(self, job, *arguments):
        if job.__name__ != "recognise":
            return await run(self, job, *arguments)
        await may_finish.wait()
        return Section("Gate 14 closes at noon.", arguments[1].page)

    monkeypatch.setattr(Workers, "run", run_but_ocr)
    return may_finish


@pytest.fixture
def seeing(engine, server):
    def chat(*tools, tool_format="native"):
        return engine.new_chat(Assistant(server.llm | {"model": SEEING, "tool_format": tool_format}, tools))

    server.objection = objection_to_pictures
    return chat


def photo(folder, name="photo.png", content=None):
    (folder / name).write_bytes(content or plain())
    return folder / name


def notices(turn):
    return " ".join(notice.text for notice in turn.all(Notice))


def zoom(box, index=0, name="image_zoom_in"):
    return call((name, {"bbox_2d": box, "label": "the mark", "img_idx": index}))


def tool_names(request):
    return [tool["function"]["name"] for tool in request["tools"]]


@pytest.mark.parametrize("tool_format", ["native", "nous", "xml", "qwen"])
async def test_pictures_go_as_pictures_in_every_format(seeing, server, tmp_path, tool_format):
    chat = seeing(Camera(plain(BLUE)), tool_format=tool_format)
    chat.attach([photo(tmp_path)])
    server.script(call(("camera", {})), say("Red, then blue."))
    await chat.send("Which colours?")
    turn = await chat.send("Sure?")

    assert turn.reply.text == "Red, then blue."
    last = server.requests[-1]
    first, second = pictures_in(last)
    assert is_near(middle(first), RED) and is_near(middle(second), BLUE)
    assert "Image 0 (photo.png):" in said_in(last) and "Image 1:" in said_in(last) and "/9j/" not in said_in(last)
    if tool_format != "qwen":  # which rewrites an unfinished reply
        for before, after in zip(server.requests, server.requests[1:], strict=False):
            assert after["messages"][: len(before["messages"])] == before["messages"]
            assert json.dumps(after.get("tools")) == json.dumps(before.get("tools"))
        texts = [it.get("text") for it in server.requests[1]["messages"][-1]["content"]]
        assert texts[0].startswith("<tool_response>") and texts[-1].endswith("</tool_response>")


async def test_ollama_gets_them_in_its_own_field(engine, tmp_path):
    server = backend_server("ollama", "some-model")
    server.routes["/api/show"]["capabilities"].append("vision")
    server.objection = objection_to_pictures
    server.script(zoom([0, 0, 500, 500]), say("Red."))
    chat = engine.new_chat(Assistant(server.llm))
    chat.attach([photo(tmp_path)])
    turn = await chat.send("Which colour?")
    server.close()
    assert turn.reply.text == "Red." and not server.rejected
    assert [len(it.get("images", ())) for it in server.requests[-1]["messages"]] == [0, 1, 0, 0, 1]


@pytest.mark.parametrize("tool_format", ["native", "nous"])
async def test_pictures_that_got_no_reply_stay_before_the_next_question(seeing, server, tool_format):
    chat = seeing(Camera(plain()), tool_format=tool_format)
    server.script(call(("camera", {})), refuse(401, "No."), say("Red."))
    await chat.send("Take one.")
    turn = await chat.send("Which colour?")
    assert turn.reply.text == "Red." and len(pictures_in(server.requests[-1])) == 1
    assert said_in(server.requests[-1]).endswith("Which colour?")


async def test_an_edited_picture_is_shown_anew_and_a_removed_one_is_said_to_be_gone(seeing, server, tmp_path):
    chat = seeing()
    chat.attach([photo(tmp_path), photo(tmp_path, "copy.png")])
    await chat.send("One?")
    assert len(pictures_in(server.requests[-1])) == 1
    photo(tmp_path, content=plain(BLUE, (80, 60)))
    await chat.send("Two?")
    assert is_near(middle(pictures_in(server.requests[-1])[1]), BLUE)
    for file in chat.files.all:
        chat.files.remove(file.id)
    await chat.send("Three?")
    assert said_in(server.requests[-1]).endswith("No files are attached any more.\n\nThree?")
    await chat.edit(chat.turns[0], "And with none?")
    assert not pictures_in(server.requests[-1])


async def test_switching_between_a_blind_and_a_seeing_model(engine, server, tmp_path):
    async def ask(model):
        await engine.change_settings(server_url=server.url, model=model)
        chat.workspace.change(model=(server.url, model))
        return notices(await chat.send("When does the gate close?")), server.requests[-1]

    chat = engine.new_chat()
    chat.attach([photo(tmp_path)])
    told, request = await ask("qwen3-8b")
    assert "only the text that is read in photo.png" in told and "closes at noon" in said_in(request)
    assert not pictures_in(request) and not {"view_page", "image_zoom_in"} & set(tool_names(request))
    assert (await ask("qwen3-8b"))[0] == ""

    told, request = await ask(SEEING)
    assert told == "" and len(pictures_in(request)) == 1 and "Image 0 " in said_in(request)
    assert {"view_page", "image_zoom_in"} <= set(tool_names(request))

    told, request = await ask("qwen3-8b")
    assert "cannot see pictures" in told and all(isinstance(it["content"], str) for it in request["messages"])


@pytest.mark.parametrize(
    ("status", "complaint"),
    [
        (400, "qwen is not a multimodal model"),
        (400, "At most 0 image(s) may be provided in one prompt."),
        (400, "unknown variant `image_url`, expected `text`"),
        (404, "No endpoints found that support image input"),
        (500, "image input is not supported - hint: you may need to provide the mmproj"),
    ],
)
async def test_a_server_that_refuses_pictures_gets_text(seeing, server, status, complaint):
    server.objection = lambda request: pictures_in(request) and refuse(status, complaint)
    server.script(call(("camera", {})), say("I cannot tell."))
    turn = await (chat := seeing(Camera(plain()))).send("Take one.")
    assert turn.reply.text == "I cannot tell." and "cannot see pictures" in notices(turn)
    await chat.send("Again?")
    assert sum(bool(pictures_in(it)) for it in server.requests) == 1


async def test_the_refusal_of_one_picture_does_not_make_a_model_blind(seeing, server):
    server.script(call(("camera", {})), refuse(400, "You uploaded an unsupported image."), say("Red."))
    chat = seeing(Camera(plain()))
    assert "unsupported image" in notices(await chat.send("Take one."))
    await chat.send("Again?")
    assert pictures_in(server.requests[-1])


async def test_huge_and_odd_pictures_are_made_fit_and_the_user_keeps_the_originals(seeing, server):
    turned = Image.Exif()
    turned[0x0112] = 6
    contents = [
        plain(size=(5_000, 3_000)),
        plain(size=(1, 1)),
        plain(size=(9_000, 3)),
        encoded(Image.new("RGBA", (50, 50), (0, 0, 0, 0)), "WEBP", lossless=True),
        encoded(Image.new("P", (50, 50)), "GIF"),
        encoded(Image.new("CMYK", (80, 40)), "JPEG", exif=turned),
        b"<svg/>",
    ]
    server.script(call(("camera", {})), say("Seen."))
    turn = await seeing(Camera(*contents)).send("Take some.")

    huge, speck, thread, clear, _, upright = pictures_in(server.requests[-1])
    assert turn.reply.text == "Seen." and huge.width * huge.height < 1_250_000
    assert (speck.size, thread.size, upright.size) == ((32, 32), (2_000, 32), (40, 80))
    assert is_near(middle(clear), WHITE) and "Image 6 is not shown" in said_in(server.requests[-1])
    assert [it.original for it in turn.all(ToolResult)[0].blocks] == contents


@pytest.mark.parametrize(("model", "sent"), [(SEEING, 1), ("qwen3-8b", 0)])
async def test_a_flood_of_pictures_from_a_tool_fits_a_small_window(engine, server, model, sent):
    server.set_window(6_000)
    server.script(call(("camera", {})), say("Seen."))
    camera = Camera(*[plain(size=(1_200, 1_000))] * 12)
    turn = await engine.new_chat(Assistant(server.llm | {"model": model, "tool_format": "native"}, [camera])).send("Go")
    assert turn.reply.text == "Seen." and len(pictures_in(server.requests[-1])) == sent
    told = "The model had room for 1 of the 12 pictures from camera."
    assert notices(turn) == (told if sent else "qwen3-8b cannot see pictures, so it was given text alone.")


async def test_many_photos_take_turns_in_a_small_window_and_keep_their_numbers(seeing, server, tmp_path):
    server.set_window(8_000)
    chat = seeing()
    chat.attach(photo(tmp_path, f"{n}.png", plain(RED if n else BLUE, (1_200 + n, 1_000))) for n in range(6))
    assert "has yet to see 2.png, 3.png, 4.png, 5.png" in notices(await chat.send("One?"))
    await chat.send("Two?")
    assert "no longer sees" in notices(await chat.send("Three?")) + notices(chat.turns[1])
    assert "Image 5 (5.png):" in said_in(server.requests[-1])
    assert "Image 0 (0.png):" not in said_in(server.requests[-1])

    server.script(zoom([0, 0, 500, 500], 0), say("Blue."))
    assert (await chat.send("And the first?")).reply.text == "Blue."
    assert is_near(middle(pictures_in(server.requests[-1])[-1]), BLUE)
    assert max(len(pictures_in(it)) for it in server.requests) <= 4


async def test_only_a_blind_model_waits_for_the_text_of_a_photo(engine, seeing, server, tmp_path, ocr):
    ocr.clear()
    chats = seeing(), engine.new_chat(Assistant(server.llm))
    for chat in chats:
        chat.patience = 600
        chat.attach([photo(tmp_path)])
    blind = asyncio.create_task(chats[1].send("When does the gate close?"))
    assert notices(await chats[0].send("Which colour?")) == ""
    assert len(server.requests) == 1 and pictures_in(server.requests[0])
    ocr.set()
    await blind
    assert "closes at noon" in said_in(server.requests[1])


async def test_a_videos_scenes_are_shown_once_with_their_times(seeing, server, tmp_path):
    scenes = [np.asarray(marked((320, 180), (0, 0, 160, 90), it)) for it in (RED, BLUE) for _ in range(3)]
    chat = seeing()
    chat.attach([write_recording(tmp_path / "talk.mp4", pictures=scenes)])
    await chat.send("What is shown?")
    await chat.send("Sure?")
    assert len(pictures_in(server.requests[-1])) == 2 and "Image 1 (talk.mp4 at 0:03):" in said_in(server.requests[-1])


async def test_zooming_crops_from_the_original_even_twice(seeing, server, tmp_path):
    image = marked((4_000, 3_000), (3_000, 600, 3_399, 899))
    for x in range(3_000, 3_200, 2):  # lines too fine for the scaled picture to hold
        image.paste(BLUE, (x, 600, x + 1, 750))
    chat = seeing()
    chat.attach([photo(tmp_path, content=encoded(image))])
    server.script(zoom([750, 200, 850, 300], name="image_zoom_in_tool"), zoom([0, 0, 100, 100], 1), say("Stripes."))
    await chat.send("What is in the corner?")

    _, mark, stripes = pictures_in(server.requests[-1])
    assert is_near(mark.getpixel((mark.width - 4, mark.height - 4)), RED) and mark.width * mark.height > 250_000
    along = [stripes.getpixel((x, stripes.height // 2)) for x in range(stripes.width)]
    assert any(is_near(it, RED) for it in along) and any(is_near(it, BLUE) for it in along)


async def test_zooming_into_a_tools_picture_and_bad_boxes(seeing, server):
    camera = Camera(encoded(marked((3_000, 2_000), (0, 1_000, 1_499, 1_999))))
    mistakes = zoom([5, 5, 5, 90]), zoom([0, 0, 9, 9], 7), zoom([0, 0, 9, 9], -1), zoom([0, 0, 9])
    server.script(zoom([0, 0, 9, 9]), call(("camera", {})), zoom([500, 1_200, -9, 500]), *mistakes, say("Red."))
    results = (await seeing(camera).send("Look.")).all(ToolResult)
    assert [it.outcome for it in results] == ["failed", "ok", "ok", *["failed"] * 4]
    assert "no image" in results[0].text and "empty" in results[3].text and "from 0 to 1" in results[4].text
    assert is_near(pictures_in(server.requests[-1])[-1].resize((1, 1)).getpixel((0, 0)), RED)


async def test_a_model_looks_at_a_page_and_can_cite_it(seeing, server, tmp_path):
    chat = seeing()
    (tmp_path / "notes.txt").write_text("Tea.")
    chat.attach([write_pdf(tmp_path / "report.pdf", ["Contents.", "Sales by year."]), tmp_path / "notes.txt"])
    looks = [("view_page", {"file": file, "page": page}) for file, page in (("report", 2), ("report", 3), ("notes", 1))]
    server.script(call(*looks), zoom([0, 0, 1_000, 250]), say("They rose."))
    turn = await chat.send("What does the chart show?")

    page, part = pictures_in(server.requests[-1])
    assert page.height > page.width and part.width > page.width and page.convert("L").getextrema()[0] < 100
    said = said_in(server.requests[-1])
    assert "Image 0 (report.pdf, p. 2):" in said and "from 1 to 2" in said and "not a PDF" in said
    assert [it.page for result in turn.all(ToolResult) for it in result.passages] == [2]
    for step in turn.steps:
        assert "/9j/" not in (await chat.step_detail(step)).input


async def test_the_pixels_of_a_locked_file_are_not_stored(engine, seeing, server, tmp_path, home):
    chat = seeing()
    chat.attach([write_pdf(tmp_path / "pay.pdf", ["Salaries."], password="sesame")], "sesame")
    server.script(call(("view_page", {"file": "pay.pdf"})), zoom([0, 0, 500, 500]), say("Seen."))
    await chat.send("Look.")
    assert len(pictures_in(server.requests[-1])) == 2
    await engine.close_chat(chat.id)
    stored = b"".join(path.read_bytes() for path in home.rglob("*") if path.is_file())
    assert b"/9j/" not in stored and b"JFIF" not in stored

    chat = await engine.open_chat(chat.id, Assistant(server.llm | {"model": SEEING, "tool_format": "native"}))
    server.script(zoom([0, 0, 500, 500]), say("It is locked."))
    turn = await chat.send("Look again.")
    assert turn.all(ToolResult)[0].outcome == "failed" and not pictures_in(server.requests[-1])


@given(st.lists(st.lists(st.floats(-50, 1_100), min_size=4, max_size=4), min_size=1, max_size=5))
def test_any_boxes_within_boxes_give_a_picture(boxes):
    region = WHOLE
    for box in boxes:
        x1, y1, x2, y2 = (min(max(it, 0), 1_000) / 1_000 for it in box)
        if x1 != x2 and y1 != y2:
            region = region_in(region, box)
    assert 0 <= region[0] < region[2] <= 1 and 0 <= region[1] < region[3] <= 1
    assert min(Image.open(BytesIO(cropped(plain(), region).data)).size) >= 32


@given(st.sampled_from(["PNG", "JPEG", "GIF", "WEBP"]), st.integers(0, 300), st.binary(min_size=1, max_size=8))
def test_a_damaged_picture_is_mended_or_withheld(kind, at, damage):
    content = encoded(marked((40, 30), (5, 5, 20, 20)), kind)
    made = suited(Picture(content := content[:at] + damage + content[at + len(damage) :]))
    assert made.original == content and (not made.data or Image.open(BytesIO(made.data)).mode == "RGB")
