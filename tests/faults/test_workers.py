"""A worker that is killed, or that needs too much, costs at most its own job."""

import asyncio
import random
import signal
import time
from contextlib import closing

import pytest

from agent import FnCallAgent, processes
from agent.documents import jobs, sql, workers
from agent.documents.chunking import chunk_sections
from agent.documents.recordings import jobs as recording_jobs
from agent.documents.workers import Workers
from agent.errors import DocumentError
from agent.messages import ToolResult
from agent.tools.sql import Sql
from tests.fakes.files import CAPEX, write_report, write_text
from tests.fakes.office import write_lease
from tests.fakes.recordings import SpeechServer, speech, write_recording
from tests.fakes.scans import draw
from tests.fakes.server import call, say
from tests.faults.seeds import seeds
from tests.waiting import until


class Killer:
    """Kills the process that runs a chosen job, before it can answer."""

    def __init__(self, monkeypatch):
        self.job, self.times = None, 0
        self.started, start, run = [], processes.start, workers._Worker.call

        def starting(*arguments):
            self.started.append(child := start(*arguments))
            return child

        def running(worker, job):
            if job[0] is self.job and self.times:
                self.times -= 1
                job = signal.raise_signal, (signal.SIGKILL,), {}
            return run(worker, job)

        monkeypatch.setattr(processes, "start", starting)
        monkeypatch.setattr(workers._Worker, "call", running)

    def aim(self, job, times=1):
        self.job, self.times = job, times


@pytest.fixture
def killer(monkeypatch):
    killer = Killer(monkeypatch)
    yield killer
    assert not killer.times


async def read(chat, *paths):
    chat.attach(paths)
    await chat.files.settle()
    return chat.files.all[-1]


def text_of(chat, file):
    assert file.state == "ready" and not chat.files.problems()
    return "".join(section.text for section in chat.files.documents[file.document].sections)


@pytest.mark.parametrize("job", [jobs.survey, jobs.read_pages, chunk_sections], ids=lambda it: it.__name__)
async def test_reading_a_pdf_is_tried_again(chat, killer, tmp_path, job):
    killer.aim(job)
    assert CAPEX in text_of(chat, await read(chat, write_report(tmp_path / "a.pdf")))


@pytest.mark.parametrize("seed", seeds(2, 60))
async def test_a_kill_at_any_moment_loses_nothing(chat, killer, tmp_path, seed):
    chance = random.Random(seed)
    chat.attach([write_report(tmp_path / "a.pdf", 200), write_lease(tmp_path / "b.docx")])
    await until(lambda: killer.started)
    await asyncio.sleep(chance.random())
    chance.choice(killer.started).kill()
    await chat.files.settle()
    report, lease = chat.files.all
    assert CAPEX in text_of(chat, report) and "Two months." in text_of(chat, lease)


async def test_a_job_that_dies_twice_is_named_and_can_be_retried(chat, killer, tmp_path):
    killer.aim(jobs.read_whole, times=2)
    first = await read(chat, write_text(tmp_path / "a.txt", "Tea"))
    assert (await read(chat, write_text(tmp_path / "b.txt", "Rice"))).state == "ready"
    (problem,) = chat.files.problems()
    assert problem.startswith("a.txt was not read. It crashed the reader")
    chat.files.retry(first.id)
    await chat.files.settle()
    assert text_of(chat, chat.files.all[0]) == "Tea"


async def test_a_scanned_page_is_not_left_unread(chat, killer, tmp_path):
    draw([(0.2, 0.2, "The key is under the mat.")], size=(3, 0.7)).save(tmp_path / "a.png")
    killer.aim(jobs.recognise)
    assert "under the mat" in text_of(chat, await read(chat, tmp_path / "a.png"))


async def test_a_page_is_still_drawn(chat, killer, short_pdf):
    document = await chat.files.document((await read(chat, short_pdf)).document)
    killer.aim(jobs.render_page)
    assert (await chat.files.render(document, 0, 200)).width == 200


async def test_sql_loads_its_tables_again(engine, server, killer, tmp_path):
    chat = engine.new_chat(FnCallAgent(server.llm, [Sql()]))
    await read(chat, write_text(tmp_path / "t.csv", "a,b\nx,1\ny,2\n"))
    killer.aim(sql.answer, times=3)
    server.script(*[call(("sql", {"query": f"SELECT sum(b) AS {name} FROM t"})) for name in "xy"], say("Done."))
    turn = await chat.send("Add up.")
    assert [(it.outcome, it.text[:3]) for it in turn.all(ToolResult)] == [("failed", "It "), ("ok", "y\n3")]


@pytest.mark.parametrize("job", [recording_jobs.extract_sound, recording_jobs.next_piece], ids=lambda it: it.__name__)
async def test_a_transcript_goes_on(engine, chat, killer, tmp_path, job):
    recording = write_recording(tmp_path / "a.wav", speech("Good morning, everyone."))  # may skip, so before aim()
    with closing(SpeechServer()) as remote:
        await engine.change_settings(speech_url=remote.url, speech_model="ears")
        killer.aim(job)
        file = await read(chat, recording)
    assert text_of(chat, file) == "[0:00] Piece 1.\n"


async def test_a_job_that_takes_too_much_memory_is_stopped_and_not_tried_again(killer):
    pool = Workers(2, job_gigabytes=0.1)
    greedy = pool.run(eval, "[b'x' * 200_000_000, __import__('time').sleep(100)]")
    stopped, slept = await asyncio.gather(greedy, pool.run(time.sleep, 0.5), return_exceptions=True)
    assert isinstance(stopped, DocumentError) and "0.1 GB of memory" in str(stopped) and slept is None
    with pytest.raises(DocumentError, match="GB of memory"):
        await pool.run(bytes, 2**60)
    assert len(killer.started) == 2
    await until(lambda: all(it.poll() for it in killer.started))
    assert await pool.run(abs, -1) == 1
    await pool.close()
