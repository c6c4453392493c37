import asyncio
import json
import os
import subprocess
import sys
from pathlib import Path

import pytest
from hypothesis import settings

from agent import Assistant, Engine
from agent.tools.base import REGISTRY
from desktop.system_libraries import advice
from tests.fakes.files import write_pdf, write_text
from tests.fakes.server import ScriptedServer

settings.register_profile("quick", derandomize=True, max_examples=150, deadline=None, database=None)
settings.load_profile("quick")

# No test may reach the keyring of the person who runs it. `.ci/run` starts one of its own.
os.environ["PYTHON_KEYRING_BACKEND"] = "keyring.backends.fail.Keyring"
if not os.environ.get("QUIRE_TEST_DOCKER"):  # the container engine of whoever runs the tests is left alone
    os.environ["DOCKER_HOST"] = os.environ["CONTAINER_HOST"] = f"unix://{os.devnull}"
os.environ.setdefault("QT_QPA_PLATFORM", "offscreen")
QT_PROBLEM = advice()
NO_SKIPS = bool(os.environ.get("QUIRE_TEST_NO_SKIPS"))
_TESTS = Path(__file__).parent
_WINDOW_TESTS = (_TESTS / "desktop", _TESTS / "e2e")
pytest_plugins = ["tests.fakes.web", *([] if QT_PROBLEM else ["tests.window_fixtures"])]


class _NeedsQt(pytest.File):
    def collect(self):
        if NO_SKIPS:
            raise pytest.UsageError(QT_PROBLEM)
        pytest.skip(QT_PROBLEM)


def pytest_pycollect_makemodule(module_path, parent):
    if QT_PROBLEM and module_path.parent in _WINDOW_TESTS:
        return _NeedsQt.from_parent(parent, path=module_path)
    return None


@pytest.hookimpl(tryfirst=True)
def pytest_collection_modifyitems(items):
    """Assign each file to one xdist worker.

    On a real display all window tests go to the same worker, because they share its focus and its clipboard.
    The offscreen platform has both per process.
    """
    shares_display = os.environ["QT_QPA_PLATFORM"] != "offscreen"
    for item in items:
        uses_display = shares_display and item.path.parent in _WINDOW_TESTS
        item.add_marker(pytest.mark.xdist_group("window" if uses_display else item.path.name))


@pytest.hookimpl(tryfirst=True)
def pytest_xdist_auto_num_workers(config):
    """Start no workers for a single test file, which is one group, or with `-s`, whose output they would discard."""
    paths = {config.invocation_params.dir / argument.partition("::")[0] for argument in config.args}
    is_single_file = len(paths) == 1 and paths.pop().is_file()
    return 0 if is_single_file or config.getoption("capture") == "no" else None


def pytest_asyncio_loop_factories(config, item):
    if item.path.parent in _WINDOW_TESTS:
        from tests.window_fixtures import qt_loop

        return {"qt": qt_loop}
    return {"asyncio": asyncio.new_event_loop}


@pytest.hookimpl(wrapper=True)
def pytest_runtest_makereport():
    report = yield
    if NO_SKIPS and report.skipped:
        report.outcome = "failed"
    return report


@pytest.fixture(autouse=True)
def home(tmp_path, monkeypatch):
    monkeypatch.setenv("QUIRE_HOME", str(tmp_path / "home"))
    monkeypatch.delenv("QUIRE_API_KEY", raising=False)
    return tmp_path / "home"


@pytest.fixture(autouse=True)
def _own_registry():
    before = dict(REGISTRY)
    yield
    REGISTRY.clear()
    REGISTRY.update(before)


@pytest.fixture
def server():
    server = ScriptedServer()
    yield server
    server.close()
    assert not server.rejected


@pytest.fixture
async def engine():
    async with Engine() as engine:
        yield engine


@pytest.fixture
async def chat(engine, server):
    return engine.new_chat(Assistant(server.llm))


@pytest.fixture
def quire():
    """Runs the real program, as a person does."""

    def run(*arguments, **environment):
        command = [sys.executable, "-m", "desktop", *map(str, arguments)]
        done = subprocess.run(
            command,
            cwd=_TESTS.parent,
            env=os.environ | environment,
            stdin=subprocess.DEVNULL,
            capture_output=True,
            encoding="utf-8",
        )
        done.json = json.loads(done.stdout.partition("\n")[0]) if "--json" in arguments and done.stdout else None
        return done

    return run


@pytest.fixture
def gguf(tmp_path, home):
    """A real model. Its sampling is set to none, so that its answers repeat."""
    if not os.environ.get("QUIRE_TEST_GGUF"):
        pytest.skip("needs a model: set QUIRE_TEST_GGUF to SmolLM2-135M-Instruct as a GGUF file")
    write_text(home / "profiles.toml", '[families.any]\npattern = "."\nsampling_plain = { temperature = 0.0 }')
    (tmp_path / "smol.gguf").symlink_to(os.environ["QUIRE_TEST_GGUF"])
    return tmp_path / "smol.gguf"


@pytest.fixture
def short_pdf(tmp_path):
    """Plain enough for a model of 135 million weights to answer from on any processor."""
    pages = ["The cooperative grows green tea.", "The solar drying house cost $1,577 thousand."]
    return write_pdf(tmp_path / "report.pdf", pages)
