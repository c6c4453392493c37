"""The real program on a desktop of its own: an X server, a window manager, a tray and an input method."""

import os
import shutil
import signal
import sqlite3
import subprocess
import sys
import time
from contextlib import closing, suppress

import pytest

import resources
from desktop import instance
from desktop.input_method import fcitx_variables
from tests.fakes.files import write_text

PROGRAMS = ("Xvfb", "xdotool", "openbox", "trayer", "fcitx5", "dbus-daemon")
FCITX_PROFILE = """[Groups/0]
Name=Default
Default Layout=us
DefaultIM=pinyin
[Groups/0/Items/0]
Name=keyboard-us
[Groups/0/Items/1]
Name=pinyin
[GroupOrder]
0=Default
"""


def wait(condition):
    deadline = time.monotonic() + 30
    while not (value := condition()):
        assert time.monotonic() < deadline, "It did not happen."
        time.sleep(0.05)
    return value


class Desktop:
    def __init__(self, folder, home):
        self.folder, self._home, self._started = folder, home, []
        self.environment = {name: os.environ[name] for name in ("PATH", "QUIRE_HOME", "PYTHON_KEYRING_BACKEND")}
        self.environment |= {"HOME": str(folder), "LANG": "C.UTF-8", "PYTHONPATH": str(resources.ROOT.parent)}
        self.environment["XDG_RUNTIME_DIR"] = str(folder)

    def boot(self):
        screen = self.start("Xvfb", "-displayfd", "1", "-screen", "0", "1440x900x24", "-nolisten", "tcp", "-noreset")
        self.environment["DISPLAY"] = f":{screen.stdout.readline().strip()}"
        bus = self.start("dbus-daemon", "--session", "--print-address", "--nofork")
        self.environment["DBUS_SESSION_BUS_ADDRESS"] = bus.stdout.readline().strip()
        # The first XTEST key event changes the server's keyboard map. Openbox then releases and renews its key grabs,
        # and misses a shortcut pressed in between, so that event is sent before Openbox starts.
        self.press("Shift_L")
        self.start("openbox", "--startup", "echo up").stdout.readline()

    def start(self, *command):
        process = subprocess.Popen(command, env=self.environment, cwd=self.folder, stdout=subprocess.PIPE, text=True)
        self._started.append(process)
        return process

    def quire(self, *arguments):
        return self.start(sys.executable, "-m", "desktop", *arguments)

    def run(self, *command):
        return subprocess.run(command, env=self.environment, capture_output=True, text=True, timeout=30).stdout.strip()

    def in_front(self, title):
        shown = self.run("xdotool", "search", "--onlyvisible", "--name", f"^{title}$").split()
        return self.run("xdotool", "getactivewindow") in shown

    def press(self, *keys):
        self.run("xdotool", "key", "--delay", "60", *keys)

    def titles(self):
        return self._query_history("SELECT title FROM chats")

    def read_drafts(self):
        return self._query_history("SELECT text FROM drafts")

    def _query_history(self, query):
        address = f"{(self._home / 'history.db').as_uri()}?mode=ro"
        with suppress(sqlite3.OperationalError), closing(sqlite3.connect(address, uri=True)) as history:
            return [value for (value,) in history.execute(query)]
        return []

    def holds(self, text):
        return any(file.read_bytes() == text.encode() for file in self._home.glob("files/[!.]*"))

    def close(self):
        for process in reversed(self._started):
            process.kill()
            process.wait()
            process.stdout.close()


@pytest.fixture
def desktop(tmp_path, home):
    if missing := [it for it in PROGRAMS if not shutil.which(it)]:
        pytest.skip(f"needs {', '.join(missing)}")
    with closing(Desktop(tmp_path, home)) as desktop:
        desktop.boot()
        yield desktop


def test_two_launches_at_once_and_one_after_a_crash(desktop, home):
    for name in ("a", "b", "丙"):
        write_text(desktop.folder / f"{name}.txt", f"File {name}.")
    both = desktop.quire("a.txt"), desktop.quire("b.txt")
    wait(lambda: desktop.holds("File a.") and desktop.holds("File b."))
    wait(lambda: {it.poll() for it in both} == {0, None})
    assert next(home.glob("launches*")).stat().st_mode & 0o777 == 0o700

    probe = "import sys; from desktop.launch import main; print(main(), 'PySide6' in sys.modules)"
    assert desktop.run(sys.executable, "-c", probe, "--quick") == "0 False"
    wait(lambda: desktop.in_front("Quick ask"))

    for process in both:
        process.kill()
        process.wait()
    again = desktop.quire("丙.txt")
    wait(lambda: desktop.holds("File 丙."))
    again.send_signal(signal.SIGTERM)
    assert again.wait(30) == 0


