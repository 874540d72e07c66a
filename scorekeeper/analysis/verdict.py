"""Whether anyone revoked, in one sentence."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Literal

from scorekeeper.analysis.hands import (
    could_have_followed,
    doubts_of_play,
    rebuilt_hands,
    should_have_played,
    turns_of,
    unsettled_turns,
)
from scorekeeper.players import counted, listed
from scorekeeper.tricks.confirmation import was_seen
from scorekeeper.tricks.deal import Deal
from scorekeeper.tricks.findings import Infraction
from scorekeeper.tricks.layout import Trick, Turn

Finding = Literal["no revoke", "revoke", "cannot tell"]
MOST_NAMED = 3  # tricks, in one sentence
_RULINGS = {
    "suspected": "The table has not ruled on it.",
    "waived": "The table waived the penalty.",
    "late": "It was found too late for a penalty.",
}
_NONE_SHOWS = "No revoke shows among the cards that are certain."


@dataclass(frozen=True)
class Verdict:
    finding: Finding
    sentence: str  # "Ben revoked in trick 2"
    reason: str = ""  # in whole sentences


def cannot_tell(why: str, reason: str = "") -> Verdict:
    return Verdict("cannot tell", f"Cannot tell: {why}", reason)


def standing_revokes(deal: Deal) -> list[Infraction]:
    """Return the revokes that were neither corrected in time nor dismissed."""
    return [
        each for each in deal.infractions if each.kind == "revoke" and each.status not in ("corrected", "dismissed")
    ]


def _tricks_named(numbers: Sequence[int]) -> str:
    """Such as "trick 5", "tricks 5 and 7" or "6 tricks"."""
    distinct = sorted(set(numbers))
    if len(distinct) > MOST_NAMED:
        return counted(len(distinct), "trick")
    return f"trick {distinct[0]}" if len(distinct) == 1 else f"tricks {listed(distinct)}"


def _of_revokes(deal: Deal, revokes: Sequence[Infraction]) -> Verdict:
    tricks: dict[str, list[int]] = {}
    unplaced, reasons = [], []
    for revoke in revokes:
        reasons.append(revoke.explanation)
        if revoke.player and revoke.trick:
            tricks.setdefault(revoke.player, []).append(revoke.trick)
        else:
            where = listed((f"trick {each.trick}" for each in revoke.candidates), "or")
            unplaced.append(f"{revoke.player or 'Somebody'} revoked in {where}")
        if cards := should_have_played(deal, revoke):
            reasons.append(f"{revoke.player} should have played {listed((card.symbol for card in cards), 'or')}.")
    reasons += dict.fromkeys(_RULINGS[each.status] for each in revokes if each.player and each.status in _RULINGS)
    placed = [f"{player} revoked in {_tricks_named(numbers)}" for player, numbers in tricks.items()]
    return Verdict("revoke", ". ".join([*placed, *unplaced]), " ".join(reasons))


def _is_missing(trick: Trick) -> bool:
    return not any(turn.play and was_seen(turn.play) for turn in trick.turns)


def _of_missing_tricks(deal: Deal, gap_known: bool) -> Verdict | None:
    missing = [trick.number for trick in deal.tricks if trick.winner and _is_missing(trick)]
    count = len(missing)
    if not deal.complete and deal.finished:
        count += deal.terms.each - len(deal.tricks)
    if count > 1:
        return cannot_tell(f"{count} tricks are missing", _NONE_SHOWS)
    if missing and gap_known:
        return cannot_tell(f"trick {missing[0]} is missing", _NONE_SHOWS)
    return cannot_tell("a trick is missing", _NONE_SHOWS) if count else None


def _of_doubted_cards(unsettled: Sequence[tuple[Trick, Turn]]) -> Verdict:
    if len(unsettled) == 1:
        trick, turn = unsettled[0]
        return cannot_tell(f"{turn.player}'s card in trick {trick.number} is not certain", _NONE_SHOWS)
    where = _tricks_named([trick.number for trick, _ in unsettled])
    return cannot_tell(f"cards in {where} are not certain", _NONE_SHOWS)


def _of_discards(deal: Deal) -> Verdict | None:
    """The first discard that may have been a revoke, though the referee could not prove it."""
    terms, hands = deal.terms, rebuilt_hands(deal)
    unplaced = terms.cards.difference(deal.details.kitty, *hands.values())
    excused = {play for each in deal.infractions if each.status == "dismissed" for play in each.plays}
    for trick, turn in turns_of(deal):
        lead = trick.turns[0].card
        if not (lead and turn.card) or turn.id in excused:
            continue
        led = terms.suit_of(lead)
        if terms.suit_of(turn.card) == led:
            continue
        discard = f"{turn.player} did not follow {led.plural} in trick {trick.number}"
        if held := could_have_followed(deal, trick, turn.player):
            unproved = f"{discard}, and seems to have held {held[0].symbol}. Check the cards."
            return cannot_tell(f"{turn.player}'s hand is not certain", unproved)
        if len(hands[turn.player]) < terms.each and any(terms.suit_of(card) == led for card in unplaced):
            unproved = (
                f"No revoke shows in the cards that were played. {discard}, and the rest of that hand is unknown."
            )
            return cannot_tell("the deal was not played out", unproved)
    return None


def _trumps_change_suits(deal: Deal) -> bool:
    supposed = [deal.terms.with_trump(trump) for trump in deal.possible_trumps]
    return any(terms.suit_of(card) != supposed[0].suit_of(card) for terms in supposed for card in terms.cards)


def _no_revoke(deal: Deal) -> Verdict:
    excused = [each for each in deal.infractions if each.kind == "revoke"]
    if not excused:
        return Verdict("no revoke", "No revoke: everyone followed suit")
    reason = " ".join(each.explanation for each in excused)
    if any(each.status == "dismissed" for each in excused):
        return Verdict("no revoke", "No revoke: the table dismissed the one that was suspected", reason)
    return Verdict("no revoke", "No revoke: a wrong card was taken back in time", reason)


def verdict(deal: Deal, gap_known: bool = True) -> Verdict:
    """Say "No revoke" only where none can hide: in a missing trick, a doubted card or a hand that was thrown in.

    Without `gap_known`, the place that the deal gives to a missing trick is a guess.
    """
    if deal.details.passed or deal.variant.needs_no_play(deal.details):
        return Verdict("no revoke", "No revoke: the deal was passed out")
    if deal.void:
        return Verdict("no revoke", "No verdict: it was a misdeal")
    if not deal.tricks:
        return cannot_tell("no card of the play is known")
    revokes = standing_revokes(deal)
    if not deal.finished:  # one that names nobody would hint at who holds what
        named = [each for each in revokes if each.player]
        return _of_revokes(deal, named) if named else cannot_tell("the deal is not over")
    if revokes:
        return _of_revokes(deal, revokes)
    if missing := _of_missing_tricks(deal, gap_known):
        return missing
    if deal.awaits_confirmation:
        return cannot_tell("this may have been no deal")
    if doubts := doubts_of_play(deal):
        return cannot_tell("the play is not certain", " ".join(doubts))
    if unsettled := unsettled_turns(deal):
        return _of_doubted_cards(unsettled)
    if _trumps_change_suits(deal):
        return cannot_tell("nobody has said what trumps were")
    return _of_discards(deal) or _no_revoke(deal)
