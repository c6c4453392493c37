import json
import subprocess
import sys

import pytest

from tests.fakes.files import CAPEX, write_pdf, write_report, write_text
from tests.fakes.server import call, citing, listing, refuse, say


@pytest.fixture
def report(tmp_path):
    return write_report(tmp_path / "report.pdf")


def test_ask_as_json(quire, server, report):
    server.script(
        call(("retrieval", {"query": "capital"})), citing("$1,577 million [n]. No [99].", CAPEX, thought="Hm")
    )
    done = quire("ask", "Capex?", "--file", report, "--base-url", server.url, "--think", "--json", QUIRE_API_KEY="k1")
    found, nothing = done.json.pop("citations")
    (tool_call,) = done.json.pop("tool_calls")
    n = found["n"]
    (figure,) = done.json.pop("figures")
    assert (figure.pop("file"), figure.pop("page")) == ("report.pdf", 17)
    assert figure == {"text": "$1,577 million", "check": "found", "derivation": "copied", "reason": None}
    assert done.json == {"answer": f"$1,577 million [{n}]. No [99].", "reasoning": "Hm", "notices": [], "error": None}
    assert found == {"n": n, "file": "report.pdf", "page": 17, "text": CAPEX, "check": "found"}
    assert nothing == {"n": 99, "file": None, "page": None, "text": "", "check": "not_found"}
    assert CAPEX in tool_call.pop("result")
    assert tool_call == {"name": "retrieval", "arguments": {"query": "capital"}, "outcome": "ok"}
    assert (done.returncode, len(server.requests), server.headers[-1]["Authorization"]) == (0, 2, "Bearer k1")


def test_continue_has_the_last_chat_and_its_files(quire, server, report):
    server.script(say("Hello."), citing("It was $1,577 billion [n].\x1b[2J", CAPEX))
    quire("ask", "Hello", "--file", report, "--base-url", server.url, "--think")
    assert quire("ask", "Typo", "--file", "nowhere.pdf").returncode == 1
    done = quire("ask", "Capital expenditure?", "--continue", "--base-url", server.url)
    assert "report.pdf, p. 17 - not found in the source: $1,577 billion" in done.stdout
    assert "\x1b" not in done.stdout
    assert server.requests[1]["messages"][2]["content"] == "Hello."
    assert server.requests[1]["chat_template_kwargs"] == {"enable_thinking": True}


@pytest.mark.parametrize(
    ("arguments", "cause"),
    [
        (["--file", "nowhere.pdf"], "does not exist"),
        (["--continue"], "no earlier chat"),
        (["--tool", "teleport"], "no tool named 'teleport'"),
        ([], "did not accept the API key"),
    ],
)
def test_a_failure_is_still_one_object(quire, server, arguments, cause):
    server.script(refuse(401, "no"))
    done = quire("ask", "Hi", "--base-url", server.url, "--json", *arguments)
    assert done.returncode == 1 and cause in done.json["error"] and cause in done.stderr
    expected_keys = {"answer", "reasoning", "notices", "error", "citations", "figures", "tool_calls"}
    assert set(json.loads(done.stdout)) == expected_keys


def test_without_a_model_ask_prints_passages(quire, report):
    done = quire("ask", "capital expenditure", "--file", report)
    assert done.returncode == 0 and CAPEX in done.stdout and "report.pdf, p. 17" in done.stdout
    assert "No model is set up" in done.stderr


def test_search_returns_what_ask_sends(quire, server, report, tmp_path):
    queries = write_text(tmp_path / "q.txt", "capital expenditure of the factory\r\n\r\nfreight\r\n", "utf-8-sig")
    done = quire("search", "--queries", queries, "--file", report, "--budget", "900", "--json")
    first, second = map(json.loads, done.stdout.splitlines())
    assert (first["passages"][0]["page"], second["query"]) == (17, "freight")
    quire("ask", first["query"], "--file", report, "--budget", "900", "--base-url", server.url)
    sent = server.requests[0]["messages"][-1]["content"]
    assert sent.count("<passage id=") == len(first["passages"]) and all(it["text"] in sent for it in first["passages"])


