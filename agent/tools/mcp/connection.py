"""One connection to a server, through the SDK."""

import asyncio
from collections.abc import Awaitable, Callable, Iterable, Iterator
from contextlib import contextmanager, suppress
from typing import Any, Literal, Protocol

import anyio
import httpx2
import mcp_types as types
from mcp import Client
from mcp.client import Transport
from mcp.client.oauth import OAuthError
from mcp.client.subscriptions import SubscriptionLost
from mcp.shared.exceptions import ConnectionClosedError, MCPError, SessionNotFoundError, UrlElicitationRequiredError
from pydantic import ValidationError

from agent.errors import QuireError
from agent.masking import Scrub, login_in
from agent.messages import ToolResult
from agent.models.base import Json
from agent.run import Run
from agent.tools.mcp import content, faults
from agent.tools.mcp.callers import Caller, Callers
from agent.tools.mcp.config import McpError, ServerConfig
from agent.tools.mcp.offers import Download, Offers
from agent.tools.mcp.sign_in import make_auth
from agent.tools.mcp.tokens import TokenStore
from agent.tools.mcp.transports import over_http, over_stdio, watched
from agent.workspace import Form, FormFiller

_Mode = Literal["auto", "legacy"]
_START_SECONDS = 90  # npx and uvx may first have to download it
_CALL_SECONDS = 120
_MOST_LISTED = 2_000
_LISTEN_AGAIN_SECONDS = 5
_CHANGES = (
    types.ToolListChangedNotification,
    types.PromptListChangedNotification,
    types.ResourceListChangedNotification,
)

faults.divert_sdk_logs()


class Owner(Protocol):
    name: str
    tokens: TokenStore
    scrub: Scrub
    scrub_result: Scrub

    def hide(self, secrets: Iterable[str]) -> None: ...

    def note(self, text: str) -> None: ...

    def on_offers(self, offers: Offers) -> None: ...


