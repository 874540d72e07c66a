"""What a correction says of the landing behind a camera's play. It is kept with the deal, and binds the tracker."""

from collections.abc import Iterable

from scorekeeper.cards import Card
from scorekeeper.tricks.deal import Deal
from scorekeeper.tricks.records import Pin, Play


def is_own(play: Play) -> bool:
    """Whether a play rests on someone's word. One that the camera put in for a card that it missed does not."""
    if play.source != "camera":
        return True
    if play.landing:
        return False
    return play.confirmed or (play.card is not None and not play.doubted)


def _overrules(new: Pin, old: Pin) -> bool:
    if new.landing != old.landing:
        return False
    kinds = {new.kind, old.kind}
    return new.kind == old.kind or "no play" in kinds or kinds == {"taken back", "stood"}


def with_pins(pins: Iterable[Pin], newer: Iterable[Pin]) -> tuple[Pin, ...]:
    """A deal's pins with newer ones after them, in place of those that they contradict."""
    kept = list(pins)
    for new in newer:
        kept = [old for old in kept if not _overrules(new, old)]
        kept.append(new)
    return tuple(kept)


def _was_played(deal: Deal, play: Play) -> list[Pin]:
    """To speak of a card as it is shown is to say that it was taken back, or that it stood in its finished trick."""
    if play.withdrawn:
        return [Pin("taken back", play.landing)]
    if any(turn.id == play.id for trick in deal.tricks if trick.winner for turn in trick.order):
        return [Pin("stood", play.landing)]
    return []


def naming(deal: Deal, play: Play, card: Card | None) -> list[Pin]:
    """What a person says by giving a play this card."""
    same_card = card == play.card
    if is_own(play) or (same_card and play.confirmed and not play.doubted):
        return []
    pins = [Pin("card", play.landing, card)]
    # A question names the player too, so its answer is about both.
    if play.asked or (same_card and play.doubted):
        pins.append(Pin("seat", play.landing, player=play.player))
    return pins + _was_played(deal, play)


def seating(deal: Deal, play: Play, player: str) -> list[Pin]:
    """What a person says by giving a play to this player."""
    if is_own(play):
        return []
    return [Pin("seat", play.landing, player=player), *_was_played(deal, play)]


def is_pinned(deal: Deal, play: Play) -> bool:
    """Whether a person has said which card a play is, or whose."""
    return any(pin.landing == play.landing and pin.kind in ("card", "seat") for pin in deal.details.pins)
