"""Asks before the window closes on work that would be lost."""

from collections.abc import Sequence
from functools import partial

from PySide6.QtWidgets import QWidget

from companion.state import Unsaved
from gui.files import Files
from gui.widgets.controls import Act, Form, Label, Parts, button, restyle, row
from scorekeeper.players import listed

TITLE = "Close Trickwatch?"


def ask_before_closing(owner: QWidget, unsaved: Sequence[Unsaved], reviewing: bool, files: Files, close: Act) -> None:
    for each in owner.findChildren(Form):
        if each.windowTitle() == TITLE:
            each.reject()
    parts: list[Parts] = []
    for game in unsaved:
        text = f"The game of {listed(game.players)} is not saved, and is lost if you close now. {game.why}"
        parts += [Label(text), row(button("Export it…", partial(files.export, table=game.table), "main"), None)]
    if reviewing:
        parts.append(Label("The photographs under review are not in a game. Their review is lost if you close now."))
    form = Form(owner, TITLE, "Close anyway", lambda: None, *parts)
    form.go.setDefault(False)  # Enter must lose nothing
    restyle(form.go, "")
    form.accepted.connect(close)
