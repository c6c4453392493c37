"""Checks where each request would go, redirects too, and connects to the very address that it checked."""

import asyncio
from ipaddress import ip_address, ip_network

import httpx2

from agent.web import network
from agent.web.addresses import Address, WebError, is_public, literal, parse

# Some VPN clients answer every name from this range, and look the real address up themselves.
_STAND_INS = ip_network("198.18.0.0/15")
_MOST_TRIED = 3


class RefusedError(WebError):
    """No other route may be tried."""


def refuse_if_plainly_private(url: httpx2.URL) -> None:
    """As far as can be told without a look-up, which would itself carry the name away."""
    address = literal(url.host)
    if (address and not is_public(address)) or url.host.rstrip(".").rpartition(".")[2] == "localhost":
        raise _private(url)


class Guard(httpx2.AsyncBaseTransport):
    """For one download. Only the host and port of `trusted` may be private."""

    def __init__(self, trusted: httpx2.URL | None) -> None:
        self.reached_public = self.reached_private = False
        self._trusted = trusted
        self._answers: dict[str, list[Address]] = {}
        self._opened: list[httpx2.AsyncBaseTransport] = []

    async def handle_async_request(self, request: httpx2.Request) -> httpx2.Response:
        url = parse(str(request.url))
        proxy, hosts = await self._route(url)
        try:
            self._opened.append(transport := await asyncio.to_thread(network.transport, proxy))
        except (ValueError, httpx2.InvalidURL):
            raise WebError("The system's proxy cannot be used. It should start with http:// or socks5://.") from None

        async def send(host: str) -> httpx2.Response:
            extensions = {**request.extensions, "sni_hostname": url.raw_host.decode()}
            pinned = url.copy_with(host=host)
            response = await transport.handle_async_request(
                httpx2.Request(
                    request.method, pinned, headers=request.headers, stream=request.stream, extensions=extensions
                )
            )
            if not response.has_redirect_location:
                return response
            await response.aclose()  # the client would read its body, however long
            return httpx2.Response(response.status_code, headers=response.headers, stream=httpx2.ByteStream(b""))

        for host in hosts[:-1]:
            try:
                return await send(host)
            except (httpx2.ConnectError, httpx2.ConnectTimeout):
                continue
        return await send(hosts[-1])

    async def aclose(self) -> None:
        for transport in self._opened:
            await transport.aclose()

    async def _route(self, url: httpx2.URL) -> tuple[str | None, list[str]]:
        """The proxy, if any, and the hosts to try.

        Where a proxy or a VPN looks the name up again, only a certificate shows that the answer was an honest one.
        So they are left to do that for HTTPS alone.
        """
        trusted = self._trusted is not None and (url.host, url.port) == (self._trusted.host, self._trusted.port)
        if not trusted:
            refuse_if_plainly_private(url)
        addresses = await self._addresses(url)
        hosts = [str(it) for it in sorted(addresses, key=lambda it: it.version)[:_MOST_TRIED]]
        stand_in = not literal(url.host) and any(it in _STAND_INS for it in addresses)
        if stand_in:  # its IPv6 stand-ins look private, and are not needed
            hosts = [str(it) for it in addresses if it in _STAND_INS]
        elif not all(map(is_public, addresses)):
            if not trusted:
                raise _private(url)
            self.reached_private = True
            return None, hosts

        proxy = await asyncio.to_thread(network.proxy_for, url)
        by_name = trusted or url.scheme == "https"
        if not addresses and not (proxy and by_name and "." in url.host.rstrip(".")):
            raise RefusedError(f"No site named {url.host} was found. Check the address and the connection.")
        if stand_in and not by_name:
            raise RefusedError(f"A VPN hides where {url.host} leads, so only its https:// address can be opened.")
        self.reached_public = bool(addresses)
        return proxy, [url.host] if proxy and by_name else hosts

    async def _addresses(self, url: httpx2.URL) -> list[Address]:
        """A name is looked up once, so that a redirect cannot meet another answer."""
        if address := literal(url.host):
            return [address]
        if url.host not in self._answers:
            try:
                self._answers[url.host] = [ip_address(it) for it in await network.resolve(url.raw_host.decode())]
            except (OSError, ValueError):
                self._answers[url.host] = []
        return self._answers[url.host]


def _private(url: httpx2.URL) -> RefusedError:
    return RefusedError(
        f"{url.host} is on this computer or a private network. Such an address is opened only as the user typed it."
    )
