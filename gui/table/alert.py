"""A suspected revoke: who and why, what the table may do about it, and the plays that it rests on."""

from collections.abc import Sequence

from PySide6.QtWidgets import QFrame, QWidget

from companion.design import REVOKE_SIGN, SIZES
from companion.state import Alert, Exhibit
from gui.link import Link
from gui.widgets.actions import Buttons
from gui.widgets.controls import Label
from gui.widgets.layouts import column, empty, row
from gui.widgets.picture import Picture


class ExhibitView(QFrame):
    """One play, with the camera's replay of it, or else with its card."""

    def __init__(self, link: Link, exhibit: Exhibit) -> None:
        super().__init__()
        self.setProperty("role", "panel")
        self.picture = Picture("The play, as the camera saw it", card=exhibit.card)
        self.picture.setMinimumSize(60, 50)
        link.illustrate(self.picture, exhibit.picture, moving=True)
        corrections = Buttons(link.send, exhibit.actions, "key", row(gap=SIZES.gap_small))
        caption = Label(exhibit.caption, "strong")
        self.setLayout(column(caption, (self.picture, 1), corrections, margin=SIZES.gap, gap=SIZES.gap_small))


class Exhibits(QWidget):
    """The plays that an alert rests on, side by side."""

    def __init__(self, link: Link) -> None:
        super().__init__()
        self._link = link
        self._shown: Sequence[Exhibit] = ()
        self.views: list[ExhibitView] = []
        self._row = row()
        self.setLayout(self._row)

    def show_exhibits(self, exhibits: Sequence[Exhibit]) -> None:
        if exhibits != self._shown:
            self._shown = exhibits
            empty(self._row)
            self.views = [ExhibitView(self._link, exhibit) for exhibit in exhibits]
            for view in self.views:
                self._row.addWidget(view, 1)


class AlertView(QFrame):
    """The question, and a button for each ruling that says what it does to the score."""

    def __init__(self, link: Link) -> None:
        super().__init__()
        self.setProperty("role", "alert")
        self.headline = Label(role="revoke")
        self.reason = Label()
        self.later = Buttons(link.send, layout=row())
        # No ruling stands out from the others: the table decides, and not Trickwatch.
        self.rulings = Buttons(link.send, role="choice", layout=column(gap=SIZES.gap_small))
        top = row(Label(REVOKE_SIGN, "revoke-sign", wrap=False), (self.headline, 1), self.later)
        self.setLayout(column(top, self.reason, self.rulings, margin=SIZES.gap, gap=SIZES.gap_small + 2))

    def show_alert(self, alert: Alert) -> None:
        self.headline.say(alert.headline)
        self.reason.say(alert.reason)
        self.rulings.offer([offered for offered in alert.actions if offered.name != "later"])
        self.later.offer([offered for offered in alert.actions if offered.name == "later"])
