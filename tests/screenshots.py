"""Pictures of the real window, with scripted answers.

python -m tests.screenshots           retakes the manual's
python -m tests.screenshots FOLDER    renders every view and dialog, in each theme and language, at two sizes
"""

import asyncio
import os
from argparse import ArgumentParser
from contextlib import asynccontextmanager, closing
from itertools import product
from pathlib import Path

import resources
from agent import Engine
from tests import views
from tests.benchmarks.measuring import ROOT, fresh_home, in_window
from tests.fakes.server import ScriptedServer, say
from tests.window_fixtures import launch

SIZES = {"small": (900, 600), "large": (1920, 1200)}
LOOKS = {
    "light": {"theme": "light"},
    "dark": {"theme": "dark"},
    "large-text": {"theme": "light", "text_size": 150},
    "chinese": {"theme": "light", "language": "zh_CN"},
    "vietnamese": {"theme": "dark", "language": "vi"},
}
"""The settings that each round starts with."""


@asynccontextmanager
async def new_user(**settings):
    with fresh_home() as home, closing(ScriptedServer()) as server:
        async with Engine() as engine:
            await engine.change_settings(**settings)
        async with launch(server) as user:
            yield user, server, home


async def take_all(folder, looks, sizes):
    folder.mkdir(parents=True, exist_ok=True)
    for look, size in product(looks, sizes):
        async with new_user(**LOOKS[look]) as (user, server, home):
            user.window.resize(*SIZES[size])
            async for name, window in views.tour(user, server, home):
                window.grab().save(str(folder / f"{name}.{look}.{size}.png"))


async def take_for_the_manual():
    async def save(name):
        await asyncio.sleep(0.2)
        user.window.grab().save(str(ROOT / "docs" / "images" / name))

    async with new_user(theme="light", thinking=True) as (user, server, _):
        user.window.resize(1280, 820)
        server.script(say(views.ANSWER, thought=views.THOUGHT, pause=0.02))
        await user.attach(resources.SAMPLE)
        await user.ask(views.QUESTION)
        await views.open_citation(user)
        user.window.chat.composer.setFocus()
        await save("window.png")
        user.window.commands["theme_dark"].trigger()
        await views.open_trace(user)
        await save("trace.png")
        user.window.commands["theme_light"].trigger()
        user.window.commands["show_source"].trigger()
        user.window.commands["palette"].trigger()
        await save("palette.png")

    async with new_user(theme="light", language="zh_CN") as (user, server, _):
        user.window.resize(1280, 820)
        server.script(say("新建的太阳能烘干房耗资 **157.7 万美元**，使烘干燃料的用量减少了 62% [2]。"))
        await user.attach(resources.SAMPLE)
        await user.ask("Solar drying house 花了多少钱？")
        await views.open_citation(user)
        user.window.chat.composer.setFocus()
        await save("chinese.png")


if __name__ == "__main__":
    parser = ArgumentParser(prog="python -m tests.screenshots")
    parser.add_argument("folder", nargs="?", type=Path)
    parser.add_argument("--look", action="append", choices=LOOKS, help="only this one; repeatable")
    parser.add_argument("--size", action="append", choices=SIZES, help="only this one; repeatable")
    options = parser.parse_args()
    os.environ["PYTHON_KEYRING_BACKEND"] = "keyring.backends.fail.Keyring"  # not the keyring of whoever runs this
    os.environ["DOCKER_HOST"] = os.environ["CONTAINER_HOST"] = f"unix://{os.devnull}"  # nor their containers
    os.environ.setdefault("QT_QPA_PLATFORM", "offscreen")
    if options.folder:
        in_window(take_all(options.folder, options.look or LOOKS, options.size or SIZES))
    else:
        in_window(take_for_the_manual())
