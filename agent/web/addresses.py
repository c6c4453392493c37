"""Web addresses: reading them, finding them in text, and telling public from private."""

import re
import socket
from contextlib import suppress
from ipaddress import IPv4Address, IPv6Address, ip_address, ip_network

from httpx2 import URL, InvalidURL

from agent.errors import QuireError
from agent.text import one_line, without_login
from agent.web.links import readings_of

Address = IPv4Address | IPv6Address

_LONGEST = 4_000
_NAT64 = ip_network("64:ff9b::/96")
_GLOBAL_UNICAST = ip_network("2000::/3")
_PROTOCOL_ASSIGNMENTS = ip_network("192.0.0.0/24")  # older Pythons call most of it global
_SCHEME = re.compile(r"[a-z][a-z0-9+.-]*:(?!\d+(?:[/?#]|$))", re.IGNORECASE)


class WebError(QuireError):
    pass


def parse(written: str) -> URL:
    """In one spelling, so that addresses can be compared. One without a scheme gets the likely one."""
    written = written.strip()
    has_scheme = bool(_SCHEME.match(written))
    try:
        url = URL(written if has_scheme else f"https://{written}").copy_with(fragment=None)
        if not has_scheme and (url.port or url.host == "localhost" or literal(url.host)):
            url = url.copy_with(scheme="http")
        if url.scheme not in ("http", "https"):
            raise WebError(f"Only http and https addresses can be opened, and not {one_line(url.scheme, 20)}.")
        if url.host and "%" not in url.host and (url.port or 0) in range(65_536) and len(written) <= _LONGEST:
            return url.copy_with(raw_path=url.raw_path)
    except (InvalidURL, ValueError):
        pass
    quoted = one_line(ascii(without_login(written)), 80)
    raise WebError(f"{quoted} is not a web address. It should look like https://example.com/page.")


def spelling(written: str) -> str:
    """As `parse` writes it, or "" if it is no web address."""
    with suppress(WebError):
        return str(parse(written))
    return ""


def written_in(text: str) -> set[str]:
    return set(filter(None, map(spelling, set(readings_of(text)))))


def literal(host: str) -> Address | None:
    """The address that a host spells out, also as one number, in octal or in hexadecimal."""
    with suppress(ValueError):
        return ip_address(host)
    with suppress(OSError, ValueError):
        return IPv4Address(socket.inet_aton(host.removesuffix(".")))
    return None


def is_public(address: Address) -> bool:
    if isinstance(address, IPv6Address):
        if address.ipv4_mapped or address in _NAT64:
            return is_public(IPv4Address(address.packed[-4:]))
        if address not in _GLOBAL_UNICAST or address.sixtofour or address.teredo:
            return False
    return address.is_global and not address.is_multicast and address not in _PROTOCOL_ASSIGNMENTS
