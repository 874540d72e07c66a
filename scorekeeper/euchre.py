"""Euchre."""

import re
from collections.abc import Collection, Iterator, Mapping, Sequence
from dataclasses import dataclass, replace
from typing import Any, ClassVar

from scorekeeper import game_columns
from scorekeeper.cards import DECK, Card, Suit
from scorekeeper.errors import InputError
from scorekeeper.lines import unquote
from scorekeeper.options import choice, option, switch
from scorekeeper.players import find_player, left_of, match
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
MARCH_OF_ONE = 3  # the same, where three play and the maker never has a partner
LONE_EUCHRE = 4  # points for a euchre by one who defends alone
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
    no_trumps: bool = option(
        False,
        switch("No trumps", yes="No trumps may be named, and there are then no bowers", no="Trumps are always a suit"),
    )
    defend_alone: bool = option(
        False,
        switch(
            "Defending alone",
            yes="A player may defend alone against a lone maker, and a euchre then scores 4",
            no="Both defenders always play",
        ),
    )


def _is_settled(takers: Sequence[str], makers: Collection[str]) -> bool:
    """Whether the tricks so far fix the score, if these are the makers. Only the makers gain by all five."""
    held = sum(taker in makers for taker in takers)
    lost = len(takers) - held
    return lost >= MAJORITY or (held >= MAJORITY and lost > 0)


@dataclass(frozen=True, kw_only=True)
class EuchreTerms(Terms):
    """Of three players none has a side: the defenders change with each deal, and each keeps their own total."""

    maker: str | None = None

    def allies_of(self, player: str) -> tuple[str, ...]:
        """Those who win or lose this deal with a player, the player included."""
        if self.sides or self.maker in (None, player):
            return self.side_of(player)
        return tuple(other for other in self.players if other != self.maker)

    def suit_of(self, card: Card) -> Suit:
        return _SAME_COLOUR[card.suit] if card.rank == JACK and _SAME_COLOUR[card.suit] == self.trump else card.suit

    def rank_of(self, card: Card) -> int:
        if card.rank != JACK or self.suit_of(card) != self.trump:
            return card.rank
        return RIGHT_BOWER if card.suit == self.trump else LEFT_BOWER

    def may_throw_in(self, takers: Sequence[str], taken: Collection[Card | None]) -> bool:
        possible_makers = [self.maker] if self.maker else self.players
        return all(_is_settled(takers, self.side_of(maker)) for maker in possible_makers)


def _maker(details: DealDetails) -> str | None:
    made = details.call(Maker.name)
    return made.player if made else None


def _goes_alone(details: DealDetails) -> bool:
    made = details.call(Maker.name)
    return made is not None and "alone" in made.words


def _lone_defender(details: DealDetails) -> str | None:
    made = details.call(LoneDefender.name)
    return made.player if made else None


def _maker_parts(player: str, alone: bool) -> dict[str, str]:
    return {"maker": player, "alone": TICKED} if alone else {"maker": player}


def _has_partners(deal: Deal) -> bool:
    return bool(deal.terms.sides)


class SuitOfTrumps(Trumps):
    def allows_none(self, deal: Deal) -> bool:
        return bool(deal.rules.no_trumps)


class Maker(CallKind):
    """Who named trumps, and whether they play without their partner."""

    name = "maker"
    label = "Maker"
    asks = "Who made trumps?"
    may_pass_out = True
    made_with = SuitOfTrumps.name

    def parts(self, deal: Deal) -> tuple[CallPart, ...]:
        who = CallPart("maker", "Maker", deal.players, "player")
        return (who, CallPart("alone", "Alone", kind="tick")) if _has_partners(deal) else (who,)

    def make(self, deal: Deal, chosen: Chosen) -> DealDetails:
        details = replace(super().make(deal, chosen), absent=None)
        if details.call(self.name) == deal.details.call(self.name):
            return details
        return details.with_call(LoneDefender.name, [])  # that was an answer to another maker

    def check(self, deal: Deal) -> None:
        out = deal.terms.out
        if out and deal.taken[out]:
            raise InputError(
                f"{_maker(deal.details)} cannot have gone alone: {out} would sit out, and is given tricks; "
                "change the tricks first"
            )

    def is_missing(self, played: Played) -> bool:
        return isinstance(played.terms, EuchreTerms) and played.terms.maker is None

    def clashes_with_play(self, deal: Deal) -> Iterator[str]:
        if _goes_alone(deal.details) and not deal.terms.out:
            yield f"{_maker(deal.details)} is said to have gone alone, but all played."

    def rows(self, deal: Deal) -> list[OfferRow]:
        standing = self.chosen(deal)
        offers = []
        for alone in (False, True) if _has_partners(deal) else (False,):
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