class Connection:
    _client: Client

    def __init__(self, owner: Owner, config: ServerConfig, offers: Offers) -> None:
        self.is_open = False
        self._owner, self._config, self._offers = owner, config, offers
        self._callers = Callers()
        self._life = anyio.CancelScope()
        self._stale = asyncio.Event()
        self._was_open = False
        self._status = 0
        self._credential = ""

    async def serve(self, fill_in: FormFiller | None) -> None:
        """Raises `McpError` if it cannot connect, and returns when it has been cut off. Cancel it to close."""
        task = asyncio.create_task(self._serve(fill_in))  # the SDK cleans up only under anyio's way of cancelling
        try:
            await asyncio.shield(task)
        finally:
            self._end()
            await asyncio.gather(task, return_exceptions=True)

    async def call(self, name: str, arguments: Json, run: Run) -> ToolResult:
        show = run.printer()

        async def on_progress(progress: float, total: float | None, message: str | None) -> None:
            self._callers.rewind(caller)
            done = f"{progress:g} of {total:g}" if total else f"{progress:g}"
            show(self._owner.scrub(f"{done}: {message}\n" if message else f"{done}\n"))

        with self._request(run.fill_in) as caller:
            try:
                result = await self._client.call_tool(name, arguments, progress_callback=on_progress)
            except MCPError as error:
                if error.code != types.URL_ELICITATION_REQUIRED:
                    raise
                return await self._visit_first(UrlElicitationRequiredError.from_error(error.error))
        scrub = self._owner.scrub if result.is_error else self._owner.scrub_result
        return await asyncio.to_thread(content.tool_result, result, run.workspace.folder, scrub)

    async def read(self, uri: str, fill_in: FormFiller) -> list[Download]:
        with self._request(fill_in):
            result = await self._client.read_resource(uri)
            return await asyncio.to_thread(
                lambda: [content.download(it, self._owner.scrub_result) for it in result.contents]
            )

    async def prompt(self, name: str, arguments: Json, fill_in: FormFiller) -> tuple[str, list[Download]]:
        with self._request(fill_in):
            result = await self._client.get_prompt(name, arguments)
            return await asyncio.to_thread(content.prompt_parts, result, self._owner.scrub_result)

    @contextmanager
    def _request(self, fill_in: FormFiller) -> Iterator[Caller]:
        outer = faults.server_log.set(self._owner.note)
        try:
            with self._callers.waiting(self._config.timeout or _CALL_SECONDS, fill_in) as caller:
                yield caller
        except Exception as error:
            if isinstance(error, SessionNotFoundError):
                self._end()
                raise McpError("It had ended the session. Quire is reconnecting, so try again.") from None
            words = str(
                faults.explain(error, self._owner.scrub, self._status if self._status in faults.REFUSALS else 0)
            )
            if isinstance(error, TimeoutError | ConnectionClosedError) or faults.is_garbled(error):
                self._stale.set()  # listing again shows whether it is still there
                words += " The request may or may not have taken effect, and was not repeated."
            raise McpError(words) from None
        finally:
            faults.server_log.reset(outer)

    def _end(self) -> None:
        self.is_open = False
        self._life.cancel()

    async def _serve(self, fill_in: FormFiller | None) -> None:
        faults.server_log.set(self._owner.note)
        problems = []
        with self._life:
            for way, mode in _ways(self._config):
                try:
                    await self._hold(way, mode, fill_in)
                except Exception as error:
                    problems.append(faults.explain(error, self._owner.scrub, self._status))
                    if self._was_open:
                        self._owner.note(str(problems[-1]))
                        return
                    if isinstance(faults.innermost(error), QuireError | OAuthError | TimeoutError):
                        raise problems[-1] from None
            raise problems[0]

    async def _hold(self, way: str, mode: _Mode, fill_in: FormFiller | None) -> None:
        with self._callers.waiting(self._config.timeout or _START_SECONDS, fill_in) as starter:
            self._client = Client(
                watched(await self._transport(way), lambda: self._end() if self.is_open else None),
                mode=mode,
                client_info=types.Implementation(name="Quire", version="1"),
                elicitation_callback=self._on_question,
                message_handler=self._on_message,
                validate_tool_results=False,  # by then the call has had its effect
                cache=None,
            )
            async with self._client, anyio.create_task_group() as group:
                await self._list_tools()
                self._callers.dismiss(starter)
                self.is_open = self._was_open = True
                try:
                    group.start_soon(self._listen)
                    await self._follow_lists()
                finally:
                    self.is_open = False

    async def _transport(self, way: str) -> Transport:
        if way == "stdio":
            return over_stdio(self._config, self._owner.note)
        auth = await make_auth(self._owner.name, self._config, self._owner.tokens, self._callers)
        return over_http(self._config, auth, self._on_exchange, sse=way == "sse")

    def _on_exchange(self, response: httpx2.Response) -> None:
        """A sign-in's token, which the SDK holds and renews, shows only here."""
        self._status = response.status_code
        if (credential := response.request.headers.get("authorization", "")) != self._credential:
            self._credential = credential
            self._owner.hide([*credential.split()[-1:], *login_in(self._config.url)])

    async def _follow_lists(self) -> None:
        has = self._client.server_capabilities
        while True:
            self._owner.on_offers(self._offers)
            prompts = await self._extras(self._client.list_prompts, "prompts") if has.prompts else []
            resources = await self._extras(self._client.list_resources, "resources") if has.resources else []
            self._offers = self._offers._replace(
                prompts=tuple(map(content.offered_prompt, prompts)),
                resources=tuple(map(content.offered_resource, resources)),
            )
            self._owner.on_offers(self._offers)
            await self._stale.wait()
            await asyncio.sleep(0.05)  # changes come in bursts
            self._stale.clear()
            with self._callers.waiting(self._config.timeout or _START_SECONDS):
                await self._list_tools()

    async def _list_tools(self) -> None:
        try:
            listed = await self._pages(self._client.list_tools, "tools")
        except (MCPError, ValidationError):
            if self._client.server_capabilities.tools:  # some servers have tools and do not say so
                raise
            listed = []
        tools = await asyncio.to_thread(content.offered_tools, listed, self._owner.scrub_result)
        self._offers = self._offers._replace(tools=tools)

    async def _extras(self, fetch: Callable[..., Awaitable[Any]], kind: str) -> list[Any]:
        """The tools are of use without these."""
        try:
            with self._callers.waiting(self._config.timeout or _START_SECONDS):
                return await self._pages(fetch, kind)
        except (MCPError, OAuthError, ValidationError, TimeoutError) as error:
            self._owner.note(f"Its {kind} could not be listed. {faults.explain(error, self._owner.scrub)}")
            return []

    async def _pages(self, fetch: Callable[..., Awaitable[Any]], kind: str) -> list[Any]:
        items: list[Any] = []
        cursor, seen = None, {None, ""}
        while len(items) < _MOST_LISTED:
            page = await fetch(cursor=cursor)
            items += getattr(page, kind)
            if (cursor := page.next_cursor) in seen:
                break
            seen.add(cursor)
        if len(items) >= _MOST_LISTED:
            self._owner.note(f"Only its first {_MOST_LISTED:,} {kind} are used.")
        return items[:_MOST_LISTED]

    async def _listen(self) -> None:
        """A server of the stateless era tells of changes only when asked to."""
        has = self._client.server_capabilities
        if not any(it and it.list_changed for it in (has.tools, has.prompts, has.resources)):
            return
        with suppress(Exception):  # an older one refuses, and tells of them anyway
            while True:
                lists = self._client.listen(
                    tools_list_changed=True, prompts_list_changed=True, resources_list_changed=True
                )
                with suppress(SubscriptionLost):
                    async with lists as changes:
                        self._stale.set()  # for any change before now
                        async for _ in changes:
                            self._stale.set()
                await asyncio.sleep(_LISTEN_AGAIN_SECONDS)

    async def _on_message(self, message: object) -> None:
        if isinstance(message, _CHANGES):
            self._stale.set()
        elif isinstance(message, types.LoggingMessageNotification):
            self._owner.note(f"{message.params.level}: {message.params.data}")

    async def _visit_first(self, needed: UrlElicitationRequiredError) -> ToolResult:
        for page in needed.elicitations:
            if (await self._on_question(None, page)).action != "accept":
                return ToolResult("This call needs the user to visit a page, and they declined.", "denied")
        return ToolResult("The user was sent to a page. Call again when they say that they have finished.", "failed")

    async def _on_question(self, context: object, params: types.ElicitRequestParams) -> types.ElicitResult:
        form = Form(self._owner.name, self._owner.scrub_result(params.message), {})
        if isinstance(params, types.ElicitRequestURLParams):
            is_page = params.url.lower().startswith(("https://", "http://"))  # other schemes start programs
            agreed = is_page and await self._callers.ask(form._replace(url=params.url)) is not None
            return types.ElicitResult(action="accept" if agreed else "decline")
        values = await self._callers.ask(form._replace(schema=params.requested_schema))
        if values is None:
            return types.ElicitResult(action="decline")
        fields = params.requested_schema.get("properties", {})
        defaults = {name: field["default"] for name, field in fields.items() if "default" in field}
        return types.ElicitResult(action="accept", content=defaults | values)


def _ways(config: ServerConfig) -> list[tuple[str, _Mode]]:
    """What to try, in order. Some older programs crash when they are asked which era they belong to."""
    if config.command:
        return [("stdio", "auto"), ("stdio", "legacy")]
    remote: list[tuple[str, _Mode]] = [("http", "auto"), ("sse", "legacy")]
    return [way for way in remote if config.type in ("", way[0])]