def test_read_a_locked_pdf(quire, tmp_path):
    locked = write_pdf(tmp_path / "a.pdf", ["One.", "Two."], password="pw")
    refused = quire("read", locked)
    assert (refused.returncode, refused.stdout) == (1, "") and "--password" in refused.stderr
    assert quire("read", locked, "--password", "pw").stdout == "--- page 1 ---\nOne.\n--- page 2 ---\nTwo.\n"


def test_doctor(quire, server):
    well = quire("doctor", "--base-url", server.url)
    assert well.returncode == 0 and "qwen3-8b" in well.stdout and "32,768 tokens" in well.stdout
    assert "environment variable" in well.stdout
    ill = quire("doctor", "--base-url", server.url, "--model", "other")
    assert ill.returncode == 1 and "Choose one of: qwen3-8b" in ill.stdout


def test_commands_import_no_qt_and_search_no_client(quire, server, report):
    imported = quire("ask", "Hi", "--file", report, "--base-url", server.url, PYTHONPROFILEIMPORTTIME="1").stderr
    assert "openai" in imported and "PySide6" not in imported
    imported = quire("search", "Hi", "--file", report, PYTHONPROFILEIMPORTTIME="1").stderr
    assert "openai" not in imported and "tiktoken" not in imported


@pytest.mark.parametrize(("flags", "outcome"), [([], "denied"), (["--yes"], "ok")])
def test_with_no_terminal_calls_are_denied_unless_approved(server, flags, outcome):
    program = """if True:
        import sys, agent, agent.cli
        agent.register_tool("erase")(type("Erase", (agent.BaseTool,), {"call": lambda self, params: "gone"}))
        agent.cli.main(sys.argv[1:])"""
    server.script(call(("erase", {})), say("Done."))
    command = [
        sys.executable,
        "-c",
        program,
        "ask",
        "Go",
        "--base-url",
        server.url,
        "--tool",
        "erase",
        "--json",
        *flags,
    ]
    printed = subprocess.run(command, stdin=subprocess.DEVNULL, capture_output=True, check=True).stdout
    assert json.loads(printed)["tool_calls"][0]["outcome"] == outcome


def test_missing_system_libraries_are_named_with_their_packages(monkeypatch):
    from desktop import system_libraries

    monkeypatch.setattr(sys, "platform", "linux")
    monkeypatch.setenv("QT_QPA_PLATFORM", "xcb")
    monkeypatch.setattr(system_libraries, "_loads", lambda file: "cursor" not in file)
    monkeypatch.setattr(system_libraries.shutil, "which", lambda name: name == "dnf")
    assert system_libraries.advice().endswith("sudo dnf install xcb-util-cursor")


def test_every_page_needs_no_approval_and_tells_its_cost(quire, server, report):
    server.script(listing("Capital expenditure"))
    done = quire("ask", "List all spending.", "--file", report, "--every-page", "--base-url", server.url, "--json")
    assert [(it["page"], it["check"]) for it in done.json["citations"]] == [(17, "found")]
    assert "tokens, in 2 requests" in done.stderr and "1 of 2 parts done" in done.stderr


def test_each_file_prints_and_saves_a_table(quire, report, tmp_path):
    done = quire("ask", "capital expenditure\nzebra", "--file", report, "--each-file", "--export", tmp_path / "t.csv")
    assert f"| report.pdf | {CAPEX} [1] | Not found |" in done.stdout
    assert '"report.pdf, p. 17",Not found' in (tmp_path / "t.csv").read_text("utf-8-sig")


async def test_a_library_is_searched_by_its_name(quire, engine, tmp_path):
    write_report(tmp_path / "Reports" / "report.pdf")
    await (await engine.libraries.add(tmp_path / "Reports")).settle()
    assert quire("search", "capital expenditure", "--library", "reports", "--json").json["passages"][0]["page"] == 17
    assert "Reports/report.pdf, p. 17" in quire("ask", "capital expenditure", "--library", "Reports").stdout
