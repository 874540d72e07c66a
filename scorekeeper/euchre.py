"""Euchre."""

import re
from collections.abc import Collection, Iterator, Mapping, Sequence
from dataclasses import dataclass, replace
from typing import Any, ClassVar

from scorekeeper import game_columns
from scorekeeper.cards import DECK, Card, Suit
from scorekeeper.errors import InputError
from scorekeeper.lines import unquote
from scorekeeper.options import choice, option
from scorekeeper.players import left_of, match
from scorekeeper.tricks.calls import TICKED, CallKind, CallLine, CallPart, Chosen, Offer, OfferRow
from scorekeeper.tricks.common_calls import Trumps
from scorekeeper.tricks.deal import Deal
from scorekeeper.tricks.game import TrickGame
from scorekeeper.tricks.records import DealDetails
from scorekeeper.tricks.terms import Terms, TurnUp
from scorekeeper.tricks.trumps import trump_terms
from scorekeeper.tricks.turning_points import TurningPoint, needing
from scorekeeper.tricks.variant import DealStart, Outcome, Played, TrickRules, Variant, target, tricks_of

HAND = 5
MAJORITY = 3  # the tricks that the makers need
JACK = 11
LEFT_BOWER, RIGHT_BOWER = 15, 16  # their ranks among trumps, above the ace
MARCH = 2  # points for all five tricks
EUCHRE = 2  # points to the defenders, when the makers fall short
LONE_MARCH = 4  # points for all five tricks, taken alone
_PACK = frozenset(card for card in DECK if card.rank >= 9)
_SAME_COLOUR = dict(zip(Suit, reversed(Suit), strict=True))


@dataclass(frozen=True, kw_only=True)
class EuchreRules(TrickRules):
    PRESETS: ClassVar[Mapping[str, Mapping[str, str]]] = {"standard": {}, "redeal": {"all-pass": "deal-passes"}}
    TITLES: ClassVar[Mapping[str, str]] = {
        "standard": "Standard rules",
        "redeal": "Redeal when all pass",
    }

    target: int | None = target(10)
    all_pass: str = option(
        "dealer-must",
        choice(
            "If nobody names trumps",
            {
                "dealer-must": "If all pass, the dealer must name trumps",
                "deal-passes": "If all pass, the next player deals",
            },
        ),
    )
    revoke: str = option(
        "two-points",
        choice(
            "A revoke gives away",
            {
                "two-points": "A revoke gives the other side 2 points, or 4 in a lone hand",
                "none": "A revoke costs nothing",
            },
        ),
    )


@dataclass(frozen=True, kw_only=True)
class EuchreTerms(Terms):
    maker: str | None = None

    def suit_of(self, card: Card) -> Suit:
        return _SAME_COLOUR[card.suit] if card.rank == JACK and _SAME_COLOUR[card.suit] == self.trump else card.suit

    def rank_of(self, card: Card) -> int:
        if card.rank != JACK or self.suit_of(card) != self.trump:
            return card.rank
        return RIGHT_BOWER if card.suit == self.trump else LEFT_BOWER

    def may_throw_in(self, takers: Sequence[str], taken: Collection[Card | None]) -> bool:
        for side in self.sides:
            if (held := sum(taker in side for taker in takers)) >= MAJORITY:  # only the makers gain by all five
                return held < len(takers) or (self.maker is not None and self.maker not in side)
        return False


def _maker(details: DealDetails) -> str | None:
    made = details.call(Maker.name)
    return made.player if made else None


def _goes_alone(details: DealDetails) -> bool:
    made = details.call(Maker.name)
    return made is not None and "alone" in made.words


def _maker_parts(player: str, alone: bool) -> dict[str, str]:
    return {"maker": player, "alone": TICKED} if alone else {"maker": player}


class SuitOfTrumps(Trumps):
    allows_none = False


