"""The window's hold on the companion: its state and replies arrive here, on the window's thread."""

from collections.abc import Callable, Sequence
from concurrent.futures import Future
from functools import partial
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
    told = Signal(str)  # a sentence to show for a moment
    _moved = Signal()
    _replied = Signal(object, object)

    def __init__(self, parent: QObject) -> None:
        super().__init__(parent)
        self.companion = Companion()
        self.state = self.companion.state
        self.preview = Preview()
        self._closed = False
        self._unanswered = 0
        self._moved.connect(self._catch_up, Qt.ConnectionType.QueuedConnection)
        self._replied.connect(self._deliver, Qt.ConnectionType.QueuedConnection)
        self._subscriptions = [
            self.companion.subscribe(lambda _: self._moved.emit()),
            self.companion.subscribe_preview(lambda _: self._moved.emit()),
        ]

    @property
    def busy(self) -> bool:
        """Whether a reply or a newer state is still on its way to the window."""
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
        """Send a command, if there is one. Its reply is shown, unless `then` is there to take it."""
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
        """Open a reply's form, and tell what it says."""
        if reply.form:
            self.asked.emit(reply.form)
        if reply.refusal or reply.said:
            self.told.emit(reply.refusal or reply.said)

    def illustrate(self, widget: Picture, picture: str | None, moving: bool = False) -> None:
        """Fetch a picture by its id, and show it in a widget. With `moving`, its replay follows, if it has one."""
        if picture == widget.wanted or self._closed:
            return
        widget.wanted = picture
        if picture is None:
            widget.show_jpeg(None)
            return

        def show(jpeg: bytes | None, film: Sequence[bytes] = ()) -> None:
            if isValid(widget) and widget.wanted == picture:
                widget.show_jpeg(jpeg, film)

        def show_still(jpeg: bytes | None) -> None:
            show(jpeg)
            if jpeg and moving:
                self._await(self.companion.film(picture), partial(show, jpeg))

        self._await(self.companion.picture(picture), show_still)

    def close(self) -> None:
        """Close the companion. What was sent is still done, so that no click is lost."""
        if not self._closed:
            self._closed = True
            for stop in self._subscriptions:
                stop()
            self.companion.close()
