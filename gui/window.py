"""The main window: its pages, and which game is on the table."""

from collections.abc import Callable, Sequence
from contextlib import ExitStack
from functools import partial
from pathlib import Path
from typing import Any

from PySide6.QtCore import QTimer
from PySide6.QtGui import QCloseEvent, QGuiApplication
from PySide6.QtWidgets import QFileDialog, QMainWindow, QStackedWidget, QWidget
from wakepy import keep

from companion import home
from companion.feed import SourceSettings
from companion.review import Review
from companion.sitting import Sitting
from gui.menus import Menus
from gui.pages.front import FrontPage
from gui.pages.game import GamePage
from gui.pages.history import HistoryPage
from gui.pages.review import ReviewPage
from gui.pages.setup import SetupPage
from gui.phase10.page import Phase10Page
from gui.preferences import Preferences, Setup
from gui.threads import FeedLink, Link, Worker
from gui.tricks.page import HeartsPage
from gui.widgets import theme
from gui.widgets.controls import Label, boxed, column, sentence
from gui.widgets.scores import Scoreboard
from gui.widgets.sounds import Sounds
from scorekeeper import Hearts, Phase10, Store, export
from scorekeeper.games import FORMATS
from scorekeeper.ledger import Game
from scorekeeper.text import write_text

PAGES: dict[str, type[GamePage[Any]]] = {Hearts.kind: HeartsPage, Phase10.kind: Phase10Page}
_FILTERS = {
    "Score sheet (*.html)": "html",
    "Notation (*.txt)": "notation",
    "Spreadsheet (*.csv)": "csv",
    "JSON (*.json)": "json",
}
NOTICE_TIME = 9000  # milliseconds


