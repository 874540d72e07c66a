"""The main window: it joins the pages, the menus and the notices to the companion."""

from collections.abc import Sequence
from functools import partial
from pathlib import Path

from PySide6.QtCore import QSize
from PySide6.QtGui import QAction, QCloseEvent, QDragEnterEvent, QDropEvent, QGuiApplication
from PySide6.QtWidgets import QMainWindow

from companion import home
from companion.actions import Form
from companion.camera import PHONE
from companion.command import Command
from companion.commands.laptop import AddPhotos, Demo, Start
from companion.commands.review import BeginReview, SetReview
from companion.commands.setup import NewGame, ResumeGame, SameAgain
from companion.design import SIZES
from companion.feed import SourceSettings
from companion.preferences import Preferences
from companion.state import Cue, Question, State, Table
from gui import help
from gui.awake import Awake
from gui.closing import Closing
from gui.dialog import FormDialog
from gui.files import Files, local_files
from gui.history.standings import StandingsPage
from gui.link import Link
from gui.manual import Manual
from gui.menus import Menus
from gui.navigation import AllPages, Navigation
from gui.open_reviews import has_photographs, photographs
from gui.pages.front import FrontPage
from gui.pages.history import HistoryPage
from gui.pages.review import ReviewPage
from gui.pages.setup import SetupPage
from gui.pages.table import TablePage
from gui.phones import Phones
from gui.widgets import theme
from gui.widgets.actions import Buttons
from gui.widgets.controls import Act, Label, action
from gui.widgets.layouts import boxed, column, finish_layouts, row
from gui.widgets.overrides import guard_overrides
from gui.widgets.prompt import CLOSE, Prompt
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


