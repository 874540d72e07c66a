"""The next round of a game that is scored by the hand: a form that stays on the page."""

from PySide6.QtWidgets import QFrame

from companion.actions import Form, Reply
from companion.design import SIZES
from gui.link import Link
from gui.widgets.actions import Buttons
from gui.widgets.controls import Label, button
from gui.widgets.fields import Fields
from gui.widgets.layouts import Scrolling, column, row


class PadView(QFrame):
    def __init__(self, link: Link) -> None:
        super().__init__()
        self.setProperty("role", "next")
        self._link = link
        self._waiting = False  # for the reply to the round that was sent
        self.form = Form("")
        self.fields = Fields()
        self.fields.entered.connect(self.submit)
        self.others = Buttons(link.send)
        self.about = Label(role="quiet")
        self.problem = Label(role="warning")
        self.go = button("", self.submit, "main")
        self.go.setMinimumSize(200, SIZES.main_target)
        entries = Scrolling(column((self.fields, 1), self.others, gap=0))
        self.setLayout(column((entries, 1), self.problem, row((self.about, 1), self.go), margin=SIZES.gap_large))

    def hasHeightForWidth(self) -> bool:
        """Qt would take the height that it wants for the least that it needs, and then its scrolling is no use."""
        return False

    def show_form(self, form: Form, advice: str = "") -> None:
        self.about.say(f"{form.about} {advice}".strip())
        if form == self.form:
            return
        is_new_round = form.command != self.form.command
        self.form = form
        self.fields.show_fields(form.fields, afresh=is_new_round)
        self.go.say(form.verb)
        self.go.setVisible(bool(form.verb))
        self.others.offer([offered for group in form.groups for offered in group.actions])
        if is_new_round:
            self.problem.say("")
            if self.isActiveWindow():
                self.fields.focus()

    def submit(self) -> None:
        if self.isVisible() and not self._waiting:
            self._waiting = True
            self._link.send(self.form.filled(self.fields.values), self._answered)

    def _answered(self, reply: Reply) -> None:
        self._waiting = False
        self.problem.say(reply.refusal)
        if reply.form or not reply.refusal:
            self._link.show(reply)
