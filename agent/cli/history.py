"""`quire history`."""

from argparse import Namespace
from datetime import datetime

from agent.cli.shared import open_engine, show, show_json, tell
from agent.storage.search import Match
from agent.text import well_formed


async def run(options: Namespace) -> int:
    async with open_engine() as engine:
        if options.query:
            matches = await engine.history.search(well_formed(options.query))
        else:
            matches = [Match(it.id, it.title, it.updated) for it in await engine.history.chats()]
    for match in matches:
        updated = datetime.fromtimestamp(match.updated).astimezone()
        if options.json:
            time = updated.isoformat(timespec="seconds")
            show_json({"id": match.chat_id, "title": match.title, "updated": time, "snippet": match.snippet})
        else:
            show(f"{updated:%Y-%m-%d %H:%M}  {match.title}" + f"\n    {match.snippet}" * bool(match.snippet))
    if not matches:
        tell("No chat has those words." if options.query else "There are no chats yet.")
    return 0
