"""Starts the application."""

import gc
import signal
import sys
from collections.abc import Callable
from functools import partial

from PySide6.QtCore import QTimer
from PySide6.QtWidgets import QApplication

from gui.help import catch_errors
from gui.widgets.cardface import icon
from gui.window import Window
from scorekeeper import TrickwatchError


def prepare() -> QApplication:
    """Make the application, or take the one that there is."""
    app = QApplication.instance() or QApplication(["trickwatch"])
    assert isinstance(app, QApplication)
    app.setApplicationName("Trickwatch")
    app.setWindowIcon(icon())
    # Painting calls into Python many times a frame, and each call waits its turn behind the tracker.
    sys.setswitchinterval(0.0005)
    gc.freeze()  # a full collection over all that was imported would hold the window up
    return app


def _stop(window: Window) -> None:
    """End the program, whatever dialog is open, and say where any unsaved game has gone."""
    try:
        for sentence in window.closing.shut_down():
            if sys.stderr:
                print(sentence, file=sys.stderr, flush=True)
    finally:
        QApplication.exit(0)


def run(then: Callable[[Window], object] | None = None, phones: str | None = None) -> int:
    """Show the window until it is closed. `then` is called with it, and `phones` is an address to serve them on."""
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
        # By way of the event loop, since a signal may come in the middle of any of the window's own work.
        signal.signal(name, lambda *_: QTimer.singleShot(0, partial(_stop, window)))
    # Python handles a signal only when it next runs, which in an idle window would be never.
    pulse = QTimer(window)
    pulse.timeout.connect(lambda: None)
    pulse.start(300)
    return app.exec()
