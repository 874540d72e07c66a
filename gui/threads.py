"""Keeps slow work off the window's thread: the disk, the games and the camera."""

from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor
from typing import Any, Generic, TypeVar

from PySide6.QtCore import QObject, Qt, Signal

from companion.feed import Feed, FrameHandler, Preview, SourceSettings
from companion.sitting import Sitting
from scorekeeper import TrickwatchError
from scorekeeper.ledger import Game
from vision.reader import Reader

G = TypeVar("G", bound=Game)
T = TypeVar("T")


class Worker(QObject):
    """Does jobs one after another, and hands each result back on the window's thread."""

    failed = Signal(str)
    _done = Signal(object, object)

    def __init__(self, parent: QObject) -> None:
        super().__init__(parent)
        self._pool = ThreadPoolExecutor(1, "worker")
        self.closed, self.pending = False, 0
        self._done.connect(self._deliver, Qt.ConnectionType.QueuedConnection)

    def run(
        self,
        job: Callable[[], T],
        then: Callable[[T], object] | None = None,
        otherwise: Callable[[str], object] | None = None,
    ) -> None:
        def work() -> None:
            try:
                self._done.emit(then, job())
            except TrickwatchError as error:
                self._done.emit(otherwise or self.failed.emit, str(error))
            except Exception as error:
                self._done.emit(_raise, error)

        if not self.closed:
            self.pending += 1
            self._pool.submit(work)

    def _deliver(self, receiver: Callable[[Any], object] | None, result: object) -> None:
        self.pending -= 1
        if receiver and not self.closed:
            receiver(result)

    def close(self) -> None:
        """What was asked for is still done, so that no click is lost."""
        self.closed = True
        self._pool.shutdown()


def _raise(error: Exception) -> None:
    raise error


class Link(QObject, Generic[G]):
    """A page's hold on a game: `game` is a copy to read, and `do` changes the real one."""

    changed = Signal()
    _moved = Signal()

    def __init__(self, sitting: Sitting[G], worker: Worker) -> None:
        super().__init__()
        self.sitting, self.worker, self.game = sitting, worker, sitting.snapshot
        self._moved.connect(self._catch_up, Qt.ConnectionType.QueuedConnection)
        sitting.listener = lambda _: self._moved.emit()

    def _catch_up(self) -> None:
        if self.game is not self.sitting.snapshot:
            self.game = self.sitting.snapshot
            self.changed.emit()

    def do(
        self,
        change: Callable[[G], object],
        then: Callable[[], object] | None = None,
        otherwise: Callable[[str], object] | None = None,
    ) -> None:
        def job() -> None:
            with self.sitting.changing() as game:
                change(game)

        self.worker.run(job, lambda _: then and then(), otherwise)

    def picture(self, play: int | None, then: Callable[[bytes | None], object]) -> None:
        self.worker.run(lambda: self.sitting.picture(play) if play else None, then, lambda _: then(None))


class FeedLink(QObject):
    """The one camera. Pointing it anew lets go of the last source first."""

    seen = Signal(object)
    _told = Signal()

    def __init__(self, parent: QObject) -> None:
        super().__init__(parent)
        self.feed: Feed | None = None
        self.preview = Preview()
        self._turn = 0
        self._latest: tuple[int, Preview] = 0, self.preview
        self._told.connect(self._pass_on, Qt.ConnectionType.QueuedConnection)

    def watch(self, source_settings: SourceSettings, handler: Callable[[Reader], FrameHandler]) -> None:
        self.rest()
        turn = self._turn

        def tell(preview: Preview) -> None:
            self._latest = turn, preview
            self._told.emit()

        self.feed = Feed(source_settings, handler, tell, self.feed)

    def _pass_on(self) -> None:
        """Only the newest preview, however many were told while the window was busy."""
        turn, preview = self._latest
        if turn == self._turn and preview is not self.preview:
            self.preview = preview
            self.seen.emit(preview)

    def rest(self) -> None:
        self._turn, self.preview = self._turn + 1, Preview()
        if self.feed:
            self.feed.stop()

    def close(self) -> None:
        self.rest()
        if self.feed:
            self.feed.join()