class Maker(CallKind):
    """Who named trumps, and whether they play without their partner."""

    name = "maker"
    label = "Maker"
    asks = "Who made trumps?"
    may_pass_out = True
    made_with = SuitOfTrumps.name

    def parts(self, deal: Deal) -> tuple[CallPart, ...]:
        return CallPart("maker", "Maker", deal.players, "player"), CallPart("alone", "Alone", kind="tick")

    def make(self, deal: Deal, chosen: Chosen) -> DealDetails:
        return replace(super().make(deal, chosen), absent=None)

    def check(self, deal: Deal) -> None:
        out = deal.terms.out
        if out and deal.taken[out]:
            raise InputError(
                f"{_maker(deal.details)} cannot have gone alone: {out} would sit out, and is given tricks; "
                "change the tricks first"
            )

    def is_missing(self, played: Played) -> bool:
        return not (_maker(played.details) or played.details.absent)

    def clashes_with_play(self, deal: Deal) -> Iterator[str]:
        if _goes_alone(deal.details) and not deal.terms.out:
            yield f"{_maker(deal.details)} is said to have gone alone, but all played."

    def rows(self, deal: Deal) -> list[OfferRow]:
        standing = self.chosen(deal)
        offers = []
        for alone in (False, True):
            for player in deal.players:
                parts = _maker_parts(player, alone)
                offers.append(Offer(f"{player} alone" if alone else player, parts, parts == standing))
        return [OfferRow(self.label, tuple(offers), self.write(deal, str))]

    def explains_short_tricks(self, deal: Deal) -> tuple[str, list[Offer]] | None:
        if deal.terms.out:
            return None
        maker = _maker(deal.details)
        if maker:
            yes = Offer(f"Yes, {maker} went alone", _maker_parts(maker, alone=True))
            return f"Every trick has three cards. Did {maker} go alone?", [yes]
        offers = [Offer(f"{player} went alone", _maker_parts(player, alone=True)) for player in deal.players]
        return "Every trick has three cards. Was it a lone hand?", offers

    def describe(self, deal: Deal, about: Chosen | None = None) -> list[str]:
        maker = _maker(deal.details)
        if maker is None:
            return []
        return [f"{maker} goes alone." if _goes_alone(deal.details) else f"{maker} made trumps."]

    def read(self, deal: Deal, line: CallLine) -> DealDetails:
        name = line.text
        if not match(unquote(name), deal.players):
            name = re.sub(r"(?i)[\s,;]+\(?alone\)?$", "", name)
        return self.make(deal, _maker_parts(line.player(name), alone=name != line.text))

    def report(self, deal: Deal) -> dict[str, Any]:
        return {"maker": _maker(deal.details), "alone": deal.terms.out is not None}


def _points_to(players: Collection[str], points: int, terms: Terms) -> dict[str, int]:
    return {player: points if player in players else 0 for player in terms.players}


class EuchreVariant(Variant[EuchreRules]):
    kind = "euchre"
    title = "Euchre"
    Rules = EuchreRules
    calls = (SuitOfTrumps(), Maker())
    columns = game_columns.EUCHRE

    def terms(self, start: DealStart, details: DealDetails) -> Terms:
        maker = _maker(details)
        terms = trump_terms(EuchreTerms, start, details, tuple(Suit), cards=_PACK, each=HAND, turn_up=TurnUp.OFFERED)
        terms = replace(terms, sides=start.partners, maker=maker, may_sit_out=not maker)
        if not maker and details.absent:  # only the partner of one who goes alone sits out
            maker = left_of(details.absent, start.players, 2)
            terms = replace(terms, maker=maker)
        if maker and (_goes_alone(details) or details.absent):
            return terms.without(left_of(maker, start.players, 2))
        return terms

    def may_pass_out(self) -> bool:
        return self.rules.all_pass == "deal-passes"

    def points_range(self, terms: Terms) -> tuple[int, int]:
        return 0, LONE_MARCH

    def score(self, played: Played) -> Outcome:
        terms = played.terms
        assert isinstance(terms, EuchreTerms) and terms.maker
        makers = terms.side_of(terms.maker)
        tricks = played.by_side(played.taken)[terms.maker]
        march = LONE_MARCH if terms.out else MARCH
        if played.offenders and self.rules.revoke != "none":
            innocent = [player for player in terms.players if set(terms.side_of(player)).isdisjoint(played.offenders)]
            return Outcome(_points_to(innocent, march, terms))
        if tricks < MAJORITY:
            defenders = [player for player in terms.players if player not in makers]
            return Outcome(_points_to(defenders, EUCHRE, terms), remark=f"{terms.maker} was euchred")
        remark = f"{terms.maker} made it alone" if terms.out else f"{terms.maker} made it"
        return Outcome(_points_to(makers, march if tricks == HAND else 1, terms), remark=remark)

    def turning_points(self, played: Played) -> Iterator[TurningPoint]:
        if maker := _maker(played.details):
            makers = [player for player in played.terms.side_of(maker) if player != played.terms.out]
            yield from needing(played, makers, MAJORITY)

    def counts(self, deal: Deal) -> dict[str, list[str]]:
        makers = [deal.terms.maker] if isinstance(deal.terms, EuchreTerms) and deal.terms.maker else []
        return {"Trumps named": makers, "Made": [maker for maker in makers if deal.outcome.points[maker] > 0]}

    def progress(self, played: Played) -> dict[str, str]:
        words = {}
        for player, tricks in played.by_side(played.taken).items():
            if player == played.terms.out:
                words[player] = "sits out"
            elif _maker(played.details) in played.terms.side_of(player):
                words[player] = tricks_of(tricks, MAJORITY)
            else:
                words[player] = tricks_of(tricks)
        return words


class Euchre(TrickGame):
    variant = EuchreVariant

    def set_maker(self, player: str, deal: int | None = None, *, alone: bool = False) -> None:
        """Say who named trumps, and whether they go alone."""
        self.call(Maker.name, _maker_parts(player, alone), deal)
