"""The main window: it shows the page that the companion's state calls for."""

from collections.abc import Sequence
from dataclasses import replace
from functools import partial
from pathlib import Path

from PySide6.QtCore import QSize
from PySide6.QtGui import QAction, QCloseEvent, QDragEnterEvent, QDropEvent, QGuiApplication
from PySide6.QtWidgets import QMainWindow, QStackedWidget, QWidget

from companion import home
from companion.actions import Form
from companion.commands.laptop import AddPhotos, Demo, Leave, ListGames, Resume, Start, UseCamera
from companion.commands.review import BeginReview, CloseReview, SetReview
from companion.feed import SourceSettings
from companion.recordings import is_recording
from companion.state import ReviewScreen, State
from gui import help
from gui.awake import Awake
from gui.camera import PHONE, CameraDialog
from gui.closing import ask_before_closing
from gui.dialog import FormDialog
from gui.files import Files
from gui.link import Link
from gui.manual import Manual
from gui.menus import Menus
from gui.pages.front import FrontPage
from gui.pages.history import HistoryPage
from gui.pages.review import ReviewPage
from gui.pages.setup import SetupPage
from gui.pages.table import TablePage
from gui.phones import Phones
from gui.preferences import MOST_REMEMBERED, Preferences, Setup
from gui.widgets import theme
from gui.widgets.actions import Buttons
from gui.widgets.controls import Act, Label, action
from gui.widgets.layouts import boxed, column, row
from gui.widgets.overrides import guard_overrides
from gui.widgets.prompt import Prompt
from gui.widgets.scores import Scoreboard
from gui.widgets.sounds import Sounds
from gui.widgets.toast import Toast
from scorekeeper.games import KINDS
from scorekeeper.ledger import Game
from scorekeeper.storage import StoredGame
from scorekeeper.tricks.game import TrickGame
from vision.sources.cameras import ask_permission

ABOUT = (
    "Trickwatch watches a card table and keeps the score. It sends nothing anywhere, but to phones that you pair.\n\n"
    "It is free software under the GNU Affero General Public License, version 3, and comes with no warranty.\n\n"
    "Your games are kept in {}"
)


def _photographs(state: State) -> ReviewScreen | None:
    return state.review if state.review and state.review.photos else None


def _has_photographs(state: State) -> bool:
    photos = state.review.photos if state.review else None
    return bool(photos and (photos.photos or photos.unread))


def _played(state: State) -> ReviewScreen | None:
    return state.played if _photographs(state) else state.review


def _is_new(now: ReviewScreen | None, before: ReviewScreen | None) -> bool:
    return now is not None and (before is None or now.id != before.id)


def _live(setup: Setup) -> Setup:
    """Without a recording, which was chosen for one game only."""
    return replace(setup, source="") if is_recording(setup.source_settings()) else setup


