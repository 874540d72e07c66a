"""The values that the model tells apart: bands of each measurement, and the states of a table."""

from bisect import bisect_right
from enum import IntEnum, StrEnum
from typing import NewType

Band = NewType("Band", str)


class Scale:
    """Sorts a measurement into named bands."""

    def __init__(self, *edges: float) -> None:
        self.edges = edges
        self.bands = tuple(Band(f"<{edge:g}") for edge in edges) + (Band(f"{edges[-1]:g}+"),)

    def __call__(self, value: float) -> Band:
        return self.bands[bisect_right(self.edges, value)]


BELIEF = Scale(0.6, 0.85, 0.95, 0.99)
STAY = Scale(0.25, 0.5, 1, 2, 5, 15, 45)  # seconds
WAIT = Scale(0.06, 0.25, 0.5, 1, 2, 4, 8, 20)  # seconds
HASTE = Scale(0.1, 0.3, 0.7)  # seconds between two cards
DISTANCE = Scale(0.3, 0.6, 1, 1.5, 2.2)  # card diagonals
OFFSET = Scale(0.25, 0.5)  # card diagonals from the middle
ANGLE = Scale(8, 16, 26, 40, 60, 90, 135)  # degrees
TRUST = Scale(0.25, 0.4, 0.55, 0.7)  # how steadily cards have come from their own seats
CLEARNESS = Scale(0.5, 0.8)  # the share of the motion that one arm made

UNHURRIED = HASTE.bands[-1]


class State(StrEnum):
    """What the table is doing, as far as it tells what will come next."""

    START = "start"
    COUNTED = "counted"
    PILED = "piled"
    CUT = "cut"
    TURNED = "turned"
    IN_A_TRICK = "in a trick"
    TO_REPLACE = "one to replace"  # a card was taken back
    PASSED_OVER = "one passed over"  # all that the trick lacks are cards whose turn has gone by
    PASSED_OVER_LONG_AGO = "one passed over long ago"
    LEAD_PASSED_OVER = "the lead passed over"
    LEAD_PASSED_OVER_LONG_AGO = "the lead passed over long ago"
    TRICK_LYING = "trick lying"
    NEAR_THE_END = "near the end"  # where hands are often laid down
    SETTLED = "settled"  # the tricks that are left cannot change the score
    PLAYED_OUT = "played out"
    LAID_DOWN = "laid down"


class Progress(StrEnum):
    """How near a deal is to its end."""

    IN_A_TRICK = "in a trick"
    EARLY = "early"
    LATE = "late"
    SETTLED = "settled"
    ALL_BUT_ONE = "all but one"
    PLAYED_OUT = "played out"
    ONE_LAID_DOWN = "one laid down"
    LAID_DOWN = "laid down"


class Moment(StrEnum):
    """Where in its trick a card comes."""

    LEAD = "lead"
    FOLLOW = "follow"
    TO_REPLACE = "one to replace"
    PASSED_OVER = "one passed over"
    PASSED_OVER_LONG_AGO = "one passed over long ago"
    LEAD_PASSED_OVER = "the lead passed over"
    LEAD_PASSED_OVER_LONG_AGO = "the lead passed over long ago"
    AFTER_A_GAP = "after a gap"
    FOUND = "found after a gap"  # it lay there as the picture came back
    FOUND_LATE = "found with one passed over"


class Turn(StrEnum):
    IN_TURN = "in turn"
    ONE_PASSED_OVER = "one passed over"
    MORE_PASSED_OVER = "more passed over"
    LATE = "late"


class Leaving(StrEnum):
    TO_LAND_AGAIN = "to land again"
    COVERED = "covered"
    WITH_OTHERS = "with others"
    ALONE = "alone"


class Earlier(IntEnum):
    """What became of an earlier card, as a later one saw it. The higher, the later it left."""

    GONE_6_S = 0
    GONE_2_5_S = 1
    GONE_1_S = 2
    GONE_0_4_S = 3
    JUST_GONE = 4
    COVERED = 5
    WENT_FIRST = 6
    WENT_TOGETHER = 7
    OUTLASTED_IT = 8
    BOTH_THERE = 9  # so it will be one of the three above


class Past(StrEnum):
    """What is known of a card before it is seen."""

    PLAYED_LATELY = "played lately"
    PLAYED_EARLIER = "played earlier"
    JUST_SEEN = "just seen"
    UNPLAYED = "unplayed"
    NOT_IN_THE_PACK = "not in the pack"
    OF_THE_TRICK_SHOWN = "of the trick shown"


class Misreading(StrEnum):
    AS_READ = "as read"
    TWIN = "its colour's other suit"
    ANOTHER = "another"


class Amount(StrEnum):
    UNDER_A_HAND = "under a hand"
    ONE_HAND = "one hand"
    SOME_HANDS = "some hands"
    ALL_HANDS = "all hands"
    TOO_MANY = "too many"


class Whose(StrEnum):
    THE_SAME = "the same"
    THE_NEXT = "the next"
    ANY = "any"


class PointsTo(StrEnum):
    ITS_PLAYER = "its player"
    THE_ONE_BEFORE = "the player of the card before"
    ANYONE = "anyone"
