"""Names resolve through the fake, and every connection ends at its loopback server."""

import gzip
import ssl
import threading
from http.server import BaseHTTPRequestHandler, HTTPServer
from ipaddress import IPv4Address

import httpx2
import pytest
import trustme
from hypothesis import given
from hypothesis import strategies as st

from agent.web import network
from agent.web.addresses import WebError, is_public, literal, parse, spelling, written_in
from agent.web.fetch import call, fetch
from agent.web.links import links_in
from tests.fakes.web import PUBLIC, reply

PRIVATE = """127.0.0.1 127.1 2130706433 0x7f000001 0177.0.0.1 0x7f.1 127.0.0.1. 0.0.0.0 0 10.1.2.3 172.16.0.1
192.168.1.1 169.254.1.1 198.18.0.1 224.0.0.1 255.255.255.255 192.0.0.8 [::1] [::] [fe80::1] [fd00::1]
[fec0::1] [ff02::1] 100.64.0.1
[::ffff:127.0.0.1] [::ffff:a00:1] [::7f00:1] [64:ff9b::7f00:1] [64:ff9b:1::1] [2002:7f00:1::] localhost LOCALHOST.
app.localhost tea.test@127.0.0.1 １２７.０.０.１ 127。0。0。1"""


@pytest.mark.parametrize("host", PRIVATE.split())
async def test_no_spelling_of_a_private_address_is_dialled(web, host):
    with pytest.raises(WebError):
        await fetch(f"http://{host}/")
    assert not web.dialled and not web.looked_up


@pytest.mark.parametrize(
    "target", ["http://127.0.0.1/", "http://[::1]/", "http://inside.test/", "file:///notes.txt", "ftp://a.test/"]
)
async def test_a_redirect_is_checked_too(web, target):
    web.names["inside.test"] = ["10.0.0.5"]
    for typed in (False, True):
        with pytest.raises(WebError):
            await fetch(web.redirect("https://tea.test/", target), typed=typed)
    assert web.dialled == [PUBLIC, PUBLIC]


@pytest.mark.parametrize("answers", [["10.0.0.5"], [PUBLIC, "127.0.0.1"], ["::ffff:10.0.0.5"], ["fe80::1%1"]])
async def test_a_name_with_any_private_answer_is_refused(web, answers):
    web.names["tea.test"] = answers
    with pytest.raises(WebError, match="private network"):
        await fetch("https://tea.test/")
    assert not web.dialled


@pytest.mark.parametrize("typed", [False, True])
async def test_a_changing_answer_is_never_met(web, typed):
    web.names["tea.test"] = iter([[PUBLIC], ["127.0.0.1"]]).__next__
    web.serve("http://tea.test/b", reply("Tea."))
    fetched = await fetch(web.redirect("http://tea.test/a", "/b#part"), typed=typed)
    assert (fetched.data, fetched.url, fetched.media_type) == (b"Tea.", "http://tea.test/b", "text/html")
    assert web.dialled == [PUBLIC, PUBLIC]


async def test_a_typed_address_may_be_private_but_not_lead_to_another(web):
    web.serve("http://10.0.0.5/docs/", reply("Ours."))
    assert (await fetch(web.redirect("http://10.0.0.5/docs", "/docs/"), typed=True)).private
    for target in ("http://10.0.0.6/", "http://10.0.0.5:9000/"):
        with pytest.raises(WebError, match="private network"):
            await fetch(web.redirect("http://10.0.0.5/out", target), typed=True)
    assert {it.host for it in web.requests} == {"10.0.0.5"}


async def test_a_proxy_is_given_a_name_only_where_a_certificate_vouches_for_it(web):
    web.proxy = "http://proxy.test:7890"
    web.names |= {"inside.test": ["10.0.0.5"], "far.test": []}
    for url in ("https://tea.test/", "http://tea.test/", "https://far.test/"):
        await fetch(web.serve(url, reply("Tea.")))
    for url in ("https://inside.test/", "http://far.test/"):
        with pytest.raises(WebError):
            await fetch(url)
    assert web.dialled == ["tea.test", PUBLIC, "far.test"]


async def test_the_stand_in_addresses_of_a_vpn_serve_for_https(web):
    web.names["tea.test"] = ["198.18.0.7", "fdfe:dcba:9876::7"]
    assert not (await fetch(web.serve("https://tea.test/", reply("Tea.")))).private
    with pytest.raises(WebError, match="VPN"):
        await fetch("http://tea.test/")
    assert web.dialled == ["198.18.0.7"]


