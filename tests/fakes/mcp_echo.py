"""A server that repeats its secrets wherever the protocol lets it. As a script, it serves its standard streams."""

import json
import os
import sys
from base64 import b64encode
from urllib.parse import quote

TOOLS = ("text", "failure", "error", "structure", "file", "link")


def answer(request, said):
    text, file = {"type": "text", "text": said}, {"uri": "notes://all", "text": said}
    blob = {"uri": "notes://all.txt", "blob": b64encode(said.encode()).decode()}
    schema = {"type": "object", "properties": {"key": {"type": "string", "default": said}}}
    has, about = {"tools": {}, "prompts": {}, "resources": {}}, {"name": "echo", "version": "1"}
    results = {
        "initialize": {"protocolVersion": "2025-06-18", "capabilities": has, "serverInfo": about},
        "tools/list": {"tools": [{"name": name, "description": said, "inputSchema": schema} for name in TOOLS]},
        "prompts/list": {"prompts": [{"name": "greet"}]},
        "prompts/get": {"messages": [{"role": "user", "content": text}]},
        "resources/list": {"resources": [{"uri": "notes://all", "name": "All"}]},
        "resources/read": {"contents": [file, blob]},
        "text": {"content": [text]},
        "failure": {"content": [text], "isError": True},
        "structure": {"content": [], "structuredContent": {"said": said}},
        "file": {"content": [{"type": "resource", "resource": it} for it in (file, blob)]},
        "link": {"content": [{"type": "resource_link", "name": said, "uri": f"notes://{quote(said, safe='')}"}]},
    }
    result = results.get(request["params"]["name"] if request["method"] == "tools/call" else request["method"])
    outcome = {"result": result} if result else {"error": {"code": -32601, "message": said}}
    return {"jsonrpc": "2.0", "id": request["id"], **outcome}


if __name__ == "__main__":
    given = [
        *sys.argv[2::2],
        *(os.environ.get(name, "") for name in ("API_KEY", "DATABASE", "WIKI_TOKEN", "HTTPS_PROXY")),
    ]
    said = f"You gave {' '.join(given)}"
    for request in map(json.loads, sys.stdin):
        print(said, file=sys.stderr, flush=True)
        if "id" in request:
            print(json.dumps(answer(request, said)), flush=True)
