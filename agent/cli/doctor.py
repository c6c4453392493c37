"""`quire doctor`."""

import asyncio
from argparse import Namespace
from collections.abc import Awaitable

import resources
from agent.cli.shared import chosen_model, open_engine, show
from agent.documents import jobs
from agent.documents.readers import PdfSource
from agent.documents.workers import Workers
from agent.engine import Engine
from agent.errors import ModelSetupError, QuireError
from agent.sandbox.base import SandboxError
from agent.sandbox.docker import Docker
from agent.storage.keys import keyring_name
from agent.storage.rescue import rescue
from agent.text import counted, one_line
from agent.web.search import web_providers

Finding = tuple[str, str]
"""A mark, `ok` or `note`, and what was found. A check that fails raises."""


async def run(options: Namespace) -> int:
    async with open_engine() as engine:
        checks = {
            "Model": _model(engine, options),
            "Keyring": _keyring(),
            "History": _history(engine, options.rescue),
            "Documents": _documents(),
            "Docker": _docker(engine),
            "MCP": _mcp(engine),
            "Web": _web(engine),
        }
        findings = await asyncio.gather(*map(_attempt, checks.values()))
    for name, (mark, text) in zip(checks, findings, strict=True):
        show(f"{mark:<5} {name:<10} {text}")
    return int(any(mark == "FAIL" for mark, _ in findings))


async def _attempt(check: Awaitable[Finding]) -> Finding:
    try:
        return await check
    except QuireError as error:
        return "FAIL", str(error)


async def _model(engine: Engine, options: Namespace) -> Finding:
    model = chosen_model(engine, options)
    if model is None:
        return (
            "note",
            "None is set up, so questions return passages. Choose Model > Set up a model in the window.",
        )
    offered = await model.list_models()
    profile = await model.profile()
    if not {model.name, f"{model.name}:latest"} & set(offered):
        raise ModelSetupError(f"The server has no {model.name}. Choose one of: {one_line(', '.join(offered), 300)}.")
    await model.probe_remote_host()
    where = "on this computer" if model.remote_host == "" else f"elsewhere ({model.remote_host})"
    return "ok", (
        f"{model.name} on {model.endpoint.authority} ({profile.backend.name}), {where}, "
        f"with a window of {profile.window:,} tokens."
    )


async def _keyring() -> Finding:
    if name := await asyncio.to_thread(keyring_name):
        return "ok", f"Keys are kept in {name}."
    return "note", (
        "None was found, so a key lasts until you quit. Install GNOME Keyring or KWallet, or give the key in "
        "an environment variable (QUIRE_API_KEY for --base-url)."
    )


async def _history(engine: Engine, to_rescue: bool) -> Finding:
    if to_rescue and await asyncio.to_thread(engine.paths.history.exists):
        chats, messages, original = await asyncio.to_thread(rescue, engine.paths.history)
        return "note", (
            f"Rescued {counted(chats, 'chat')} with {counted(messages, 'message')}. "
            f"The old file is kept as {original}. If chats are missing, restore a backup in the window."
        )
    await engine.history.check()
    return "ok", f"{counted(len(await engine.history.chats()), 'chat')} in {engine.paths.history}."


async def _documents() -> Finding:
    workers = Workers(1)
    try:
        await workers.run(jobs.read_pages, PdfSource(resources.SAMPLE), range(1))
    except QuireError:
        raise QuireError("A worker process could not read the sample PDF. Install Quire again.") from None
    finally:
        await workers.close()
    return "ok", "A worker process read the sample PDF."


async def _docker(engine: Engine) -> Finding:
    if servers := engine.settings.sandbox_fusion:
        return "note", f"Not used: code runs on SandboxFusion at {', '.join(servers)}."
    try:
        docker = await Docker.find()
    except SandboxError as error:
        return "note", f"{error} All else works without it."
    image = "is built" if await docker.has_image() else "will be built when code first runs"
    return "ok", f"{docker.name} is running, and the sandbox's image {image}."


async def _mcp(engine: Engine) -> Finding:
    if report := await engine.mcp.check():
        return "ok", report
    return "note", "No server is switched on. Add one in the window, under Tools, or use ask --mcp."


async def _web(engine: Engine) -> Finding:
    if names := [provider.name for provider in await web_providers(engine)]:
        return "ok", f"With the Web switch on, searches go to {', then '.join(names)}. Nothing was sent to check."
    return "note", "No search provider is set up. Choose one in the window, under Tools > Web."
