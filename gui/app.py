"""Starts the application."""

import gc
import signal
import sys
from collections.abc import Callable

from PySide6.QtCore import QTimer
from PySide6.QtWidgets import QApplication

from gui.help import catch_errors
from gui.widgets.cardface import icon
from gui.window import Window
from scorekeeper import TrickwatchError


def prepare() -> QApplication:
    app = QApplication.instance() or QApplication(["trickwatch"])
    assert isinstance(app, QApplication)
    app.setApplicationName("Trickwatch")
    app.setWindowIcon(icon())
    # Painting calls into Python many times a frame, and each call waits its turn behind the tracker.
    sys.setswitchinterval(0.0005)
    gc.freeze()  # a full collection over all that was imported would hold the window up
    return app


def run(then: Callable[[Window], object] | None = None, phones: str | None = None) -> int:
    app = prepare()
    window = Window()
    catch_errors(window)
    if phones is not None:
        try:
            window.phones.start(phones)
        except TrickwatchError:
            window.close()
            raise
    window.show()
    if then:
        then(window)
    for name in (signal.SIGINT, signal.SIGTERM):
        signal.signal(name, lambda *_: window.close())
    # Python handles a signal only when it next runs, which in an idle window would be never.
    pulse = QTimer(window)
    pulse.timeout.connect(lambda: None)
    pulse.start(300)
    return app.exec()
