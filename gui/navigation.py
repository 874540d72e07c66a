"""Which of the window's pages is in front, as the state changes and as the user moves between them."""

from dataclasses import dataclass

from PySide6.QtCore import QObject, Signal
from PySide6.QtWidgets import QWidget

from companion.commands.laptop import ListGames
from companion.commands.review import CloseReview
from companion.state import Replay, ReviewScreen, State, Table
from gui.history.standings import StandingsPage
from gui.link import Link
from gui.open_reviews import has_photographs, photographs, played_deal
from gui.pages.front import FrontPage
from gui.pages.history import HistoryPage
from gui.pages.review import ReviewPage
from gui.pages.setup import SetupPage
from gui.pages.table import TablePage
from gui.widgets.pages import Pages


@dataclass(frozen=True)
class AllPages:
    front: FrontPage
    setup: SetupPage
    table: TablePage
    review: ReviewPage
    history: HistoryPage
    standings: StandingsPage


def _is_new(now: ReviewScreen | Table | None, before: ReviewScreen | Table | None) -> bool:
    return now is not None and (before is None or now.id != before.id)


class Navigation(QObject):
    turned = Signal()  # a page has been brought to the front, or drawn again
    told = Signal(str)

    def __init__(self, link: Link, pages: AllPages) -> None:
        super().__init__()
        self._link = link
        self._pages = pages
        self._state = State()  # as it is drawn
        self._shows_played_deal = False  # on the review page, in place of the photographs
        self._leave_to_history = False  # from the standings
        self.stack = Pages([pages.front, pages.setup, pages.table, pages.review, pages.history, pages.standings])
        pages.review.left.connect(self.go_back)
        pages.history.left.connect(self.go_back)
        pages.history.standings_wanted.connect(self.show_standings)
        pages.standings.left.connect(self._leave_standings)

    @property
    def review(self) -> ReviewScreen | None:
        """What the review page shows."""
        return played_deal(self._state) if self._shows_played_deal else photographs(self._state)

    @property
    def game_in_front(self) -> Table | Replay | None:
        """The game that Undo and Redo apply to."""
        if self.stack.current is self._pages.table:
            return self._state.table
        if self.stack.current is self._pages.review and self.review:
            return self.review.replay
        return None

    def show_state(self, state: State) -> None:
        before = self._state
        self._state = state
        page = self._page_after(before)
        self._pages.front.show_home(state.home)
        self._pages.setup.show_setup(state.setup)
        self._pages.table.show_state(state)
        self._pages.review.show_review(self.review, state.kept_reviews)
        self._turn_to(page)

    def go_back(self) -> None:
        self._turn_to(self._game_page)

    def show_history(self) -> None:
        self._link.send(ListGames())
        self._turn_to(self._pages.history)

    def show_standings(self) -> None:
        if self.stack.current is not self._pages.standings:
            self._leave_to_history = self.stack.current is self._pages.history
        self._pages.standings.open()
        self._turn_to(self._pages.standings)

    def show_photographs(self) -> None:
        if self._shows_played_deal:
            self._close_played_deal()
        self._shows_played_deal = False
        self._pages.review.show_review(self.review, self._state.kept_reviews)
        self._turn_to(self._pages.review)

    def _page_after(self, before: State) -> QWidget:
        """The page to show, now that the state has changed. Whatever has just been opened comes to the front."""
        state, pages = self._state, self._pages
        page = self.stack.current
        at_photographs = page is pages.review and not self._shows_played_deal and has_photographs(state)
        if _is_new(photographs(state), photographs(before)):
            self._shows_played_deal = False
            return pages.review
        if _is_new(played_deal(state), played_deal(before)) and not at_photographs:
            self._shows_played_deal = True
            return pages.review
        if (state.setup and not before.setup) or _is_new(state.table, before.table):
            return self._game_page
        if page in (pages.history, pages.standings) or (page is pages.review and self.review):
            return page
        return self._game_page

    @property
    def _game_page(self) -> QWidget:
        if self._state.setup:
            return self._pages.setup
        return self._pages.table if self._state.table else self._pages.front

    def _turn_to(self, page: QWidget) -> None:
        before = self.stack.current
        if page is not before:
            self.stack.turn_to(page)
            if before is self._pages.review:
                self._leave_review()
            if isinstance(page, TablePage | SetupPage):
                page.take_focus()
        if isinstance(page, HistoryPage):
            page.show_games(self._state.laptop.games or ())
            page.kept.show_reviews(self._state.kept_reviews)
        self.turned.emit()

    def _leave_standings(self) -> None:
        self._turn_to(self._pages.history if self._leave_to_history else self._game_page)

    def _leave_review(self) -> None:
        """Close a played deal. Photographs stay as they are, to come back to."""
        if self._shows_played_deal:
            self._close_played_deal()
        elif has_photographs(self._state):
            self.told.emit("The photographs are kept. “Review photographs” goes back to them.")

    def _close_played_deal(self) -> None:
        if played := played_deal(self._state):
            self._link.send(CloseReview(played.id))
