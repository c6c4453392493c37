import unicodedata

import pytest
from hypothesis import given
from hypothesis import strategies as st

from agent import Assistant
from agent.documents.chunking import chunk_sections
from agent.documents.document import Document
from agent.documents.finding import find_text, relocate
from agent.documents.index import Index
from agent.documents.query import pages_named
from agent.documents.ranking import Ranker
from agent.documents.section import Section
from agent.documents.terms import code, terms, words
from agent.messages import Notice, ToolResult
from tests.fakes.files import CAPEX, filler, write_report, write_text
from tests.fakes.haystacks import haystack
from tests.fakes.server import call, citing, refuse, say


def document(*pages, name="a"):
    sections = tuple(Section(text, page) for page, text in enumerate(pages, 1))
    chunks = tuple(chunk_sections(sections))
    return Document(name, sections, chunks, sum(it.tokens for it in chunks), ((612, 792),) * len(pages))


def best(question, *documents):
    ranked = Ranker(Index(documents), [it.id for it in documents]).rank(question, 5)
    return ranked[0].document.id, ranked[0].chunk.section + 1


@pytest.mark.parametrize(
    ("question", "right", "wrong"),
    [
        ("When does AB-1234 ship?", "AB-1234 goes out in May.", "Ship AB-1243 and CD-1234 when AB is ready."),
        ("ab1234", "Part AB-1234.", "Part 1234 of AB."),
        ("Giá bán là bao nhiêu?", "Giá bán: 5 triệu.", "Gia bàn, già bạn, giả bản."),
        ("gia ban", "Giá bán: 5 triệu.", "Bán hàng, giá vốn."),
        ("hoà giải", "Việc hòa giải.", "Hoa giai đoạn, hoa giai nhân."),
        ("试用期多长", "试用期不得超过六个月。", "期末考试多用长句。"),
        ("營業額", "营业额为五亿。", "營地的業主。"),
        ("营业额", "營業額為五億。", "营地的业主。"),
        ("What was the maintenence budget?", "Maintenance took 40.", "The budget was late."),
        ("What was capex in 2018?", "2018\nPurchases of property (1,577) (1,373)", "It ended in 2018."),
        ("Rent in FY2021?", "Rent in 2021 was 5.", "Rent in FY 2019 was 4."),
        ("Where are the warranty terms?", "Warranty Terms\nTwo years.", "See the warranty terms, as above."),
        ("How high were inventories?", "Inventories 4,366 4,034", "We count our inventories in May and June."),
        ('Who said "the end of it"?', "That was the end of it.", "The end, he said. It said so at the end."),
    ],
)
def test_the_right_page_beats_a_near_miss(question, right, wrong):
    pages = [filler(seed, 8) for seed in range(12)]
    pages[3], pages[8] = f"{wrong}\n{pages[3]}", f"{right}\n{pages[3]}"
    assert best(question, document(*pages)) == ("a", 9)


@pytest.mark.parametrize(
    ("question", "page"), [("What is on page 7?", 7), ("第5页的 market", 5), ("Who wrote this?", 1)]
)
def test_a_page_that_is_named_comes_first(question, page):
    assert best(question, document(*map(filler, range(9)))) == ("a", page)


@pytest.mark.parametrize(
    ("question", "name"),
    [
        ("What was Green Hill's revenue in 2021?", "GREENHILL_2021.pdf"),
        ("What was Green Hill's revenue in FY22?", "GREENHILL_2022.pdf"),
        ("BlRi revenue", "Blue River 2021.pdf"),
    ],
)
def test_the_document_is_chosen_by_its_name(question, name):
    names = ["GREENHILL_2022.pdf", "Blue River 2021.pdf", "GREENHILL_2021.pdf"]
    reports = [document(filler(1), "Revenue 2022 2021", filler(2), name=it) for it in names]
    assert best(question, *reports) == (name, 2)


def test_a_name_does_not_hide_the_only_page_that_answers():
    others = [document(f"The code of part {at}.\n{filler(at)}", name=f"part {at}.pdf") for at in range(100)]
    needle = document(f"{filler(3)}\nThe access code of locker 17 is 4471.", name="misc.pdf")
    assert best("What is the access code of locker 17?", *others, needle)[0] == "misc.pdf"


@given(
    st.lists(st.text("ab é仓库1-\n", min_size=1, max_size=40), min_size=1, max_size=4), st.text("ab é仓库1", max_size=5)
)
def test_the_index_finds_a_phrase_exactly_where_it_stands(pages, phrase):
    found, wanted = document("x", *pages), terms(phrase)
    if wanted:
        said = [terms(found.passage(chunk, "").text) for chunk in found.chunks]
        expected = [
            at for at, it in enumerate(said) for start in range(len(it)) if it[start : start + len(wanted)] == wanted
        ]
        assert (index := Index([found])).chunks_at(
            index.find([code(it) for it in words(phrase)]).places
        ).tolist() == expected


@given(st.text(max_size=300))
def test_any_question_can_be_ranked(question):
    ranked = Ranker(Index([document("Tea 1", "茶 AB-1")]), ["tea.pdf"]).rank(question, 5)
    assert len({it.chunk for it in ranked}) == len(ranked) <= 2


