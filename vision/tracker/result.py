"""What the tracker makes of one deal's evidence."""

from collections.abc import Mapping
from dataclasses import dataclass, field, replace
from enum import StrEnum

from scorekeeper import Card, Play, Suit
from scorekeeper.tricks.chance import SURE
from vision.tracker.doubts import CardsInNoDeal, Doubt

MOST_RIVALS = 12  # that a result lists
SLOW_HANDS = 1.9  # late cards

Key = int | tuple[int, int]  # a landing's id; or trick and seat, for a play that has no landing


class Phase(StrEnum):
    BETWEEN_DEALS = "between deals"
    DEALING = "dealing"  # the cut, the shuffle and the turned-up card too
    IN_TRICK = "in a trick"
    TRICK_LYING = "trick lying"
    SHOWN = "cards shown"
    LAID_DOWN = "hands laid down"
    COUNTING = "counting up"


class Reason(StrEnum):
    """Why a landing is no play."""

    NO_CARD = "no card"
    PASSING = "only passing"
    ASIDE = "away from the play"
    SEEN_AGAIN = "already played"
    SHOWN = "shown with others"
    DEALING = "cut or shown in dealing"
    TURNED_UP = "turned up"
    LAID_DOWN = "laid down"
    OPEN_HAND = "in the open hand"
    COUNTING = "counted up"
    NEXT_DEAL = "in the next deal"
    NO_DEAL = "in no deal"
    TOLD = "ruled out by a person"
    UNEXPLAINED = "unexplained"


@dataclass(frozen=True)
class Layout:
    """What has been learnt of a table. Each deal hands it on to the next; the default knows nothing."""

    middle: complex = 0j  # of the play
    spread: float = 0.0  # of the plays about it, in card diagonals
    plays: float = 0.0  # how many this rests on
    # For each seat, the summed directions that its cards came from, and those in which they lay from the middle.
    approaches: tuple[complex, ...] = ()
    sides: tuple[complex, ...] = ()
    misnamed: float = 1.0  # the chance that everybody is taken for a neighbour
    late_cards: float = 0  # of those plays, how many have shown soon after the next player's
    broke_off: int = 0  # the tricks of the deal before, if it stopped short for no known reason
    maybe_turned: bool = False  # the camera may have been turned, so the bottom of the picture names nobody

    @property
    def slow_hands(self) -> bool:
        """Whether somebody seems to rest a hand on their card, or to push it in late."""
        return self.late_cards >= SLOW_HANDS

    @property
    def named(self) -> bool:
        """Whether it is sure who sits in which seat."""
        return 1 - self.misnamed >= SURE


@dataclass(frozen=True)
class RivalExplanation:
    """Something else that may have happened."""

    share: float  # of the posterior
    doubt: Doubt
    changes_score: bool  # if not, it only keeps some plays from proving anything
    instead: tuple[tuple[int, str, Card | None], ...] = ()  # the trick, player and card of each play that it changes


@dataclass(frozen=True)
class Result:
    # The whole deal so far, added plays included. Each has its player, and no id.
    plays: tuple[tuple[Key, Play], ...] = ()
    reasons: Mapping[int, Reason] = field(default_factory=dict)  # for every other landing
    phase: Phase = Phase.BETWEEN_DEALS
    thrown_in: bool = False  # the rest of the cards were thrown in or laid down
    claimer: str | None = None  # who likeliest takes them
    laid: tuple[Card, ...] = ()  # the cards that were laid down and read beyond doubt
    open_hand: tuple[str, tuple[Card, ...]] | None = None  # whose it is, and its cards that were read beyond doubt
    ends: float | None = None  # once the deal is over for good: later records belong to the next
    turned: Card | None = None  # the card that was turned up
    trump: Suit | None = None  # the likeliest, where the terms leave it open
    trumps: tuple[Suit | None, ...] = (None,)  # all that the play still allows; one, once it is settled
    out: str | None = None  # who seems to sit out
    # That the score is right. Who takes a claim is not judged, nor are single cards until the deal is over.
    chance: float = 1.0
    doubts: tuple[Doubt, ...] = ()  # why it is not sure, apart from the plays that are marked as asked about
    question: Doubt | None = None  # of those doubts and plays, the one whose answer would settle most of the score
    rivals: tuple[RivalExplanation, ...] = ()  # the weightiest
    notes: tuple[CardsInNoDeal, ...] = ()  # what is worth telling, though it leaves the deal sure
    lost: bool = False  # cards are being played now that cannot be followed
    improbable: bool = False  # the plays are probably no deal, however many they are
    layout: Layout = Layout()

    @property
    def sure(self) -> bool:
        return self.chance >= SURE

    def with_doubt(self, doubt: Doubt, share: float = 0.5) -> "Result":
        """Return the same with one more rival, which comes from outside the search."""
        rivals = (RivalExplanation(share, doubt, changes_score=True), *self.rivals)
        chance = self.chance * (1 - share)
        return replace(
            self, chance=chance, doubts=(*self.doubts, doubt), question=self.question or doubt, rivals=rivals
        )