def test_with_no_tray_closing_the_last_window_quits(desktop, home):
    write_text(home / "settings.json", '{"stay_in_tray": true}')
    for arguments, title, keys in ((["--quick"], "Quick ask", "Escape"), ([], "Quire", "alt+F4")):
        quire = desktop.quire(*arguments)
        wait(lambda title=title: desktop.in_front(title))
        desktop.press(keys)
        assert quire.wait(30) == 0


def test_it_stays_in_the_tray_only_while_there_is_one(desktop, home):
    write_text(home / "settings.json", '{"stay_in_tray": true}')
    tray = desktop.start("trayer", "--edge", "bottom", "--align", "left", "--widthtype", "pixel", "--width", "40")
    wait(lambda: desktop.run("xdotool", "search", "--onlyvisible", "--class", "trayer"))
    quire = desktop.quire()
    wait(lambda: desktop.in_front("Quire"))
    assert desktop.quire().wait(30) == 0  # it is answered once Quire is all there

    def click_the_icon():
        desktop.run("xdotool", "mousemove", "12", "888", "click", "1", "sleep", "0.5")

    for bring_back in (click_the_icon, tray.kill):
        desktop.press("alt+F4")
        wait(lambda: not desktop.in_front("Quire"))
        wait(lambda bring_back=bring_back: bring_back() or desktop.in_front("Quire"))
    desktop.press("ctrl+q")
    assert quire.wait(30) == 0


def test_pinyin_through_fcitx(desktop):
    write_text(desktop.folder / ".config/fcitx5/profile", FCITX_PROFILE)
    write_text(desktop.folder / ".config/fcitx5/config", "[Behavior]\nActiveByDefault=True\n")
    write_text(desktop.folder / ".config/fcitx5/conf/pinyin.conf", "FirstRun=False\n")
    desktop.environment |= {"QT_IM_MODULE": "fcitx", "XMODIFIERS": "@im=fcitx"}
    desktop.start("fcitx5")
    names = "dbus-send", "--print-reply", "--dest=org.freedesktop.DBus", "/", "org.freedesktop.DBus.ListNames"
    wait(lambda: "org.freedesktop.portal.IBus" in desktop.run(*names))
    desktop.quire()
    wait(lambda: desktop.in_front("Quire") and desktop.run("fcitx5-remote", "-n") == "pinyin")
    desktop.press(*"nihao", "space", *"ok", "Return")  # this Enter only commits the letters
    # QuestionBox ignores an Enter in the same event loop iteration as a commit. The saved draft shows that it is over.
    wait(lambda: desktop.read_drafts() == ["你好ok"])
    assert not desktop.titles()
    desktop.press("Return")
    assert wait(desktop.titles) == ["你好ok"]


@pytest.mark.parametrize(
    ("environment", "modules"),
    [
        ({"XMODIFIERS": "@im=fcitx"}, "ibus"),
        ({"QT_IM_MODULE": "fcitx5", "WAYLAND_DISPLAY": "wayland-0"}, "wayland;ibus"),
        ({"QT_IM_MODULE": "ibus", "XMODIFIERS": "@im=fcitx"}, None),
        ({}, None),
    ],
)
def test_only_fcitx_is_rerouted(environment, modules):
    assert fcitx_variables(environment).get("QT_IM_MODULES") == modules


def test_only_paths_are_made_absolute(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    others = ["--quick", "https://example.com/a.pdf"]
    assert instance.absolute(["a.pdf", "", *others]) == [str(tmp_path / "a.pdf"), *others]


def test_a_window_that_hangs_is_reported(monkeypatch):
    monkeypatch.setattr(instance, "_PATIENCE_SECONDS", 0.05)
    first = instance.Instance()
    assert first.claim([])
    with pytest.raises(instance.QuireError, match="does not answer"):
        instance.Instance().claim(["/late.txt"])
    assert first.take() == []
