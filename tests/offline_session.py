"""`python -m tests.offline_session FOLDER` uses the window with local models and the web off."""

import asyncio
import os
import sys
from contextlib import closing
from pathlib import Path

from agent.export.chat import as_stored, save_chat
from agent.messages import ToolResult
from agent.models.endpoint import BUILT_IN
from agent.storage.settings import Server
from desktop.widgets.pdf_writer import as_pdf
from tests.fakes.recordings import SpeechServer
from tests.fakes.server import ScriptedServer, call, citing
from tests.waiting import until
from tests.window_fixtures import launch, qt_loop

REMOTE = "http://remote.invalid/a.png"
MARKDOWN = f'![A picture]({REMOTE}) [a link]({REMOTE}) <img src="{REMOTE}"> {REMOTE} $x^2$\n\n```py\nx = 1\n```'


async def use(folder, server, speech):
    async with launch(server) as user:
        engine, chat, window = user.session.engine, user.session.chat, user.window
        local = (engine.paths.models / "whisper-tiny").exists()
        await engine.change_settings(speech_url="" if local else speech.url, speech_model="whisper-tiny")
        user.drop(*(files := sorted((folder / "files").iterdir())))
        await until(lambda: len(chat.files.all) == len(files) and not chat.files.busy, 100)
        assert len(chat.files.ready) == len(files), chat.files.problems()

        server.script(
            call(("sql", {"query": "SELECT sum(tonnes) FROM harvest"})),
            citing(f"It is due monthly [n].\n\n{MARKDOWN}", "tenant"),
        )
        await user.ask(f"What does {REMOTE} say of the rent?")
        assert "42" in chat.turns[-1].all(ToolResult)[0].text
        assert ("morning" if local else "Piece") in str(server.requests[-1])
        user.click(user.reply.sources[0])
        for command in ("show_text", "show_trace", "about"):
            window.commands[command].trigger()
        for suffix, write in (("pdf", as_pdf), ("docx", None)):
            await asyncio.to_thread(save_chat, chat.info, as_stored(chat.turns), folder / f"chat.{suffix}", write)

        path = str(folder / "smol.gguf")
        await engine.choose_model(Server(BUILT_IN, (path,)), path)
        user.session.new_chat()
        await user.send("Say hello.")
        await until(lambda: (turn := user.session.chat.turns[-1]).draft or turn.answered, 100)
        await asyncio.sleep(float(os.environ["LINGER"]))  # telemetry is often sent late


if __name__ == "__main__":
    os.sched_setaffinity(0, [max(os.sched_getaffinity(0))])  # on a busy machine, llama.cpp crawls with more
    with (
        closing(ScriptedServer()) as server,
        closing(SpeechServer()) as speech,
        asyncio.Runner(loop_factory=qt_loop) as runner,
    ):
        runner.run(use(Path(sys.argv[1]), server, speech))