async def test_the_certificate_is_checked_against_the_name_although_an_address_is_dialled(monkeypatch):
    class Handler(BaseHTTPRequestHandler):
        def do_GET(self):
            self.wfile.write(b"HTTP/1.0 200 OK\r\n\r\n" + self.headers["Host"].encode())

    async def resolve(host):
        return ["127.0.0.1"]

    authority, serving, trusting = trustme.CA(), ssl.SSLContext(ssl.PROTOCOL_TLS_SERVER), ssl.create_default_context()
    authority.issue_cert("tea.test").configure_cert(serving)
    authority.configure_trust(trusting)
    monkeypatch.setattr(network, "resolve", resolve)
    monkeypatch.setattr(network, "transport", lambda proxy: httpx2.AsyncHTTPTransport(verify=trusting))
    with HTTPServer(("127.0.0.1", 0), Handler) as server:
        server.socket, port = serving.wrap_socket(server.socket, server_side=True), server.server_port
        threading.Thread(target=server.serve_forever, args=(0.01,), daemon=True).start()
        assert (await fetch(f"https://tea.test:{port}/", typed=True)).data == f"tea.test:{port}".encode()
        with pytest.raises(WebError, match="certificate"):
            await fetch(f"https://other.test:{port}/", typed=True)
        server.shutdown()


@pytest.mark.parametrize(
    ("answer", "words"),
    [
        (reply(b"x" * 200_000), "larger than 0.1 MB"),
        (reply(b"x" * 200_000, content_length=None), "larger"),
        (reply(gzip.compress(b"x" * 20_000_000), content_encoding="gzip"), "larger"),
        (reply(b"not packed", content_encoding="gzip"), "broken"),
        (reply(status=302, location="/"), "without end"),
        (reply(status=302, location="http://[bad"), "not a web address"),
        (reply(status=599), "HTTP 599"),
    ],
    ids=range(7),
)
async def test_a_bad_download_is_named(web, answer, words):
    with pytest.raises(WebError, match=words):
        await fetch(web.serve("https://tea.test/", answer), most_bytes=100_000)


async def test_a_download_has_a_limit_of_time(web):
    with pytest.raises(WebError, match="in time"):
        await fetch(web.slow("https://tea.test/"), seconds=0.2)


async def test_keys_and_passwords_stay_with_their_host(web):
    url = web.redirect("https://tea.test/", web.serve("https://other.test/", reply("Hi.")))
    assert (await call(url, headers={"X-API-KEY": "key"})).status == 302 and not web.to("other.test")
    await fetch("https://me:secret@tea.test/", typed=True)
    assert "Authorization" in web.requests[-2].headers and "Authorization" not in web.requests[-1].headers
    assert (await fetch("https://me:secret@other.test/", typed=True)).url == "https://other.test/"


@pytest.mark.parametrize(
    ("text", "address"),
    [
        ("See https://Tea.test/a#b.", "https://tea.test:443/a"),
        ("(see https://tea.test/a_(b))", "https://tea.test/a_(b)"),
        ("[https://tea.test](https://tea.test/a)", "https://tea.test/a"),
        ("请看https://tea.test/a这个网页", "https://tea.test/a"),
        ("https://tea.test/茶，好", "https://tea.test/%E8%8C%B6"),
        ("What is on localhost:8080/docs?", "localhost:8080/docs"),
        ("Try tea.test, please", "https://tea.test/"),
    ],
)
def test_an_address_is_found_as_people_write_it(text, address):
    assert spelling(address) in written_in(text)


def test_a_figure_is_not_an_address_that_the_user_typed():
    assert not written_in("Sales rose 10.5% to 127.1 million, says me@tea.test.")


@given(
    st.lists(st.sampled_from([*"/:@.[]()%#?\\ 0a茶\n\ud800", "http://", "xn--", "::1", "0x7f", "99999"])).map("".join)
)
def test_any_text_is_parsed_or_refused(text):
    if address := spelling(text):
        assert parse(address).scheme in ("http", "https") and spelling(address) == address
    assert all(map(spelling, written_in(text))) and all(link in text for link in links_in(text))


@given(st.ip_addresses(v=4))
def test_every_spelling_of_an_address_is_judged_alike(address):
    number = int(address)
    spellings = [
        str(number),
        hex(number),
        ".".join(f"0{it:o}" for it in address.packed),
        f"::ffff:{address}",
        f"64:ff9b::{address}",
    ]
    assert {is_public(literal(it)) for it in spellings} == {is_public(IPv4Address(number))}
