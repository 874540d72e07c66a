"""The main window: it shows the page that the companion's state calls for."""

from collections.abc import Sequence
from functools import partial
from pathlib import Path

from PySide6.QtCore import QSize
from PySide6.QtGui import QAction, QCloseEvent, QDragEnterEvent, QDropEvent, QGuiApplication
from PySide6.QtWidgets import QMainWindow, QWidget

from companion import home
from companion.actions import Form
from companion.camera import PHONE
from companion.command import Command
from companion.commands.laptop import AddPhotos, Demo, ListGames, Start
from companion.commands.review import BeginReview, CloseReview, SetReview
from companion.commands.setup import NewGame, ResumeGame, SameAgain
from companion.design import SIZES
from companion.feed import SourceSettings
from companion.preferences import Preferences
from companion.state import Cue, Question, ReviewScreen, State, Table
from gui import help
from gui.awake import Awake
from gui.closing import ask_before_closing
from gui.dialog import FormDialog
from gui.files import Files, local_files
from gui.history.standings import StandingsPage
from gui.link import Link
from gui.manual import Manual
from gui.menus import Menus
from gui.pages.front import FrontPage
from gui.pages.history import HistoryPage
from gui.pages.review import ReviewPage
from gui.pages.setup import SetupPage
from gui.pages.table import TablePage
from gui.phones import Phones
from gui.rescue import rescue
from gui.widgets import theme
from gui.widgets.actions import Buttons
from gui.widgets.controls import Act, Label, action
from gui.widgets.layouts import boxed, column, finish_layouts, row
from gui.widgets.overrides import guard_overrides
from gui.widgets.pages import Pages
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
RESCUED = "rescued"  # the setting that holds, until the next start, where unsaved games were written


def _photographs(state: State) -> ReviewScreen | None:
    """The review of photographs, if one is open."""
    return state.review if state.review and state.review.photos else None


def _has_photographs(state: State) -> bool:
    photos = state.review.photos if state.review else None
    return bool(photos and (photos.photos or photos.unread))


def _would_lose_photographs(state: State) -> bool:
    """Whether closing now would lose a review: one that is not kept, or photographs that are not in it yet."""
    review = _photographs(state)
    if not (review and review.photos and _has_photographs(state)):
        return False
    return bool(review.photos.unread) or not review.kept


def _played(state: State) -> ReviewScreen | None:
    """The played deal that is being looked through, if any."""
    return state.played if _photographs(state) else state.review


