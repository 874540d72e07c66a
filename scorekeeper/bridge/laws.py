"""The tricks that pass after an established revoke, by Law 64 of the Laws of Duplicate Bridge of 2017."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from enum import Enum

from scorekeeper.bridge.seats import Seat
from scorekeeper.cards import Suit

TWELFTH = 12


class LawCase(Enum):
    """Each case of the Law, by its number there."""

    WON_IT_AND_LATER = "64A1, with a later trick"
    WON_IT = "64A1"
    SIDE_WON = "64A2"
    NONE_WON = "64B1"
    REPEATED = "64B2"
    BY_DUMMY = "64B3"
    TWELFTH_TRICK = "64B6"
    BOTH_SIDES = "64B7"


@dataclass(frozen=True)
class Revoke:
    seat: Seat
    trick: int  # from 1
    suit: Suit  # that was led


@dataclass(frozen=True)
class Transfer:
    """How many tricks pass from the offender's side for one revoke, and why."""

    revoke: Revoke
    tricks: int
    case: LawCase


def _excuse(revoke: Revoke, revokes: Sequence[Revoke], dummy: Seat) -> LawCase | None:
    """Why no trick passes, whoever won what."""
    if revoke.seat == dummy:
        return LawCase.BY_DUMMY
    if revoke.trick == TWELFTH:
        return LawCase.TWELFTH_TRICK
    if any(other.seat.side != revoke.seat.side for other in revokes):
        return LawCase.BOTH_SIDES
    if any((other.seat, other.suit) == (revoke.seat, revoke.suit) and other.trick < revoke.trick for other in revokes):
        return LawCase.REPEATED
    return None


def transfers(
    revokes: Sequence[Revoke], winners: Sequence[Seat], dummy: Seat, claimed: Mapping[str, int] | None = None
) -> list[Transfer]:
    """The transfer for each of a deal's established revokes, in order of play.

    `winners` are of the tricks that were played, and `claimed` gives each side's share of the rest. No trick passes
    twice, so the last revoke is settled first: it has the fewest tricks to be paid from.
    """
    found = []
    passed = {"NS": 0, "EW": 0}
    for revoke in sorted(revokes, key=lambda each: each.trick, reverse=True):
        side, since = revoke.seat.side, winners[revoke.trick - 1 :]
        won = sum(winner.side == side for winner in since) + (claimed or {}).get(side, 0)
        available = won - passed[side]
        won_it = bool(since) and since[0] == revoke.seat
        if excuse := _excuse(revoke, revokes, dummy):
            transfer = Transfer(revoke, 0, excuse)
        elif available == 0:
            transfer = Transfer(revoke, 0, LawCase.NONE_WON)
        elif won_it and available > 1:
            transfer = Transfer(revoke, 2, LawCase.WON_IT_AND_LATER)
        elif won_it:
            transfer = Transfer(revoke, 1, LawCase.WON_IT)
        else:
            transfer = Transfer(revoke, 1, LawCase.SIDE_WON)
        passed[side] += transfer.tricks
        found.append(transfer)
    return found[::-1]


def explain(transfer: Transfer, offender: str) -> str:
    """A transfer in a sentence."""
    trick = transfer.revoke.trick
    return {
        LawCase.WON_IT_AND_LATER: f"Two tricks pass: {offender} won trick {trick}, and that side won a later one.",
        LawCase.WON_IT: f"One trick passes: {offender} won trick {trick}, and that side has no later one to give.",
        LawCase.SIDE_WON: (
            f"One trick passes: {offender} did not win trick {trick}, but that side won it or a later one."
        ),
        LawCase.NONE_WON: f"No trick passes: {offender}'s side has none to give from trick {trick} on.",
        LawCase.REPEATED: f"No more tricks pass: {offender} had already revoked in {transfer.revoke.suit.plural}.",
        LawCase.BY_DUMMY: "No trick passes for a revoke by dummy.",
        LawCase.TWELFTH_TRICK: "No trick passes for a revoke on the twelfth trick: it is put right instead.",
        LawCase.BOTH_SIDES: "No trick passes, because both sides revoked.",
    }[transfer.case]
