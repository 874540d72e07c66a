"""A hypothesis is one way that the observations so far may have come about."""

from collections.abc import Iterator, Sequence
from functools import cache
from typing import NamedTuple

from msgspec import Struct
from msgspec.structs import replace

from vision.tracker.model.roles import STANDING, TAKEN_BACK, Role
from vision.tracker.result import Layout

Trumps = tuple[float, ...]  # the further cost of each of the terms' candidates for trumps; the least is 0


class Step(Struct, frozen=True, eq=False):
    """What a hypothesis makes of one observation. Hypotheses share their past through `before`."""

    place: int  # among the observations
    role: Role | None  # None where a person says that it is a play, and no trick has room for it
    trick: int  # 0 before the first lead
    leader: int
    seat: int
    before: "Step | None"
    fits: Sequence[float] = ()  # of a play, how well each seat fits it
    given_to: int | None = None  # the seat that a person gave it, where that is not the one that it seemed to come from


class Run(NamedTuple):
    """Another role that the latest incidents may all have had. A run's first card seldom tells which kind it is."""

    role: Role
    length: int
    extra: float  # its further cost


class Merge(Struct, frozen=True, eq=False):
    """A hypothesis that came to the same state as a likelier one by other plays, and was summed into it."""

    margin: float  # how much more it cost
    hypothesis: "Hypothesis"
    before: "Merge | None"


class Hypothesis(Struct, frozen=True, eq=False):
    """A set of observations is an integer with one bit for each place, and a set of cards one for each `card_bit`."""

    cost: float  # of all the paths that have been summed into it
    layout: Layout
    trumps: Trumps
    doing: Role | None = None  # the table's phase: the latest role that is no incident, with FOLLOW for any play
    turned: int | None = None  # the place of the card that was turned up
    out: int | None = None  # who sits out
    laid: int = 0  # how many cards have been laid down
    # The trick on the table.
    trick: int = 0  # its number
    leader: int = 0
    plays: tuple[Step, ...] = ()
    reached: int = 0  # how many seats, from the leader, have had their turn
    closed: bool = False  # it has gone, however few cards it had
    # The deal so far.
    leaders: tuple[int, ...] = ()  # of each trick
    hidden: tuple[int, ...] = ()  # for each card that was played and not read, the number of its trick
    played: int = 0  # the observations that are plays
    played_lately: int = 0  # those of this trick and the last
    trick_starts: int = 0  # the first of each trick
    cards: int = 0  # the cards that the plays are read as
    signature: int = 0  # a hash of who played what
    owed: float = 0.0  # the cost of leaders that only tricks lost in a gap explain, due if none turn out lost
    # The latest observations.
    last: Step | None = None
    seat: int = 0  # of the latest hand
    lying: tuple[int, ...] = ()  # the places of the cards that the next would join
    held: int | None = None  # the place of the latest card that showed in somebody's hand
    runs: tuple[Run, ...] = ()

    ended: "Hypothesis | None" = None  # once the next deal has begun, this one as it was left
    merges: Merge | None = None

    @property
    def deal(self) -> "Hypothesis":
        """The deal that is being followed, and not the next."""
        return self.ended or self

    @property
    def trump(self) -> int:
        """The likeliest of the terms' candidates."""
        return self.trumps.index(0.0)

    def steps(self) -> list[Step]:
        """Return one step for each observation, with each card at the seat that a person gave it."""
        steps, step = [], self.last
        while step:
            steps.append(step)
            step = step.before
        steps.reverse()
        for place in [step.place for step in steps if step.given_to is not None]:
            _exchange(steps, place)
        return steps

    def merged(self) -> Iterator[Merge]:
        merge = self.merges
        while merge:
            yield merge
            merge = merge.before


def _exchange(steps: list[Step], place: int) -> None:
    """A card goes to the seat that it was given, and that seat's card takes its place."""
    own = steps[place]
    if own.role is not TAKEN_BACK:
        for other in steps:
            if other.role in STANDING and (other.trick, other.seat) == (own.trick, own.given_to):
                steps[other.place] = replace(other, seat=own.seat)
    steps[place] = replace(own, seat=own.given_to)


def with_role(last: Step | None, role: Role, count: int) -> Step | None:
    """Return the same steps, with another role for so many of the latest."""
    latest: list[Step] = []
    while last and len(latest) < count:
        latest.append(last)
        last = last.before
    for step in reversed(latest):
        last = replace(step, role=role, before=last)
    return last


def card_bit(card: int) -> int:
    """The lowest bit is for a card that is unknown."""
    return 1 << (card + 1)


def has(observations: int, place: int) -> bool:
    return observations & (1 << place) != 0


def earliest(observations: int) -> int:
    """Return the first place in a set of observations, or -1."""
    return (observations & -observations).bit_length() - 1


@cache
def in_turn(seats: int, leader: int, out: int | None) -> tuple[int, ...]:
    """Return the seats that play to a trick, from its leader."""
    around = [(leader + place) % seats for place in range(seats)]
    return tuple(seat for seat in around if seat != out)
