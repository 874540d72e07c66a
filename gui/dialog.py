"""A form that the companion sent back, as a dialog."""

from PySide6.QtCore import Qt
from PySide6.QtWidgets import QDialog, QGridLayout, QWidget
from shiboken6 import isValid

from companion.actions import Form, Reply
from companion.commands import Command
from gui.link import Link
from gui.widgets.actions import Buttons
from gui.widgets.controls import Label, Scrolling, button, column, fit, row
from gui.widgets.fields import Fields
from gui.widgets.picture import Picture


class FormDialog(QDialog):
    """It stays open, with the reason, while the companion refuses it. The game goes on behind it."""

    def __init__(self, owner: QWidget, link: Link, form: Form) -> None:
        super().__init__(owner)
        self.setWindowTitle(form.title)
        self.setAttribute(Qt.WidgetAttribute.WA_DeleteOnClose)
        self.setMinimumWidth(460)
        self.form, self._link, self._waiting = form, link, False
        body, picture = column(), None
        if form.about:
            body.addWidget(Label(form.about, "quiet"))
        if form.picture:
            picture = Picture("As the camera saw it")
            picture.setMinimumSize(220, 150)
            link.illustrate(picture, form.picture)
            if all(field.kind != "card" for field in form.fields):
                body.addWidget(picture)
        self.fields, self.problem, others = Fields(picture), Label(role="warning"), QGridLayout()
        self.fields.show_fields(form.fields)
        for down, group in enumerate(form.groups):
            if group.label:
                caption = Label(group.label, "quiet", wrap=False)
                caption.setMinimumHeight(32)
                others.addWidget(caption, down, 0, Qt.AlignmentFlag.AlignTop)
            others.addWidget(Buttons(self._send, group.actions), down, bool(group.label), 1, 2 - bool(group.label))
        others.setColumnStretch(1, 1)
        body.addWidget(self.fields)
        body.addLayout(others)
        body.addStretch()
        ends = row(None, button("Cancel", self.reject))
        if form.verb:
            self.go = button(form.verb, self._submit, "main")
            self.go.setDefault(True)
            ends.addWidget(self.go)
            self.fields.entered.connect(self._submit)
        else:
            self.fields.picked.connect(self._submit)
        self.setLayout(column(Label(form.title, "heading"), (Scrolling(body), 1), self.problem, ends, margin=16))
        self.open()
        fit(self)
        self.fields.focus()

    def _submit(self) -> None:
        self._send(self.form.filled(self.fields.values))

    def _send(self, command: Command | None) -> None:
        if command and not self._waiting:  # a double click must not do it twice
            self._waiting = True
            self._link.send(command, self._answered)

    def _answered(self, reply: Reply) -> None:
        if isValid(self) and self.isVisible():
            if reply.refusal and not reply.form:
                self._waiting = False
                self.problem.say(reply.refusal)
                fit(self)
                return
            self.accept()
        self._link.show(reply)
