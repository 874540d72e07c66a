"""The calls that several games have: the dealer, trumps, and a bid of tricks from each player."""

import re
from collections.abc import Callable, Mapping
from dataclasses import replace
from typing import Any, ClassVar

from scorekeeper.cards import Suit
from scorekeeper.errors import InputError, quoted
from scorekeeper.options import whole
from scorekeeper.players import find_player, listed
from scorekeeper.tricks.calls import CallKind, CallLine, CallPart, Chosen, Offer, OfferRow
from scorekeeper.tricks.deal import Deal
from scorekeeper.tricks.figures import read_figures
from scorekeeper.tricks.records import DealDetails, MadeCall
from scorekeeper.tricks.terms import MOST_TRICKS, Terms
from scorekeeper.tricks.trumps import parse_trump
from scorekeeper.tricks.variant import Played


class DealerCall(CallKind):
    """Every game offers it. One whose score depends on the dealer also lists it among its calls."""

    name = "dealer"
    label = "Dealer"
    asks = "Who dealt?"

    def parts(self, deal: Deal) -> tuple[CallPart, ...]:
        return (CallPart(self.name, self.label, deal.players, "player"),)

    def make(self, deal: Deal, chosen: Chosen) -> DealDetails:
        return replace(deal.details, dealer=find_player(chosen[self.name], deal.players))

    def chosen(self, deal: Deal) -> dict[str, str]:
        return {self.name: deal.dealer} if deal.dealer else {}

    def is_missing(self, played: Played) -> bool:
        return played.terms.dealer is None

    def is_shown(self, deal: Deal) -> bool:
        if deal.dealer and not deal.details.dealer:  # the deal has simply moved round
            return False
        decides_first_lead = not deal.terms.openings and not deal.started
        return decides_first_lead or deal.variant.find_call(self.name) is not None

    def describe(self, deal: Deal, about: Chosen | None = None) -> list[str]:
        return [f"{deal.details.dealer} deals."] if deal.details.dealer else []

    def write(self, deal: Deal, quote: Callable[[str], str]) -> str:
        return ""  # the notation of every game has this line

    def report(self, deal: Deal) -> dict[str, Any]:
        return {}  # and its report has this key


class Trumps(CallKind):
    """The score waits for it only where the play leaves trumps open, and they would change who took the tricks."""

    name = "trump"
    label = "Trumps"
    asks = "What were trumps?"

    def allows_none(self, deal: Deal) -> bool:
        """Whether no trumps may be named."""
        return True

    def _suits(self, deal: Deal) -> dict[str, Suit | None]:
        suits: dict[str, Suit | None] = {f"{suit.symbol} {suit.plural.capitalize()}": suit for suit in Suit}
        if self.allows_none(deal):
            suits["No trumps"] = None
        return suits

    def parts(self, deal: Deal) -> tuple[CallPart, ...]:
        return (CallPart(self.name, self.label, tuple(self._suits(deal))),)

    def make(self, deal: Deal, chosen: Chosen) -> DealDetails:
        text = chosen[self.name]
        suit = self._suits(deal).get(text) or parse_trump(text)
        if suit is None and not self.allows_none(deal):
            raise InputError(f"under these rules {deal.variant.title} always has trumps")
        return replace(deal.details, trump=suit, no_trump=suit is None)

    def chosen(self, deal: Deal) -> dict[str, str]:
        if not (deal.details.trump or deal.details.no_trump):
            return {}
        labels = {suit: label for label, suit in self._suits(deal).items()}
        return {self.name: labels.get(deal.details.trump, "")}

    def is_missing(self, played: Played) -> bool:
        return played.trumps_undecided

    def is_shown(self, deal: Deal) -> bool:
        was_said = deal.details.trump or deal.details.no_trump or deal.details.turned
        return bool(was_said) or not deal.terms.trump_known

    def rows(self, deal: Deal) -> list[OfferRow]:
        offers = []
        for label, suit in self._suits(deal).items():
            stands = deal.terms.trumps == (suit,)
            offers.append(Offer(label, {self.name: label}, stands, likeliest=deal.possible_trumps == (suit,)))
        made = next((offer.label for offer in offers if offer.stands), "")
        return [OfferRow(self.label, tuple(offers), made)]

    def describe(self, deal: Deal, about: Chosen | None = None) -> list[str]:
        if deal.details.trump:
            return [f"{deal.details.trump.plural.capitalize()} are trumps."]
        return ["There are no trumps."] if deal.details.no_trump else []

    def write(self, deal: Deal, quote: Callable[[str], str]) -> str:
        return ""  # the notation of every game has this line

    def report(self, deal: Deal) -> dict[str, Any]:
        return {}  # and its report has this key


def bid_part(player: str) -> str:
    """The name of a player's part in the bids."""
    return f"bid of {player}"


def with_bids(details: DealDetails, bids: Mapping[str, int]) -> DealDetails:
    return details.with_call(Bids.name, [MadeCall(Bids.name, player, (str(bid),)) for player, bid in bids.items()])


