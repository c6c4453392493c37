"""Limits, reader bugs and damaged files are reported as three different failures."""

import errno
import importlib
import logging
import os
import signal
import sys
import time

import pytest

from agent.documents import jobs
from agent.documents.readers import PdfSource
from agent.documents.workers import Workers
from agent.errors import DocumentError
from desktop import crashes
from tests.fakes import damage
from tests.fakes.office import parts_of, write_zip

DOCUMENT_TEXT = "confidential zebrafish"


@pytest.fixture
async def create_pool():
    pools = []

    def create(**limits):
        pools.append(Workers(1, **limits))
        return pools[-1]

    yield create
    for pool in pools:
        await pool.close()


@pytest.fixture(scope="module")
def samples(tmp_path_factory):
    directory = tmp_path_factory.mktemp("samples")
    return {path.name: path for path in (*damage.write_documents(directory), *damage.write_pictures(directory))}


def use_cpu(seconds):
    deadline = time.process_time() + seconds
    while time.process_time() < deadline:
        pass
    return os.getpid()


def run_with_bug(target, error, job, *arguments):
    """Run `job` in the worker, with the function `target` replaced by one that raises `error`."""

    def raise_error(*_arguments, **_options):
        raise error

    module, function = target.split(":")
    setattr(importlib.import_module(f"agent.documents.readers.{module}"), function, raise_error)
    return job(*arguments)


async def test_time_without_cpu_does_not_count_towards_the_limit(create_pool):
    pool = create_pool(job_seconds=2)
    assert await pool.run(time.sleep, 3) is None


async def test_cpu_time_is_limited_per_job_and_reported_as_a_limit(create_pool):
    await (pool := create_pool(job_seconds=2)).run(abs, 0)
    with pytest.raises(DocumentError, match=r"limit of 2 seconds of CPU time\. Split it into parts\.$"):
        await pool.run(eval, "all(iter(lambda: 1, 0))")


async def test_earlier_jobs_of_a_worker_do_not_count(create_pool):
    pool = create_pool(job_seconds=2)
    assert len({await pool.run(use_cpu, 0.6) for _ in range(5)}) == 1


@pytest.mark.skipif(sys.platform == "win32", reason="needs SIGSTOP")
async def test_a_blocked_worker_is_stopped_with_its_own_message(create_pool):
    pool = create_pool(stall_seconds=1)
    with pytest.raises(DocumentError, match="blocked for 1 seconds"):
        await pool.run(signal.raise_signal, signal.SIGSTOP)
    assert await pool.run(abs, -1) == 1


@pytest.mark.parametrize(
    ("name", "reader", "target", "error_type"),
    [
        ("a.txt", "plain", "plain:by_lines", TypeError),
        ("ledger.xlsx", "workbook", "xlsx:shown", KeyError),
        ("ledger.xls", "workbook", "xls:shown", IndexError),
        ("lease.docx", "word", "word:prefixed", ValueError),
        ("lease.doc", "doc", "word97:marked", AttributeError),
        ("a.eml", "mail", "mail:parts", ZeroDivisionError),
        ("a.pdf", "pdf", "pdf:_size", ValueError),
        ("a.png", "image", "image:_size", TypeError),
    ],
)
async def test_a_reader_bug_is_an_internal_error_and_is_logged_without_text(
    create_pool, samples, caplog, name, reader, target, error_type
):
    path, reports = samples[name], []
    job = (jobs.survey, PdfSource(path), reader) if reader in jobs.PAGED_READERS else (jobs.read_whole, reader, path)
    with crashes.caught(reports.append), pytest.raises(DocumentError) as raised:
        await create_pool().run(run_with_bug, target, error_type(DOCUMENT_TEXT), *job)
    assert f"internal error ({error_type.__name__})" in str(raised.value) and "damaged" not in str(raised.value)
    assert [record.levelno for record in caplog.records] == [logging.ERROR] and len(reports) == 1
    for log in (caplog.text, crashes.log_file().read_text()):
        assert f"agent.documents.readers.{target.partition(':')[0]}:" in log
        assert DOCUMENT_TEXT not in log and name not in log


async def test_an_io_error_is_neither_damage_nor_a_bug(create_pool, samples):
    error = OSError(errno.EIO, "Input/output error")
    with pytest.raises(DocumentError, match=r"^It could not be read\. Input/output error\.$"):
        await create_pool().run(run_with_bug, "xlsx:shown", error, jobs.read_whole, "workbook", samples["ledger.xlsx"])


@pytest.mark.parametrize(
    ("original", "replacement"), [(b'<row r="', b'<row r="x'), (b'<c r="', b'<c r="!'), (b"</sheetData>", b"")]
)
async def test_an_invalid_value_is_still_damage(create_pool, samples, tmp_path, caplog, original, replacement):
    parts = parts_of(samples["ledger.xlsx"])
    parts["xl/worksheets/sheet1.xml"] = parts["xl/worksheets/sheet1.xml"].replace(original, replacement)
    with pytest.raises(DocumentError, match="It is damaged"):
        await create_pool().run(jobs.read_whole, "workbook", write_zip(tmp_path / "a.xlsx", parts))
    assert not caplog.records


async def test_unreadable_bookmarks_are_not_a_bug(create_pool, tmp_path, caplog):
    (path := tmp_path / "a.pdf").write_bytes(b"%PDF-1.4\n")
    with pytest.raises(DocumentError, match="It is damaged"):
        await create_pool().run(jobs.read_outline, path)
    assert not caplog.records
