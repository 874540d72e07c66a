"""A person's edits as constraints on the evidence. Each pins one fact, and leaves the rest to the tracker."""

from collections.abc import Iterator
from dataclasses import replace

from companion.scribe.evidence import Evidence
from scorekeeper import Card, Deal, Play
from scorekeeper.tricks.findings import upheld_revokes
from scorekeeper.tricks.records import DealDetails, Pin
from scorekeeper.tricks.terms import Terms
from vision.tracker.facts import Added, Ended, Fact, Gathered, Led, Named, NoPlay, PlayedBy, TakenBack
from vision.tracker.records import Landing


def is_own(play: Play) -> bool:
    """Whether a play rests on someone's word. One that the camera put in for a card that it missed does not."""
    return play.source != "camera" or (not play.landing and (play.confirmed or bool(play.card and not play.doubted)))


def _seats(deal: Deal) -> dict[int, str]:
    return {turn.id: turn.player for trick in deal.tricks for turn in trick.order}


def _said(old: Play, new: Play | None, turned: bool, taken: bool) -> Iterator[Pin]:
    landing = old.landing
    if new is None:
        yield Pin("no play", landing)
        return
    moved, renamed = new.player != old.player, new.card != old.card
    affirmed = new.confirmed and not (moved or renamed) and (not old.confirmed or old.doubted != new.doubted)
    if new.confirmed and (renamed or (affirmed and not new.doubted)):
        yield Pin("card", landing, new.card)
    # A question names the player too, so its answer is about both.
    if new.confirmed and not turned and (moved or (affirmed and old.doubted) or (renamed and old.asked)):
        yield Pin("seat", landing, player=new.player)
    if new.withdrawn and (new.confirmed or not old.withdrawn):
        yield Pin("taken back", landing)
    elif new.confirmed and taken and (moved or renamed or affirmed):  # what is said of a trick is said of its cards
        yield Pin("stood", landing)


def _with(pins: list[Pin], pin: Pin) -> list[Pin]:
    def replaced(old: Pin) -> bool:
        kinds = {old.kind, pin.kind}
        return old.landing == pin.landing and (
            len(kinds) == 1 or "no play" in kinds or kinds == {"taken back", "stood"}
        )

    return [*(old for old in pins if not replaced(old)), pin]


def pinned(before: Deal, after: Deal, evidence: Evidence) -> tuple[tuple[Pin, ...], list[Play]]:
    """A deal's pins after a person has edited it; and its plays, with any that they put back tied to its landing."""
    turned = before.marks.first != after.marks.first  # everyone moved round, and nobody was named
    pins = [pin for pin in after.marks.pins if not (turned and pin.kind == "seat")]
    plays, seats, held = {play.id: play for play in after.plays}, _seats(after), {play.id for play in before.plays}
    taken = {turn.id for trick in before.tricks if trick.winner for turn in trick.order}
    for old in (play for play in before.plays if play.landing):
        new = plays.get(old.id)
        for pin in () if new and is_own(new) else _said(old, new, turned, old.id in taken):
            pins = _with(pins, pin)
        if new and new.gathered and not old.gathered and held == plays.keys():
            pins = _with(pins, Pin("gathered", old.landing))
    struck = [evidence.get(pin.landing) for pin in pins if pin.kind == "no play"]
    for play in (play for play in after.plays if play.id not in held and play.id in seats):
        if back := next((each for each in struck if isinstance(each, Landing) and each.card == play.card), None):
            pins = _with(pins, Pin("card", back.id, play.card))
            plays[play.id] = replace(play, source="camera", landing=back.id)
    return tuple(pins), list(plays.values())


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
    for ruling in upheld_revokes(deal.tricks, deal.marks):
        for id, card, player in ruling.basis:
            if landing := landings.get(id):
                yield from (Named(landing, card), PlayedBy(landing, player), TakenBack(landing, False))


def facts(deal: Deal) -> list[Fact]:
    marks = deal.marks
    told: list[Fact] = [Led(marks.first)] if marks.first else []
    told += _ruled(deal)
    told += [_fact(pin) for pin in marks.pins if pin.player is None or pin.player in deal.players]
    for trick in deal.tricks:
        told += [Added(trick.number, turn.player, turn.card) for turn in trick.order if turn.play and is_own(turn.play)]
    if marks.watch and marks.watch.ended and marks.watch.until is not None:
        told.append(Ended(marks.watch.until))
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
    """By the rules and the calls alone, so that no guess of the tracker's comes back to it as knowledge."""
    return deal.working.variant.terms(deal.working.played.setting, replace(deal.marks, turned=None, absent=None))


def ended_by_hand(before: Deal, after: Deal) -> bool:
    return not before.finished and (after.void or after.typed or after.marks.claimed or after.marks.raised is not None)


def untouched(deal: Deal) -> bool:
    """Whether all of a deal is the camera's, so that it can be worked out again with nothing lost."""
    marks = replace(deal.marks, raised=None, turned=None, absent=None, watch=None)
    if marks.guessed or not marks.claimer:
        marks = replace(marks, claimed=False, claimer=None, guessed=False)
    watch = deal.marks.watch
    return bool(watch and not watch.ended) and marks == DealDetails() and not any(map(is_own, deal.plays))
