"""With a real keyring, which `.ci/run` provides."""

import os
import subprocess
import sys

import pytest

from tests.fakes.files import stored_bytes


@pytest.mark.skipif(not os.environ.get("QUIRE_TEST_KEYRING"), reason="needs a scratch Secret Service keyring")
def test_a_key_outlasts_the_program_in_a_real_keyring(quire, server, home, monkeypatch):
    program = """if True:
        import asyncio, sys
        from agent import Engine
        from agent.storage.settings import Server
        async def main():
            async with Engine() as engine:
                print(await engine.choose_model(Server(sys.argv[1]), "qwen3-8b", "sk-kept"), end="")
        asyncio.run(main())"""
    monkeypatch.delenv("PYTHON_KEYRING_BACKEND")
    notice = subprocess.check_output([sys.executable, "-c", program, server.url])
    assert notice == b""
    assert quire("ask", "Hi").returncode == 0
    assert server.headers[-1]["Authorization"] == "Bearer sk-kept"
    assert "SecretService" in quire("doctor").stdout
    assert b"sk-kept" not in stored_bytes(home)
