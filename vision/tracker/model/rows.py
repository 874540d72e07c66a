"""The keys of the fitted table. Each class is one part of it, and each instance one row.

A row's fields are the circumstances, and its class's `columns` are what may then be seen. Fields with a default only
refine a row: where the fit never met one, the row without its last refinement stands for it. Suit led is in none of
them, since that would hide revokes.
"""

from typing import Annotated, ClassVar

from msgspec import Struct

from scorekeeper.tricks.terms import TurnUp
from vision.tracker.model import measures
from vision.tracker.model.measures import Band, Leaving, Moment, Progress, State
from vision.tracker.model.roles import Role

Column = str | int
YES_OR_NO = (True, False)


class Row(Struct, frozen=True, gc=False):
    columns: ClassVar[tuple[Column, ...]] = YES_OR_NO


# What the table does


class Next(Row, frozen=True):
    """The role of the next observation."""

    columns = tuple(Role)
    state: State
    turn_up_due: bool = False
    after_a_gap: bool = False
    after_a_gather: bool = False
    landing_again: bool = False


class RunGoesOn(Row, frozen=True):
    """Whether the observation after an incident is another of its kind."""

    role: Role


class HandShowsMore(Row, frozen=True):
    """Whether the next observation is of a hand that is still in view."""


class DealEnds(Row, frozen=True):
    """Whether the next observation belongs to a new deal."""

    progress: Progress
    after_a_pause: bool
    after_a_gap: bool = False


class LaidDown(Row, frozen=True):
    """How much is laid down in the end."""

    columns = tuple(measures.Amount)
    after_a_gap: bool


class Order(Row, frozen=True):
    """Whose card comes. `haste` is the seconds to the next card, or since the last if one was passed over."""

    columns = tuple(measures.Turn)
    moment: Moment
    haste: Annotated[Band, measures.HASTE]
    slow_hands: bool = False


class LateCue(Row, frozen=True):
    """To whom the arm and the place of a late card point, at a table with slow hands."""

    columns = tuple(measures.PointsTo)


class MiddleMoves(Row, frozen=True):
    """Whether a trick is played away from where the others were."""

    first: bool


class AnotherHidden(Row, frozen=True):
    """Whether another card of a trick is unseen, once one is."""

    after_a_gap: bool


class DuePlayerOpens(Row, frozen=True):
    """Whether the first lead is by the player whose lead it is."""


class TakerLeads(Row, frozen=True):
    """Whether whoever took a trick leads to the next that is seen."""

    after_a_gap: bool


class DueCardOpens(Row, frozen=True):
    """Whether the first lead is the card that the rules name."""


class SomebodySitsOut(Row, frozen=True):
    """Whether anyone sits out, where one may."""


class TurnedIsTrumps(Row, frozen=True):
    """Whether trumps are the suit that was turned up."""

    turn_up: TurnUp


class NextHand(Row, frozen=True):
    """Whose hand brings the next card of a cut, a pile, a count or a lay-down."""

    columns = tuple(measures.Whose)
    role: Role


class WhichCard(Row, frozen=True):
    """Which card it is."""

    columns = tuple(measures.Past)
    role: Role
    before_play: bool = False
    after_play: bool = False  # the cards of the deal before are known
    in_a_run: bool = False
    landing_again: bool = False


# What the camera makes of it. In these a lead has the row of a follow, unless its place in the trick matters.


class Misread(Row, frozen=True):
    """What a card really is, by the reader's confidence."""

    columns = tuple(measures.Misreading)
    confidence: Annotated[Band, measures.BELIEF]


class Unread(Row, frozen=True):
    """Whether only its outline was seen."""

    role: Role


class Rested(Row, frozen=True):
    """Whether it came to rest."""

    role: Role
    under_the_next_at_once: bool = False


class Belief(Row, frozen=True):
    """The reader's belief that it is a card."""

    columns = measures.BELIEF.bands
    role: Role


class Stay(Row, frozen=True):
    """The seconds that it lay there."""

    columns = measures.STAY.bands
    role: Role
    under_the_next_at_once: bool = False
    covered: bool = False
    to_land_again: bool = False


class Left(Row, frozen=True):
    """How it went."""

    columns = tuple(Leaving)
    role: Role
    under_the_next: bool = False


class Pattern(Row, frozen=True):
    """Whether its rank is read faintly at this very mark at other times."""

    role: Role


class Wait(Row, frozen=True):
    """The seconds since the observation before."""

    columns = measures.WAIT.bands
    role: Role
    first: bool = False
    in_a_run: bool = False
    hurried: bool = False
    one_to_replace: bool = False


class SameWay(Row, frozen=True):
    """Whether it came the same way as the observation before."""

    role: Role
    first: bool = False
    in_a_run: bool = False
    at_once: bool = False


class Beside(Row, frozen=True):
    """What became of the cards that were put down before it."""

    columns = tuple(measures.Earlier)[:-1]
    role: Role
    first: bool = False
    in_a_run: bool = False
    beside_another: bool = False
    after_a_gap: bool = False
    onto_the_last: bool = False
    after_a_gather: bool = False


class Distance(Row, frozen=True):
    """Card diagonals beyond the usual spread of the play; or in a run, from the card before."""

    columns = measures.DISTANCE.bands
    role: Role
    in_a_run: bool = False
    beside_another: bool = False
    to_land_again: bool = False


# Where the seats are


class Approach(Row, frozen=True):
    """Degrees between the arm that brought a card and its seat's usual one."""

    columns = measures.ANGLE.bands
    clearness: Annotated[Band, measures.CLEARNESS]
    trust: Annotated[Band, measures.TRUST]
    in_a_crowd: bool = False


class Side(Row, frozen=True):
    """Degrees between the side of the middle on which a card lies and its seat's usual one."""

    columns = measures.ANGLE.bands
    offset: Annotated[Band, measures.OFFSET]
    trust: Annotated[Band, measures.TRUST]


class SideOnTop(Row, frozen=True):
    """The same, for a card that was put exactly on the one before."""

    columns = measures.ANGLE.bands


class GatherWay(Row, frozen=True):
    """Degrees between its taker's seat and the way that a trick went, or else the arm that took it."""

    columns = measures.ANGLE.bands
    by_the_arm: bool
