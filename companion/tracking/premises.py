"""What the tracker is given for a deal apart from the evidence: people's constraints, and the terms as called."""

from collections.abc import Iterable, Iterator
from dataclasses import dataclass, replace
from typing import Self

from scorekeeper import Card, Deal
from scorekeeper.tricks.findings import upheld_revokes
from scorekeeper.tricks.pins import is_own
from scorekeeper.tricks.records import DealDetails, Pin
from scorekeeper.tricks.terms import Terms
from vision.tracker.constraints import Added, Constraint, Ended, Gathered, Led, Named, NoPlay, PlayedBy, TakenBack


def _of_pin(pin: Pin) -> Constraint:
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


def _of_rulings(deal: Deal) -> Iterator[Constraint]:
    """To uphold a revoke is to say that its cards were played, and by whom."""
    landings = {play.id: play.landing for play in deal.plays if not is_own(play)}
    for ruling in upheld_revokes(deal.tricks, deal.details):
        for id, card, player in ruling.basis:
            if landing := landings.get(id):
                yield from (Named(landing, card), PlayedBy(landing, player), TakenBack(landing, False))


def constraints(deal: Deal) -> list[Constraint]:
    """All that people have said of a deal, as the tracker takes it."""
    details = deal.details
    said: list[Constraint] = [Led(details.first)] if details.first else []
    said += _of_rulings(deal)
    said += [_of_pin(pin) for pin in details.pins if pin.player is None or pin.player in deal.players]
    for trick in deal.tricks:
        said += [Added(trick.number, turn.player, turn.card) for turn in trick.order if turn.play and is_own(turn.play)]
    if details.watch and details.watch.ended and details.watch.until is not None:
        said.append(Ended(details.watch.until))
    return said


def called_terms(deal: Deal) -> Terms:
    """A deal's terms by its rules and calls alone, so that no guess of the tracker's comes back to it as given."""
    return deal.scoring.variant.terms(deal.scoring.played.start, replace(deal.details, turned=None, absent=None))


@dataclass(frozen=True)
class Premises:
    constraints: list[Constraint]
    terms: Terms

    @classmethod
    def of(cls, deal: Deal) -> Self:
        return cls(constraints(deal), called_terms(deal))


class PremisesUsed:
    """The premises from which each ended deal was worked out. While they hold, it is left as it was scored."""

    def __init__(self) -> None:
        self._by_deal: dict[int, tuple[Deal, Premises]] = {}  # each with its deal, which only saves work

    def _now(self, deal: Deal) -> Premises:
        known = self._by_deal.get(deal.id)
        return known[1] if known and known[0] is deal else Premises.of(deal)

    def note(self, deals: Iterable[Deal]) -> None:
        """These deals are up to date."""
        self._by_deal = {deal.id: (deal, self._now(deal)) for deal in deals}

    def still_hold(self, deal: Deal) -> bool:
        known = self._by_deal.get(deal.id)
        return known is not None and known[1] == self._now(deal)


def named_cards(deal: Deal) -> dict[Card, int]:
    """The landing that a person has said each card was. Of two that were given one name, the later has it."""
    names: dict[int, Card | None] = {}
    for constraint in constraints(deal):
        if isinstance(constraint, Named):
            names.pop(constraint.landing, None)
            names[constraint.landing] = constraint.card
    added = {play.card for play in deal.plays if is_own(play) and not play.withdrawn}
    return {card: landing for landing, card in names.items() if card and card not in added}


def given_hands(details: DealDetails) -> tuple[tuple[str, tuple[Card, ...]], ...]:
    """The known hands of a deal, without the one that the camera read."""
    read = details.watch.open_hand if details.watch else None
    return tuple((player, cards) for player, cards in details.hands if player != read)


def untouched(deal: Deal) -> bool:
    """Whether all of a deal is the camera's, so that it can be worked out again with nothing lost."""
    details = replace(deal.details, raised=None, turned=None, absent=None, watch=None, chance=None)
    details = replace(details, hands=given_hands(deal.details))
    if details.guessed or not details.claimer:
        details = replace(details, claimed=False, claimer=None, guessed=False)
    watch = deal.details.watch
    return bool(watch and not watch.ended) and details == DealDetails() and not any(map(is_own, deal.plays))
