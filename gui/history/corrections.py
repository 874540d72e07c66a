"""The dialogs that set a stored game's date, and merge two spellings of a player."""

from collections.abc import Callable, Sequence

from PySide6.QtWidgets import QLineEdit, QWidget
from shiboken6 import isValid

from companion.actions import Reply
from companion.command import Command
from companion.commands.laptop import MergePlayers, SetDate
from gui.link import Link
from gui.widgets.controls import DropDown, Label, named
from gui.widgets.layouts import LayoutPart, fit
from gui.widgets.prompt import Prompt
from scorekeeper import InputError
from scorekeeper.pad.game import Pad
from scorekeeper.pad.teams import teams
from scorekeeper.storage import StoredGame

MERGING = "The name changes in every stored game, and so in the standings. It can be undone only game by game."


def _ask(owner: QWidget, link: Link, title: str, verb: str, make: Callable[[], Command], *parts: LayoutPart) -> None:
    """Show a dialog that sends a command, and stays open with the reason while that is refused."""

    def send() -> bool:
        link.send(make(), answered)
        return False

    def answered(reply: Reply) -> None:
        if not isValid(prompt):
            link.show(reply)
        elif reply.refusal:
            prompt.problem.say(reply.refusal)
            fit(prompt)
        else:
            prompt.accept()
            link.show(reply)

    prompt = Prompt(owner, title, verb, send, *parts)


def ask_date(owner: QWidget, link: Link, game: StoredGame, about: str) -> None:
    line = named(QLineEdit(str(game.date)), "Date")
    hint = Label("Such as 2026-03-14, or 14 March 2026.", "quiet")
    _ask(
        owner,
        link,
        "When was it played?",
        "Set the date",
        lambda: SetDate(game.id, line.text()),
        Label(about),
        line,
        hint,
    )
    line.selectAll()
    line.setFocus()


def _everyone(games: Sequence[StoredGame]) -> list[str]:
    names: set[str] = set()
    for game in games:
        names.update(game.totals or ())
        if game.kind == Pad.kind:
            names.update(member for team in teams(game.totals or {}).values() for member in team)
    return sorted(names, key=str.casefold)


def ask_merge(owner: QWidget, link: Link, games: Sequence[StoredGame]) -> None:
    names = _everyone(games)
    old, new = DropDown("This name", names), DropDown("Becomes", names)
    for names_list in (old, new):
        names_list.setCurrentIndex(-1)

    def merge() -> Command:
        if "" in (old.currentText(), new.currentText()) or old.currentText() == new.currentText():
            raise InputError("choose two different names")
        return MergePlayers(old.currentText(), new.currentText())

    parts = Label("This name"), old, Label("Becomes"), new, Label(MERGING, "quiet")
    _ask(owner, link, "Merge two spellings of a player", "Merge", merge, *parts)
    old.setFocus()
