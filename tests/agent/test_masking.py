import html
import json
from base64 import b64encode
from urllib.parse import quote, quote_plus

import pytest
from hypothesis import given
from hypothesis import strategies as st

from agent.masking import login_in, scrubber

SPELLINGS = {
    "plain": str,
    "JSON": json.dumps,
    "JSON in JSON": lambda it: json.dumps(json.dumps(it, ensure_ascii=False).replace("/", "\\/"), ensure_ascii=False),
    "Python": repr,
    "HTML": html.escape,
    "address": quote,
    "form": quote_plus,
    "address in an address": lambda it: quote(quote(it, safe="")),
}


@given(st.text("+/=\\\"'<&% \né钥🔑a1", max_size=6), st.sampled_from(list(SPELLINGS.values())))
def test_a_secret_is_masked_however_it_is_spelt(middle, spell):
    scrub = scrubber([secret := f"open{middle}sesame"], 4)
    assert scrub(f"Bad key {spell(secret)}.").replace('"', "").replace("'", "").replace("\\", "") == "Bad key ••••."
    assert scrub(b64encode(secret.encode()).decode()) == "••••"


def test_other_text_is_left_alone():
    text = "open the sesame, \\ abc"
    assert scrubber(["open-sesame", "abc", "", "\\\\\\\\"], 4)(text) == text


@pytest.mark.parametrize(
    ("url", "secrets"),
    [
        ("http://ann:p%40ss@proxy:3128", ["p@ss", "ann:p@ss"]),
        ("ann:p@ss@proxy:3128", ["p@ss", "ann:p@ss"]),
        ("https://token@example.com", ["token", "token:"]),
        ("https://example.com:8080/@ann", []),
    ],
)
def test_the_secret_part_of_an_address(url, secrets):
    assert login_in(url) == secrets
