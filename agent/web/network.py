"""All that the web tools ask of the system. Tests replace these three functions, so that nothing leaves."""

import asyncio
import socket
import ssl
from concurrent.futures import ThreadPoolExecutor
from functools import cache, partial
from urllib.request import getproxies, proxy_bypass

import httpx2

_LOOK_UPS = ThreadPoolExecutor(16, "quire-dns")  # slow ones would fill the pool that all else shares


async def resolve(host: str) -> list[str]:
    """Raises `OSError` for a name that is not known."""
    look_up = partial(socket.getaddrinfo, host, None, type=socket.SOCK_STREAM)
    answers = await asyncio.get_running_loop().run_in_executor(_LOOK_UPS, look_up)
    return list(dict.fromkeys(str(answer[4][0]) for answer in answers))


def proxy_for(url: httpx2.URL) -> str | None:
    """This blocks."""
    proxies = getproxies()
    proxy = proxies.get(url.scheme) or proxies.get("all")
    if not proxy or proxy_bypass(url.host):
        return None
    return proxy if "://" in proxy else f"http://{proxy}"


def transport(proxy: str | None) -> httpx2.AsyncBaseTransport:
    """This blocks."""
    return httpx2.AsyncHTTPTransport(verify=_certificates(), proxy=proxy)


@cache
def _certificates() -> ssl.SSLContext:
    return httpx2.create_ssl_context()
