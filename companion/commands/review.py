"""Commands for the review of a deal from photographs."""

from collections.abc import Mapping

from companion.commands import Command, command


@command
class BeginReview(Command):
    """An empty review, with the players and rules of the game on the table if there is one.

    Where a review has photographs already, the reply asks whether to throw it away.
    """

    layout: str | None = None
    discard: int = 0  # the id of the review that may be thrown away


@command
class SetReview(Command):
    """What is left out stays as it is. With nothing at all, the reply is a form."""

    layout: str | None = None
    players: tuple[str, ...] | None = None
    kind: str | None = None  # of game
    options: Mapping[str, str] | None = None  # its rules, as `HouseRules.options` gives them
    first: str | None = None  # who led first; anyone but a player means as the rules give it
    bottom: str | None = None  # who sits at the bottom of the photographs


@command
class MovePhoto(Command):
    photo: int
    to: int | None  # its new place, from 0; None takes it out


@command
class ConfirmOrder(Command):
    """The photographs are listed in the order of play; or else the cards are to choose it."""

    replay: int  # the one that was shown with that list
    right: bool = True


@command
class WhoseCard(Command):
    """Who played the card that was shown, which settles every seat. With no player, it is asked again."""

    card: int = 0  # the id of the question
    player: str | None = None


@command
class NameOwners(Command):
    """Whose won cards these photographs show."""

    photos: tuple[int, ...]
    players: tuple[str, ...]


@command
class AddToGame(Command):
    replay: int
    another: bool = False  # it is another deal, though one in the game has the same points


@command
class CloseReview(Command):
    """Where it has photographs, the reply asks whether to throw them away."""

    review: int = 0  # its id; 0 is `State.review`
    discard: bool = False
