"""Choosing the camera and the playing area, with a check of what it reads."""

from collections.abc import Callable
from dataclasses import replace
from pathlib import Path

from PySide6.QtCore import QRectF, Signal
from PySide6.QtGui import QResizeEvent
from PySide6.QtWidgets import QFileDialog, QLineEdit, QWidget

from companion.commands.laptop import ListCameras, UseCamera
from companion.feed import Preview, SourceSettings
from companion.state import State
from gui.link import Link
from gui.widgets.actions import Buttons
from gui.widgets.controls import Check, Form, Label, button, column, combo, named, row
from gui.widgets.drawings import Mounts
from gui.widgets.picture import WHOLE, AreaPicture
from scorekeeper import InputError
from vision.sources.addresses import is_address, without_secrets
from vision.sources.cameras import ask_permission
from vision.sources.framing import Framing

PHONE = "phone"
ROOM_FOR_MOUNTS = 400  # pixels of height


class CameraChooser(QWidget):
    phone_wanted = Signal()

    def __init__(self, link: Link) -> None:
        super().__init__()
        self._link, self._open, self.tried = link, False, False
        self.sources, self.preview, self._mounts = combo("Camera", ()), AreaPicture(), Mounts()
        self.mirrored, self.detail = Check("Mirrored"), Label(role="quiet")
        self.warning, self.ready = Label(role="warning"), Label(role="good")
        self.offers = Buttons(link.send, role="chip", wrap=False)
        self.sources.activated.connect(self._point)
        self.mirrored.clicked.connect(self._point)
        others = (
            button("Look again", self._look),
            button("Address…", self.ask_address),
            button("Video…", self._ask_video),
        )
        self._whole = button("Whole picture", lambda: self.preview.set_area(WHOLE))
        under = row((self.detail, 1), self.mirrored, self._whole)
        self.setLayout(
            column(
                row((self.sources, 1), *others),
                (self.preview, 1),
                under,
                self.warning,
                row((self.ready, 9), None, self.offers),
                self._mounts,
            )
        )
        link.changed.connect(self._show_state)
        link.seen.connect(self._see)

    def begin(self, last: SourceSettings | None, take_best: bool = False, look: bool = True) -> None:
        self._open = True
        framing = last.framing if last else Framing()
        self.mirrored.setChecked(framing.mirrored)
        x0, y0, x1, y1 = framing.area
        self.preview.set_area(QRectF(x0, y0, x1 - x0, y1 - y0) if max(framing.area) <= 1 else WHOLE)
        self.sources.clear()
        self.sources.addItem("No camera: keep score by hand", "")
        self.sources.addItem("A phone, paired by a QR code", PHONE)
        if look:
            self.use(last.source if last and isinstance(last.source, str) else "")
        self._look(take_best)

    def end(self) -> None:
        self._open = False
        self.preview.show_array(None)

    @property
    def chosen(self) -> SourceSettings | None:
        area, source = self.preview.area, self.sources.currentData()
        edges = tuple(round(edge, 3) for edge in (area.left(), area.top(), area.right(), area.bottom()))
        return SourceSettings(source, Framing(edges, self.mirrored.isChecked())) if source else None

    def _look(self, take_best: bool = False) -> None:
        def found(_: object) -> None:
            cameras = self._link.state.laptop.cameras
            for source, name in cameras.items():
                if self.sources.findData(source) < 0:
                    self.sources.addItem(name, source)
            if take_best and cameras and self._open and not self.sources.currentData():
                self.use(next(iter(cameras)))

        self._link.send(ListCameras(), found)

    def use(self, source: str) -> None:
        if self.sources.findData(source) < 0:
            self.sources.addItem(without_secrets(source) if is_address(source) else Path(source).name, source)
        self.sources.setCurrentIndex(self.sources.findData(source))
        self._point()

    def ask_address(self) -> Form:
        address = named(QLineEdit(placeholderText="192.168.1.5:8080"), "The stream's address")

        def accept() -> None:
            if not is_address(address.text()):
                raise InputError("type an address like 192.168.1.5:8080, or one that begins with http:// or rtsp://")
            self.use(address.text().strip())

        about = Label("Type the MJPEG or RTSP address that a network camera, or a phone's IP camera app, shows.")
        return Form(self, "Use a camera on the network", "Connect", accept, about, address)

    def _ask_video(self) -> None:
        if path := QFileDialog.getOpenFileName(self, "Follow a video")[0]:
            self.use(path)

    def _point(self) -> None:
        source, self.tried = self.sources.currentData(), True
        if source == PHONE:
            self.phone_wanted.emit()
        elif source:
            ask_permission()
        whole = SourceSettings(source, Framing(mirrored=self.mirrored.isChecked())) if source else None
        self._link.send(UseCamera(whole, checking=True))
        self._see(Preview())
        self._show_state(self._link.state)

    def _show_state(self, state: State) -> None:
        if not self._open:
            return
        camera = state.camera
        if camera and camera.name == PHONE and not self._link.busy:  # a phone may offer itself
            self.sources.setCurrentIndex(self.sources.findData(PHONE))
        self.warning.say(camera.warning if camera else "")
        self.ready.say(camera.ready if camera else "")
        self.offers.offer(camera.actions if camera else ())
        self.preview.blank = camera.blank if camera else "No camera. You will click the cards, or type the points."
        self.preview.update()
        for each in (self.mirrored, self._whole):
            each.setVisible(camera is not None)

    def _see(self, preview: Preview) -> None:
        if self._open and (preview.problem or not preview.ended):  # a video's last picture stays, to mark the area on
            self.preview.show_array(preview.picture)
            self.detail.say(preview.detail and f"{preview.detail}. Drag to mark the playing area.")

    def resizeEvent(self, event: QResizeEvent) -> None:
        self._mounts.setVisible(self.height() >= ROOM_FOR_MOUNTS)


class CameraDialog(Form):
    """In mid-game. Nothing is followed while a camera is being tried, and Cancel goes back to the one that was in use.

    A video is left running until another source is tried, and is never gone back to: it would begin again.
    """

    def __init__(self, owner: QWidget, link: Link, use: Callable[[SourceSettings | None], object]) -> None:
        self.chooser = chooser = CameraChooser(link)
        super().__init__(owner, "Camera and playing area", "Use this", lambda: None, (chooser, 1))
        self.resize(min(760, owner.width()), min(620, owner.height()))
        now = link.state.laptop.camera
        video = bool(
            now and (not isinstance(now.source, str) or (not is_address(now.source) and Path(now.source).is_file()))
        )
        back = replace(now, recorder=None) if now and not video else None
        if now and now.recorder and not video:
            self.problem.say("The recording ends here.")
        chooser.begin(back, look=not video)
        self.finished.connect(chooser.end)
        self.accepted.connect(lambda: use(chooser.chosen))
        self.rejected.connect(lambda: link.send(UseCamera(back) if chooser.tried else None))
