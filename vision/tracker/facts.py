"""What a person has said about a deal. Each fact pins one thing, and leaves the rest to the evidence.

A later fact replaces an earlier one that it contradicts. These are stored, so their names, fields and defaults are
part of the stored format.
"""

from dataclasses import dataclass

from scorekeeper.cards import Card


@dataclass(frozen=True)
class Named:
    """This landing is a play of this card; with None, of a card that nobody can name."""

    landing: int
    card: Card | None


@dataclass(frozen=True)
class PlayedBy:
    landing: int
    player: str


@dataclass(frozen=True)
class NoPlay:
    landing: int


@dataclass(frozen=True)
class TakenBack:
    """This landing was played and then taken back; with False, it stood."""

    landing: int
    taken_back: bool = True


@dataclass(frozen=True)
class Gathered:
    """The trick ended after this landing, however few cards it had."""

    landing: int


@dataclass(frozen=True)
class Led:
    player: str
    trick: int = 1


@dataclass(frozen=True)
class Added:
    """A play with no landing. Should a landing of the same card come in that trick, it is this play."""

    trick: int
    player: str
    card: Card | None


@dataclass(frozen=True)
class Ended:
    """A person ended the deal, or claimed the rest. What lands later is no part of it."""

    time: float


@dataclass(frozen=True)
class Confirmed:
    """These cards are a deal, however they look."""


@dataclass(frozen=True)
class FromOpenHand:
    """This landing came from the open hand; with False, it did not. The camera says this, and it is never stored."""

    landing: int
    came: bool = True


@dataclass(frozen=True)
class TricksLeft:
    """So many cards were left in the open hand as the deal ended. This too is the camera's, and is never stored."""

    count: int


Fact = Named | PlayedBy | NoPlay | TakenBack | Gathered | Led | Added | Ended | Confirmed | FromOpenHand | TricksLeft