@pytest.mark.parametrize("language", ["en", "vi", "zh"])
async def test_needles_are_found_at_every_depth_of_a_million_tokens(chat, tmp_path, language):
    text, needles = haystack(language, 1_000_000)
    chat.attach([write_text(tmp_path / "long.txt", text)])
    await chat.files.settle()
    assert (await chat.files.document(chat.files.ready[0].document)).tokens > 1_000_000
    bare = [(unicodedata.normalize("NFD", it).encode("ascii", "ignore").decode(), answer) for it, answer in needles[:1]]
    for question, answer in needles + bare * (language == "vi"):
        assert any(answer in passage.text for passage in (await chat.files.select(question, 4000)).passages)


def test_a_citation_follows_its_text_when_a_reader_lays_it_out_anew():
    now = document("Cover", "Intro.\nIt cost  $5\nmillion. More.")
    assert relocate(now, 1, [(7, 11)], ["It c"]) == (1, [(7, 11)])
    section, [(start, end)] = relocate(now, 1, [(20, 39)], ["It cost $5 million."])
    assert now.sections[section].text[start:end] == "It cost  $5\nmillion."
    assert relocate(now, 1, [(0, 9)], ["Gone away"]) == (1, [])


def test_a_long_citation_is_found_again_whole():
    quote = "The\n" + "\n".join(f"line {n} of it" for n in range(12))
    now = document(f"The start. {quote}")
    assert relocate(now, 0, [(0, len(quote))], [quote]) == (0, [(11, 11 + len(quote))])


def test_a_near_miss_is_given_up_at_once():
    assert not find_text(document(text := filler(1, 3)), f"{text}!")


@pytest.mark.parametrize(
    ("question", "pages"),
    [
        ("Compare pages 3-5 and 9", {3, 4, 5, 9}),
        ("On page 7, 2018 is missing", {7}),
        ("What does page three say?", {3}),
        ("Is there a page one can sign?", set()),
        ("第十二页和第3到4頁", {12, 3, 4}),
        ("trang 2 đến 3", {2, 3}),
        ("page 9 - 3 items", {9}),
    ],
)
def test_pages_are_named_in_many_ways(question, pages):
    assert pages_named(question) == pages


@pytest.mark.parametrize("question", ["What is on the last page?", "最后一页写了什么？", "trang cuoi noi gi?"])
@pytest.mark.parametrize("blank", [[], [""]])
def test_the_last_page_is_the_last_with_text(question, blank):
    assert best(question, document("The last page of the year.", filler(2), "Signed in Hue.", *blank)) == ("a", 3)


async def test_the_model_writes_the_terms_for_a_question_in_another_language(chat, server, tmp_path):
    server.script(say("capital expenditure"), citing("15.77 亿美元 [n]。", CAPEX))
    chat.attach([write_report(tmp_path / "report.pdf", 90)])
    turn = await chat.send("买设备花了多少钱？")
    assert "tools" not in server.requests[0] and "买设备" in server.requests[0]["messages"][-1]["content"]
    assert turn.passages[0].page == 17 and not turn.error


async def test_an_ordinary_question_costs_one_request(chat, server, tmp_path):
    chat.attach([write_report(tmp_path / "report.pdf", 90)])
    for question in ("What did capital expenditure come to?", "Summarise this", "Thanks!"):
        await chat.send(question)
    assert len(server.requests) == 3


async def test_failing_to_write_terms_does_not_cost_the_answer(chat, server, tmp_path):
    server.script(refuse(400, "No."), say("Không rõ."))
    chat.attach([write_report(tmp_path / "report.pdf", 90)])
    turn = await chat.send("Công ty đã đầu tư bao nhiêu tiền?")
    assert turn.reply.text == "Không rõ." and "no search terms" in turn.all(Notice)[0].text


async def test_parse_file_shortens_what_is_too_long_and_says_what_it_left_out(engine, server, tmp_path):
    chat = engine.new_chat(Assistant(server.llm, budget=3000))
    server.script(
        call(("parse_file", {"files": ["report.pdf", "note"]}), ("parse_file", {"files": [__file__]})), say("Ok")
    )
    chat.attach([write_report(tmp_path / "report.pdf"), write_text(tmp_path / "note.txt", "Short.")])
    turn = await chat.send("And capital expenditure?")
    both, unattached = (turn.result_of(it) for it in turn.messages[list(turn.messages)[2]].parts)
    pages = [it.page for it in both.passages if it.page]
    assert pages == sorted(pages) and {1, 17} < set(pages) and "Short." in [it.text for it in both.passages]
    assert sum(it.tokens for it in both.passages) <= 3000
    assert "Left out: pages 2-" in both.text and both.text in [it.text for it in turn.all(Notice)]
    assert unattached.outcome == "failed" and not unattached.passages


async def test_parse_file_refuses_more_files_than_would_get_any_room(chat, server, tmp_path):
    server.set_window(4_096)
    server.script(call(("parse_file", {"files": []})), say("Done."))
    chat.attach([write_text(tmp_path / f"{n}.txt", filler(n)) for n in range(20)])
    assert "Name at most" in (await chat.send("Tea?")).all(ToolResult)[0].text
