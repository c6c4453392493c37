"""Recognises credentials in the text that a reader has decoded."""

import re
import unicodedata
from collections.abc import Iterable, Iterator

from agent.documents.credentials.fields import (
    ACCOUNT_LABEL,
    ADDRESS,
    EXAMPLE_MARKER,
    LABEL_PREFIXES,
    SECRET_LABEL,
    Context,
    is_literal,
    is_secret,
)
from agent.documents.credentials.tables import find_column_secrets, is_account_list
from agent.documents.document import Document
from agent.documents.sql import TABLE_READERS

# A long manual may show a password or two. A document is credentials if it has one secret for this many characters.
_CHARACTERS_PER_SECRET = 1_000
_CHARACTERS_PER_SECRET_IN_DATA = 20_000
_DATA_READERS = ("data", "xml", *TABLE_READERS)
_DECISIVE_SECRET_COUNT = 10
# A Wi-Fi password, or a password in a sentence with no account, is weak evidence. It needs a higher density.
_CHARACTERS_PER_WEAK_SECRET = 80
_DECISIVE_WEAK_SECRET_COUNT = 3
_SECTION_OVERLAP = 300
_CONTEXT_LENGTH = 200

_KEY_MATERIAL = {
    "PRIVATE KEY": r"-BEGIN [A-Z\d ]*PRIVATE KEY[A-Z ]*-+(?:\s|\\[rn]|[\w-]+: [^\n\\]*+)*+[A-Za-z\d+/]{40}"
    r"|\A\s*-+ ?BEGIN [A-Z\d ]*PRIVATE KEY",
    "PuTTY-User": r"PuTTY-User-Key-File-\d: ",
    "AGE-SECRET": r"AGE-SECRET-KEY-1[A-Z\d]{58}",
    '"kty"': r'"d"\s*:\s*"[\w-]{40}',
    "HTTP Cookie File": r"\A# (?:Netscape )?HTTP Cookie File",
}
"""By a literal that the text must contain, a pattern of which one match is decisive."""
_TOKEN_PREFIXES = ("ghp_", "gho_", "github_pat_", "glpat-", "xox", "sk-", "sk_live_", "AKIA", "AIza", "hf_", "eyJ")
_LINK_TOKEN_PREFIXES = ("eyJ", "AIza", "AKIA")  # tracking, map and download links contain these
_TOKEN = re.compile(
    r"\b(?:(?:gh[po]_|github_pat_|glpat-|xox[abp]-|sk-|sk_live_|AIza|hf_)(?=[\w-]{0,60}\d)(?=[\w-]{0,60}[A-Za-z]\d)"
    r"[\w-]{20,}|AKIA[A-Z\d]{16}\b|eyJ[\w-]{10,}\.eyJ[\w-]+\.[\w-]{20,})",
    re.ASCII,
)
_BARE_TOKEN = re.compile(r"\s*(?=\S*[a-z])(?=\S*[A-Z])(?=\S*\d\S*\d)[A-Za-z\d+/_=-]{32,512}\s*")
_URL_PASSWORD = re.compile(r"://[^\s:/@]+:([^\s/@]{6,})@")
_PAIR = re.compile(
    rf"""(?:{SECRET_LABEL})(?:\ for\ [\w.]+|(?<=kh[ẩa]u)(?:\ \w+){{1,2}}(?=:))?
    (?: (?:</\w+>\s*<\w+|["']?)(?:\s[^<>]{{0,200}})?>(?:<!\[CDATA\[)?(?P<element>[^<>\n]+?)(?:]]>)?</
      | ["'*]*\ ?(?:(?P<assignment>=>?|:|\ is\ |\ là\ |[是为])|[|\t\ ])[*\ \t]*
        (?:(?P<quote>["'`])(?P<quoted>[^\n]{{0,200}}?)(?P=quote)
          | (?P<bare>[!#-&(-+\--:=?-{{}}~]+)(?P<continuation>\ +\w|[,;])?)
    )""",
    re.IGNORECASE | re.VERBOSE,
)
_LABEL = re.compile(SECRET_LABEL, re.IGNORECASE)
_FIELD_TYPE_KEY = re.compile(r'(?:designation|type|name|label)"?\s*[:=]\s*"$', re.IGNORECASE)
_NON_SECRET_PREFIX = re.compile(r"(?:page|next|csrf|continuation|boarding)[_ ]?$", re.IGNORECASE)
_LINK_QUERY = re.compile(r"""(?:https?://|www\.)[^\s"'<>|,?#]*+[?#][^\s"'<>|,]*+\Z""")
_INVITATION = re.compile(
    r"(?:meeting|webinar|conference) (?:id|number|pass)|(?:zoom|teams) (?:call|meeting)|/j/\d"
    r"|[会會][议議] ?(?:[号號密]|id)|cuộc họp",
    re.IGNORECASE,
)
_ACCOUNT_FIELD = re.compile(
    rf"""(?:{ACCOUNT_LABEL.pattern})(?:[ _]?(?:name|id|address)|名|(?<=kho[ảa]n)(?: \w+){{1,2}})?["'*]*"""
    r"(?: ?[:=<>|\t是为]| is | là | [!-~]+\s+\Z)",
    re.IGNORECASE,
)
_WIFI = re.compile(r"wi-?fi|wlan|network|无线", re.IGNORECASE)
_FIELD_VALUE = re.compile(r'\bvalue"?\s*[:=]\s*"([^"\n]+)"', re.IGNORECASE)


