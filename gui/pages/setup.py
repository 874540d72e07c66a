"""The page that sets up a game: the camera, the players and the rules."""

from functools import partial
from pathlib import Path

from PySide6.QtCore import QRectF, Signal
from PySide6.QtWidgets import QCheckBox, QFileDialog, QLineEdit, QWidget

from companion.feed import Preview, Scanner, SourceSettings
from gui.preferences import Setup
from gui.threads import FeedLink, Worker
from gui.widgets.controls import Form, Label, button, column, combo, named, panel, row, sentence
from gui.widgets.drawings import Mounts
from gui.widgets.picture import WHOLE, AreaPicture
from gui.widgets.rules_form import RulesChooser
from gui.widgets.seating import Seating
from scorekeeper import InputError, TrickwatchError
from scorekeeper.games import KINDS
from vision.sources.cameras import CameraName, is_address, list_cameras, without_secrets
from vision.sources.framing import Framing

NO_CAMERA = "No camera: keep score by hand"


class SetupPage(QWidget):
    started = Signal(object)  # a Setup
    cancelled = Signal()

    def __init__(self, feed_link: FeedLink, worker: Worker) -> None:
        super().__init__()
        self._feed_link, self._worker = feed_link, worker
        self.camera, self.preview = combo("Camera", ()), AreaPicture()
        self.mirrored, self.check, self.detail = QCheckBox("Mirrored"), Label(role="warning"), Label(role="quiet")
        self.ready = Label(role="good")
        self.kind = combo("Game", (kind.title for kind in KINDS.values()))
        self.seating, self.rules, self.problem = Seating(), RulesChooser(), Label(role="warning")
        self.start = button("Start", self._start, "main")
        self.start.setMinimumHeight(44)
        self.camera.activated.connect(self._point)
        self.mirrored.clicked.connect(self._point)
        self.kind.activated.connect(lambda: self.rules.set_rules(self._kind()))
        self.seating.line.returnPressed.connect(self._start)
        feed_link.seen.connect(self._see)
        camera = panel(
            Label("Camera", "heading"),
            row(
                (self.camera, 1),
                button("Look again", self._look_for_cameras),
                button("Phone…", self.ask_address),
                button("Video…", self._ask_video),
            ),
            (self.preview, 1),
            row((self.detail, 1), self.mirrored, button("Whole picture", lambda: self.preview.set_area(WHOLE))),
            self.check,
            self.ready,
            Mounts(),
        )
        table = column(
            (
                panel(
                    Label("Players", "heading"),
                    (self.seating, 1),
                    Label("Seat them as the camera's picture shows them.", "quiet"),
                ),
                1,
            ),
            panel(Label("Game", "heading"), self.kind, self.rules),
            self.problem,
            row(button("Back", self.cancelled.emit), (self.start, 1)),
        )
        self.setLayout(row((camera, 3), (table, 2), margin=14))

    def _kind(self) -> str:
        return list(KINDS)[self.kind.currentIndex()]

    def begin(self, last: Setup | None) -> None:
        setup = last or Setup()
        self.kind.setCurrentIndex(list(KINDS).index(setup.kind))
        self.rules.set_rules(setup.kind, KINDS[setup.kind].rules().with_options(setup.options))
        self.seating.set_players(setup.players)
        self.mirrored.setChecked(setup.mirrored)
        x0, y0, x1, y1 = setup.area
        self.preview.set_area(QRectF(x0, y0, x1 - x0, y1 - y0))
        self.problem.say("")
        self.camera.clear()
        self.camera.addItem(NO_CAMERA, "")
        self.use(setup.source)
        self._look_for_cameras(take_first=last is None)
        self.seating.line.setFocus()

    def _look_for_cameras(self, take_first: bool = False) -> None:
        def found(cameras: list[CameraName]) -> None:
            names = [camera.name for camera in cameras]
            sources = [c.name if names.count(c.name) == 1 else str(c.number) for c in cameras]
            for name, source in zip(names, sources, strict=True):
                if self.camera.findData(source) < 0:
                    self.camera.addItem(name if name == source else f"{name} ({source})", source)
            if take_first and sources and self.isVisible():
                self.use(sources[0])

        self._worker.run(list_cameras, found)

    def use(self, source: str) -> None:
        if self.camera.findData(source) < 0:
            self.camera.addItem(without_secrets(source) if is_address(source) else Path(source).name, source)
        self.camera.setCurrentIndex(self.camera.findData(source))
        self._point()

    def ask_address(self) -> Form:
        address = named(QLineEdit(), "The stream's address")

        def accept() -> None:
            if not is_address(address.text().strip()):
                raise InputError("the address begins with http:// or rtsp://")
            self.use(address.text().strip())

        about = Label(
            "Run an IP camera app on the phone, on the same network, and type the MJPEG or RTSP address that it shows."
        )
        return Form(self, "Use a phone as the camera", "Connect", accept, about, address)

    def _ask_video(self) -> None:
        if path := QFileDialog.getOpenFileName(self, "Follow a video")[0]:
            self.use(path)

    def _point(self) -> None:
        self._feed_link.rest()
        source = self.camera.currentData()
        self.preview.blank = (
            "Opening…" if source else "No camera. You will click the cards, or type each deal's points."
        )
        self._see(Preview())
        if source:
            self._feed_link.watch(
                SourceSettings(source, Framing(mirrored=self.mirrored.isChecked())), partial(Scanner, checking=True)
            )

    def _see(self, preview: Preview) -> None:
        if not self.isVisible() and preview.picture is not None:
            return
        if preview.problem or not preview.ended:
            self.preview.show_array(preview.picture)
        self.detail.say(preview.detail and f"{preview.detail}. Drag to mark the playing area.")
        if preview.problem:
            self.preview.blank = "No picture"
            self.check.say(sentence(preview.problem))
        elif preview.picture is None or preview.advice:
            self.check.say(" ".join(preview.advice))
        elif len(preview.sightings) < 3:
            self.check.say("Lay a few cards face up in the middle of the table, to check the camera.")
        else:
            self.check.say("")
        ready = len(preview.sightings) >= 3 and not self.check.text()
        self.ready.say(f"✓ The camera reads {len(preview.sightings)} cards clearly. You are ready to play." * ready)

    def _start(self) -> None:
        area = self.preview.area
        edges = [round(edge, 3) for edge in (area.left(), area.top(), area.right(), area.bottom())]
        setup = Setup(
            self._kind(),
            self.seating.players,
            self.rules.rules.options(),
            self.camera.currentData(),
            edges,
            self.mirrored.isChecked(),
        )
        try:
            setup.game()
        except TrickwatchError as error:
            self.problem.say(sentence(error))
        else:
            self.started.emit(setup)
