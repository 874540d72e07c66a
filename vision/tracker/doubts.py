"""Why a deal may not be what it seems, as values. `explain` puts them into words."""

from dataclasses import dataclass, field
from enum import Enum, auto

from scorekeeper.cards import Card

# Doubts about one play. The table is asked about that play.


@dataclass(frozen=True)
class HiddenCard:
    """This player's card was not seen, or not read."""

    trick: int
    player: str


@dataclass(frozen=True)
class UnclearCard:
    """This player's card may have been read as another."""

    trick: int
    player: str


@dataclass(frozen=True)
class UnclearPlayer:
    """The card that is given to this player may have been somebody else's, or no play."""

    trick: int
    player: str


@dataclass(frozen=True)
class PlayedInAPause:
    """This is the first card that seems to have been played while following was paused."""

    trick: int
    player: str


PlayDoubt = HiddenCard | UnclearCard | UnclearPlayer | PlayedInAPause

# Doubts about who sits where.


@dataclass(frozen=True)
class SeatsUnclear:
    """Everybody may be taken for a neighbour."""

    leader: str  # who seems to have led first


@dataclass(frozen=True)
class WrongLeader:
    """The first lead seems to come from a player whose lead it was not."""

    leader: str
    due: str


@dataclass(frozen=True)
class SeatsMixedUp:
    """Most tricks have a card out of turn."""


@dataclass(frozen=True)
class WhoSatOut:
    """Somebody played no card, and the others' seats do not show who."""


@dataclass(frozen=True)
class CameraTurned:
    trick: int


# Doubts about whether these are all the tricks of one deal.


@dataclass(frozen=True)
class NoDeal:
    """The cards made tricks, but something else was probably being done with them."""


@dataclass(frozen=True)
class NoPlays:
    """These cards were seen, and none of them is a play."""

    cards: tuple[Card, ...]


@dataclass(frozen=True)
class OutOfSight:
    """Whole tricks may have gone by in a gap."""

    trick: int  # the last before it


@dataclass(frozen=True)
class Abandoned:
    """The next deal began before this one was played out."""

    tricks: int
    of: int


@dataclass(frozen=True)
class CardsBeforeTheLead:
    """These cards may be of tricks that came before the first."""

    cards: tuple[Card, ...]


@dataclass(frozen=True)
class OpeningLeadMissing:
    """The card that the rules name as the first lead is in no trick."""

    card: Card


@dataclass(frozen=True)
class RestOfADeal:
    """These tricks may be the end of the deal before, which broke off."""


@dataclass(frozen=True)
class LookBack:
    """This trick has the very cards that seemed to be cut, so it may be a look back at the first."""

    trick: int


@dataclass(frozen=True)
class LaidDownEarly:
    """The hands were laid down after so many tricks, but more may have been played."""

    tricks: int


@dataclass(frozen=True)
class TooManyLandings:
    """More cards were seen than any deal has."""


# Doubts about tricks, which no one card would settle.


@dataclass(frozen=True)
class UnclearTrick:
    trick: int


@dataclass(frozen=True)
class TrickMostlyUnseen:
    trick: int


@dataclass(frozen=True)
class ManyHiddenCards:
    count: int


@dataclass(frozen=True)
class PlayedTwice:
    cards: tuple[Card, ...]


@dataclass(frozen=True)
class StrayCards:
    """These cards looked played, and no trick has room for them."""

    cards: tuple[Card, ...]


@dataclass(frozen=True)
class CorrectionMisfits:
    """No trick has room for a card as a person corrected it."""

    card: Card | None


class Misfit(Enum):
    """What suggests that the search has missed what happened. `decide/misfits.py` raises each."""

    LOST_PATH = auto()
    NARROWED_BEAM = auto()
    WRONG_LEAD = auto()
    TWO_REVOKES = auto()
    HALF_A_TRICK_UNSEEN = auto()
    STRAY_CARD = auto()


@dataclass(frozen=True)
class NoneOfThese:
    """What happened may be none of the explanations that were found. It is one doubt, whatever its cause."""

    cause: Misfit = field(compare=False)


# Doubts about an open hand.


@dataclass(frozen=True)
class OpenHandNotSeen:
    pass


@dataclass(frozen=True)
class OpenHandCard:
    """A card that came from the open hand is given to another player, or the reverse."""

    card: Card
    holder: str


@dataclass(frozen=True)
class OpenHandMiscounts:
    """The cards that were left in the open hand are not as many as the tricks that were not played."""

    holder: str


@dataclass(frozen=True)
class OpenHandVanished:
    """The open hand went out of sight, and play may have gone on."""

    holder: str


Doubt = (
    PlayDoubt
    | SeatsUnclear
    | WrongLeader
    | SeatsMixedUp
    | WhoSatOut
    | CameraTurned
    | NoDeal
    | NoPlays
    | OutOfSight
    | Abandoned
    | CardsBeforeTheLead
    | OpeningLeadMissing
    | RestOfADeal
    | LookBack
    | LaidDownEarly
    | TooManyLandings
    | UnclearTrick
    | TrickMostlyUnseen
    | ManyHiddenCards
    | PlayedTwice
    | StrayCards
    | CorrectionMisfits
    | NoneOfThese
    | OpenHandNotSeen
    | OpenHandCard
    | OpenHandMiscounts
    | OpenHandVanished
)


@dataclass(frozen=True)
class CardsInNoDeal:
    """No doubt, but worth a note: these cards were seen beside a deal, and have no place in it."""

    cards: tuple[Card, ...]
    before_the_lead: bool = False
