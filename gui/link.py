"""The window's hold on the companion: its state and replies arrive here, on the window's thread."""

from collections.abc import Callable, Sequence
from concurrent.futures import Future
from typing import TypeVar

from PySide6.QtCore import QObject, Qt, Signal
from shiboken6 import isValid

from companion.actions import Reply
from companion.commands import Command
from companion.companion import Companion
from companion.feed import Preview
from gui.widgets.picture import Picture

T = TypeVar("T")


class Link(QObject):
    changed = Signal(object)  # the newest state, however many there were while the window was busy
    seen = Signal(object)  # the camera's newest preview
    asked = Signal(object)  # a form that a command needs filled in
    told = Signal(str)
    _moved = Signal()
    _replied = Signal(object, object)

    def __init__(self, parent: QObject) -> None:
        super().__init__(parent)
        self.companion = Companion()
        self.state, self.preview = self.companion.state, Preview()
        self._closed, self._unanswered = False, 0
        self._moved.connect(self._catch_up, Qt.ConnectionType.QueuedConnection)
        self._replied.connect(self._deliver, Qt.ConnectionType.QueuedConnection)
        self._subscriptions = [
            self.companion.subscribe(lambda _: self._moved.emit()),
            self.companion.subscribe_preview(lambda _: self._moved.emit()),
        ]

    @property
    def busy(self) -> bool:
        return bool(self._unanswered or self.state is not self.companion.state)

    def _catch_up(self) -> None:
        if self._closed:
            return
        if (state := self.companion.state) is not self.state:
            self.state = state
            self.changed.emit(state)
        if (preview := self.companion.preview) is not self.preview:
            self.preview = preview
            self.seen.emit(preview)

    def send(self, command: Command | None, then: Callable[[Reply], object] | None = None) -> None:
        """`then` takes the reply in place of `show`."""
        if command and not self._closed:
            self._await(self.companion.send(command), then or self.show)

    def _await(self, future: Future[T], then: Callable[[T], object]) -> None:
        self._unanswered += 1
        future.add_done_callback(lambda done: self._replied.emit(then, done))

    def _deliver(self, receiver: Callable[[T], object], done: Future[T]) -> None:
        self._unanswered -= 1
        if not self._closed:
            self._catch_up()
            receiver(done.result())

    def show(self, reply: Reply) -> None:
        if reply.form:
            self.asked.emit(reply.form)
        if reply.refusal or reply.said:
            self.told.emit(reply.refusal or reply.said)

    def illustrate(self, widget: Picture, picture: str | None, moving: bool = False) -> None:
        def fetched(jpeg: bytes | None, film: Sequence[bytes] = ()) -> None:
            if isValid(widget) and widget.wanted == picture:
                widget.show_jpeg(jpeg, film)
                if picture and jpeg and moving and not film:
                    self._await(self.companion.film(picture), lambda film: fetched(jpeg, film) if film else None)

        if picture != widget.wanted and not self._closed:
            widget.wanted = picture
            if picture:
                self._await(self.companion.picture(picture), fetched)
            else:
                fetched(None)

    def close(self) -> None:
        """What was sent is still done, so that no click is lost."""
        if not self._closed:
            self._closed = True
            for stop in self._subscriptions:
                stop()
            self.companion.close()