class Bids(CallKind):
    """Each player says how many tricks they will take. A game may give some bids names, and bar one to the dealer."""

    name = "bids"
    label = "Bids"
    each_player = True
    why_barred: ClassVar[str] = ""

    def names(self, terms: Terms) -> dict[int, str]:
        """What may be bid, each with its name."""
        return {tricks: str(tricks) for tricks in range(terms.each + 1)}

    def barred(self, rules: Any, terms: Terms, bids: Mapping[str, int]) -> int | None:
        """What the dealer may not bid, after these bids of the others."""
        return None

    def last_bidder(self, deal: Deal) -> str:
        return deal.terms.dealer or deal.terms.turn_order[-1]

    def barred_to_last(self, deal: Deal) -> int | None:
        others = {player: bid for player, bid in deal.bids.items() if player != self.last_bidder(deal)}
        return self.barred(deal.rules, deal.terms, others)

    def parts(self, deal: Deal) -> tuple[CallPart, ...]:
        choices = tuple(self.names(deal.terms).values())
        return tuple(CallPart(bid_part(player), f"{player} bids", choices) for player in deal.players)

    def next_part(self, deal: Deal, chosen: Chosen) -> CallPart | None:
        return None  # one player's bid does not wait for another's

    def _parse(self, deal: Deal, player: str, text: str) -> int:
        word = " ".join(re.split(r"\s+|(?<=\w)-", text.strip().lower()))
        for bid, name in self.names(deal.terms).items():
            if word == name or (bid >= 0 and word == str(bid)):
                return bid
        raise InputError(f"{player} cannot bid {quoted(text)} with a hand of {deal.terms.each} cards")

    def make(self, deal: Deal, chosen: Chosen) -> DealDetails:
        bids = {}
        for player in deal.players:
            if bid_part(player) in chosen:
                bids[player] = self._parse(deal, player, chosen[bid_part(player)])
            elif player in deal.bids:
                bids[player] = deal.bids[player]
        return with_bids(deal.details, bids)

    def chosen(self, deal: Deal) -> dict[str, str]:
        names = self.names(deal.terms)
        return {bid_part(player): names[bid] for player, bid in deal.bids.items() if bid in names}

    def is_missing(self, played: Played) -> bool:
        return not set(played.terms.players) <= played.details.bids.keys()

    def question(self, deal: Deal) -> str:
        if not (deal.complete and self.name in deal.missing_calls):
            return ""
        silent = [player for player in deal.players if player not in deal.bids]
        return f"What did {listed(silent)} bid?"

    def rows(self, deal: Deal) -> list[OfferRow]:
        last = self.last_bidder(deal)
        barred = self.barred_to_last(deal)
        made = self.chosen(deal)
        rows = []
        for seats_on in range(1, len(deal.players) + 1):
            player = deal.terms.after(last, seats_on)
            standing = made.get(bid_part(player), "")
            offers = []
            for bid, name in self.names(deal.terms).items():
                why_not = self.why_barred if (player, bid) == (last, barred) else ""
                offers.append(Offer(name, {bid_part(player): name}, name == standing, barred=why_not))
            rows.append(OfferRow(f"{player} bids", tuple(offers), standing, player))
        return rows

    def describe(self, deal: Deal, about: Chosen | None = None) -> list[str]:
        names = self.names(deal.terms)
        return [
            f"{player} bids {names.get(bid, bid)}."
            for player, bid in deal.bids.items()
            if about is None or bid_part(player) in about
        ]

    def undo_label(self, chosen: Chosen) -> str:
        if len(chosen) != 1:
            return "bids"
        (part,) = chosen
        return f"{part.removeprefix(bid_part(''))}'s bid"

    def read(self, deal: Deal, line: CallLine) -> DealDetails:
        given = read_figures(line.text, "bids", deal.players, line.player, self.reserved)
        if silent := [player for player in deal.players if player not in given]:
            raise InputError(f"the bids leave out {listed(silent)}; write ? for one that is not known")
        bids = deal.bids
        for player, text in given.items():
            if line.exact and text.isdecimal():
                bids[player] = whole(text, 0, MOST_TRICKS)
            elif text != "?":
                bids[player] = self._parse(deal, player, text)
        return with_bids(deal.details, {player: bids[player] for player in deal.players if player in bids})

    def write(self, deal: Deal, quote: Callable[[str], str]) -> str:
        bids = deal.bids
        if not bids:
            return ""
        names = self.names(deal.terms)
        said = {player: names.get(bid, str(bid)) for player, bid in bids.items()}
        return ", ".join(f"{quote(player)} {said.get(player, '?')}" for player in deal.players)

    def report(self, deal: Deal) -> dict[str, Any]:
        """A bid that is no number of tricks is reported by its name."""
        names = self.names(deal.terms)
        return {self.name: {player: bid if bid >= 0 else names[bid] for player, bid in deal.bids.items()}}
