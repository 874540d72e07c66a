"""A person's edits as constraints on the evidence. Each pins one fact, and leaves the rest to the tracker."""

from collections.abc import Iterator
from dataclasses import replace

from companion.tracking.evidence import EvidenceLog
from scorekeeper import Card, Deal, Play
from scorekeeper.tricks.findings import upheld_revokes
from scorekeeper.tricks.records import DealDetails, Pin
from scorekeeper.tricks.terms import Terms
from vision.tracker.facts import Added, Ended, Fact, Gathered, Led, Named, NoPlay, PlayedBy, TakenBack
from vision.tracker.records import Landing


def is_own(play: Play) -> bool:
    """Whether a play rests on someone's word. One that the camera put in for a card that it missed does not."""
    if play.source != "camera":
        return True
    if play.landing:
        return False
    return play.confirmed or (play.card is not None and not play.doubted)


def _pins_for_edit(old: Play, new: Play | None, seats_turned: bool, trick_taken: bool) -> Iterator[Pin]:
    """What a person has said of a landing by changing its play from `old` to `new`, or by removing it."""
    landing = old.landing
    if new is None:
        yield Pin("no play", landing)
        return
    moved = new.player != old.player
    renamed = new.card != old.card
    affirmed = new.confirmed and not (moved or renamed) and (not old.confirmed or old.doubted != new.doubted)
    if new.confirmed and (renamed or (affirmed and not new.doubted)):
        yield Pin("card", landing, new.card)
    # A question names the player too, so its answer is about both.
    answered = (affirmed and old.doubted) or (renamed and old.asked)
    if new.confirmed and not seats_turned and (moved or answered):
        yield Pin("seat", landing, player=new.player)
    if new.withdrawn and (new.confirmed or not old.withdrawn):
        yield Pin("taken back", landing)
    elif new.confirmed and trick_taken and (moved or renamed or affirmed):
        yield Pin("stood", landing)  # what is said of a trick is said of its cards


def _overrules(new: Pin, old: Pin) -> bool:
    if new.landing != old.landing:
        return False
    kinds = {new.kind, old.kind}
    return new.kind == old.kind or "no play" in kinds or kinds == {"taken back", "stood"}


def _with(pins: list[Pin], new: Pin) -> list[Pin]:
    return [*(old for old in pins if not _overrules(new, old)), new]


def _pins_after_edit(before: Deal, after: Deal) -> list[Pin]:
    seats_turned = before.details.first != after.details.first  # everyone moved round, and nobody was named
    pins = [pin for pin in after.details.pins if not (seats_turned and pin.kind == "seat")]
    new_plays = {play.id: play for play in after.plays}
    same_plays = new_plays.keys() == {play.id for play in before.plays}
    in_taken_tricks = {turn.id for trick in before.tricks if trick.winner for turn in trick.order}
    for old in before.plays:
        if not old.landing:
            continue
        new = new_plays.get(old.id)
        if new is None or not is_own(new):
            for pin in _pins_for_edit(old, new, seats_turned, old.id in in_taken_tricks):
                pins = _with(pins, pin)
        if new and new.gathered and not old.gathered and same_plays:
            pins = _with(pins, Pin("gathered", old.landing))
    return pins


def pinned(before: Deal, after: Deal, evidence: EvidenceLog) -> tuple[tuple[Pin, ...], list[Play]]:
    """Return a deal's pins and its plays after a person has edited it.

    A card that they had struck out and have now put back is tied to its landing again.
    """
    pins = _pins_after_edit(before, after)
    struck_out = [evidence.get(pin.landing) for pin in pins if pin.kind == "no play"]
    in_tricks = {turn.id for trick in after.tricks for turn in trick.order}
    added = in_tricks - {play.id for play in before.plays}
    plays = []
    for play in after.plays:
        landings = [each for each in struck_out if isinstance(each, Landing) and each.card == play.card]
        if play.id in added and landings:
            pins = _with(pins, Pin("card", landings[0].id, play.card))
            play = replace(play, source="camera", landing=landings[0].id)
        plays.append(play)
    return tuple(pins), plays


def _fact(pin: Pin) -> Fact:
    match pin.kind:
        case "card":
            return Named(pin.landing, pin.card)
        case "seat":
            return PlayedBy(pin.landing, pin.player or "")
        case "no play":
            return NoPlay(pin.landing)
        case "taken back" | "stood":
            return TakenBack(pin.landing, pin.kind == "taken back")
        case "gathered":
            return Gathered(pin.landing)


def _ruled(deal: Deal) -> Iterator[Fact]:
    """To uphold a revoke is to say that its cards were played, and by whom."""
    landings = {play.id: play.landing for play in deal.plays if not is_own(play)}
    for ruling in upheld_revokes(deal.tricks, deal.details):
        for id, card, player in ruling.basis:
            if landing := landings.get(id):
                yield from (Named(landing, card), PlayedBy(landing, player), TakenBack(landing, False))


def facts(deal: Deal) -> list[Fact]:
    """All that people have said of a deal, as the tracker takes it."""
    details = deal.details
    told: list[Fact] = [Led(details.first)] if details.first else []
    told += _ruled(deal)
    told += [_fact(pin) for pin in details.pins if pin.player is None or pin.player in deal.players]
    for trick in deal.tricks:
        told += [Added(trick.number, turn.player, turn.card) for turn in trick.order if turn.play and is_own(turn.play)]
    if details.watch and details.watch.ended and details.watch.until is not None:
        told.append(Ended(details.watch.until))
    return told


def named_cards(deal: Deal) -> dict[Card, int]:
    """The landing that a person has said each card was. Of two that were given one name, the later has it."""
    names: dict[int, Card | None] = {}
    for fact in facts(deal):
        if isinstance(fact, Named):
            names.pop(fact.landing, None)
            names[fact.landing] = fact.card
    added = {play.card for play in deal.plays if is_own(play) and not play.withdrawn}
    return {card: landing for landing, card in names.items() if card and card not in added}


def called_terms(deal: Deal) -> Terms:
    """A deal's terms by its rules and calls alone, so that no guess of the tracker's comes back to it as a fact."""
    return deal.scoring.variant.terms(deal.scoring.played.start, replace(deal.details, turned=None, absent=None))


def ended_by_hand(before: Deal, after: Deal) -> bool:
    return not before.finished and (
        after.void or after.typed or after.details.claimed or after.details.raised is not None
    )


def given_hands(details: DealDetails) -> tuple[tuple[str, tuple[Card, ...]], ...]:
    """The known hands of a deal, without the one that the camera read."""
    read = details.watch.open_hand if details.watch else None
    return tuple((player, cards) for player, cards in details.hands if player != read)


def untouched(deal: Deal) -> bool:
    """Whether all of a deal is the camera's, so that it can be worked out again with nothing lost."""
    details = replace(deal.details, raised=None, turned=None, absent=None, watch=None, hands=given_hands(deal.details))
    if details.guessed or not details.claimer:
        details = replace(details, claimed=False, claimer=None, guessed=False)
    watch = deal.details.watch
    return bool(watch and not watch.ended) and details == DealDetails() and not any(map(is_own, deal.plays))
