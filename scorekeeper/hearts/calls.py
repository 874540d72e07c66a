"""The calls of Hearts: which way cards are passed, who took the bonus card, and which way a moon goes."""

from collections.abc import Callable
from dataclasses import dataclass
from typing import Any

from scorekeeper.errors import InputError
from scorekeeper.hearts.rules import DIRECTIONS, Rules
from scorekeeper.options import one_of
from scorekeeper.tricks.calls import CallKind, CallLine, CallPart, Chosen, Offer, OfferRow, Stage
from scorekeeper.tricks.deal import Deal
from scorekeeper.tricks.records import DealDetails, MadeCall
from scorekeeper.tricks.variant import DealStart, Outcome


@dataclass(frozen=True)
class HeartsOutcome(Outcome):
    shooter: str | None = None  # who shot the moon
    choosing: bool = False  # the shooter has yet to say which way the points go


def shooter(deal: Deal) -> str | None:
    """Who shot the moon in a deal."""
    return deal.outcome.shooter if isinstance(deal.outcome, HeartsOutcome) else None


def awaits_moon_choice(deal: Deal) -> bool:
    return isinstance(deal.outcome, HeartsOutcome) and deal.outcome.choosing


def word_of(name: str, details: DealDetails) -> str | None:
    """What was said in a call of one word."""
    made = details.call(name)
    return made.words[0] if made else None


def passing(rules: Rules, start: DealStart, details: DealDetails) -> str:
    """Which way cards are passed in a deal: as the table said, or else by the rotation."""
    rotation = rules.rotation(len(start.players))
    return word_of(Pass.name, details) or rotation[start.cycle % len(rotation)]


def has_passing(deal: Deal) -> bool:
    return bool(deal.rules.rotation(len(deal.players)) != ("hold",))


class Pass(CallKind):
    name = "pass"
    label = "Pass"
    stage = Stage.OPENING
    needed = False

    def parts(self, deal: Deal) -> tuple[CallPart, ...]:
        return (CallPart(self.name, self.label, DIRECTIONS),) if has_passing(deal) else ()

    def make(self, deal: Deal, chosen: Chosen) -> DealDetails:
        direction = one_of(chosen[self.name], DIRECTIONS)
        return deal.details.with_call(self.name, [MadeCall(self.name, words=(direction,))])

    def chosen(self, deal: Deal) -> dict[str, str]:
        return {self.name: passing(deal.rules, deal.start, deal.details)}

    def describe(self, deal: Deal, about: Chosen | None = None) -> list[str]:
        direction = word_of(self.name, deal.details)
        return [f"The pass is {direction}."] if direction else []

    def read(self, deal: Deal, line: CallLine) -> DealDetails:
        return self.make(deal, {self.name: line.text})

    def write(self, deal: Deal, quote: Callable[[str], str]) -> str:
        return word_of(self.name, deal.details) or ""

    def report(self, deal: Deal) -> dict[str, Any]:
        return dict(self.chosen(deal))


class BonusCard(CallKind):
    """Typed points do not always show who took it."""

    name = "bonus"
    label = "Bonus card"
    stage = Stage.WITH_POINTS
    needed = False

    def parts(self, deal: Deal) -> tuple[CallPart, ...]:
        card = deal.rules.bonus
        if card not in deal.terms.values:
            return ()
        return (CallPart(self.name, f"{card.symbol} went to", deal.players, "player"),)

    def read(self, deal: Deal, line: CallLine) -> DealDetails:
        return self.make(deal, {self.name: line.player(line.text)})

    def report(self, deal: Deal) -> dict[str, Any]:
        return {}


class Moon(CallKind):
    """The shooter's choice, where the rules give one: the others go up, or the shooter goes down."""

    name = "moon"
    label = "Moon"
    stage = Stage.AFTER_PLAY
    needed = False
    presumed = "others"

    def parts(self, deal: Deal) -> tuple[CallPart, ...]:
        return (CallPart(self.name, self.label, ("others", "shooter")),)

    def make(self, deal: Deal, chosen: Chosen) -> DealDetails:
        if not shooter(deal) or not (awaits_moon_choice(deal) or deal.details.call(self.name)):
            raise InputError("there is no moon to choose in this deal")
        return super().make(deal, chosen)

    def question(self, deal: Deal) -> str:
        if not awaits_moon_choice(deal) or deal.by_hand:
            return ""
        return f"{shooter(deal)} shot the moon. Do the others go up, or {shooter(deal)} down?"

    def rows(self, deal: Deal) -> list[OfferRow]:
        offers = Offer("Others go up", {self.name: "others"}), Offer("Shooter goes down", {self.name: "shooter"})
        return [OfferRow(self.label, offers)]

    def write(self, deal: Deal, quote: Callable[[str], str]) -> str:
        return super().write(deal, quote) if shooter(deal) else ""

    def report(self, deal: Deal) -> dict[str, Any]:
        return {self.name: shooter(deal)}
