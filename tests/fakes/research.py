"""A valley of mills with a page for each, and a model that researches them but remembers nothing."""

import json
import re

from agent.tokens import count_tokens
from tests.fakes.server import call, refuse, say

QUESTION = "How many tonnes of tea did each mill in the valley dry?"
_NAMES = """Alder Birch Cedar Damson Elder Fennel Gorse Hazel Iris Juniper Kelp Larch Maple Nettle Olive Poplar Quince
Rowan Sorrel Thyme Umber Vetch Willow Yarrow Zinnia Acorn Bramble Clover Dill Fern"""
MILLS = {name: 1_000 + 137 * at for at, name in enumerate(_NAMES.split())}
_FINDING = re.compile(r"The (\w+) mill dried ([\d,]+) tonnes")


def address(name):
    return f"https://{name.lower()}.test/mill"


def fact(name):
    return f"The {name} mill dried {MILLS[name]:,} tonnes of tea."


def publish(web):
    for name in MILLS:
        chatter = [f"In week {n} the lane to {name} was muddy, and visitors admired the old wheel." for n in range(18)]
        web.page(address(name), f"{name} mill", *chatter[:9], fact(name), *chatter[9:])


def search(name):
    return "search", {"query": [name]}


def visit(*urls):
    return "visit", {"url": list(urls), "goal": "tonnes of tea dried"}


def prompt_of(request):
    return "\n".join(message["content"] or "" for message in request["messages"])


def report(request):
    """Of the findings that are in the prompt, each with the number that stands by it there."""
    prompt, found = prompt_of(request), {}
    for n, body in re.findall(r'<passage id="(\d+)"(.*?)</passage>', prompt, re.S):
        found |= {name: (tonnes, n) for name, tonnes in _FINDING.findall(body)}
    found |= {name: (tonnes, n) for name, tonnes, n in re.findall(_FINDING.pattern + r" of tea\. \[(\d+)\]", prompt)}
    lines = (f"- {name} dried {tonnes} tonnes [{n}]." for name, (tonnes, n) in found.items())
    return say("\n".join(["# Tea in the valley", "", *lines]), split=40)


def follow(server, *replies):
    """Like `script`, but requests for the summary of a page take no turn. A tuple is one call."""
    waiting = [call(it, split=200) if isinstance(it, tuple) else it for it in replies]

    def answer(request):
        if '"rational"' in prompt_of(request):
            evidence = [f"{it[0]} of tea." for it in _FINDING.finditer(prompt_of(request))]
            return say(json.dumps({"rational": "", "evidence": evidence, "summary": "It gives the weight."}), split=200)
        reply = waiting.pop(0) if len(waiting) > 1 else waiting[0]
        return reply(request) if callable(reply) else reply

    server.script(answer)


def narrow(server, window=8_192):
    """Returns a list that gets every request that the window cannot hold."""
    too_long = []

    def objection(request):
        if count_tokens(json.dumps([request["messages"], request.get("tools")], ensure_ascii=False)) > window:
            too_long.append(request)
            return refuse(400, f"This model's maximum context length is {window} tokens.")
        return None

    server.set_window(window)
    server.objection = objection
    return too_long