class LoneDefender(CallKind):
    """Who plays against a lone maker without their partner, where the rules allow it."""

    name = "defender"
    label = "Defends alone"
    needed = False
    nobody = "no one"  # chosen in place of a player, it takes the call back

    def parts(self, deal: Deal) -> tuple[CallPart, ...]:
        maker = _maker(deal.details)
        if not (deal.rules.defend_alone and maker and _goes_alone(deal.details)):
            return ()
        defenders = tuple(player for player in deal.players if player not in deal.terms.side_of(maker))
        return (CallPart(self.name, self.label, defenders, "player"),)

    def make(self, deal: Deal, chosen: Chosen) -> DealDetails:
        if not deal.rules.defend_alone:
            raise InputError("under these rules nobody defends alone; the option is defend-alone")
        if chosen[self.name] == self.nobody and self.nobody not in deal.players:
            return deal.details.with_call(self.name, [])
        player = find_player(chosen[self.name], deal.players)
        if not any(player in part.choices for part in self.parts(deal)):
            raise InputError(f"{player} can defend alone only against a maker who goes alone")
        return super().make(deal, chosen)

    def check(self, deal: Deal) -> None:
        out = deal.terms.also_out
        if out and deal.taken[out]:
            raise InputError(f"{out} would sit out, and is given tricks; change the tricks first")

    def clashes_with_play(self, deal: Deal) -> Iterator[str]:
        defender = _lone_defender(deal.details)
        if defender and not deal.terms.also_out:
            yield f"{defender} is said to have defended alone, but both defenders played."

    def is_shown(self, deal: Deal) -> bool:
        return bool(self.parts(deal))

    def rows(self, deal: Deal) -> list[OfferRow]:
        standing = _lone_defender(deal.details)
        offers = [Offer(player, {self.name: player}, player == standing) for player in self.parts(deal)[0].choices]
        offers.append(Offer("Nobody", {self.name: self.nobody}))
        return [OfferRow(self.label, tuple(offers), standing or "Nobody")]

    def describe(self, deal: Deal, about: Chosen | None = None) -> list[str]:
        defender = _lone_defender(deal.details)
        return [f"{defender} defends alone."] if defender else []

    def undo_label(self, chosen: Chosen) -> str:
        return "lone defender"

    def read(self, deal: Deal, line: CallLine) -> DealDetails:
        return self.make(deal, {self.name: line.player(line.text)})


def _points_to(players: Collection[str], points: int, terms: Terms) -> dict[str, int]:
    return {player: points if player in players else 0 for player in terms.players}


class EuchreVariant(Variant[EuchreRules]):
    kind = "euchre"
    title = "Euchre"
    Rules = EuchreRules
    seats = (3, 4)
    calls = (SuitOfTrumps(), Maker(), LoneDefender())
    columns = game_columns.EUCHRE

    def terms(self, start: DealStart, details: DealDetails) -> Terms:
        maker = _maker(details)
        trumps = (*Suit, None) if self.rules.no_trumps else tuple(Suit)
        terms = trump_terms(EuchreTerms, start, details, trumps, cards=_PACK, each=HAND, turn_up=TurnUp.OFFERED)
        if len(start.players) == 3:
            return replace(terms, maker=maker)
        terms = replace(terms, sides=start.partners, maker=maker, may_sit_out=not maker)
        if not maker and details.absent:  # only the partner of one who goes alone sits out
            maker = left_of(details.absent, start.players, 2)
            terms = replace(terms, maker=maker)
        if maker and (_goes_alone(details) or details.absent):
            defender = _lone_defender(details)
            return terms.without(left_of(maker, start.players, 2), defender and left_of(defender, start.players, 2))
        return terms

    def may_pass_out(self) -> bool:
        return self.rules.all_pass == "deal-passes"

    def points_range(self, terms: Terms) -> tuple[int, int]:
        return 0, LONE_MARCH if terms.sides else MARCH_OF_ONE

    def score(self, played: Played) -> Outcome:
        terms = played.terms
        assert isinstance(terms, EuchreTerms) and terms.maker
        makers = terms.side_of(terms.maker)
        tricks = played.by_side(played.taken)[terms.maker]
        march = LONE_MARCH if terms.out else MARCH
        if played.offenders and self.rules.revoke != "none":
            innocent = [player for player in terms.players if set(terms.allies_of(player)).isdisjoint(played.offenders)]
            return Outcome(_points_to(innocent, march, terms))
        if tricks < MAJORITY:
            defenders = [player for player in terms.players if player not in makers]
            points, remark = EUCHRE, f"{terms.maker} was euchred"
            if terms.also_out:
                points, remark = LONE_EUCHRE, f"{remark} by {_lone_defender(played.details)} alone"
            return Outcome(_points_to(defenders, points, terms), remark=remark)
        if not terms.sides:
            march = MARCH_OF_ONE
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
            if player in played.terms.sitting_out:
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

    def defend_alone(self, player: str | None, deal: int | None = None) -> None:
        """Say who defends alone against a lone maker. None is nobody."""
        self.call(LoneDefender.name, {LoneDefender.name: player or LoneDefender.nobody}, deal)
