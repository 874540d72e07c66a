"""Choosing the camera and the playing area, with a check of what it reads."""

from collections.abc import Callable
from dataclasses import replace
from pathlib import Path

from PySide6.QtCore import QPointF, QRectF, Signal
from PySide6.QtGui import QResizeEvent
from PySide6.QtWidgets import QFileDialog, QLineEdit, QWidget

from companion.commands.laptop import ListCameras, UseCamera
from companion.feed import Preview, SourceSettings
from companion.recordings import is_recording
from companion.state import State
from gui.link import Link
from gui.widgets.actions import Buttons
from gui.widgets.controls import DropDown, Label, TickBox, button, named
from gui.widgets.drawings import Mounts
from gui.widgets.layouts import column, row
from gui.widgets.picture import WHOLE, AreaPicture
from gui.widgets.prompt import Prompt
from scorekeeper import InputError
from vision.sources.addresses import is_address, without_secrets
from vision.sources.cameras import ask_permission
from vision.sources.framing import Framing

PHONE = "phone"
NO_SOURCE = ""
ROOM_FOR_MOUNTS = 400  # pixels of height


def _area_of(framing: Framing) -> QRectF:
    """The playing area, in shares of the picture. One that was given in pixels is not kept."""
    if max(framing.area) > 1:
        return WHOLE
    left, top, right, bottom = framing.area
    return QRectF(QPointF(left, top), QPointF(right, bottom))


class CameraChooser(QWidget):
    phone_wanted = Signal()

    def __init__(self, link: Link) -> None:
        super().__init__()
        self._link = link
        self._open = False
        self.tried = False  # whether it has turned to any source
        self.sources = DropDown("Camera")
        self.sources.activated.connect(self._try_source)
        self.preview = AreaPicture()
        self.mirrored = TickBox("Mirrored")
        self.mirrored.clicked.connect(self._try_source)
        self._whole = button("Whole picture", lambda: self.preview.set_area(WHOLE))
        self.detail = Label(role="quiet")
        self.warning = Label(role="warning")
        self.ready = Label(role="good")
        self.offers = Buttons(link.send, layout=row())
        self._mounts = Mounts()
        above = row(
            (self.sources, 1),
            button("Look again", self._look_for_cameras),
            button("Address…", self.ask_address),
            button("Video…", self._ask_video),
        )
        under = row((self.detail, 1), self.mirrored, self._whole)
        verdict = row((self.ready, 9), None, self.offers)
        self.setLayout(column(above, (self.preview, 1), under, self.warning, verdict, self._mounts))
        link.changed.connect(self._show_state)
        link.seen.connect(self._see)

    def begin(self, last: SourceSettings | None, take_best: bool = False, try_last: bool = True) -> None:
        """Start from the `last` settings. With `take_best`, the best camera is tried if no source is chosen."""
        self._open = True
        framing = last.framing if last else Framing()
        self.mirrored.setChecked(framing.mirrored)
        self.preview.set_area(_area_of(framing))
        self.sources.clear()
        self.sources.addItem("No camera: keep score by hand", NO_SOURCE)
        self.sources.addItem("A phone, paired by a QR code", PHONE)
        if try_last:
            self.use(last.source if last and isinstance(last.source, str) else NO_SOURCE)
        self._look_for_cameras(take_best)

    def end(self) -> None:
        self._open = False
        self.preview.show_array(None)

    @property
    def chosen(self) -> SourceSettings | None:
        source = self.sources.currentData()
        if not source:
            return None
        area = self.preview.area
        edges = tuple(round(edge, 3) for edge in (area.left(), area.top(), area.right(), area.bottom()))
        return SourceSettings(source, Framing(edges, self.mirrored.isChecked()))

    def _look_for_cameras(self, take_best: bool = False) -> None:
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
        self._try_source()

    def ask_address(self) -> Prompt:
        address = named(QLineEdit(placeholderText="192.168.1.5:8080"), "The stream's address")

        def accept() -> None:
            if not is_address(address.text()):
                raise InputError("type an address like 192.168.1.5:8080, or one that begins with http:// or rtsp://")
            self.use(address.text().strip())

        about = Label("Type the MJPEG or RTSP address that a network camera, or a phone's IP camera app, shows.")
        return Prompt(self, "Use a camera on the network", "Connect", accept, about, address)

    def _ask_video(self) -> None:
        path, _ = QFileDialog.getOpenFileName(self, "Follow a video")
        if path:
            self.use(path)

    def _try_source(self) -> None:
        """Check the chosen source. All of its picture is shown, so that the area can be marked on it."""
        self.tried = True
        source = self.sources.currentData()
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
        self.mirrored.setVisible(camera is not None)
        self._whole.setVisible(camera is not None)

    def _see(self, preview: Preview) -> None:
        video_is_over = preview.ended and not preview.problem  # its last picture stays, to mark the area on
        if self._open and not video_is_over:
            self.preview.show_array(preview.picture)
            self.detail.say(f"{preview.detail}. Drag to mark the playing area." if preview.detail else "")

    def resizeEvent(self, event: QResizeEvent) -> None:
        self._mounts.setVisible(self.height() >= ROOM_FOR_MOUNTS)


class CameraDialog(Prompt):
    """Changes the camera in mid-game. Nothing is followed while one is being tried, and Cancel goes back to the old.

    A video is left running until another source is tried, and is never gone back to: it would begin again.
    """

    def __init__(self, owner: QWidget, link: Link, use: Callable[[SourceSettings | None], object]) -> None:
        chooser = CameraChooser(link)
        super().__init__(owner, "Camera and playing area", "Use this", lambda: None, (chooser, 1))
        self.chooser = chooser
        self._link = link
        self.resize(min(860, owner.width()), min(680, owner.height()))
        in_use = link.state.laptop.camera
        playing_video = is_recording(in_use)
        self._to_go_back_to = None
        if in_use and not playing_video:
            self._to_go_back_to = replace(in_use, recorder=None)
            if in_use.recorder:
                self.problem.say("The recording ends here.")
        chooser.begin(self._to_go_back_to, try_last=not playing_video)
        self.finished.connect(chooser.end)
        self.accepted.connect(lambda: use(chooser.chosen))
        self.rejected.connect(self._go_back)

    def _go_back(self) -> None:
        if self.chooser.tried:
            self._link.send(UseCamera(self._to_go_back_to))
