"""Reading a server's set-up, finding its secrets, naming its tools and reading its forms."""

import json
import re
from contextlib import suppress

import msgspec
import pytest
from hypothesis import given
from hypothesis import strategies as st

from agent.errors import QuireError
from agent.masking import scrubber
from agent.tools.mcp.config import McpError, ServerConfig, parse_servers, resolved
from agent.tools.mcp.forms import fields_of
from agent.tools.mcp.offers import aliases
from agent.tools.mcp.secrets import masked, secrets_of, swap_secrets
from tests.fakes.files import write_text

URL = "https://example.com/mcp"
LOCAL = ServerConfig("npx", ("-y", "tea"))


def json_with(*words):
    text = st.sampled_from(words) | st.text(max_size=8)
    leaves = st.none() | st.booleans() | st.integers() | text
    return st.recursive(leaves, lambda it: st.lists(it, max_size=3) | st.dictionaries(text, it, max_size=4))


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ('{"mcpServers": {"a": {"command": "npx", "args": ["-y", "tea"]}}, "theme": "dark"}', LOCAL),
        ('{"inputs": [], "servers": {/* mine */ "a": {"type": "stdio", "command": "npx -y tea",},}}', LOCAL),
        ('{"mcp": {"servers": {"a": {"command": "npx -y", "args": ["tea"], "env": null}}}}', LOCAL),
        ('"a": {"command": "npx -y tea"}, // from a README', LOCAL),
        ('{"name": "a", "command": "/My Programs/tea"}', ServerConfig("/My Programs/tea")),
        ('{"a": {"command": "x", "args": [80], "env": {"B": true}}}', ServerConfig("x", ("80",), {"B": "true"})),
        (f'{{"a": {{"type": "streamable-http", "url": "{URL}"}}}}', ServerConfig(url=URL, type="http")),
        (f'{{"a": {{"type": "streamableHttp", "serverUrl": "{URL}"}}}}', ServerConfig(url=URL, type="http")),
        (f'{{"a": {{"httpUrl": "{URL}", "timeout": 30000}}}}', ServerConfig(url=URL, timeout=30)),
        (
            f'{{"a": {{"url": "{URL}", "auth": {{"CLIENT_ID": "me", "scopes": ["r", "w"]}}}}}}',
            ServerConfig(url=URL, oauth={"clientid": "me", "scopes": "r w"}),
        ),
    ],
)
def test_dialects(text, expected):
    assert parse_servers(text) == {"a": expected}


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ('{\n"a": {"command" "x"}}', "not valid JSON: line 2"),
        ("[" * 5000, "not valid JSON"),
        (" " * 100_001, "longer than"),
        ("[]", "should look like"),
        ('{"a": {}}', '"command" or a "url"'),
        ('{"a": {"url": "file:///etc"}}', "address should be"),
        ('{"a": {"command": "x", "args": "-y"}}', "args"),
        ('{"a": {"command": "x", "type": "ws"}}', "stdio, http or sse"),
    ],
    ids=lambda it: it[:30],
)
def test_a_mistake_is_named(text, cause):
    with pytest.raises(McpError, match=cause):
        parse_servers(text)


@given(
    st.dictionaries(
        st.sampled_from(["command", "url", "args", "env", "headers", "oauth", "type", "timeout"]),
        json_with("npx", URL, "sse", "a 'b", "${env:A}"),
        max_size=3,
    )
)
def test_anything_is_refused_or_survives_saving(entry):
    with suppress(McpError):
        servers = parse_servers(json.dumps({"a": {"command": "x"} | entry}))
        assert parse_servers(msgspec.json.encode({"mcpServers": servers}).decode()) == servers


def test_variables_and_the_environment_file(tmp_path, monkeypatch):
    monkeypatch.setenv("TEA", "green")
    write_text(tmp_path / ".env", "A='from file'\nB=hidden")
    config = ServerConfig("x", ("${env:TEA}", "${TEA}", "${B}"), {"B": "own"}, "${workspaceFolder}/.env")
    filled = resolved(config, {"workspaceFolder": str(tmp_path)})
    assert (filled.args, filled.env) == (("green", "green", "${B}"), {"A": "from file", "B": "own"})
    with pytest.raises(McpError, match=r"value for \$\{input:key\}"):
        resolved(ServerConfig("x", ("${input:key}",)), {})