def holds_credentials(document: Document) -> bool:
    """This blocks. It works one section at a time, so that no long regex call holds the GIL."""
    texts = [section.text for section in document.sections if section.text]
    if not texts:
        return False
    if is_account_list(texts[0].splitlines()) or (len(texts) == 1 and _BARE_TOKEN.fullmatch(texts[0][:600])):
        return True
    is_data = document.reader in _DATA_READERS
    character_count = sum(map(len, texts))
    characters_per_secret = _CHARACTERS_PER_SECRET_IN_DATA if is_data else _CHARACTERS_PER_SECRET
    decisive_count = min(max(character_count // characters_per_secret, 1), _DECISIVE_SECRET_COUNT)
    min_weak_count = min(character_count / _CHARACTERS_PER_WEAK_SECRET, _DECISIVE_WEAK_SECRET_COUNT)
    secrets: set[str] = set()
    weak_secrets: set[str] = set()
    for section_text, next_text in zip(texts, [*texts[1:], ""], strict=True):
        text = section_text + "\n" * (not section_text.endswith("\n")) + next_text[:_SECTION_OVERLAP]
        if any(marker in text and re.search(pattern, text) for marker, pattern in _KEY_MATERIAL.items()):
            return True
        secrets.update(_find_tokens(text))
        text = unicodedata.normalize("NFKC", text)
        for start in _find_offsets(text.replace("İ", "I").lower(), LABEL_PREFIXES):  # İ would become two characters
            if label := _LABEL.match(text, start):
                column_secrets = set(find_column_secrets(text, start))
                if column_secrets and document.reader in TABLE_READERS:
                    return True
                secrets.update(column_secrets, _find_typed_field_secret(text, label))
                for value, is_strong in _find_pair_secret(text, start):
                    (secrets if is_strong or is_data else weak_secrets).add(value)
        if len(weak_secrets) >= min_weak_count:
            secrets |= weak_secrets
        if len(secrets) >= decisive_count:
            return True
    return False


def _find_offsets(text: str, literals: Iterable[str]) -> Iterator[int]:
    """Matching a pattern at these offsets is many times faster than searching with it."""
    for literal in literals:
        offset = -1
        while (offset := text.find(literal, offset + 1)) >= 0:
            yield offset


def _find_tokens(text: str) -> Iterator[str]:
    """Secrets that need no label: a provider's token, or the password in a URL."""
    for offset in _find_offsets(text, _TOKEN_PREFIXES):
        if not (token := _TOKEN.match(text, offset)) or not is_literal(token[0]):
            continue
        if not (token[0].startswith(_LINK_TOKEN_PREFIXES) and _is_link_parameter(text, offset)):
            yield token[0]
    yield from filter(is_literal, _URL_PASSWORD.findall(text))


def _is_link_parameter(text: str, offset: int) -> bool:
    return bool(_LINK_QUERY.search(text, max(offset - 5 * _CONTEXT_LENGTH, 0), offset))


def _find_pair_secret(text: str, label_start: int) -> Iterator[tuple[str, bool]]:
    """The value after a label, as in JSON, XML, a configuration file or a note, and whether it is strong evidence."""
    if not (pair := _PAIR.match(text, label_start)):
        return
    prefix = text[max(label_start - 40, 0) : label_start].rpartition("\n")[2]
    if EXAMPLE_MARKER.search(prefix) or _NON_SECRET_PREFIX.search(prefix):
        return
    bare, assignment = pair["bare"] or "", pair["assignment"] or ""
    value = (pair["element"] or pair["quoted"] or bare.rstrip(".):")).strip()
    may_be_identifier = bare.endswith((")", ":")) or (bare and assignment == "=" and prefix[:1].isspace())
    may_be_prose = pair["continuation"] or (bare and assignment.startswith(" ") and value.isalpha())
    is_whole_field = pair["element"] or (assignment and not may_be_prose and not may_be_identifier)
    has_account = _has_account(text, pair)
    if not is_secret(pair, value, Context.ACCOUNT if is_whole_field and has_account else Context.NONE):
        return
    if _is_link_parameter(text, label_start):
        return
    if not pair["token"] and _INVITATION.search(text, max(label_start - _CONTEXT_LENGTH, 0), pair.end()):
        return
    is_configuration = pair["element"] or assignment.startswith("=") or re.search(r"""(?a:[\w."']|^ +)$""", prefix)
    is_key = pair["token"] and pair["token"].lower() != "token"
    is_login = has_account or ACCOUNT_LABEL.search(prefix) or (is_whole_field and not prefix)
    is_wifi = _WIFI.search(text, max(label_start - 60, 0), pair.end())
    yield value, bool(is_configuration or is_key or (is_login and not is_wifi))


def _find_typed_field_secret(text: str, label: re.Match[str]) -> Iterator[str]:
    """A record such as {"name": "password", "value": "..."}, in either order."""
    before = text[max(label.start() - _CONTEXT_LENGTH, 0) : label.start()]
    if text.startswith('"', label.end()) and _FIELD_TYPE_KEY.search(before[-30:]):
        after = text[label.end() : label.end() + 5 * _CONTEXT_LENGTH]
        record = re.split(r"[{}<>]", before)[-1] + re.split(r"[{}<>]", after)[0]
        if (value := _FIELD_VALUE.search(record)) and is_secret(label, value[1], Context.ACCOUNT):
            yield value[1]


def _has_account(text: str, pair: re.Match[str]) -> bool:
    """Whether an account field is near `pair`, or an address is on its line or the previous line."""
    before = text[max(pair.start() - _CONTEXT_LENGTH, 0) : pair.start()]
    after = text[pair.end() : pair.end() + _CONTEXT_LENGTH]
    adjacent_lines = [*before.split("\n")[-2:], after.partition("\n")[0]]
    return any(map(_ACCOUNT_FIELD.search, (before, after))) or any(map(ADDRESS.search, adjacent_lines))
