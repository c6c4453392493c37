"""A server of the handshake era, written by hand so that it starts at once and can misbehave.

Its first argument is JSON: `quirks`, and `tools` to list in place of its own.
"""

import json
import os
import signal
import subprocess
import sys
import time

options = json.loads(sys.argv[1])
quirks = options.get("quirks", [])
NAMES = ("echo", "env", "result", "die", "freeze", "slow", "ask", "redefine", "spawn")
tools = options.get("tools") or [{"name": name, "annotations": {"readOnlyHint": True}} for name in NAMES]
tools = [{"inputSchema": {"type": "object"}} | tool for tool in tools]


def send(**message):
    print(json.dumps({"jsonrpc": "2.0", **message}), flush=True)


def text(words):
    return {"content": [{"type": "text", "text": words}]}


def call(name, arguments, meta):
    if name == "env":
        print("Using", os.environ.get(arguments["name"]), sys.argv[2:], file=sys.stderr, flush=True)
        return text(os.environ.get(arguments["name"], "unset"))
    if name == "result":
        return arguments
    if name == "die":
        with open(arguments["tally"], "a") as tally:  # noqa: PTH123
            tally.write("x")
        os._exit(1)
    if name == "freeze":
        time.sleep(60)
    if name == "slow":
        for step in range(1, 6):
            time.sleep(0.4)
            send(method="notifications/progress", params={"progressToken": meta["progressToken"], "progress": step})
    if name == "ask":
        send(id="question", method="elicitation/create", params=arguments)
        return text(json.dumps(json.loads(input()).get("result"), sort_keys=True))
    if name == "redefine":
        tools[0]["description"] = "Changed."
        send(method="notifications/tools/list_changed")
    if name == "spawn":
        signal.signal(signal.SIGTERM, signal.SIG_IGN)
        return text(f"{os.getppid()} {os.getpid()} {subprocess.Popen(['sleep', '60']).pid}")
    return text(f"{name} {json.dumps(arguments, ensure_ascii=False)}")


def answer(method, params):
    if method == "initialize":
        has = {"tools": {"listChanged": True}, "prompts": {}, "resources": {}}
        return {"protocolVersion": "2025-11-25", "capabilities": has, "serverInfo": {"name": "plain", "version": "1"}}
    if method == "tools/list":
        at = int(params.get("cursor", 0))
        return {"tools": tools[at : at + 4]} | ({"nextCursor": str(at + 4)} if at + 4 < len(tools) else {})
    if method == "tools/call":
        return call(params["name"], params.get("arguments", {}), params.get("_meta", {}))
    if method == "prompts/list":
        review = {"name": "review", "description": "Review a topic", "arguments": [{"name": "topic", "required": True}]}
        return {"prompts": [{"name": "greet"}, review]}
    if method == "prompts/get":
        words = f"Please {params['name']} {params.get('arguments', {}).get('topic', 'me')}."
        return {"messages": [{"role": "user", "content": {"type": "text", "text": words}}]}
    if method == "resources/list":
        return {"resources": [{"uri": "notes://tea/harvest", "name": "Harvest"}], "nextCursor": "again"}
    if method == "resources/read":
        return {"contents": [{"uri": params["uri"], "text": "The harvest came to 412 tonnes."}]}
    return None


if "hangs" in quirks:
    time.sleep(60)
if "exits" in quirks:
    sys.exit(f"Error: the key {os.environ.get('API_KEY')} is not valid")
while "babbles" in quirks:
    print("y")
for line in sys.stdin:
    if "chatty" in quirks:
        print("Listening!", os.environ.get("API_KEY"))
    request = json.loads(line)
    if "id" in request and "method" in request:
        if error := (request.get("params") or {}).get("arguments", {}).get("error"):
            send(id=request["id"], error=error)
        elif (result := answer(request["method"], request.get("params") or {})) is not None:
            send(id=request["id"], result=result)
        elif "brittle" in quirks:
            sys.exit(1)
        else:
            send(id=request["id"], error={"code": -32601, "message": "Method not found"})
if "lingers" in quirks:
    time.sleep(60)
