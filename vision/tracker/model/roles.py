"""The roles that a card on the table may have. The search gives one to each observation."""

from enum import StrEnum


class Role(StrEnum):
    LEAD = "lead"  # the first card that is seen of a trick
    FOLLOW = "follow"  # any later one
    TAKEN_BACK = "taken back"  # played, and picked up again
    SHUFFLED = "shuffled"  # its face showed in the shuffle
    NO_CARD = "no card"  # a finger, a half-covered corner or a pattern in the cloth
    PASSING = "passing"  # glimpsed on its way
    ASIDE = "aside"  # it lies away from the play, as a won trick or a score card does
    HELD = "held"  # in somebody's hand
    AGAIN = "again"  # a played card that was nudged, pushed in or gathered
    SHOWN = "shown"  # in a look back at an earlier trick
    DROPPED = "dropped"  # out of a hand, by accident
    COUNTED = "counted"  # among the won cards, after a deal
    PILED = "piled"  # turned onto a pile, to find the dealer
    CUT = "cut"  # cut for the deal, or exposed in dealing
    TURNED = "turned"  # turned up for trumps
    LAID = "laid down"  # with the rest of a hand, to end the deal early


# Short names, since the search's inner loops use them.
LEAD, FOLLOW, TAKEN_BACK = Role.LEAD, Role.FOLLOW, Role.TAKEN_BACK
SHUFFLED, NO_CARD, PASSING, ASIDE, HELD = Role.SHUFFLED, Role.NO_CARD, Role.PASSING, Role.ASIDE, Role.HELD
AGAIN, SHOWN, DROPPED = Role.AGAIN, Role.SHOWN, Role.DROPPED
COUNTED, PILED, CUT, TURNED, LAID = Role.COUNTED, Role.PILED, Role.CUT, Role.TURNED, Role.LAID

# A new role goes into the groups below too, or the search never tries it.
STANDING = LEAD, FOLLOW
PLAYS = LEAD, FOLLOW, TAKEN_BACK
PRELIMINARIES = COUNTED, PILED, CUT, TURNED  # phases of the table before the first lead
# An incident leaves the table doing what it was.
INCIDENTS_BEFORE_PLAY = SHUFFLED, NO_CARD, PASSING, ASIDE, HELD, AGAIN, SHOWN
INCIDENTS_IN_PLAY = NO_CARD, PASSING, ASIDE, HELD, AGAIN, SHOWN, DROPPED
INCIDENTS = frozenset(INCIDENTS_BEFORE_PLAY + INCIDENTS_IN_PLAY)
SEEN_LATE = AGAIN, PASSING, ASIDE, SHOWN  # mostly of cards that have been played
BUNCHED = SHUFFLED, SHOWN, DROPPED, HELD, ASIDE, COUNTED  # these come several at a time, close together