class Window(QMainWindow):
    def __init__(self) -> None:
        guard_overrides()
        super().__init__()
        self.setWindowTitle("Trickwatch")
        self.setAcceptDrops(True)
        self.setMinimumSize(960, 500)
        self.resize(QSize(1280, 720).boundedTo(self.screen().availableSize() - QSize(0, 32)))
        self.preferences = Preferences()
        self._follow_theme()
        QGuiApplication.styleHints().colorSchemeChanged.connect(self._follow_theme)
        self.link = Link(self)
        self.phones = Phones(self, self.link.companion)
        self.files = Files(self, self.link)
        self.sounds = Sounds(self.preferences.get("sounds", False))
        self._awake = Awake()
        self._state = State()  # as it is drawn
        self._last_cue = 0
        self.closing = Closing(self, self.link.companion, self.files, self.preferences)
        self._make_pages()
        self.notice = Toast(self, self.link.send)
        self.notice.over = self.table.sheet
        self.menus = Menus(self.menuBar(), self.link.send, self._acts())
        self.menus.entries.get(self.preferences.get("theme", ""), self.menus.entries["system"]).setChecked(True)
        self.table.sharing = self.menus.sharing
        self._connect()
        self._show(self.link.state)
        self.closing.tell_of_rescued_games()

    def _make_pages(self) -> None:
        link = self.link
        self.front = FrontPage(link.send, self.begin_review, lambda: self.navigation.show_history(), self.start_demo)
        self.setup = SetupPage(link, self.phones)
        self.table = TablePage(link, self.preferences.get("camera", True))
        self.review = ReviewPage(link)
        self.history = HistoryPage(link)
        self.standings = StandingsPage(link)
        self.scoreboard = Scoreboard()
        pages = AllPages(self.front, self.setup, self.table, self.review, self.history, self.standings)
        self.navigation = Navigation(link, pages)
        self.trouble = Label()
        self.remedies = Buttons(link.send, layout=row())
        self._banner = boxed(row((self.trouble, 1), self.remedies, margin=SIZES.gap), "banner")
        self.setCentralWidget(boxed(column(self._banner, (self.navigation.stack, 1))))

    def _acts(self) -> dict[str, Act | QAction]:
        """What each entry of the menus does."""
        files = self.files
        about = ABOUT.format(home.folder())
        sounds = action(self, "S&ounds", lambda: None, "", self.sounds.on)
        sounds.toggled.connect(self._set_sounds)
        return {
            "new": partial(self._send_from_any_page, NewGame()),
            "again": partial(self._send_from_any_page, SameAgain()),
            "review": self.begin_review,
            "history": self.navigation.show_history,
            "standings": self.navigation.show_standings,
            "import": files.open_game,
            "paste": files.paste,
            "back": self.navigation.go_back,
            "phones": self.phones.show_pairing,
            "copy": files.copy,
            "print": files.print,
            "pdf": files.save_pdf,
            "export": files.export,
            "quit": self.closing.quit,
            "picture": self.table.show_picture,
            "sounds": sounds,
            "scoreboard": self.show_scoreboard,
            "manual": partial(Manual, self),
            "demo": self.start_demo,
            "check": partial(help.check_computer, self),
            "log": partial(help.show_log, self),
            "report": files.save_report,
            "about": lambda: Prompt(self, "Trickwatch", CLOSE, lambda: None, Label(about)),
            **{name: partial(self.set_theme, name) for name in theme.THEMES},
        }

    def _connect(self) -> None:
        self.link.changed.connect(self._show)
        self.link.told.connect(self.notice.tell)
        self.link.asked.connect(self._ask)
        self.navigation.turned.connect(self._refresh_menus)
        self.navigation.told.connect(self.notice.tell)
        self.review.save_wanted.connect(self._export_review)
        self.history.resumed.connect(self.resume)
        self.history.exported.connect(lambda game: self.files.export(game.id, kind=game.kind))
        self.history.export_all_wanted.connect(self.files.export_history)
        self.history.import_wanted.connect(self.files.open_game)
        self.table.show_picture.toggled.connect(lambda on: self.preferences.set("camera", on))

    def _show(self, state: State) -> None:
        before = self._state
        self._state = state
        self.navigation.show_state(state)
        self._show_trouble(state.laptop.trouble)
        self._show_game(state.table)
        finish_layouts()
        self._act_on_cues(state.cues)
        if state.laptop.camera != before.laptop.camera:
            self._ready_camera(state.laptop.camera)

    def _refresh_menus(self) -> None:
        self.menus.refresh(self._state.table, self.navigation.game_in_front)

    def _show_trouble(self, trouble: Question | None) -> None:
        self._banner.setVisible(trouble is not None)
        if trouble:
            self.trouble.say(trouble.text)
            self.remedies.offer(trouble.actions)

    def _show_game(self, table: Table | None) -> None:
        """Bring up to date all that follows the game outside its page."""
        self.setWindowTitle(f"{table.title} – Trickwatch" if table else "Trickwatch")
        self._awake.keep(table is not None)
        if table:
            self.scoreboard.show_tiles(table.sides)
            self.scoreboard.show_status(table.headline)
        else:
            self.scoreboard.hide()

    def _act_on_cues(self, cues: Sequence[Cue]) -> None:
        for cue in cues:
            if cue.id <= self._last_cue:
                continue
            self._last_cue = cue.id
            if cue.sound:
                self.sounds.play(cue.sound)
            if cue.notice:
                self.notice.tell(cue.notice, cue.way_back)

    def _ready_camera(self, camera: SourceSettings | None) -> None:
        """A camera needs the system's permission, and a phone must be paired. The set-up shows its own code."""
        if camera is None:
            return
        if camera.source != PHONE:
            ask_permission()
        elif not (self._state.setup or self.phones.connected):
            self.phones.show_pairing(camera=True)

    def _ask(self, form: Form) -> None:
        for earlier in self.findChildren(FormDialog):
            earlier.reject()
        FormDialog(self, self.link, form)

    def _send_from_any_page(self, command: Command) -> None:
        self.navigation.go_back()
        self.link.send(command)

    def start(self, game: Game, camera: SourceSettings | None) -> None:
        self.link.send(Start(game, camera))

    def start_demo(self, speed: float | None = 1.5) -> None:
        self.link.send(Demo(speed))

    def resume(self, game: StoredGame) -> None:
        self._send_from_any_page(ResumeGame(game.id))

    def begin_review(self) -> None:
        if has_photographs(self._state):
            self.navigation.show_photographs()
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
        if (review := self.navigation.review) and review.replay:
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
        """Fill a screen with the totals: another screen, if there is one."""
        screens = [screen for screen in QGuiApplication.screens() if screen is not self.screen()]
        self.scoreboard.setGeometry((screens or [self.screen()])[0].geometry())
        self.scoreboard.showFullScreen()

    def dragEnterEvent(self, event: QDragEnterEvent) -> None:
        event.setAccepted(bool(local_files(event.mimeData()) or "\t" in event.mimeData().text()))

    def dropEvent(self, event: QDropEvent) -> None:
        paths = local_files(event.mimeData())
        if not paths:
            self.files.take_text(event.mimeData().text())
            return
        table = self._state.table
        counting = bool(table and table.counter and self.table.isVisible())
        if self.files.take(paths, counting) and photographs(self._state):
            self.navigation.show_photographs()

    def closeEvent(self, event: QCloseEvent) -> None:
        if not self.closing.may_close(event.spontaneous()):
            event.ignore()
            return
        self.scoreboard.close()
        self.phones.close()
        self.link.close()
        self._awake.close()
        event.accept()
