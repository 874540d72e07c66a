"""A form that the companion sent back, as a dialog."""

from PySide6.QtCore import Qt
from PySide6.QtWidgets import QBoxLayout, QDialog, QWidget
from shiboken6 import isValid

from companion.actions import Form, Reply
from companion.commands import Command
from gui.link import Link
from gui.widgets.actions import Buttons
from gui.widgets.controls import Label, button
from gui.widgets.fields import Fields
from gui.widgets.layouts import Scrolling, column, fit, row
from gui.widgets.picture import Picture


class FormDialog(QDialog):
    """It stays open, with the reason, while the companion refuses it. The game goes on behind it."""

    def __init__(self, owner: QWidget, link: Link, form: Form) -> None:
        super().__init__(owner)
        self.setWindowTitle(form.title)
        self.setAttribute(Qt.WidgetAttribute.WA_DeleteOnClose)
        self.setMinimumWidth(520)
        self.form = form
        self._link = link
        self._waiting = False  # for the reply to what was sent
        picture = self._picture()
        self.fields = Fields(picture)
        self.fields.show_fields(form.fields)
        self.problem = Label(role="warning")
        buttons = row(None, button("Cancel", self.reject))
        if form.verb:
            self.go = button(form.verb, self._submit, "main")
            self.go.setDefault(True)
            buttons.addWidget(self.go)
            self.fields.entered.connect(self._submit)
        else:
            self.fields.picked.connect(self._submit)
        body = Scrolling(self._body(picture))
        self.setLayout(column(Label(form.title, "heading"), (body, 1), self.problem, buttons, margin=16))
        self.open()
        fit(self)
        self.fields.focus()

    def _picture(self) -> Picture | None:
        if not self.form.picture:
            return None
        picture = Picture("As the camera saw it")
        picture.setMinimumSize(220, 150)
        self._link.illustrate(picture, self.form.picture)
        return picture

    def _body(self, picture: Picture | None) -> QBoxLayout:
        body = column(Label(self.form.about, "quiet", optional=True))
        picker_shows_it = any(field.kind == "card" for field in self.form.fields)
        if picture and not picker_shows_it:
            body.addWidget(picture)
        body.addWidget(self.fields)
        for group in self.form.groups:
            body.addWidget(Label(group.label, "quiet", optional=True))
            body.addWidget(Buttons(self._send, group.actions))
        body.addStretch()
        return body

    def _submit(self) -> None:
        self._send(self.form.filled(self.fields.values))

    def _send(self, command: Command | None) -> None:
        if command and not self._waiting:
            self._waiting = True
            self._link.send(command, self._answered)

    def _answered(self, reply: Reply) -> None:
        still_open = isValid(self) and self.isVisible()
        if still_open and reply.refusal and not reply.form:
            self._waiting = False
            self.problem.say(reply.refusal)
            fit(self)
            return
        if still_open:
            self.accept()
        self._link.show(reply)
