"""What the revokes of a deal cost, and what the table is told of each."""

from collections.abc import Sequence

from scorekeeper.bridge.laws import LawCase, Revoke, Transfer, explain, transfers
from scorekeeper.bridge.terms import bridge_terms
from scorekeeper.tricks.findings import Infraction
from scorekeeper.tricks.variant import Played

_HANG_ON_LATER_TRICKS = (LawCase.WON_IT, LawCase.SIDE_WON, LawCase.NONE_WON)


def _revoke(played: Played, found: Infraction) -> Revoke:
    """Where it may have been in one of several tricks, it is taken for the last, which has the fewest to pay from."""
    last = max(found.candidates, key=lambda each: each.trick)
    lead = played.tricks[last.trick - 1].cards[0]
    assert lead
    return Revoke(bridge_terms(played.terms).seat_of(last.player), last.trick, lead.suit)


def _transfers(played: Played, revokes: Sequence[Infraction]) -> list[Transfer]:
    terms = bridge_terms(played.terms)
    assert terms.dummy
    winners = [terms.seat_of(trick.winner) for trick in played.tricks if trick.winner]
    claimed = {"NS": 0, "EW": 0}
    for player, tricks in played.taken.items():
        seat = terms.seat_of(player)
        claimed[seat.side] += tricks - winners.count(seat)
    return transfers([_revoke(played, found) for found in revokes], winners, terms.seat_of(terms.dummy), claimed)


def declarers_tricks(played: Played) -> int:
    """The tricks of the declarer's side. A result that the table gave already holds any that passed."""
    terms = bridge_terms(played.terms)
    assert terms.declarer
    made = played.by_side(played.taken)[terms.declarer]
    if played.details.taken is not None:
        return made
    for transfer in _transfers(played, played.revokes):
        if transfer.revoke.seat.side == terms.seat_of(terms.declarer).side:
            made -= transfer.tricks
        else:
            made += transfer.tricks
    return made


def _is_established(played: Played, revoke: Revoke, offender: str) -> bool:
    """Law 63: the offender or their partner has played to the next trick, or the rest were claimed."""
    side = played.terms.side_of(offender)
    later = (turn for trick in played.tricks[revoke.trick :] for turn in trick.order)
    return played.complete or any(turn.player in side for turn in later)


def revoke_remark(played: Played, found: Infraction) -> str:
    """That it can still be put right; or which tricks pass, and why."""
    offender, revoke = found.player, _revoke(played, found)
    assert offender
    if found.status == "late":
        return "No trick passes, because it was found after the deal was scored."
    if found.status in ("waived", "dismissed"):
        return ""
    if not _is_established(played, revoke, offender):
        return f"It is not yet established: {offender} can still take the card back and play a {revoke.suit.noun}."
    if played.details.taken is not None:
        return "The result is the one that was given, which is taken to hold any tricks that passed."
    if bridge_terms(played.terms).declarer is None:
        return "It is established. The tricks that pass depend on the contract."
    others = [each for each in played.revokes if each.plays != found.plays]
    transfer = next(each for each in _transfers(played, [*others, found]) if each.revoke == revoke)
    if played.complete or transfer.case not in _HANG_ON_LATER_TRICKS:
        return explain(transfer, offender)
    if transfer.case is LawCase.NONE_WON:
        return f"It is established. One trick passes if {offender}'s side wins another."
    if transfer.case is LawCase.WON_IT:
        return f"It is established. Trick {revoke.trick} passes, and one more if {offender}'s side wins another."
    return f"It is established. {explain(transfer, offender)}"
