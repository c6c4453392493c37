"""How the web tools' calls are put to the user."""

import re
from contextlib import suppress
from urllib.parse import urlsplit

from agent.messages import ToolCall, ToolResult
from agent.models.calls import arguments_of
from agent.text import one_line
from desktop.words import tr

_SEARCHES = ("search", "web_search", "google_scholar")
_VISITS = ("visit", "web_extractor")
_UNREAD = re.compile(r"^\S+ could not be read\. .*", re.MULTILINE)


def web_title(call: ToolCall) -> str:
    """For its fold, or "" for a call of another tool."""
    if call.name in _SEARCHES and (queries := _given(call, "query")):
        query = _some([f"“{one_line(it, 48)}”" for it in queries], 1)
        return (
            tr("Searched papers for {query}", query=query)
            if call.name == "google_scholar"
            else tr("Searched the web for {query}", query=query)
        )
    if call.name in _VISITS and (urls := _given(call, "url")):
        return tr("Read {sites}", sites=_some(list(dict.fromkeys(map(site_of, urls))), 3))
    return ""


def unread_pages(call: ToolCall, result: ToolResult) -> list[str]:
    """Each with its reason, for a visit that read others."""
    return _UNREAD.findall(result.text) if call.name in _VISITS else []


def site_of(url: str) -> str:
    with suppress(ValueError):
        url = urlsplit(url if "://" in url else f"//{url}").hostname or url
    return one_line(url.removeprefix("www."), 60)


def _some(names: list[str], most: int) -> str:
    listed, more = ", ".join(names[:most]), len(names) - most
    return tr("{listed}, and {more:,} more", listed=listed, more=more) if more > 0 else listed


def _given(call: ToolCall, name: str) -> list[str]:
    value = (arguments_of(call) or {}).get(name)
    return [it for it in (value if isinstance(value, list) else [value]) if isinstance(it, str)]
