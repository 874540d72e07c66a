"""Whether what was seen is enough to call a deal, or the table must first say that it was one."""

from collections.abc import Sequence

from scorekeeper.tricks.layout import Trick
from scorekeeper.tricks.records import DealDetails, DealRecord, Play
from scorekeeper.tricks.terms import Terms


def was_seen(play: Play) -> bool:
    """Whether somebody saw the card. One that was only worked out from the rest is doubted, and has no reading."""
    if play.card is None or play.withdrawn:
        return False
    return bool(play.landing or play.candidates) or not play.doubted


def is_mostly_unseen(record: DealRecord, terms: Terms, tricks: Sequence[Trick]) -> bool:
    """Whether a camera or photographs showed fewer than half of the cards of a deal that is over."""
    if not any(play.source in ("camera", "photo") for play in record.plays):
        return False
    details = record.details
    seen = {play.card for play in record.plays if was_seen(play)}
    seen.update(details.watch.laid if details.watch else ())
    needed = terms.each
    if details.claimed and not details.claimer:  # thrown in once the score was settled, so the rest cannot matter
        needed = len(tricks)
    return 2 * len(seen) < needed * len(terms.playing)


def is_confirmed(details: DealDetails) -> bool:
    """Whether a person has said that it was a deal, or has done what only a deal calls for."""
    typed = details.entered is not None or details.taken is not None or bool(details.written)
    ended_by_hand = bool(details.watch and details.watch.ended)
    claimed = details.claimed and not details.guessed and (details.claimer is not None or ended_by_hand)
    upheld = any(ruling.verdict == "upheld" for ruling in details.rulings)
    return details.accepted or details.checked or typed or claimed or upheld


def needs_confirmation(record: DealRecord, terms: Terms, tricks: Sequence[Trick], over: bool) -> bool:
    """`over` says that no more cards will be played. A deal that is stored with its points keeps them."""
    details = record.details
    if record.kept is not None or details.void or is_confirmed(details):
        return False
    if record.plays and details.watch and details.watch.improbable:
        return True
    return over and is_mostly_unseen(record, terms, tricks)
