"""Scripted servers that each recognise, refuse and ignore what the real kind does."""

import json

from tests.fakes.server import ScriptedServer, refuse

STANDARD = {"model", "messages", "stream", "stream_options", "tools", "temperature", "top_p", "presence_penalty"}
HOSTED = ("dashscope", "openrouter", "deepseek", "openai")


def _dashscope(request):
    if "thinking" in request["model"] and request.get("enable_thinking") is False:
        return refuse(400, "The value of the enable_thinking parameter is restricted to True.")
    if request.get("thinking_budget", 1) <= 0 or {"thinking_budget", "reasoning_effort"} <= set(request):
        return refuse(400, "InvalidParameter")
    return None


def _openrouter(request):
    return {"effort", "max_tokens"} <= set(request.get("reasoning", ())) and refuse(400, "Only one may be given.")


def _deepseek(request):
    bare = [it for it in request["messages"] if it["role"] == "assistant" and "reasoning_content" not in it]
    return bare and "tools" in request and refuse(400, "Missing reasoning in an assistant message.")


def _openai(request):
    unknown = set(request) - STANDARD - {"reasoning_effort"}
    unknown |= {key for it in request["messages"] for key in it} - {"role", "content", "tool_calls", "tool_call_id"}
    if unknown:
        return refuse(400, "Unrecognized request argument supplied.")
    if "tools" in request and request.get("reasoning_effort") != "none":
        return refuse(400, "Function tools with reasoning_effort are not supported for this model.")
    return None


def _vllm(request):
    return request.get("reasoning_effort") == "high" and refuse(400, "Unexpected reasoning effort")


def backend_server(kind, model, window=40_000):
    server = ScriptedServer(model)
    listed = {"id": model, "owned_by": {"llamacpp": "llamacpp", "vllm": "vllm", "sglang": "sglang"}.get(kind, "other")}
    server.routes = {"/v1/models": {"data": [listed]}}
    server.objection = {"dashscope": _dashscope, "openrouter": _openrouter, "deepseek": _deepseek}.get(kind)
    server.objection = server.objection or {"openai": _openai, "vllm": _vllm}.get(kind)
    if kind in ("vllm", "sglang"):
        listed["max_model_len"] = window
    elif kind == "openrouter":
        listed |= {"context_length": window, "supported_parameters": ["tools"]}
    elif kind == "dashscope":
        info = {"context_window": window * 2, "max_input_tokens": window, "reasoning_max_input_tokens": None}
        server.routes["/api/v1/models"] = {"output": {"models": [{"model": model, "model_info": info}]}}
    elif kind == "llamacpp":
        listed["meta"] = {"n_ctx_train": window * 4}
        settings = {"n_ctx": window}
        server.routes["/props"] = {
            "default_generation_settings": settings,
            "chat_template_caps": {"supports_tools": True},
        }
    elif kind == "lmstudio":
        known = {"key": model, "max_context_length": window * 4, "capabilities": {"trained_for_tool_use": True}}
        known["loaded_instances"] = [{"config": {"context_length": window}}]
        server.routes["/api/v1/models"] = {"models": [known]}
    elif kind == "ollama":
        server.routes["/"] = "Ollama is running"
        server.in_each_chunk = {"system_fingerprint": "fp_ollama"}
        server.routes["/api/ps"] = {"models": [{"name": f"{model}:latest", "context_length": window}]}
        shown = {"capabilities": ["completion", "tools", "thinking"], "model_info": {"q.context_length": window * 4}}
        server.routes["/api/show"] = shown
    return server


def recognise_loopback_as(kind, home):
    """Hosted services are known by their domain, which a user can add to."""
    home.mkdir(exist_ok=True)
    if kind in HOSTED:
        (home / "profiles.toml").write_text(f"[backends.{kind}]\ndomains = {json.dumps(['127.0.0.1'])}\n")
