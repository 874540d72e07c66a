"""The corner of the table page in which one thing asks at a time."""

from PySide6.QtCore import Signal
from PySide6.QtWidgets import QWidget

from companion.design import SIZES
from companion.state import Table
from gui.link import Link
from gui.table.alert import AlertView
from gui.table.calls import CallsView
from gui.table.counter import CounterView
from gui.table.questions import Questions
from gui.widgets.actions import ActionButton
from gui.widgets.controls import Label, button
from gui.widgets.layouts import Scrolling, column, row, show_only


class AskingCorner(QWidget):
    """While nothing asks, it has the one large button."""

    waiting_wanted = Signal()

    def __init__(self, link: Link) -> None:
        super().__init__()
        self.advice = Label(role="strong")
        self.waiting = button("", self.waiting_wanted.emit)
        self.alert = AlertView(link)
        self.question = Questions(link)
        self.calls = CallsView(link.send)
        self.counter = CounterView(link)
        self.count = button("", self._toggle_counter)
        self.counter.put_away.clicked.connect(self._toggle_counter)
        self._table: Table | None = None
        self._counter_wanted = False
        self.main = ActionButton(link.send, "main")
        self.main.setMinimumHeight(SIZES.main_target)
        asking = column(self.advice, self.alert, self.calls, self.question, self.counter)
        self._scrolling = Scrolling(asking)
        self._scrolling.verticalScrollBar().rangeChanged.connect(self._keep_keys_in_view)
        self.setLayout(column(self._scrolling, row(self.waiting, self.count, (self.main, 1))))

    def hasHeightForWidth(self) -> bool:
        """Qt would take the height that it wants for the least that it needs, and then its scrolling is no use."""
        return False

    def _keep_keys_in_view(self) -> None:
        """Where there is not room for all, a call's keys matter more than its chips, and any other's head does."""
        bar = self._scrolling.verticalScrollBar()
        bar.setValue(bar.maximum() if self.calls.isVisible() and self.calls.call else 0)

    def _toggle_counter(self) -> None:
        self._counter_wanted = not self._counter_wanted
        if self._table:
            self.show_table(self._table)

    def _follow_counter(self, table: Table) -> None:
        """A counter that is only a tool is folded away, until it is asked for or is shown some cards."""
        before = self._table
        self._table = table
        if before is None or before.id != table.id:
            self._counter_wanted = table.watched
        elif table.counter and before.counter and table.counter.read != before.counter.read:
            self._counter_wanted = True

    def show_table(self, table: Table) -> None:
        self._follow_counter(table)
        alert = table.alert if table.asking == "alert" else None
        question = table.question if table.asking == "question" else None
        calls = None if alert else table.calling
        tool = table.counter if table.asking in ("pad", "") else None
        counter = table.counter if table.asking == "counter" or (tool and self._counter_wanted) else None
        advice = "" if alert or table.pad else table.advice
        if alert:
            self.alert.show_alert(alert)
        self.question.show_questions([question] if question else [])
        if calls:
            self.calls.show_calls(calls, asking=table.asking == "calling")
        if counter:
            self.counter.show_counter(counter, asking=table.asking == "counter")
        if table.main:
            self.main.offer(table.main)
        if tool:
            self.count.say(f"{tool.title}…")
        self.advice.say(advice)
        self.waiting.say(table.waiting_label)
        scrolled: dict[QWidget, object] = {
            self.advice: advice,
            self.alert: alert,
            self.question: question,
            self.calls: calls and calls.calls,
            self.counter: counter,
        }
        show_only(scrolled)
        parts: dict[QWidget, object] = {
            self._scrolling: any(scrolled.values()),
            self.waiting: table.waiting,
            self.count: tool and not counter,
            self.main: table.main,
        }
        show_only(parts)
        self.setVisible(any(parts.values()))
