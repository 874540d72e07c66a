"""Help when something is wrong: the check of this computer, the log, and word of an unexpected error."""

import threading
from collections.abc import Callable
from contextlib import suppress

from PySide6.QtCore import QObject, Qt, QUrl, Signal, qVersion
from PySide6.QtGui import QDesktopServices, QFontDatabase, QTextCursor
from PySide6.QtWidgets import QApplication, QDialog, QPlainTextEdit, QPushButton, QWidget

from companion import doctor, log
from gui.widgets.controls import Label, button
from gui.widgets.layouts import column, row


def _qt_works() -> str:
    return f"Qt {qVersion()} starts ({QApplication.platformName()})."


def draw_something() -> str:
    """Show that Qt can draw, and say so. It is for `trickwatch doctor`, which has no window."""
    _app = QApplication.instance() or QApplication(["trickwatch"])
    Label("Q♠").grab()
    return _qt_works()


class _Relay(QObject):
    """Carries values from any thread to the window's, for as long as its owner lives."""

    _told = Signal(object)

    def __init__(self, owner: QObject, receive: Callable[..., object]) -> None:
        super().__init__(owner)
        self._receive = receive
        self._told.connect(self._deliver, Qt.ConnectionType.QueuedConnection)

    def tell(self, value: object) -> None:
        with suppress(RuntimeError):  # the owner has been closed
            self._told.emit(value)

    def _deliver(self, value: object) -> None:
        self._receive(value)


class Notice(QDialog):
    """Text to read and to copy. It never holds up the game behind it."""

    def __init__(self, owner: QWidget, title: str, summary: str, text: str | None, *more: QPushButton) -> None:
        super().__init__(owner)
        self.setWindowTitle(title)
        self.setAttribute(Qt.WidgetAttribute.WA_DeleteOnClose)
        self.summary = Label(summary)
        self.text = QPlainTextEdit(text or "", readOnly=True)
        self.text.setAccessibleName(title)
        copy = button("Copy", lambda: QApplication.clipboard().setText(self.text.toPlainText()))
        close = button("Close", self.close, "main")
        buttons = row(copy, *more, None, close)
        self.setLayout(column(Label(title, "heading"), self.summary, self.text, buttons, margin=16))
        close.setDefault(True)
        if text is None:
            self.text.hide()
            copy.hide()
            self.resize(480, 0)
        else:
            self.resize(720, 480)
        self.show()


def check_computer(owner: QWidget) -> Notice:
    """Open a notice that lists each of the doctor's checks as it is made."""
    notice = Notice(owner, "Check this computer", "Checking…", log.about())
    about_qt = _qt_works()
    checks: list[doctor.Check] = []

    def show(check: doctor.Check | None) -> None:
        """None comes after the last check."""
        if check:
            checks.append(check)
            notice.text.appendPlainText(f"\n{check.name.capitalize()}: {check.verdict}. {check.detail}")
        elif doctor.passed(checks):
            notice.summary.say("This computer can do the job.")
        else:
            notice.summary.say("Something that is needed does not work.")

    def examine() -> None:
        for check in doctor.examine(lambda: about_qt):
            relay.tell(check)
        relay.tell(None)

    relay = _Relay(notice, show)
    threading.Thread(target=examine, name="doctor").start()
    return notice


def show_log(owner: QWidget) -> Notice:
    folder = button("Open its folder", lambda: QDesktopServices.openUrl(QUrl.fromLocalFile(log.path().parent)))
    notice = Notice(owner, "The log", f"It is kept in {log.path()}.", log.read() or "Nothing has gone wrong.", folder)
    notice.text.setFont(QFontDatabase.systemFont(QFontDatabase.SystemFont.FixedFont))
    notice.text.moveCursor(QTextCursor.MoveOperation.End)
    return notice


def catch_errors(owner: QWidget) -> None:
    """From now on an unexpected error, on any thread, is shown once. One notice serves for a run of them."""
    title = "Something went wrong"

    def show(sentence: str) -> None:
        if not any(each.isVisible() and each.windowTitle() == title for each in owner.findChildren(Notice)):
            said = f"{sentence} The game goes on; check that the score is as you expect."
            Notice(owner, title, said, None, button("Show the log", lambda: show_log(owner)))

    stop = log.listen(_Relay(owner, show).tell)
    owner.destroyed.connect(lambda: stop())
