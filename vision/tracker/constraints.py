"""What is known of a deal apart from what the camera saw. Each constraint fixes one thing, and leaves the rest open.

A later constraint replaces an earlier one that it contradicts. They are not stored: `companion/tracking` reads them
off the deal in the ledger.
"""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass, field, replace
from typing import Any, Self

from scorekeeper.cards import Card


@dataclass(frozen=True)
class Named:
    """This landing is a play of this card; with None, of a card that nobody can name."""

    landing: int
    card: Card | None


@dataclass(frozen=True)
class PlayedBy:
    """This landing is a play by this player."""

    landing: int
    player: str


@dataclass(frozen=True)
class NoPlay:
    """This landing is no play."""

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
    """This player led to this trick."""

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
    """This landing came from the open hand; with False, it did not. It follows from watching that hand."""

    landing: int
    came: bool = True


@dataclass(frozen=True)
class TricksLeft:
    """So many cards were left in the open hand as the deal ended. This too follows from watching that hand."""

    count: int


Constraint = (
    Named | PlayedBy | NoPlay | TakenBack | Gathered | Led | Added | Ended | Confirmed | FromOpenHand | TricksLeft
)


@dataclass(frozen=True)
class LandingConstraints:
    """All that is fixed of one landing. None leaves that point to the evidence."""

    play: bool | None = None  # whether it is a play
    named: bool = False  # whether `card` is fixed, if only as a card that nobody can name
    card: Card | None = None
    seat: int | None = None
    taken_back: bool | None = None
    gathered: bool = False


UNCONSTRAINED = LandingConstraints()


@dataclass
class Constraints:
    """One deal's constraints as a search looks them up, with seats in place of names."""

    by_landing: dict[int, LandingConstraints] = field(default_factory=dict)  # the most recently constrained is last
    added: dict[tuple[int, int], Card | None] = field(default_factory=dict)  # by trick and seat
    leaders: dict[int, int] = field(default_factory=dict)  # by trick
    ended: float | None = None
    confirmed: bool = False
    # No person gives these two, so `constraints == Constraints()` means that nobody has said anything.
    from_open_hand: dict[int, bool] = field(default_factory=dict, compare=False)  # by landing
    tricks_left: int | None = field(default=None, compare=False)

    @classmethod
    def of(cls, given: Iterable[Constraint], players: Sequence[str]) -> Self:
        """Collect these constraints, the oldest first. One that names somebody who is not playing is left out."""
        collected = cls()
        for constraint in given:
            if isinstance(constraint, PlayedBy | Led | Added) and constraint.player not in players:
                continue
            collected.add(constraint, players)
        return collected

    def add(self, constraint: Constraint, players: Sequence[str]) -> None:
        match constraint:
            case Named(landing, card):
                self._constrain(landing, play=True, named=True, card=card)
            case PlayedBy(landing, player):
                self._constrain(landing, play=True, seat=players.index(player))
            case TakenBack(landing, taken_back):
                self._constrain(landing, play=True, taken_back=taken_back)
            case Gathered(landing):
                self._constrain(landing, gathered=True)
            case NoPlay(landing):
                self.by_landing[landing] = LandingConstraints(play=False)
            case Led(player, trick):
                self.leaders[trick] = players.index(player)
            case Added(trick, player, card):
                self.added[trick, players.index(player)] = card
            case Ended(time):
                self.ended = time
            case Confirmed():
                self.confirmed = True
            case FromOpenHand(landing, came):
                self.from_open_hand[landing] = came
            case TricksLeft(count):
                self.tricks_left = count

    def _constrain(self, landing: int, **changes: Any) -> None:
        earlier = self.by_landing.pop(landing, UNCONSTRAINED)  # taken out, so that it goes in last
        self.by_landing[landing] = replace(earlier, **changes)

    def on(self, landing: int) -> LandingConstraints:
        return self.by_landing.get(landing, UNCONSTRAINED)

    def leader_of(self, trick: int) -> int | None:
        """The seat that led a trick which has added plays: as it was given, or else the first of those plays."""
        for number, seat in self.added:
            if number == trick:
                return self.leaders.get(trick, seat)
        return None
