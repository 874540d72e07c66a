"""Choosing the camera and the playing area, with a check of what it reads."""

from PySide6.QtCore import QPointF, QRectF
from PySide6.QtWidgets import QFileDialog, QLineEdit, QWidget

from companion.commands.setup import SetSource
from companion.design import SIZES
from companion.feed import Preview, SourceSettings
from companion.setup_state import CameraCheck, SetupCamera
from gui.link import Link
from gui.phones import Invitation, Phones
from gui.widgets.actions import Buttons
from gui.widgets.controls import Label, TickBox, button, named
from gui.widgets.drawings import Mounts
from gui.widgets.flow import Flow
from gui.widgets.layouts import boxed, column, row, show_only
from gui.widgets.picture import WHOLE, AreaPicture
from gui.widgets.prompt import Prompt
from scorekeeper import InputError
from vision.sources.addresses import is_address
from vision.sources.framing import Framing

_CHECK_SIGNS = {True: "✓", False: "✗", None: "○"}


def _check_in_words(check: CameraCheck) -> str:
    return f"{_CHECK_SIGNS[check.passed]} {check.label}".replace(" ", "\N{NO-BREAK SPACE}")


class CameraPanel(QWidget):
    def __init__(self, link: Link, phones: Phones) -> None:
        super().__init__()
        self._link = link
        self._camera: SetupCamera | None = None
        self.choices = Buttons(link.send, layout=Flow(SIZES.gap_small, fill=True))
        self.next_step = Label(role="strong")
        self.preview = AreaPicture()
        self.preview.marked.connect(self._send_framing)
        self.invitation = Invitation(phones)
        self._mounts = Mounts()
        self.checks = Label(role="quiet", optional=True)
        self.mirrored = TickBox("Mirrored")
        self.mirrored.clicked.connect(self._send_framing)
        hint = Label("Drag on the picture to mark the playing area.", "small")
        self._framing = boxed(row((hint, 1), self.mirrored, button("Whole picture", self._take_whole_picture, "key")))
        self.offers = Buttons(link.send, role="key", layout=row(gap=SIZES.gap_small))
        address = button("Address…", self.ask_address, "key")
        others = row((self.offers, 2), (address, 1), (button("Video…", self._ask_video, "key"), 1), gap=SIZES.gap_small)
        middle = column((self.invitation, 1), (self.preview, 1), (self._mounts, 1))
        self.setLayout(column(self.choices, self.next_step, (middle, 1), self.checks, self._framing, others))
        link.seen.connect(self._see)

    def show_camera(self, camera: SetupCamera | None) -> None:
        """None is for when the set-up is over."""
        before = self._camera
        if camera == before:
            return
        self._camera = camera
        if camera is None:
            self.preview.show_array(None)
            return
        if before is None or camera.choices != before.choices:
            self.preview.show_array(None)
        self.choices.offer(camera.choices)
        self.next_step.say(camera.next_step, "ready" if camera.ready else "strong")
        self.checks.say("   ".join(_check_in_words(check) for check in camera.checks))
        self.offers.offer(camera.actions)
        self.mirrored.setChecked(camera.mirrored)
        # A camera that is still following a game gives only its playing area, so no area can be marked on it.
        self.preview.setEnabled(bool(camera.checks))
        if before is None or (camera.area, bool(camera.checks)) != (before.area, bool(before.checks)):
            left, top, right, bottom = camera.area
            self.preview.set_area(QRectF(QPointF(left, top), QPointF(right, bottom)) if camera.checks else WHOLE)
        self._show_middle(camera)

    def _show_middle(self, camera: SetupCamera) -> None:
        has_picture = camera.kind != "none" and not self.preview.image.isNull()
        awaits_phone = camera.kind == "phone" and not has_picture
        show_only(
            {
                self.invitation: awaits_phone,
                self.preview: has_picture,
                self._framing: has_picture and camera.checks,
                self._mounts: not has_picture and not awaits_phone,
            }
        )

    def _see(self, preview: Preview) -> None:
        video_is_over = preview.ended and not preview.problem  # its last picture stays, to mark the area on
        if self._camera and not video_is_over:
            self.preview.show_array(preview.picture)
            self.preview.setToolTip(preview.detail)
            self._show_middle(self._camera)

    def use(self, source: str) -> None:
        """Try an address or a video."""
        self._link.send(SetSource(SourceSettings(source)))

    def _take_whole_picture(self) -> None:
        self.preview.set_area(WHOLE)
        self._send_framing()

    def _send_framing(self) -> None:
        if in_use := self._link.state.laptop.camera:
            area = self.preview.area
            edges = tuple(round(edge, 3) for edge in (area.left(), area.top(), area.right(), area.bottom()))
            self._link.send(SetSource(SourceSettings(in_use.source, Framing(edges, self.mirrored.isChecked()))))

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