def _is_new(now: ReviewScreen | Table | None, before: ReviewScreen | Table | None) -> bool:
    return now is not None and (before is None or now.id != before.id)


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
        self._shows_played_deal = False  # on the review page, in place of the photographs
        self._leave_to_history = False  # from the standings
        self._quitting = False
        self._may_close = False
        self._make_pages()
        self.notice = Toast(self, self.link.send)
        self.notice.over = self.table.sheet
        self.menus = Menus(self.menuBar(), self.link.send, self._acts())
        self.menus.entries.get(self.preferences.get("theme", ""), self.menus.entries["system"]).setChecked(True)
        self.table.sharing = self.menus.sharing
        self._connect()
        self._show(self.link.state)
        self._tell_of_rescued_games()

    def _make_pages(self) -> None:
        link = self.link
        self.front = FrontPage(link.send, self.begin_review, self.show_history, self.start_demo)
        self.setup = SetupPage(link, self.phones)
        self.table = TablePage(link, self.preferences.get("camera", True))
        self.review = ReviewPage(link)
        self.history = HistoryPage(link)
        self.standings = StandingsPage(link)
        self.scoreboard = Scoreboard()
        self.pages = Pages([self.front, self.setup, self.table, self.review, self.history, self.standings])
        self.trouble = Label()
        self.remedies = Buttons(link.send, layout=row())
        self._banner = boxed(row((self.trouble, 1), self.remedies, margin=SIZES.gap), "banner")
        self.setCentralWidget(boxed(column(self._banner, (self.pages, 1))))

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
            "history": self.show_history,
            "standings": self.show_standings,
            "import": files.open_game,
            "paste": files.paste,
            "back": self.go_back,
            "phones": self.phones.show_pairing,
            "copy": files.copy,
            "print": files.print,
            "pdf": files.save_pdf,
            "export": files.export,
            "quit": self._quit,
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
        self.review.left.connect(self.go_back)
        self.review.save_wanted.connect(self._export_review)
        self.history.left.connect(self.go_back)
        self.history.resumed.connect(self.resume)
        self.history.exported.connect(lambda game: self.files.export(game.id, kind=game.kind))
        self.history.export_all_wanted.connect(self.files.export_history)
        self.history.standings_wanted.connect(self.show_standings)
        self.standings.left.connect(self._leave_standings)
        self.history.import_wanted.connect(self.files.open_game)
        self.table.show_picture.toggled.connect(lambda on: self.preferences.set("camera", on))

    def _show(self, state: State) -> None:
        before = self._state
        self._state = state
        page = self._page_after(before)
        self.front.show_home(state.home)
        self.setup.show_setup(state.setup)
        self.table.show_state(state)
        self.review.show_review(self._review, self._state.kept_reviews)
        self._turn_to(page)
        self._show_trouble(state.laptop.trouble)
        self._show_game(state.table)
        finish_layouts()
        self._act_on_cues(state.cues)
        if state.laptop.camera != before.laptop.camera:
            self._ready_camera(state.laptop.camera)

    def _page_after(self, before: State) -> QWidget:
        """The page to show, now that the state has changed. Whatever has just been opened comes to the front."""
        state = self._state
        page = self.pages.current
        at_photographs = page is self.review and not self._shows_played_deal and _has_photographs(state)
        if _is_new(_photographs(state), _photographs(before)):
            self._shows_played_deal = False
            return self.review
        if _is_new(_played(state), _played(before)) and not at_photographs:
            self._shows_played_deal = True
            return self.review
        if (state.setup and not before.setup) or _is_new(state.table, before.table):
            return self._game_page
        if page in (self.history, self.standings) or (page is self.review and self._review):
            return page
        return self._game_page

    @property
    def _game_page(self) -> QWidget:
        if self._state.setup:
            return self.setup
        return self.table if self._state.table else self.front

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

    @property
    def _review(self) -> ReviewScreen | None:
        """What the review page shows."""
        return _played(self._state) if self._shows_played_deal else _photographs(self._state)

    def _leave_review(self) -> None:
        """Close a played deal. Photographs stay as they are, to come back to."""
        if self._shows_played_deal:
            self._close_played()
        elif _has_photographs(self._state):
            self.notice.tell("The photographs are kept. “Review photographs” goes back to them.")

    def _close_played(self) -> None:
        if played := _played(self._state):
            self.link.send(CloseReview(played.id))

    def _show_photographs(self) -> None:
        if self._shows_played_deal:
            self._close_played()
        self._shows_played_deal = False
        self.review.show_review(self._review, self._state.kept_reviews)
        self._turn_to(self.review)

    def _turn_to(self, page: QWidget) -> None:
        state = self._state
        before = self.pages.current
        if page is not before:
            self.pages.turn_to(page)
            if before is self.review:
                self._leave_review()
            if isinstance(page, TablePage | SetupPage):
                page.take_focus()
        if page is self.history:
            self.history.show_games(state.laptop.games or ())
            self.history.kept.show_reviews(state.kept_reviews)
        replay = self._review.replay if self._review and page is self.review else None
        self.menus.refresh(state.table, state.table if page is self.table else replay)

    def _ask(self, form: Form) -> None:
        for earlier in self.findChildren(FormDialog):
            earlier.reject()
        FormDialog(self, self.link, form)

    def go_back(self) -> None:
        self._turn_to(self._game_page)

    def _send_from_any_page(self, command: Command) -> None:
        self.go_back()
        self.link.send(command)

    def start(self, game: Game, camera: SourceSettings | None) -> None:
        self.link.send(Start(game, camera))

    def start_demo(self, speed: float | None = 1.5) -> None:
        self.link.send(Demo(speed))

    def resume(self, game: StoredGame) -> None:
        self._send_from_any_page(ResumeGame(game.id))

    def show_history(self) -> None:
        self.link.send(ListGames())
        self._turn_to(self.history)

    def show_standings(self) -> None:
        if self.pages.current is not self.standings:
            self._leave_to_history = self.pages.current is self.history
        self.standings.open()
        self._turn_to(self.standings)

    def _leave_standings(self) -> None:
        self._turn_to(self.history if self._leave_to_history else self._game_page)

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
        if self.files.take(paths, counting) and _photographs(self._state):
            self._show_photographs()

    def _quit(self) -> None:
        self._quitting = True
        self.close()
        self._quitting = False

    def _close_anyway(self) -> None:
        self._may_close = True
        self.close()

    def shut_down(self) -> list[str]:
        """Close without asking. Unsaved games are written to files, and the sentences returned say where."""
        if self._may_close:
            return []
        self._may_close = True
        rescued = rescue(self.link.companion)
        if rescued:
            self.preferences.set(RESCUED, "\n\n".join(rescued))
        self.close()
        return rescued

    def _tell_of_rescued_games(self) -> None:
        if rescued := self.preferences.get(RESCUED, ""):
            notice = help.Notice(
                self, "A game was rescued", "Trickwatch was stopped before it could store it.", rescued
            )
            notice.finished.connect(lambda: self.preferences.set(RESCUED, ""))

    def closeEvent(self, event: QCloseEvent) -> None:
        state = self.link.companion.state
        by_a_person = event.spontaneous() or self._quitting
        reviewing = by_a_person and _would_lose_photographs(state)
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
