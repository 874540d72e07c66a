"""The next round of a game that is scored by the hand: a form that stays on the page."""

from PySide6.QtWidgets import QFrame

from companion.actions import Form, Reply
from gui.link import Link
from gui.widgets.actions import Buttons
from gui.widgets.controls import Label, button
from gui.widgets.fields import Fields
from gui.widgets.layouts import Scrolling, column, row


class PadView(QFrame):
    def __init__(self, link: Link) -> None:
        super().__init__()
        self.setProperty("role", "panel")
        self._link, self.form, self._waiting = link, Form(""), False
        self.fields, self.about, self.problem = Fields(), Label(role="quiet"), Label(role="warning")
        self.go, self.others = button("", self.submit, "main"), Buttons(link.send, layout=row())
        self.fields.entered.connect(self.submit)
        ends = row((self.about, 1), self.others, self.go)
        self.setLayout(column((Scrolling(column(self.fields)), 1), self.problem, ends, margin=12))

    def show_form(self, form: Form) -> None:
        if form != self.form:
            afresh, self.form = form.command != self.form.command, form
            self.fields.show_fields(form.fields, afresh)
            self.about.say(form.about)
            self.go.say(form.verb)
            self.go.setVisible(bool(form.verb))
            self.others.offer([each for group in form.groups for each in group.actions])
            if afresh:
                self.problem.say("")
                if self.isActiveWindow():
                    self.fields.focus()

    def submit(self) -> None:
        if self.isVisible() and not self._waiting:  # a double click must not score the round twice
            self._waiting = True
            self._link.send(self.form.filled(self.fields.values), self._answered)

    def _answered(self, reply: Reply) -> None:
        self._waiting = False
        self.problem.say(reply.refusal)
        if reply.form or not reply.refusal:
            self._link.show(reply)
