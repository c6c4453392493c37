"""The official client conformance suite, through the layer that the window and the command line use."""

import asyncio
import json
import re
import shlex
import sys
from contextlib import closing
from pathlib import Path

from agent import Engine
from tests.fakes.mcp import REFERENCE, Rig, needs_reference
from tests.fakes.mcp_guarded import agree
from tests.fakes.server import ScriptedServer

LOOPBACK = Path(__file__).parents[1] / "fakes" / "loopback_only.cjs"
RELAY = Path(__file__).parents[1] / "fakes" / "mcp_conformance_relay.py"
NOT_PASSED = {"auth/2025-03-26-oauth-metadata-backcompat", "auth/cross-app-access-complete-flow"}
"""docs/mcp.md gives the reasons."""


def oauth_options(scenario, context):
    names = {"client_id": "clientId", "client_secret": "clientSecret", "private_key_pem": "privateKey"}
    options = {name: context[key] for key, name in names.items() if key in context}
    if "client-credentials" in scenario:
        options |= {"grant": "client_credentials", "algorithm": context.get("signing_algorithm")}
    if "cimd" in scenario:
        options["clientMetadataUrl"] = "https://conformance-test.local/client-metadata.json"
    return options


async def play(home, scenario, url, context):
    """Connect and call each tool, as a user would."""
    options = oauth_options(scenario, context)
    with closing(ScriptedServer()) as model:
        async with Engine(home) as engine:
            for _ in range(2):
                rig = Rig(engine, model, {"suite": {"url": url, "oauth": options}})
                rig.chat.fill_in = agree
                tools = await rig.listed()
                if not (advice := re.search(r"registered its client with (\S+), add", " ".join(rig.notices))):
                    break
                options["issuer"] = advice[1]
            results = [await rig.call(tool, a=2, b=3) for tool in tools]
            print(scenario, rig.notices, results)  # shown if the test fails


@needs_reference
async def test_the_client_conformance_suite(tmp_path):
    few_at_once = asyncio.Semaphore(4)

    async def on_scenario(reader, writer):
        with closing(writer):
            scenario, url, context = json.loads(await reader.readline())
            async with few_at_once:
                await play(tmp_path / scenario, scenario, url, context)

    async with await asyncio.start_server(on_scenario, "127.0.0.1") as listener:
        command = shlex.join([sys.executable, "-I", "-S", str(RELAY), str(listener.sockets[0].getsockname()[1])])
        suite = await asyncio.create_subprocess_exec(
            *(REFERENCE / "node", "--require", LOOPBACK, REFERENCE / "conformance"),
            *("client", "--suite", "all", "--command", command, "--timeout", "90000"),
            cwd=tmp_path,
            stdout=asyncio.subprocess.PIPE,
            stderr=asyncio.subprocess.STDOUT,
        )
        report = (await suite.communicate())[0].decode()
    marks = {name: mark for mark, name in re.findall(r"^([✓✗]) (\S+): \d+ passed", report, re.MULTILINE)}
    assert len(marks) == 26, report
    assert {name for name, mark in marks.items() if mark == "✗"} == NOT_PASSED, report
