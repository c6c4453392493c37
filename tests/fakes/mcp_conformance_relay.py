"""The command that the conformance suite runs. It hands each scenario to the test, which has the SDK loaded."""

import json
import os
import socket
import sys

scenario = os.environ["MCP_CONFORMANCE_SCENARIO"]
context = json.loads(os.environ.get("MCP_CONFORMANCE_CONTEXT", "{}"))
with socket.create_connection(("127.0.0.1", int(sys.argv[1]))) as test:
    test.sendall(json.dumps([scenario, sys.argv[-1], context]).encode() + b"\n")
    sys.exit(test.makefile().read() or 0)