class Window(QMainWindow):
    def __init__(self) -> None:
        guard_overrides()
        super().__init__()
        self.setWindowTitle("Trickwatch")
        self.setAcceptDrops(True)
        self.setMinimumSize(900, 490)
        self.resize(QSize(1280, 700).boundedTo(self.screen().availableSize() - QSize(0, 32)))
        self.preferences = Preferences()
        self._follow_theme()
        QGuiApplication.styleHints().colorSchemeChanged.connect(self._follow_theme)
        self.link = link = Link(self)
        self.phones, self.files = Phones(self, link.companion), Files(self, link)
        self.sounds, self._awake = Sounds(self.preferences.get("sounds", False)), Awake()
        self._state, self._cue = State(), 0
        self._looking = 0  # the id of a played deal that is shown in place of the photographs
        self._quitting = self._may_close = False
        self.front = FrontPage(
            self._resume_last, self.same_again, self.set_up, self.begin_review, self.show_history, self.start_demo
        )
        self.setup, self.review, self.history = SetupPage(link), ReviewPage(link), HistoryPage(link)
        self.table = TablePage(link, self.preferences.get("camera", True))
        self.scoreboard, self.pages = Scoreboard(), QStackedWidget()
        for page in (self.front, self.setup, self.table, self.review, self.history):
            self.pages.addWidget(page)
        self.trouble, self.remedies = Label(), Buttons(link.send, layout=row())
        self._banner = boxed(row((self.trouble, 1), self.remedies, margin=10), "warning")
        self.setCentralWidget(boxed(column(self._banner, (self.pages, 1))))
        self.notice = Toast(self, link.send)
        self.menus = Menus(self.menuBar(), link.send, self._acts())
        self.menus.entries.get(self.preferences.get("theme", ""), self.menus.entries["system"]).setChecked(True)
        self.table.more.setMenu(self.menus.table)
        self.table.sheet.share.setMenu(self.menus.share)
        self._connect()
        self._show(link.state)

    def _acts(self) -> dict[str, Act | QAction]:
        files, about = self.files, ABOUT.format(home.folder())
        sounds = action(self, "S&ounds", lambda: None, "", self.sounds.on)
        sounds.toggled.connect(self._set_sounds)
        return {
            "new": self.set_up,
            "again": self.same_again,
            "review": self.begin_review,
            "history": self.show_history,
            "import": files.open_game,
            "back": self.go_back,
            "phones": self.phones.show_pairing,
            "copy": files.copy,
            "print": files.print,
            "pdf": files.save_pdf,
            "export": files.export,
            "quit": self._quit,
            "camera": self._change_camera,
            "sheet": self.table.show_sheet,
            "picture": self.table.show_camera,
            "sounds": sounds,
            "scoreboard": self.show_scoreboard,
            "manual": partial(Manual, self),
            "demo": self.start_demo,
            "check": partial(help.check_computer, self),
            "log": partial(help.show_log, self),
            "report": files.save_report,
            "about": lambda: Prompt(self, "Trickwatch", "Close", lambda: None, Label(about)),
            **{name: partial(self.set_theme, name) for name in theme.THEMES},
        }

    def _connect(self) -> None:
        self.link.changed.connect(self._show)
        self.link.told.connect(self.notice.tell)
        self.link.asked.connect(self._ask)
        self.setup.started.connect(self._start_from)
        self.setup.camera.phone_wanted.connect(self._pair_camera)
        for signal in (self.setup.left, self.review.left, self.history.left):
            signal.connect(self.go_back)
        self.review.save_wanted.connect(self._export_review)
        self.history.resumed.connect(self.resume)
        self.history.exported.connect(lambda game: self.files.export(game.id))
        self.history.import_wanted.connect(self.files.open_game)
        self.table.show_camera.toggled.connect(lambda on: self.preferences.set("camera", on))

    def _show(self, state: State) -> None:
        before, self._state = self._state, state
        table, played, shown = state.table, _played(state), self.pages.currentWidget() or self.front
        at_photographs = shown is self.review and not self._looking and _photographs(state)
        if _is_new(_photographs(state), _photographs(before)):
            shown, self._looking = self.review, 0
        elif played and _is_new(played, _played(before)) and not at_photographs:
            shown, self._looking = self.review, played.id
        elif table and table.id != (before.table and before.table.id):
            shown = self.table
        elif (shown is self.review and not self._review) or (shown is self.table and not table):
            shown = self.table if table else self.front
        self.table.show_state(state)
        self.review.show_review(self._review)
        self._turn_to(shown)
        trouble = state.laptop.trouble
        self._banner.setVisible(trouble is not None)
        self.trouble.say(trouble.text if trouble else "")
        self.remedies.offer(trouble.actions if trouble else ())
        self.setWindowTitle(f"{table.title} – Trickwatch" if table else "Trickwatch")
        self._awake.keep(table is not None)
        self.scoreboard.show_tiles(table.tiles, table.headline) if table else self.scoreboard.hide()
        for cue in (cue for cue in state.cues if cue.id > self._cue):
            self._cue = cue.id
            if cue.sound:
                self.sounds.play(cue.sound)
            if cue.notice:
                self.notice.tell(cue.notice, cue.way_back)

    @property
    def _review(self) -> ReviewScreen | None:
        """What the review page shows."""
        return _played(self._state) if self._looking else _photographs(self._state)

    def _leave_review(self) -> None:
        """Photographs stay as they are, to come back to."""
        if self._looking:
            self._close_played()
        elif _has_photographs(self._state):
            self.notice.tell("The photographs are kept. “Review photographs” goes back to them.")

    def _close_played(self) -> None:
        if played := _played(self._state):
            self.link.send(CloseReview(played.id))

    def _show_photographs(self) -> None:
        if self._looking:
            self._close_played()
        self._looking = 0
        self.review.show_review(self._review)
        self._turn_to(self.review)

    def _turn_to(self, page: QWidget) -> None:
        state, before = self._state, self.pages.currentWidget()
        if page is not before:
            self.pages.setCurrentWidget(page)
            if before is self.setup:
                self.setup.camera.end()
                if not state.table:
                    self.link.send(UseCamera(None))
            if before is self.review:
                self._leave_review()
            if page is self.table:
                self.table.take_focus()
        if page is self.front:
            self.front.offer(state.laptop.unfinished, self.preferences.setup)
        if page is self.history:
            self.history.show_games(state.laptop.games or ())
        replay = self._review.replay if self._review and page is self.review else None
        self.menus.refresh(state.table, state.table if page is self.table else replay)

    def _ask(self, form: Form) -> None:
        for each in self.findChildren(FormDialog):
            each.reject()
        over = [each for each in self.findChildren(CameraDialog) if each.isVisible()]
        FormDialog(over[0] if over else self, self.link, form)

    def go_back(self) -> None:
        self._turn_to(self.table if self._state.table else self.front)

    def set_up(self) -> None:
        self.link.send(Leave())
        self._turn_to(self.setup)
        known = dict.fromkeys([*self.preferences.players, *self._state.laptop.players])
        self.setup.begin(self._last_setup, list(known)[:MOST_REMEMBERED])

    @property
    def _last_setup(self) -> Setup | None:
        setup = self.preferences.setup
        return _live(setup) if setup else None

    def same_again(self) -> None:
        setup = self._last_setup
        self._start_from(setup) if setup else self.set_up()

    def _start_from(self, setup: Setup) -> None:
        self.preferences.remember(_live(setup))
        self.start(setup.game(), setup.source_settings())

    def start(self, game: Game, camera: SourceSettings | None) -> None:
        self.link.send(Start(game, self._readied(camera)))

    def start_demo(self, speed: float | None = 1.5) -> None:
        self.link.send(Demo(speed))

    def resume(self, game: StoredGame) -> None:
        setup, table = self._last_setup, self._state.table
        if table and table.stored == game.id:
            self.go_back()
        else:
            self.link.send(
                Resume(game.id, self._readied(setup.source_settings() if setup and not game.winners else None))
            )

    def _resume_last(self) -> None:
        if game := self._state.laptop.unfinished:
            self.resume(game)

    def _readied(self, camera: SourceSettings | None) -> SourceSettings | None:
        """A phone must be paired and a camera permitted, unless that was done at set-up."""
        if camera and self.pages.currentWidget() is not self.setup:
            self._pair_camera() if camera.source == PHONE else ask_permission()
        return camera

    def _pair_camera(self) -> None:
        self.phones.show_pairing(camera=True)

    def _change_camera(self) -> None:
        def use(camera: SourceSettings | None) -> None:
            self.link.send(UseCamera(camera))
            if setup := self.preferences.setup:
                self.preferences.remember(_live(setup.with_camera(camera)))

        CameraDialog(self, self.link, use).chooser.phone_wanted.connect(self._pair_camera)

    def show_history(self) -> None:
        self.link.send(ListGames())
        self._turn_to(self.history)

    def begin_review(self) -> None:
        if _has_photographs(self._state):
            self._show_photographs()
            return
        self.link.send(BeginReview())
        setup = self.preferences.setup
        if setup and KINDS[setup.kind].tricks and not self._state.table:
            self.link.send(SetReview(players=tuple(setup.players), kind=setup.kind, options=setup.options))

    def review_photos(self, paths: Sequence[Path], game: TrickGame, layout: str, first: str | None) -> None:
        self.link.send(BeginReview())
        self.link.send(SetReview(layout, game.players, game.kind, game.rules.options(), first, game.players[0]))
        self.link.send(AddPhotos(paths))

    def _export_review(self) -> None:
        if (review := self._review) and review.replay:
            self.files.export(table=review.replay.id)

    def _follow_theme(self) -> None:
        theme.apply(self.preferences.get("theme", "system"))

    def set_theme(self, name: str) -> None:
        self.preferences.set("theme", name)
        theme.apply(name)

    def _set_sounds(self, on: bool) -> None:
        self.preferences.set("sounds", on)
        self.sounds.on = on

    def show_scoreboard(self) -> None:
        """On another screen, if there is one."""
        screens = [screen for screen in QGuiApplication.screens() if screen is not self.screen()]
        self.scoreboard.setGeometry((screens or [self.screen()])[0].geometry())
        self.scoreboard.showFullScreen()

    def dragEnterEvent(self, event: QDragEnterEvent) -> None:
        event.setAccepted(any(url.isLocalFile() for url in event.mimeData().urls()))

    def dropEvent(self, event: QDropEvent) -> None:
        paths = [Path(url.toLocalFile()) for url in event.mimeData().urls() if url.isLocalFile()]
        if self.files.take(paths, self.table.counter.isVisible()) and _photographs(self._state):
            self._show_photographs()

    def _quit(self) -> None:
        self._quitting = True
        self.close()
        self._quitting = False

    def _close_anyway(self) -> None:
        self._may_close = True
        self.close()

    def closeEvent(self, event: QCloseEvent) -> None:
        state, by_a_person = self.link.companion.state, event.spontaneous() or self._quitting
        reviewing = by_a_person and _has_photographs(state)
        if (state.laptop.unsaved or reviewing) and not self._may_close:
            event.ignore()
            ask_before_closing(self, state.laptop.unsaved, reviewing, self.files, self._close_anyway)
            return
        self._may_close = True
        self.scoreboard.close()
        self.phones.close()
        self.link.close()
        self._awake.close()
        event.accept()
