"""A suspected revoke: who and why, both plays side by side, and what the table may do about it."""

from PySide6.QtWidgets import QFrame, QWidget

from companion.state import Alert, Exhibit
from gui.link import Link
from gui.widgets.actions import Buttons
from gui.widgets.controls import Label
from gui.widgets.layouts import column, empty, row
from gui.widgets.picture import Picture


class ExhibitView(QWidget):
    def __init__(self, link: Link, exhibit: Exhibit) -> None:
        super().__init__()
        self.picture = Picture("The play, as the camera saw it", card=exhibit.card)
        self.picture.setMinimumHeight(60)
        link.illustrate(self.picture, exhibit.picture, moving=True)
        self.setLayout(column(Label(exhibit.caption, "strong"), (self.picture, 1), Buttons(link.send, exhibit.actions)))


class AlertView(QFrame):
    def __init__(self, link: Link) -> None:
        super().__init__()
        self.setProperty("role", "revoke")
        self._link, self._row = link, row()
        self._shown: tuple[Exhibit, ...] = ()
        self.headline, self.reason = Label(role="revoke"), Label(role="large")
        self.verdicts = Buttons(link.send, layout=row())
        self.exhibits: list[ExhibitView] = []
        self.setLayout(column(row((self.headline, 1), self.verdicts), self.reason, (self._row, 1), margin=12))

    def show_alert(self, alert: Alert) -> None:
        self.headline.say(alert.headline)
        self.reason.say(alert.reason)
        self.verdicts.offer(alert.actions)
        if alert.exhibits != self._shown:
            empty(self._row)
            self._shown, self.exhibits = alert.exhibits, [ExhibitView(self._link, each) for each in alert.exhibits]
            for each in self.exhibits:
                self._row.addWidget(each, 1)
