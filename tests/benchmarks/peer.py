"""Qwen-Agent's side of each comparison. Its own Python runs this file, and a function's result is the last line."""

import json
import sys
import time


def _llm(url, **more):
    return {"model": "qwen3-8b", "model_server": url, "api_key": "none", **more}


def _asked(question):
    return [{"role": "user", "content": question}]


def launch(port):
    """Until its web server answers. The browser's time and memory are left out."""
    from qwen_agent.agents import Assistant
    from qwen_agent.gui import WebUI

    WebUI(Assistant(llm=_llm("http://127.0.0.1:9/v1"))).run(server_name="127.0.0.1", server_port=port)


def search(path, query, folder, times):
    """The seconds of each search. The first reads the file, unless `folder` has it."""
    from qwen_agent.tools.retrieval import Retrieval

    tool, seconds = Retrieval({"path": folder, "max_ref_token": 4000}), []
    for _ in range(times):
        started = time.perf_counter()
        tool.call({"query": query, "files": [path]})
        seconds.append(time.perf_counter() - started)
    return seconds


def chat(url, path, questions, model="qwen3-8b"):
    """When each question was sent, on the monotonic clock."""
    from qwen_agent.agents import Assistant

    agent, messages, sent = Assistant(llm=_llm(url, model=model), files=[path] if path else []), [], []
    for question in questions:
        sent.append(time.monotonic())
        *_, replies = agent.run(messages := messages + _asked(question))
        messages += replies
    return sent


def with_tool(url, seconds, native):
    """After a turn to warm up: the wall time and the CPU time of the next, and the lengths that the tool was given."""
    from qwen_agent.agents import FnCallAgent
    from qwen_agent.tools import BaseTool

    lengths = []

    class Note(BaseTool):
        name, description, parameters = "note", "Takes a note.", [{"name": "text", "type": "string"}]

        def call(self, params, **kwargs):
            lengths.append(len(json.loads(params)["text"]))
            time.sleep(seconds)
            return "Noted."

    agent = FnCallAgent([Note()], _llm(url, generate_cfg={"use_raw_api": native}))
    for _ in range(2):
        wall, cpu = time.perf_counter(), time.process_time()
        for _ in agent.run(_asked("Go.")):
            pass
    return time.perf_counter() - wall, time.process_time() - cpu, lengths


if __name__ == "__main__":
    print(json.dumps(globals()[sys.argv[1]](*json.loads(sys.argv[2]))))
