"""The code interpreter at work, on a real engine."""

import asyncio
import struct

import pytest

from agent import Assistant
from agent.events import StepOutput, Waiting
from agent.messages import Picture, SavedFile, Table, ToolResult
from agent.sandbox.docker import image_name
from tests.fakes.files import write_text
from tests.fakes.server import say
from tests.sandboxes import Coder, containers, docker, needs_docker
from tests.waiting import until

pytestmark = needs_docker
GONE = "variables and imports are gone"


@pytest.fixture
def coder(engine, server):
    return Coder(engine, server)


async def test_state_lasts_within_a_chat_and_calls_run_in_order(coder, engine, server):
    results = await coder.run_together("import time; time.sleep(0.2); x = [0]", *(f"x += [{n}]" for n in range(1, 8)))
    assert {result.text for result in results} == {"It printed nothing."}
    assert await coder.prints("```python\nx\n```") == "[0, 1, 2, 3, 4, 5, 6, 7]"
    assert "NameError" in (await Coder(engine, server).run("x")).text


async def test_the_stateless_form_shares_the_files_but_no_variables(coder):
    await coder.run("x = 1; open('a.txt', 'w').write('shared')")
    assert (
        await coder.run("y = 2; print('x' in dir(), open('a.txt').read())", "python_executor")
    ).text == "False shared"
    assert "NameError" in (await coder.run("y", "python_executor")).text
    assert (await coder.run("import os; os._exit(3)", "python_executor")).text == "Python crashed."
    assert await coder.prints("x") == "1"


async def test_deep_research_calls_it_by_its_own_name_through_the_code_channel(engine, server):
    written = '<tool_call>\n{"name": "PythonInterpreter", "arguments": {}}\n<code>\nprint(6 * 7)\n</code>\n</tool_call>'
    server.script(say(written), say("42."))
    turn = await engine.new_chat(Assistant(server.llm | {"tool_format": "nous"}, ["code_interpreter"])).send("Go.")
    assert turn.all(ToolResult)[0].text == "42"


async def test_it_behaves_like_a_notebook(coder):
    assert await coder.prints("%matplotlib inline\n!echo shell\nimport sys\nprint('é', file=sys.stderr)\n7 % 4") == (
        "shell\né\n3"
    )
    failed = await coder.run("print('first')\nimport json\njson.loads('')")
    assert failed.outcome == "failed"
    assert failed.text.startswith("first\n\nTraceback") and "line 3" in failed.text and "decoder.py" not in failed.text
    assert "SyntaxError" in (await coder.run("def")).text
    assert "EOFError" in (await coder.run("input()")).text
    assert await coder.prints("import sys; x = 5; sys.exit()") == "It printed nothing."
    pool = "import multiprocessing as m\ndef f(n): return n * x\nwith m.Pool(2) as p: print(p.map(f, [1, 2]))"
    assert await coder.prints(pool) == "[5, 10]"
    assert await coder.prints("_ = sys.stdout.buffer.write(b'\\xff')") == "\ufffd"


async def test_attached_files_are_there_under_their_names(coder, tmp_path):
    paths = [write_text(tmp_path / name, name) for name in ("a/销售 2027.txt", "b/销售 2027.txt", "json.parquet")]
    coder.chat.attach(paths)
    write_text(coder.chat.workspace.folder / "skills/count/run.py", "print('skill')").chmod(0o600)
    code = (
        "print(open('a/销售 2027.txt').read(), open('json.parquet').read()); exec(open('skills/count/run.py').read())"
    )
    assert await coder.prints(code) == "a/销售 2027.txt json.parquet\nskill"

    coder.chat.files.remove(next(it.id for it in coder.chat.files.all if it.label == "json.parquet"))
    write_text(paths[0], "edited")
    assert await coder.prints("import os; print(sorted(os.listdir()), open('a/销售 2027.txt').read())") == (
        "['a', 'b', 'skills'] edited"
    )