@pytest.mark.parametrize(
    "fields",
    [
        {"env": {"GITHUB_PERSONAL_ACCESS_TOKEN": "§"}},
        {"env": {"DATABASE_URL": "postgres://me:§@host/db"}},
        {"env": {"HEADERS": '{"Authorization": "Bearer §"}'}},
        {"headers": {"Authorization": "Bearer §"}},
        {"oauth": {"clientsecret": "§"}},
        {"url": f"{URL}?team=tea&api_key=§"},
        {"url": "https://me:§@example.com"},
        {"url": "https://${env:ME}:§@example.com"},
        {"url": "https://§@example.com"},
        {"url": "https://§:@example.com"},
        {"command": "API_KEY=§ npx server"},
        {"command": "/opt/server --api-key §"},
        {"args": ("--api-key", "§")},
        {"args": ("--token=§",)},
        {"args": ("-e", "DB_PASSWORD=§")},
        {"args": ("--env=DB=postgres://me:§@host",)},
        {"args": ("--header", "Authorization: Bearer §")},
        {"args": ("--config", '{"apiKey":"§","team":"tea"}')},
        {"args": ("mcp-remote", f"{URL}?token=§")},
    ],
    ids=str,
)
def test_a_secret_is_found_where_it_stands(fields):
    config = msgspec.convert(json.loads(json.dumps(fields).replace("\\u00a7", "open.sesame")), ServerConfig)
    assert "sesame" not in masked(config).description
    assert scrubber([it for _, it in secrets_of(config)], 4)("Bad: open.sesame") == "Bad: ••••"


def test_a_random_looking_word_is_a_secret_and_ordinary_ones_are_shown():
    assert masked(ServerConfig(url=f"{URL}/s/Zm9vYmFyMTIzNDU2Nzg5/sse")).url == f"{URL}/s/••••/sse"
    args = ("-y", "@scope/server-keyboard@2026.8.31", "--key-file", "id.pem", "/srv/0123456789abcdef01", "auth:latest")
    config = ServerConfig("npx", args, {"NODE_OPTIONS": "--require x.js", "AUTHOR": "Lan", "KEY": "${env:KEY}"})
    assert masked(config) == config


@given(
    st.lists(st.sampled_from([*"=&?:@/\" '", "key", "://", "--", "Bearer ", "a1" * 9, "é", "${env:A}"])).map("".join)
)
def test_taking_secrets_out_and_putting_them_back_changes_nothing(text):
    values = {}

    def swap(kind, name, value):
        values[variable := f"{kind}:{len(values)}"] = value
        return f"${{{variable}}}"

    config = ServerConfig("x", ("--key", text, text), {"A": text}, url=text)
    assert swap_secrets(config, swap).substitute(values.get) == config


def test_a_command_cannot_hide_a_part_of_itself():
    assert ServerConfig("x", ("a\n\u202eb",)).description == r"x 'a\n\u202eb'"
    config = masked(ServerConfig("sh", ("-c", "KEY=abc;echo hi"), {"NODE_OPTIONS": "--require x.js --key=abc"}))
    assert config.description == "sh -c 'KEY=••••;echo hi'\nNODE_OPTIONS=--require x.js --key=••••"


def test_names_stay_readable():
    names = [
        ("天气", "查询城市"),
        ("Thời tiết", "dự báo"),
        ("git", "log.show"),
        ("git", "log/show"),
        ("a", "long" * 30),
    ]
    chinese, vietnamese, *marked = aliases(names)
    assert (chinese, vietnamese) == ("TianQi-ChaXunChengShi", "Thoi_tiet-du_bao")
    assert [it[:-9] for it in marked] == ["git-log_show", "git-log_show", "a-" + ("long" * 30)[:53]]


@given(st.lists(st.tuples(st.text("a-市事", max_size=40), st.text("a-_.是市", max_size=70)), unique=True))
def test_any_names_become_unique_and_acceptable_in_any_order(names):
    made = aliases(names)
    assert len(set(made)) == len(names)
    assert all(re.fullmatch("[A-Za-z0-9_-]{1,64}", it) for it in made)
    assert aliases(names[::-1]) == made[::-1]


def test_a_form_checks_what_is_entered():
    seats = {"type": "integer", "minimum": 1, "title": "Seats"}
    tea = {"oneOf": [{"const": "g", "title": "Green"}]}
    seats, tea = fields_of({"properties": {"seats": seats, "tea": tea}, "required": ["seats"]})
    assert (seats.read("3"), tea.read(""), tea.choices) == (3, None, [("g", "Green")])
    for wrong in ("", "0", "1.5", "nan", "three"):
        with pytest.raises(QuireError, match="Seats"):
            seats.read(wrong)


@given(json_with("type", "number", "enum", "enumNames", "oneOf", "const", "items", "minimum"), st.text(max_size=3))
def test_any_form_can_be_shown(schema, typed):
    (field,) = fields_of({"properties": {"a": schema}})
    assert field.title
    with suppress(QuireError):
        json.dumps(field.read(typed), allow_nan=False)
