import subprocess
import sys
import threading
from importlib.metadata import version

from PySide6.QtCore import QTimer
from PySide6.QtWidgets import QApplication

from desktop import crashes
from desktop.dialogs.about import AboutDialog
from tests.waiting import until
from tests.window_fixtures import application, launch

SECRET = "sk-merger-terms"


def fail(kind=KeyError):
    try:
        raise FileNotFoundError(2, SECRET, f"/home/{SECRET}.pdf")
    except OSError as error:
        group = ExceptionGroup(SECRET, [kind(SECRET)])
        group.add_note(SECRET)
        raise group from error


async def test_the_about_box_has_the_version_and_the_notices(strict_qt):
    async with launch() as user:
        user.window.commands["about"].trigger()
        about = user.window.findChild(AboutDialog)
        assert about.isVisible()
        assert about.title.text() == f"Quire {version('quire')}"
        assert "Lesser General Public License" in about.notices.toPlainText()
        about.accept()


async def test_a_bug_anywhere_is_shown_once_and_logged_without_its_values(home, capsys):
    async def fail_in_a_task():
        fail(IndexError)

    app = application()
    app.crash_dialog = None  # the application outlives each test, and may refer to an earlier test's deleted dialog
    async with launch() as user:
        with crashes.caught(app.failed.emit):
            for _ in range(3):
                QTimer.singleShot(0, fail)
            threading.Thread(target=fail, args=(TypeError,)).start()
            user.session.spawn(fail_in_a_task())
            await until(lambda: app.crash_dialog and app.crash_dialog.report.toPlainText().count("Python") >= 3)
        user.click(app.crash_dialog.copy)
        app.crash_dialog.accept()

    for text in (QApplication.clipboard().text(), (home / "errors.log").read_text(), capsys.readouterr().err):
        assert [text.count(kind) for kind in ("KeyError", "TypeError", "IndexError", "(errno 2)")] == [1, 1, 1, 3]
        assert "in fail_in_a_task" in text
        assert SECRET not in text and __file__ not in text


def test_a_bug_at_start_up_is_shown_before_the_program_ends():
    script = """
from PySide6.QtCore import QTimer
from desktop import app

def read_and_close():
    dialog = app.Application.instance().crash_dialog
    print(dialog.isVisible(), dialog.report.toPlainText())
    dialog.accept()

def broken_engine():
    app.Application.instance().failed.connect(lambda _: QTimer.singleShot(100, read_and_close))
    1 / 0

app.Engine = broken_engine
app.run([], None)
"""
    done = subprocess.run([sys.executable, "-c", script], capture_output=True, text=True, timeout=60)
    assert done.returncode == 1
    assert done.stdout.startswith("True") and "ZeroDivisionError" in done.stdout


def test_settings_that_cannot_be_read_are_named_before_the_program_ends(home):
    script = """
from PySide6.QtCore import QTimer
from PySide6.QtWidgets import QApplication
from desktop import app, launch

def read_and_close():
    if box := QApplication.activeModalWidget():
        print(box.text())
        box.accept()

def make_application(make=app.make_application):
    application = make()
    QTimer(application, interval=50, timeout=read_and_close).start()
    return application

app.make_application = make_application
raise SystemExit(launch.main())
"""
    (home / "settings.json").mkdir(parents=True)
    done = subprocess.run([sys.executable, "-c", script], capture_output=True, text=True, timeout=60)
    assert done.returncode == 1 and "settings.json cannot be read" in done.stdout
