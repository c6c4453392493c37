"""Tools side by side, and what the sandbox adds to a call. The second part uses the container engine that it finds."""

import asyncio
from contextlib import closing
from statistics import median

from agent import Engine
from agent.sandbox.base import SandboxError
from agent.sandbox.docker import Docker
from tests.benchmarks.deltas import Note, text_call, timed_turn
from tests.benchmarks.measuring import fresh_home, peer_says, report
from tests.fakes.files import write_text
from tests.fakes.server import ScriptedServer, say
from tests.sandboxes import Coder


async def seconds_for(coder, code):
    """The whole step of the trace: checking the arguments, running the code, and collecting its files."""
    await coder.prints(code)
    return next(step.seconds for step in coder.chat.turns[-1].steps.values() if step.kind == "tool")


async def code_calls(server, folder):
    try:
        await (await Docker.find()).build_image(lambda *_: None)
    except SandboxError as error:
        return report("code calls", f"not measured. {error}")
    table = write_text(folder / "sales.csv", "region,amount\n" + "north,1\n" * 1000)
    async with Engine() as engine:
        for what, code in (
            ("print(1)", "print(1)"),
            ("pandas reads a CSV", "import pandas; pandas.read_csv('sales.csv')"),
        ):
            firsts = []
            for _ in range(5):
                coder = Coder(engine, server)
                coder.chat.attach([table])
                firsts.append(await seconds_for(coder, code))
            report(f"a chat's first call, {what}: median, longest", f"{median(firsts):.2f} s, {max(firsts):.2f} s")
        warm = [await seconds_for(coder, "print(1)") * 1000 for _ in range(50)]
        return report("a warm call: median, longest of 50", f"{median(warm):.1f} ms, {max(warm):.1f} ms")


def run(options):
    with fresh_home() as folder, closing(ScriptedServer()) as server:
        script, tool = [say("Hi."), say(text_call("a") * 4), say("Done.")], Note()
        server.script(*script)
        tool.seconds = 1
        ours, _, given = asyncio.run(timed_turn(server.llm | {"tool_format": "nous"}, tool))
        report("a turn with four 1 s tools", f"{ours:.2f} s", ours < 1.2 and len(given) == 4)
        if options.peer:
            server.script(*script)
            theirs, *_ = peer_says(options, "with_tool", server.url, 1, False)
            report("  Qwen-Agent", f"{theirs:.2f} s, {theirs / ours:.1f}x")
        asyncio.run(code_calls(server, folder))