class Window(QMainWindow):
    def __init__(self) -> None:
        super().__init__()
        self.setWindowTitle("Trickwatch")
        self.resize(1260, 680)
        self.preferences = Preferences()
        self._follow_theme()
        QGuiApplication.styleHints().colorSchemeChanged.connect(self._follow_theme)
        self.worker, self.feed_link, self.sounds = (
            Worker(self),
            FeedLink(self),
            Sounds(self.preferences.get("sounds", False)),
        )
        # Asking the desktop to stay awake can be slow, and must begin and end on one thread.
        self._waker, self._awake = Worker(self), ExitStack()
        self._store: Store | None = None
        self.page: GamePage[Any] | None = None
        self.front = FrontPage(
            self._resume_last, self.same_again, self.set_up, self.begin_review, self.show_history, self.start_demo
        )
        self.setup, self.review, self.history = (
            SetupPage(self.feed_link, self.worker),
            ReviewPage(self.worker),
            HistoryPage(),
        )
        self.scoreboard, self.pages = Scoreboard(), QStackedWidget()
        for page in (self.front, self.setup, self.review, self.history):
            self.pages.addWidget(page)
        self.notice, self.unstored = Label(role="warning"), Label(role="warning")
        self._fading = QTimer(self, singleShot=True, interval=NOTICE_TIME)
        self.setCentralWidget(boxed(column(self.notice, self.unstored, (self.pages, 1))))
        self.menus = Menus(self)
        self._connect()
        self.go_back()

    def _connect(self) -> None:
        self._fading.timeout.connect(lambda: self.notice.say(""))
        self.worker.failed.connect(self.tell)
        self.setup.started.connect(self._start_from)
        for signal in (self.setup.cancelled, self.review.left, self.history.left):
            signal.connect(self.go_back)
        self.review.add_wanted.connect(self._add_review)
        self.review.save_wanted.connect(self.export)
        self.review.staged.connect(self.menus.refresh)
        self.history.resumed.connect(self.resume)
        self.history.replayed.connect(lambda id: self._with_stored(id, self._replay_stored))
        self.history.exported.connect(lambda id: self._with_stored(id, self.export))
        self.history.deleted.connect(self._delete)

    def _follow_theme(self) -> None:
        theme.apply(self.preferences.get("theme", "system"))

    @property
    def link(self) -> Link[Any] | None:
        """The game that undo and redo apply to."""
        shown = self.pages.currentWidget()
        if shown is self.review:
            return self.review.replay.link if self.review.replay else None
        return self.page.link if self.page and shown is self.page else None

    def tell(self, message: str) -> None:
        self.notice.say(sentence(message))
        self._fading.start()

    def _opened_store(self) -> Store:
        """Only on the worker's thread."""
        self._store = self._store or home.open_store()
        return self._store

    def _turn_to(self, page: QWidget) -> None:
        if self.pages.currentWidget() is self.setup and page is not self.setup:
            self.feed_link.rest()
        self.pages.setCurrentWidget(page)
        self.menus.refresh()

    def go_back(self) -> None:
        self._turn_to(self.page or self.front)
        if not self.page:
            self.front.offer(None, setup := self.preferences.setup)
            self.worker.run(
                lambda: self._opened_store().games(1) if home.games().exists() else [],
                lambda games: self.front.offer(next(iter(games), None), setup),
            )

    def _leave_table(self) -> None:
        self.feed_link.rest()
        self.scoreboard.close()
        self.unstored.say("")
        self._waker.run(self._awake.close)
        if self.page:
            self.pages.removeWidget(self.page)
            self.feed_link.seen.disconnect(self.page.see)
            self.page.link.changed.disconnect(self.page.refresh)
            self.page.deleteLater()
            self.page = None

    def set_up(self) -> None:
        self._leave_table()
        self._turn_to(self.setup)
        self.setup.begin(self.preferences.setup)

    def same_again(self) -> None:
        setup = self.preferences.setup
        self._start_from(setup) if setup else self.set_up()

    def _start_from(self, setup: Setup) -> None:
        self.preferences.remember(setup)
        self.start(setup.game(), setup.source_settings())

    def start(self, game: Game, source_settings: SourceSettings | None) -> None:
        def unstored(reason: str) -> None:
            self._sit(Sitting(game), source_settings)
            self.unstored.say(
                f"{sentence(reason)} This game is not being stored: export it before you close the window."
            )

        self.worker.run(
            lambda: Sitting(game, self._opened_store()), partial(self._sit, source_settings=source_settings), unstored
        )

    def start_demo(self, speed: float | None = 1.5) -> None:
        self._sit(Sitting(Hearts(home.DEMO_PLAYERS)), SourceSettings(str(home.DEMO_CLIP), speed=speed))

    def _sit(self, sitting: Sitting[Any], source_settings: SourceSettings | None) -> None:
        self._leave_table()
        self._turn_to(self.front)
        link = Link(sitting, self.worker)
        self.page = page = PAGES[link.game.kind](link, self.feed_link, source_settings, self.preferences, self.sounds)
        page.shown.connect(self._mirror)
        page.replay_wanted.connect(partial(self._replay, link))
        link.changed.connect(self.menus.refresh)
        self.pages.addWidget(page)
        self._turn_to(page)
        page.setFocus()
        self._waker.run(lambda: self._awake.enter_context(keep.presenting(on_fail="pass")))

    def _with_stored(self, id: int, then: Callable[[Sitting[Any]], object]) -> None:
        """The game on the table is never opened a second time: the two would write over each other."""
        if self.page and self.page.link.sitting.id == id:
            then(self.page.link.sitting)
        else:
            self.worker.run(lambda: Sitting(self._opened_store().open(id), self._opened_store(), id), then)

    def resume(self, id: int) -> None:
        if self.page and self.page.link.sitting.id == id:
            self.go_back()
        else:
            setup = self.preferences.setup
            self._with_stored(
                id,
                lambda sitting: self._sit(
                    sitting, setup.source_settings() if setup and not sitting.snapshot.winners else None
                ),
            )

    def _resume_last(self) -> None:
        if self.front.unfinished:
            self.resume(self.front.unfinished.id)

    def _delete(self, id: int) -> None:
        if self.page and self.page.link.sitting.id == id:
            self._leave_table()
        self.worker.run(lambda: self._opened_store().delete(id))
        self.show_history()

    def show_history(self) -> None:
        self._turn_to(self.history)
        self.worker.run(lambda: self._opened_store().games(), self.history.show_games)

    def _replay(self, link: Link[Hearts], number: int) -> None:
        self._turn_to(self.review)
        self.review.replay_deal(link, number)

    def _replay_stored(self, sitting: Sitting[Any]) -> None:
        if not getattr(sitting.snapshot, "deals", ()):
            self.tell("this game has no tricks to replay; open it to see its score sheet")
        else:
            self._replay(
                self.page.link if self.page and self.page.link.sitting is sitting else Link(sitting, self.worker), 0
            )

    def begin_review(self, game: Hearts | None = None) -> None:
        playing, setup = self.page and self.page.link.game, self.preferences.setup
        known = game or playing or (setup and setup.game())
        self._turn_to(self.review)
        self.review.begin(known if isinstance(known, Hearts) else None, isinstance(playing, Hearts))

    def review_photos(self, paths: Sequence[Path], game: Hearts, layout: str, first: str | None) -> None:
        self.begin_review(game)
        self.review.layouts[layout].setChecked(True)
        self.review.first.setCurrentText(first or "")
        self.review.take(paths)

    def _add_review(self, review: Review) -> None:
        if self.page:
            link = self.page.link
            link.do(lambda game: link.sitting.keep_pictures(review.add_to(game)), self.go_back)

    def export(self, sitting: Sitting[Any]) -> None:
        name, kind = QFileDialog.getSaveFileName(self, "Export the game", "score-sheet.html", ";;".join(_FILTERS))
        if name:
            path, by_suffix = Path(name), {suffix: form for form, suffix in FORMATS.items()}
            form = by_suffix.get(path.suffix.lower()) or _FILTERS.get(kind, "html")
            self.worker.run(
                lambda: write_text(path, export(sitting.snapshot, form, sitting.picture)),
                lambda _: self.tell(f"saved as {path.name}"),
            )

    def _mirror(self) -> None:
        if page := self.page:
            self.scoreboard.show_tiles(page.scores.tiles, page.headline())

    def show_scoreboard(self) -> None:
        """On another screen, if there is one."""
        screens = [screen for screen in QGuiApplication.screens() if screen is not self.screen()]
        self._mirror()
        self.scoreboard.setGeometry((screens or [self.screen()])[0].geometry())
        self.scoreboard.showFullScreen()

    def closeEvent(self, event: QCloseEvent) -> None:
        self.scoreboard.close()
        self.feed_link.close()
        self.review.stop()
        self._waker.run(self._awake.close)
        for worker in (self._waker, self.worker):
            worker.close()
        if self._store:
            self._store.close()
        event.accept()
