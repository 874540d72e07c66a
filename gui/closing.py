"""Asks before the window closes on work that would be lost."""

from collections.abc import Sequence
from functools import partial

from PySide6.QtWidgets import QWidget

from companion.state import Unsaved
from gui.files import Files
from gui.widgets.controls import Act, Label, button, restyle
from gui.widgets.layouts import LayoutPart, row
from gui.widgets.prompt import Prompt
from scorekeeper.players import listed

TITLE = "Close Trickwatch?"


def ask_before_closing(owner: QWidget, unsaved: Sequence[Unsaved], reviewing: bool, files: Files, close: Act) -> None:
    """Say what would be lost, and call `close` only if the user still wants that."""
    for earlier in owner.findChildren(Prompt):
        if earlier.windowTitle() == TITLE:
            earlier.reject()
    parts: list[LayoutPart] = []
    for game in unsaved:
        text = f"The game of {listed(game.players)} is not saved, and is lost if you close now. {game.why}"
        parts += [Label(text), row(button("Export it…", partial(files.export, table=game.table), "main"), None)]
    if reviewing:
        parts.append(Label("The review of the photographs is not kept yet, and is lost if you close now."))
    prompt = Prompt(owner, TITLE, "Close anyway", lambda: None, *parts)
    prompt.go.setDefault(False)  # Enter must lose nothing
    restyle(prompt.go, "")
    prompt.accepted.connect(close)
