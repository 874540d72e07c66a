"""A suspected revoke: who and why, both plays side by side, and what the table may do about it."""

from collections.abc import Callable, Sequence

from PySide6.QtCore import Signal
from PySide6.QtWidgets import QFrame, QWidget

from gui.threads import Link
from gui.tricks.corrections import ask_who, correct, locate
from gui.widgets.controls import Label, button, column, row
from gui.widgets.picture import Picture
from scorekeeper import Deal, Hearts, Infraction


def suspected(deal: Deal) -> list[Infraction]:
    return [x for x in deal.infractions if (x.kind, x.status) == ("revoke", "suspected") and x.player and deal.counted]


class _Exhibit(QWidget):
    def __init__(self, link: Link[Hearts]) -> None:
        super().__init__()
        self._link, self.play = link, 0
        self.caption, self.picture = Label(), Picture("The play, as the camera saw it")
        self.misread = button("That card was misread", self._correct)
        self.other = button("Someone else played it", lambda: ask_who(self, link, self.play))
        self.setLayout(column(self.caption, (self.picture, 1), row(self.misread, self.other)))

    def _correct(self) -> None:
        if found := locate(self._link.game, self.play):
            correct(self, self._link, *found)

    def show_play(self, play: int | None, replay: Sequence[bytes]) -> None:
        found = locate(self._link.game, play) if play else None
        self.setVisible(found is not None)
        if found:
            _, trick, turn = found
            self.play, card = turn.id, turn.card.symbol if turn.card else "a card"
            self.caption.say(f"Trick {trick.number}: {turn.player} plays {card}")
            self.picture.blank = card
            self._link.picture(play, lambda jpeg: self.picture.show_jpeg(jpeg, replay))


class Alert(QFrame):
    shelved = Signal()

    def __init__(self, link: Link[Hearts], replay: Callable[[int | None], Sequence[bytes]] = lambda _: ()) -> None:
        super().__init__()
        self.setProperty("role", "alert")
        self._link, self._replay = link, replay
        self.found: Infraction | None = None
        self.headline, self.reason = Label(role="danger"), Label(role="large")
        self.exhibits = _Exhibit(link), _Exhibit(link)
        self.uphold = button("Uphold", lambda: self._rule("upheld"), "main")
        self.waive = button("Waive", lambda: self._rule("waived"))
        self.dismiss = button("Dismiss", lambda: self._rule("dismissed"))
        self.later = button("Later", self.shelved.emit)
        self.uphold.setToolTip("It was a revoke, and the penalty applies")
        self.waive.setToolTip("It was a revoke, but the deal is scored as played")
        self.dismiss.setToolTip("It was no revoke")
        top = row((self.headline, 1), self.uphold, self.waive, self.dismiss, self.later)
        self.setLayout(column(top, self.reason, (row(*((each, 1) for each in self.exhibits)), 1), margin=12))

    def show_finding(self, found: Infraction) -> None:
        if found != self.found:
            self.found = found
            self.headline.say(
                f"Did {found.player} revoke?"
                if found.status == "suspected"
                else f"Revoke by {found.player}: {found.status}"
            )
            self.reason.say(found.explanation)
            for exhibit, play in zip(
                self.exhibits, (found.plays[0], found.proof.play if found.proof else None), strict=True
            ):
                exhibit.show_play(play, self._replay(play))

    def _rule(self, verdict: str) -> None:
        shown = self.found
        assert shown

        def rule(game: Hearts) -> None:
            # One card may prove several show-outs false, and the table rules on them as one.
            with game.step("ruling"):
                found = locate(game, shown.plays[0])
                alike = (
                    [x for x in suspected(found[0]) if (x.player, x.proof) == (shown.player, shown.proof)]
                    if found
                    else []
                )
                for each in dict.fromkeys([shown, *alike]):
                    game.rule(each, verdict)

        self._link.do(rule)