async def test_plots_and_frames_become_blocks(coder):
    plot = await coder.run(
        "import warnings; warnings.simplefilter('error', UserWarning)\n"  # a missing glyph warns
        "import matplotlib.pyplot as plt\nplt.rcParams['font.family'] = 'SimHei'\n"
        "plt.figure(figsize=(4, 3)); plt.title('销售 Việt'); plt.show()\nplt.plot([1, 2])"
    )
    assert plot.text == "The user sees 2 pictures."
    assert struct.unpack(">I", plot.blocks[0].data[16:20])[0] > 600  # its width: four inches at 200%

    saved = await coder.run("plt.plot([1]); plt.savefig('p.png'); plt.close()")
    assert [type(block) for block in saved.blocks] == [Picture, SavedFile]

    frame = await coder.run(
        "import pandas as pd\nd = pd.DataFrame({'k': ['a', 'b'] * 15, 'v': [0.1 + 0.2, None] * 15})\n"
        "display(d.groupby('k').agg(['sum', 'count']))\nd"
    )
    assert frame.blocks[0] == Table((("k", "v sum", "v count"), ("a", "4.5", "15"), ("b", "0.0", "0")))
    assert frame.blocks[1] == Table((("k", "v"), *(("a", "0.3"), ("b", "")) * 10), rows_left_out=10)
    assert (await coder.run("display(pd.DataFrame()); d.style")).blocks == frame.blocks[1:]


async def test_output_streams_and_stop_keeps_the_state(coder):
    events = []
    coder.chat.subscribe(events.append)
    running = asyncio.create_task(coder.run("x = 1; open('a.txt', 'w').close(); print('begun')\nwhile True: pass"))
    await until(lambda: any(isinstance(it, StepOutput) and "begun" in it.text for it in events))
    coder.chat.stop()
    assert (await running).outcome == "interrupted"
    after = await coder.run("x")
    assert (after.text.split("\n")[0], after.blocks) == ("1", (SavedFile("written/a.txt", 0),))


async def test_after_a_crash_the_model_is_told_and_files_remain(coder):
    crashed = await coder.run("x = 1; open('a.txt', 'w').write('kept'); import ctypes; ctypes.string_at(0)")
    assert crashed.outcome == "failed" and "crashed" in crashed.text and GONE in crashed.text
    assert (await coder.prints("print('x' in dir(), open('a.txt').read())")).startswith("False kept")

    docker("kill", coder.container)
    await until(lambda: not containers())
    assert (await coder.prints("print(open('a.txt').read())")).startswith("kept")


async def test_files_outlive_the_container_and_go_with_the_chat(coder, engine):
    made = await coder.run("import os; x = 1; os.mkdir('out'); open('out/报告.txt', 'w').write('one')")
    assert made.blocks == (SavedFile("written/out/报告.txt", 3),)
    await engine.close_chat(coder.chat.id)
    assert (coder.chat.workspace.folder / made.blocks[0].path).read_text() == "one"
    await until(lambda: not containers())

    coder.chat = await engine.open_chat(coder.chat.id, coder.agent)
    again = await coder.prints("print(open('out/报告.txt', 'a').write('two'))")
    assert GONE in again
    assert (coder.chat.workspace.folder / made.blocks[0].path).read_text() == "onetwo"
    await engine.delete_chat(coder.chat.id)
    assert not coder.chat.workspace.folder.exists()


async def test_an_idle_container_ends_by_itself(engine, server):
    coder = Coder(engine, server, idle_seconds=0.1)
    await coder.run("x = 1")
    await until(lambda: not containers())
    assert GONE in await coder.prints("1")


async def test_the_network_needs_approval_and_switches_at_the_next_call(coder):
    asked = []

    async def approve(call):
        asked.append(call)
        return len(asked) > 1 and "chat"

    coder.chat.approve = approve
    await coder.run("x = 1")
    assert (asked, coder.host_config["NetworkMode"]) == ([], "none")
    coder.chat.workspace.change(network=True)
    assert (await coder.run("1")).outcome == "denied"
    assert "network" in asked[0].note
    assert GONE in await coder.prints("1")
    assert GONE not in await coder.prints("1")
    assert len(asked) == 2 and coder.host_config["NetworkMode"] in ("default", "bridge")
    coder.chat.workspace.change(network=False)
    await coder.run("1")
    assert coder.host_config["NetworkMode"] == "none"


async def test_the_image_is_built_on_first_use_with_progress(coder):
    docker("rmi", "--force", "--no-prune", image_name())  # its layers stay, so that this takes a second
    events = []
    coder.chat.subscribe(events.append)
    assert await coder.prints("1") == "1"
    steps = [it.reason for it in events if isinstance(it, Waiting) and "Building" in it.reason]
    assert len(steps) > 5 and steps[-1].endswith(f"step {len(steps)} of {len(steps)}")
