"""An account is one way that the landings so far may have come about."""

from collections.abc import Iterator, Sequence
from functools import cache
from typing import NamedTuple

from vision.tracker.costs import FOLLOW, LEAD, TAKEN_BACK
from vision.tracker.result import Layout

START = "start"

Trumps = tuple[float, ...]  # the further cost of each of the terms' candidates


class Step(NamedTuple):
    """What an account makes of one landing. Accounts share their past through `before`."""

    place: int  # among the clues
    role: str
    number: int  # of the trick
    leader: int
    seat: int
    before: "Step | None"
    odds: Sequence[float] = ()  # of a play, how well each seat fits it
    given: int | None = None  # the seat that a person gave it, where that is not the one that it seemed to come from


def _exchange(steps: list[Step], n: int) -> None:
    """A card goes to the seat that it was given, and that seat's card takes its place."""
    own = steps[n]
    for at, other in enumerate(steps):
        if (
            other.role in (LEAD, FOLLOW)
            and own.role != TAKEN_BACK
            and (other.number, other.seat) == (own.number, own.given)
        ):
            steps[at] = other._replace(seat=own.seat)
    steps[n] = own._replace(seat=own.seat if own.given is None else own.given)


class Run(NamedTuple):
    """Another role that the latest landings may all have had. A run's first card seldom tells which kind it is."""

    role: str
    length: int
    extra: float  # its further cost


def renamed(last: Step | None, role: str, count: int) -> Step | None:
    """The same steps, with another role for so many of the latest."""
    return last._replace(role=role, before=renamed(last.before, role, count - 1)) if last and count else last


class Rival(NamedTuple):
    """An account that came to the same state as a better one, by other plays."""

    margin: float
    account: "Account"
    before: "Rival | None"


class Account(NamedTuple):
    cost: float
    layout: Layout
    trumps: Trumps
    doing: str = START  # the table's phase: the latest role that is no incident, with FOLLOW for any play
    number: int = 0  # of the trick on the table
    leader: int = 0
    out: int | None = None
    reached: int = 0  # how many seats, from the leader, have had their turn
    trick: tuple[Step, ...] = ()
    shut: bool = False  # the trick has gone, however few cards it had
    lost: tuple[int, ...] = ()  # the number of its trick, for each card that was played unseen
    leaders: tuple[int, ...] = ()  # of each trick
    laid: int = 0  # how many cards have been laid down
    played: int = 0  # a bit for each landing that is a play
    lately: int = 0  # and for those of this trick and the last
    starts: int = 0  # and for the first of each trick
    held: int | None = None  # the place of the latest card that showed in somebody's hand
    cards: int = 0  # a bit for each card that they are read as
    story: int = 0  # a hash of who played what
    owed: float = 0.0  # the cost of leaders that only tricks lost in a gap explain, due if none turn out lost
    turned: int | None = None  # the place of the card that was turned up
    mates: tuple[int, ...] = ()  # the places of the cards that the next would join
    seat: int = 0  # of the latest hand
    last: Step | None = None
    runs: tuple[Run, ...] = ()
    ended: "Account | None" = None  # once the next deal has begun, this one as it was left
    rivals: Rival | None = None

    @property
    def deal(self) -> "Account":
        return self.ended or self

    def steps(self) -> list[Step]:
        chain, link = [], self.last
        while link:
            chain.append(link)
            link = link.before
        chain.reverse()
        for n in [n for n, step in enumerate(chain) if step.given is not None]:
            _exchange(chain, n)
        return chain

    def merged(self) -> Iterator[Rival]:
        link = self.rivals
        while link:
            yield link
            link = link.before


def earliest(landings: int) -> int:
    """The first place among those that have a bit here, or -1."""
    return (landings & -landings).bit_length() - 1


@cache
def around(seats: int, leader: int, out: int | None) -> tuple[int, ...]:
    """The seats that play to a trick, in turn."""
    return tuple(seat for place in range(seats) if (seat := (leader + place) % seats) != out)
