"""Pairing: the code to scan, who is connected, and what phones may do."""

import sys
import time
from typing import TYPE_CHECKING
from urllib.parse import urlsplit

from PySide6.QtCore import QRectF, Qt, QTimer
from PySide6.QtGui import QColor, QPainter, QShowEvent
from PySide6.QtWidgets import QDialog, QWidget

from companion.actions import sentence
from companion.companion import Companion
from gui.widgets.controls import DropDown, Label, TickBox, button
from gui.widgets.layouts import column, row
from gui.widgets.painting import Canvas
from phones.camera import SOURCE, PhoneCamera
from phones.listen import HINT, HINT_AFTER, Listen
from scorekeeper import TrickwatchError

if TYPE_CHECKING:
    from phones.server import Server

AS_SCREEN = "Scan the code with a phone's camera. Nothing is installed, and nothing leaves your network."
AS_CAMERA = "Scan the code with the phone that is to watch the table, tap “Join the table” there, and choose Camera."


class QrCode(Canvas):
    """Black on white in either theme, which is what scanners read best."""

    def __init__(self, side: int = 264) -> None:
        super().__init__("The code to scan")
        self.setFixedSize(side, side)
        self._rows: list[list[int]] = []

    def hold(self, text: str) -> None:
        import segno

        self._rows = [list(each) for each in segno.make_qr(text, error="m").matrix_iter(border=4)]
        self.update()

    def draw(self, painter: QPainter, area: QRectF) -> None:
        painter.setRenderHint(QPainter.RenderHint.Antialiasing, False)
        painter.fillRect(area, QColor("white"))
        step = self.width() // max(len(self._rows), 1)
        edge = (self.width() - step * len(self._rows)) // 2
        for y, dots in enumerate(self._rows):
            for x, dark in enumerate(dots):
                if dark:
                    painter.fillRect(edge + x * step, edge + y * step, step, step, QColor("black"))


class Invitation(QWidget):
    """The code for a phone that is to be the camera. Phones are served from when it is first shown."""

    def __init__(self, phones: "Phones") -> None:
        super().__init__()
        self._phones = phones
        self.code = QrCode(212)
        self.words = Label()
        trouble = button("It will not connect…", lambda: phones.show_pairing(camera=True))
        self.setLayout(row(self.code, (column(None, self.words, trouble, None), 1)))
        self.hide()

    def showEvent(self, event: QShowEvent) -> None:
        try:
            addresses = self._phones.serve().addresses
        except TrickwatchError as error:
            addresses = []
            self.words.say(sentence(error))
        else:
            self.words.say(AS_CAMERA)
        self.code.setVisible(bool(addresses))
        if addresses:
            self.code.hold(addresses[0])


class PairingDialog(QDialog):
    def __init__(self, owner: QWidget, phones: "Phones") -> None:
        super().__init__(owner)
        self.setWindowTitle("Use phones")
        self.setMinimumWidth(720)
        self._phones = phones
        self._waiting_since = 0.0  # for a phone to connect
        self._addresses: list[str] = []  # that are shown
        self.about = Label()
        self.address = Label(role="small")
        self.who = Label(role="large")
        self.hint = Label(role="warning")
        self.problem = Label(role="warning")
        self.code = QrCode()
        self.address.setTextInteractionFlags(Qt.TextInteractionFlag.TextSelectableByMouse)
        self.network = DropDown("This computer's address", [])
        self.network.activated.connect(self._show_code)
        self.view_only = TickBox("Phones can only watch")
        self.view_only.toggled.connect(self._set_view_only)
        self.forget = button("Forget phones", self._forget)
        self.off = button("Turn off", self._turn_off)
        self.again = button("Try again", self._begin)
        words = column(self.about, self.address, self.network, self.who, self.hint, self.problem, None, self.view_only)
        buttons = row(self.forget, self.off, self.again, None, button("Done", self.accept, "main"))
        self.setLayout(
            column(Label("Use phones", "heading"), row(column(self.code, None), (words, 1)), buttons, margin=16)
        )
        self._timer = QTimer(self, interval=500)
        self._timer.timeout.connect(self.refresh)
        self.finished.connect(self._timer.stop)

    def present(self, camera: bool) -> None:
        self.about.say(AS_CAMERA if camera else AS_SCREEN)
        self._begin()
        self._timer.start()
        self.show()
        self.raise_()

    def _begin(self) -> None:
        self._waiting_since = time.monotonic()
        self.problem.say("")
        try:
            self._phones.serve()
        except TrickwatchError as error:
            self.problem.say(sentence(error))
        server = self._phones.server
        for part in (self.code, self.about, self.address, self.who, self.view_only, self.forget, self.off):
            part.setVisible(server is not None)
        self.again.setVisible(server is None)
        self.view_only.setChecked(bool(server and server.view_only))
        self._list_addresses()
        self.refresh()

    def _list_addresses(self) -> None:
        server = self._phones.server
        self._addresses = server.addresses if server else []
        self.network.clear()
        self.network.addItems([urlsplit(address).netloc for address in self._addresses])
        self.network.setVisible(len(self._addresses) > 1)
        self._show_code()

    def _show_code(self) -> None:
        if self._addresses:
            self.address.say(self._addresses[self.network.currentIndex()])
            self.code.hold(self.address.text())

    def refresh(self) -> None:
        server = self._phones.server
        if server is None:
            self.hint.say("")
            return
        if server.addresses != self._addresses:
            self._list_addresses()
        if names := server.connected:
            self._waiting_since = time.monotonic()
            self.who.say("Connected: " + ", ".join(names))
        else:
            self.who.say("Waiting for a phone…")
        if server.problem:
            self.hint.say(sentence(server.problem))
        elif time.monotonic() - self._waiting_since > HINT_AFTER:
            self.hint.say(HINT)
        else:
            self.hint.say("")

    def _set_view_only(self, view_only: bool) -> None:
        server = self._phones.server
        if server is None or server.view_only == view_only:
            return
        try:
            server.view_only = view_only
        except TrickwatchError as error:
            self.problem.say(sentence(error))

    def _forget(self) -> None:
        assert self._phones.server
        try:
            self._phones.server.forget()
        except TrickwatchError as error:
            self.problem.say(sentence(error))
        chosen = self.network.currentIndex()
        self._list_addresses()
        self.network.setCurrentIndex(min(chosen, len(self._addresses) - 1))
        self._show_code()

    def _turn_off(self) -> None:
        self._phones.close()
        self.accept()


class Phones:
    """The window's hold on the phones' server. Nothing listens until `serve`."""

    def __init__(self, parent: QWidget, companion: Companion) -> None:
        self._parent = parent
        self._companion = companion
        self._camera = PhoneCamera()
        self._address = ""
        self.server: Server | None = None
        self.pairing: PairingDialog | None = None
        companion.sources[SOURCE] = self._camera.open

    @property
    def connected(self) -> bool:
        """Whether any phone is."""
        return bool(self.server and self.server.connected)

    def serve(self) -> "Server":
        from phones.server import Server  # here, since most evenings never need aiohttp

        self.server = self.server or Server(self._companion, Listen.parse(self._address), self._camera)
        return self.server

    def start(self, address: str) -> None:
        """For `--phones`."""
        self._address = address
        invitation = self.serve().invitation
        if sys.stderr:
            print(invitation, file=sys.stderr, flush=True)

    def show_pairing(self, camera: bool = False) -> None:
        self.pairing = self.pairing or PairingDialog(self._parent, self)
        self.pairing.present(camera)

    def close(self) -> None:
        if self.server:
            self.server.close()
        self.server = None
