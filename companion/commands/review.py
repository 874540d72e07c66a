"""Commands for the review of a deal from photographs."""

from collections.abc import Mapping

from companion.commands import Command, command


@command
class BeginReview(Command):
    """An empty review, with the players and rules of the game on the table if there is one."""


@command
class SetReview(Command):
    """What is left out stays as it is. With nothing at all, the reply is a form."""

    layout: str | None = None
    players: tuple[str, ...] | None = None
    kind: str | None = None  # of game
    options: Mapping[str, str] | None = None  # its rules, as `HouseRules.options` gives them
    first: str | None = None  # who led first; anyone but a player means as the rules give it


@command
class MovePhoto(Command):
    photo: int
    to: int | None  # its new place, from 0; None takes it out


@command
class AddToGame(Command):
    replay: int


@command
class CloseReview(Command):
    pass
