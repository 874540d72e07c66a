"""What a client may do, as data: it draws an action, sends its command, and shows the reply.

A command that still lacks its input is answered with a form. The client fills it in and sends the command again.
"""

from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass, replace
from typing import Any, Literal

from companion.command import Command
from scorekeeper import Card

Value = str | bool | tuple[str, ...]


@dataclass(frozen=True)
class Action:
    """A command as a client is offered it: a button or a menu's entry."""

    label: str
    command: Command | None  # None while it cannot be done
    main: bool = False  # the likeliest of its kind
    checked: bool | None = None  # for a switch, or one of several choices
    hint: str = ""
    name: str = ""  # never changes, so that a client may give it a key or an icon
    repeats: bool = False  # like a calculator's key, so a double tap counts twice


@dataclass(frozen=True)
class Group:
    label: str
    actions: tuple[Action, ...]
    apart: bool = False  # these end or void something, so they stand last, under a line


@dataclass(frozen=True)
class Field:
    """One input. It fills the command's `name`, or where there is a `key`, that entry of it.

    Its value is a string, but for "tick" (a bool) and "players" (names, clockwise). A "number" may be
    blank or a sum. A "choice" is one of `choices`, which for "players" are names worth suggesting.
    A "card" is one of `cards`, written like "QS".
    """

    name: str
    kind: Literal["card", "choice", "number", "text", "tick", "players"]
    label: str
    value: Value = ""
    key: str | None = None
    row: str = ""  # fields with the same row stand on one line, under this heading
    hint: str = ""
    choices: tuple[str, ...] = ()
    cards: tuple[Card, ...] = ()
    likeliest: tuple[Card, ...] = ()
    fractions: bool = False  # this "number" may be one such as 2.5


@dataclass(frozen=True)
class Form:
    """A command that still needs input.

    With no `verb` there is no button to send it: it has no fields, or one card field that a tap sends.
    """

    title: str
    command: Command | None = None
    fields: tuple[Field, ...] = ()
    verb: str = ""
    about: str = ""
    picture: str | None = None
    groups: tuple[Group, ...] = ()  # other things to do instead; each closes the form as sending it would

    def filled(self, values: Sequence[Value | Card]) -> Command:
        """The command to send, given a value for each field."""
        assert self.command
        changes: dict[str, Any] = {}
        for field, given in zip(self.fields, values, strict=True):
            value = str(given) if isinstance(given, Card) else given
            if field.key is None:
                changes[field.name] = value
            else:
                changes.setdefault(field.name, {})[field.key] = value
        return replace(self.command, **changes)


@dataclass(frozen=True)
class Reply:
    """The answer to a command, for its sender alone. With nothing in it, the command was carried out."""

    refusal: str = ""  # nothing was changed; a form stays open and shows this
    form: Form | None = None  # more is needed; it takes the place of any open form
    said: str = ""  # it was carried out, and this is worth a passing mention


@dataclass(frozen=True)
class BackgroundWork:
    """Slow work, for another thread. `then` is given its result on the companion's, and the reply waits for both."""

    work: Callable[[], Any]
    then: "Callable[[Any], CommandResult]"


# What a command returns: a form if it needs more, slow work, a sentence worth saying now that it is done, or nothing.
CommandResult = Form | BackgroundWork | str | None


class Ask(Exception):
    """Takes back the step that was being tried, and asks for more."""

    def __init__(self, form: Form) -> None:
        self.form = form


def choose(title: str, actions: Iterable[Action], about: str = "") -> Form:
    """Return a form that has only actions to choose from."""
    return Form(title, about=about, groups=(Group("", tuple(actions)),))


def sentence(message: object) -> str:
    """Return a message with a capital letter and a full stop."""
    text = str(message)
    if text and not text.endswith((".", "?", "!")):
        text += "."
    return text[:1].upper() + text[1:]
