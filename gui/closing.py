"""Closes the window without losing work: it asks first, or where nobody can be asked, writes the games to files."""

from collections.abc import Sequence
from functools import partial

from PySide6.QtWidgets import QWidget

from companion.companion import Companion
from companion.preferences import Preferences
from companion.state import Unsaved
from gui.files import Files
from gui.help import Notice
from gui.open_reviews import would_lose_photographs
from gui.rescue import rescue
from gui.widgets.controls import Label, button, restyle
from gui.widgets.layouts import LayoutPart, row
from gui.widgets.prompt import Prompt
from scorekeeper.players import listed

TITLE = "Close Trickwatch?"
RESCUED = "rescued"  # the setting that holds, until the next start, where unsaved games were written


class Closing:
    def __init__(self, window: QWidget, companion: Companion, files: Files, preferences: Preferences) -> None:
        self._window = window
        self._companion = companion
        self._files = files
        self._preferences = preferences
        self._quitting = False  # from the menu
        self._agreed = False

    def quit(self) -> None:
        self._quitting = True
        self._window.close()
        self._quitting = False

    def close_anyway(self) -> None:
        self._agreed = True
        self._window.close()

    def shut_down(self) -> list[str]:
        """Close without asking. Unsaved games are written to files, and the sentences returned say where."""
        if self._agreed:
            return []
        self._agreed = True
        rescued = rescue(self._companion)
        if rescued:
            self._preferences.set(RESCUED, "\n\n".join(rescued))
        self._window.close()
        return rescued

    def tell_of_rescued_games(self) -> None:
        if rescued := self._preferences.get(RESCUED, ""):
            why = "Trickwatch was stopped before it could store it."
            notice = Notice(self._window, "A game was rescued", why, rescued)
            notice.finished.connect(lambda: self._preferences.set(RESCUED, ""))

    def may_close(self, by_its_frame: bool) -> bool:
        """Whether the window may close now. If work would be lost it may not, and the user is asked."""
        state = self._companion.state
        by_a_person = by_its_frame or self._quitting
        reviewing = by_a_person and would_lose_photographs(state)
        if (state.laptop.unsaved or reviewing) and not self._agreed:
            self._ask(state.laptop.unsaved, reviewing)
            return False
        self._agreed = True
        return True

    def _ask(self, unsaved: Sequence[Unsaved], reviewing: bool) -> None:
        """Say what would be lost, and close only if the user still wants that."""
        for earlier in self._window.findChildren(Prompt):
            if earlier.windowTitle() == TITLE:
                earlier.reject()
        parts: list[LayoutPart] = []
        for game in unsaved:
            text = f"The game of {listed(game.players)} is not saved, and is lost if you close now. {game.why}"
            export = button("Export it…", partial(self._files.export, table=game.table), "main")
            parts += [Label(text), row(export, None)]
        if reviewing:
            parts.append(Label("The review of the photographs is not kept yet, and is lost if you close now."))
        prompt = Prompt(self._window, TITLE, "Close anyway", lambda: None, *parts)
        prompt.go.setDefault(False)  # Enter must lose nothing
        restyle(prompt.go, "")
        prompt.accepted.connect(self.close_anyway)
