"""A server on the SDK, which speaks both eras. Its arguments are `stdio`, or `http` or `sse` and a port."""

import asyncio
import socket
import sys
from pathlib import Path
from typing import Annotated

import uvicorn
from mcp.server.mcpserver import Context, Elicit, Image, MCPServer, Resolve
from pydantic import BaseModel

server = MCPServer("modern", log_level="ERROR")


class Guest(BaseModel):
    name: str
    seats: int = 2


@server.tool()
def add(a: int, b: int) -> int:
    """Add two numbers."""
    return a + b


@server.tool()
def enter(book: str) -> str:
    with Path(book).open("a") as file:
        file.write("paid\n")
    return "Entered 元."


@server.tool()
def screenshot() -> Image:
    return Image(data=b"\x89PNG" + bytes(2_000_000), format="png")


@server.tool()
def header(name: str, ctx: Context) -> str:
    return ctx.request_context.request.headers.get(name, "none")


@server.tool()
async def wait(marker: str, ctx: Context) -> str:
    await ctx.report_progress(1, 2, "Waiting")
    try:
        await asyncio.sleep(60)
    finally:
        Path(marker).touch()
    return "Late."


@server.tool()
def book(guest: Annotated[Guest, Resolve(lambda: Elicit("Who is coming?", Guest))]) -> str:
    return f"{guest.seats} seats for {guest.name}"


@server.tool()
async def grow(ctx: Context) -> str:
    server.add_tool(lambda: "New.", name="grown")
    await ctx.notify_tools_changed()
    return "Grown."


if __name__ == "__main__":
    if sys.argv[1] == "stdio":
        server.run()
    else:
        listener = socket.create_server(("127.0.0.1", int(sys.argv[2])))
        print(listener.getsockname()[1], flush=True)
        app = server.streamable_http_app() if sys.argv[1] == "http" else server.sse_app()
        uvicorn.Server(uvicorn.Config(app, log_level="critical")).run([listener])
