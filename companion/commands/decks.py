"""Commands for decks that the reader has been taught."""

from companion.commands import Command, command


class DeckCommand(Command):
    pass


@command
class ChooseDeck(DeckCommand):
    name: str | None = None  # "" is no learned deck; with None, the reply is a form


@command
class ForgetDeck(DeckCommand):
    name: str
    sure: bool = False


@command
class LearnDeck(DeckCommand):
    """One step of a lesson, whose reply is a form for the next."""

    suit: int = 0  # how many are done
    lowest: int = 2  # of the ranks in the deck
    look: bool = False  # they lie ready, so take the picture
    name: str | None = None
