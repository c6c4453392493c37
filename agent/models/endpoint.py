"""Where a model is served."""

import ipaddress
import re
from urllib.parse import urlsplit

from agent.errors import ModelSetupError
from agent.messages import Value

BUILT_IN = "built-in"
"""Stands in the settings for the address of the server that Quire runs itself."""


class Endpoint(Value, frozen=True):
    url: str

    @staticmethod
    def parse(address: str) -> "Endpoint":
        """Accept an address as people paste it: with no scheme, no `/v1`, or the whole route."""
        address = address.strip()
        try:
            parts = urlsplit(address if "://" in address else f"//{address}")
            host, _ = parts.hostname, parts.port
        except ValueError:
            host = None
        if not host or parts.scheme not in ("", "http", "https") or re.search(r"\s", address):
            raise ModelSetupError("That is not a server address. It should look like http://localhost:8080/v1.")
        if "@" in parts.netloc or parts.query:
            raise ModelSetupError("The address holds a password or a query. Remove it, and give the key apart.")
        scheme = parts.scheme or ("http" if _is_loopback(host) or parts.port not in (None, 443) else "https")
        path = parts.path.rstrip("/").removesuffix("/chat/completions") or "/v1"
        return Endpoint(f"{scheme}://{parts.netloc.lower()}{path}")

    @property
    def host(self) -> str:
        return urlsplit(self.url).hostname or ""

    @property
    def authority(self) -> str:
        return urlsplit(self.url).netloc

    @property
    def root(self) -> str:
        """Where a server's own routes start, beside the OpenAI-compatible ones."""
        return self.url.removesuffix("/v1").removesuffix("/compatible-mode")

    @property
    def is_local(self) -> bool:
        return _is_loopback(self.host)

    def runs_here(self, model: str) -> bool:
        """Judged by the address and the name alone. `ChatModel.remote_host` adds what the server reports."""
        return self.is_local and not model.endswith((":cloud", "-cloud"))

    @property
    def key_variable(self) -> str:
        """The environment variable that can hold this endpoint's key, and no other's."""
        preset = next((preset for preset in PRESETS if preset.url == self.url), None)
        if preset and preset.key_variable:
            return preset.key_variable
        return "QUIRE_API_KEY_" + re.sub(r"\W", "_", self.authority).upper()


class Preset(Value, frozen=True):
    name: str
    url: str
    key_variable: str = ""


PRESETS = (
    Preset("Ollama", "http://localhost:11434/v1"),
    Preset("LM Studio", "http://localhost:1234/v1"),
    Preset("llama.cpp", "http://localhost:8080/v1"),
    Preset("vLLM", "http://localhost:8000/v1"),
    Preset(
        "Alibaba Model Studio (international)",
        "https://dashscope-intl.aliyuncs.com/compatible-mode/v1",
        "DASHSCOPE_API_KEY",
    ),
    Preset(
        "Alibaba Model Studio (China)",
        "https://dashscope.aliyuncs.com/compatible-mode/v1",
        "DASHSCOPE_API_KEY",
    ),
    Preset("OpenRouter", "https://openrouter.ai/api/v1", "OPENROUTER_API_KEY"),
    Preset("DeepSeek", "https://api.deepseek.com/v1", "DEEPSEEK_API_KEY"),
    Preset("OpenAI", "https://api.openai.com/v1", "OPENAI_API_KEY"),
)


def is_model_file(name: str) -> bool:
    return name.lower().endswith(".gguf")


def _is_loopback(host: str) -> bool:
    try:
        address = ipaddress.ip_address(host)
    except ValueError:
        return host == "localhost"
    return address.is_loopback or address.is_unspecified
